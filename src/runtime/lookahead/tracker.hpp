#pragma once

#include "engine/id_remap.hpp"

#include <knack/lookahead.hpp>

#include <array>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// Writes down where the followed bodies go and what they touch.
class Tracker {
public:
    explicit Tracker(WatchList& watchList) : watchList_{watchList} {}

    /// Begins an attempt.
    void reset(World simulated);
    /// `step` steps have been taken.
    void follow(Body simulated, int step);
    /// Notes the poses of bodies followed since the last step, once the game has had its say.
    void recordStarts();
    void recordStep(int step);
    [[nodiscard]] std::span<const Track> tracks();

private:
    using ShapePair = std::array<Shape, 2>;

    struct Notes {
        Body original{};
        int firstStep = 0;
        std::vector<Pose> poses;
        std::vector<TrackContact> contacts;
        std::vector<ShapePair> touching; ///< Simulated shapes, its own first, whose touch is no longer news.
    };

    void recordTouch(Notes& notes, const TouchSample& bump, int step);
    void dropParted(Notes& notes, Body body);

    WatchList& watchList_;
    World simulated_{};
    std::vector<Notes> notes_; ///< One for each watched body, then spares that keep their memory.
    std::vector<Track> tracks_;
    std::vector<ShapePair> stillTouching_;
};

} // namespace knack::inline KNACK_PORT::detail
