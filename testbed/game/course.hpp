#pragma once

// The rules that a level can ask for: a goal, checkpoints, spikes, turrets, switches and things that break.

#include "game/turret.hpp"

namespace testbed {

class Course {
public:
    Course() = default;
    /// The hero is sent back to where it is now, or to its last checkpoint, if it is hurt or leaves `limits`.
    Course(Stage& stage, std::shared_ptr<const Level> level, const knack::levels::BuiltLevel& built, const Hero& hero,
           Bounds limits);

    void beforeStep(Stage& stage, const Hero& hero);
    void afterStep(Stage& stage, const Hero& hero);
    /// Loosens what a blast is strong enough to break.
    void shatter(Stage& stage, const knack::BlastResult& blast);

    void drawBehind(const Stage& stage, Canvas& canvas) const;
    void draw(const Stage& stage, Canvas& canvas) const;
    /// The time and the setbacks, if there is a goal.
    [[nodiscard]] std::string status(const Stage& stage) const;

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

    void addRulesOf(Stage& stage, const BodyDef& def, Body body, const knack::levels::BuiltLevel& built);
    void throwSwitches(Stage& stage);
    void visit(Stage& stage, const Hero& hero, const knack::levels::Marker& marker);
    void sendBack(Stage& stage, const Hero& hero, Body cause = {});
    void drawMarker(Canvas& canvas, const knack::levels::Marker& marker) const;

    std::shared_ptr<const Level> level_;
    Bounds limits_{};
    std::vector<Switch> switches_;
    std::vector<Breakable> breakables_;
    std::vector<Turret> turrets_;

    Vec2 restart_{0, 0};
    const knack::levels::Marker* checkpoint_ = nullptr;
    const knack::levels::Marker* goal_ = nullptr;
    std::optional<double> finishedAt_;
    int setbacks_ = 0;
};

} // namespace testbed
