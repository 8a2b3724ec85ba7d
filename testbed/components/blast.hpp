#pragma once

// Sets off blasts, and draws what they see.

#include "scene/scene.hpp"

namespace testbed {

/// Applies a blast, and logs a `blast_hit` event for each body that it reaches. `result` keeps the details.
void detonate(SceneContext& context, const knack::BlastOptions& options, knack::BlastResult& result);

/// The lit region of a query.
std::vector<Path> litRegion(knack::BlastResult& result);
/// `strength` is from 0 to 1.
void drawLit(Canvas& canvas, const std::vector<Path>& region, Colour colour, float strength);
/// Each dynamic body's exposure, and an arrow for the speed that it would gain.
void drawBlastHits(Canvas& canvas, const knack::BlastResult& result);

/// The fading light of recent blasts.
class Flashes {
public:
    void add(const SceneContext& context, knack::BlastResult& result);
    void draw(const SceneContext& context, Canvas& canvas) const;

private:
    struct Flash {
        std::vector<Path> region;
        double time;
    };

    std::vector<Flash> flashes_;
};

} // namespace testbed
