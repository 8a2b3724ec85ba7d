#pragma once

// The rules that a level can ask for: a goal, checkpoints, spikes, turrets, switches and things that break.

#include "game/turret.hpp"

namespace testbed {

class LevelRules {
public:
    LevelRules() = default;
    /// The hero is sent back to where it is now, or to its last checkpoint, if it is hurt or leaves `limits`.
    LevelRules(SceneContext& context, std::shared_ptr<const Level> level, const knack::levels::BuiltLevel& built,
               const Hero& hero, Bounds limits);

    void beforeStep(SceneContext& context, const Hero& hero);
    void afterStep(SceneContext& context, const Hero& hero);
    /// Loosens what a blast is strong enough to break.
    void shatter(SceneContext& context, const knack::BlastResult& blast);

    void drawBehind(const SceneContext& context, Canvas& canvas) const;
    void draw(const SceneContext& context, Canvas& canvas) const;
    /// The time and the setbacks, if there is a goal.
    [[nodiscard]] std::string status(const SceneContext& context) const;

private:
    /// An arrow in it gives a belt a new speed.
    struct Switch {
        Body body;
        std::vector<knack::SurfaceId> belts;
        float speed;
        bool thrown = false;
    };

    struct Breakable {
        Body body;
        std::string name;
        float damage; ///< The least that breaks it.
    };

    void addRulesOf(SceneContext& context, const BodyDef& def, Body body, const knack::levels::BuiltLevel& built);
    void throwSwitches(SceneContext& context);
    void visit(SceneContext& context, const Hero& hero, const knack::levels::Marker& marker);
    void sendBack(SceneContext& context, const Hero& hero, Body cause = {});
    void drawMarker(Canvas& canvas, const knack::levels::Marker& marker) const;

    std::shared_ptr<const Level> level_;
    Bounds limits_{};
    std::vector<Switch> switches_;
    std::vector<Breakable> breakables_;
    std::vector<Turret> turrets_;

    Vec2 restart_{0, 0};
    const knack::levels::Marker* checkpoint_ = nullptr;
    const knack::levels::Marker* goal_ = nullptr;
    std::optional<double> startedAt_; ///< When the player first pressed something.
    std::optional<double> finishedAt_;
    int setbacks_ = 0;
};

} // namespace testbed
