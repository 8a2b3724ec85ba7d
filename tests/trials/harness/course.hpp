// A random level for a platformer's hero: a closed room with hills, stairs and walls, one-way ledges, lifts and belts.
// No solid moves where it could crush the hero.
#pragma once

#include "harness/geometry.hpp"
#include "harness/play.hpp"

#include <vector>

namespace trials {

class Course {
public:
    static constexpr float halfWidth = 14;
    static constexpr float ceiling = 12;
    static constexpr float tallestHero = 1.8f;
    static constexpr float farGap = 0.1f;
    /// A hero that is deeper than this in a solid, in metres, shows it.
    static constexpr double deepestSink = 0.03;

    struct Ledge {
        sandbox::Body body{};
        float halfWidth = 0; ///< Its top is level with its origin.
    };

    Course(sandbox::Random& random, sandbox::World& world, knack::Mechanics& mechanics);

    /// Drives the lifts for the coming step.
    void drive(float timeStep);

    /// The shapes of a box, a capsule or a ball, whose lowest point is at their body's origin.
    static std::vector<sandbox::ShapeDef> anyFigure(sandbox::Random& random);
    /// A place where any figure is clear of everything.
    [[nodiscard]] sandbox::Vec2 anyOpenSpot(sandbox::Random& random) const;

    /// From a hero, moved by `shift`, to the nearest solid that isn't one-way, or at most `farGap`.
    [[nodiscard]] double gapToSolids(sandbox::Body hero, sandbox::Vec2 shift = {0, 0}) const;
    /// Whether a hero is in a solid, or out of the room.
    [[nodiscard]] Violation checkOutsideSolids(sandbox::Body hero, double allowed = deepestSink) const;

    /// For each ledge, the height of the hero's feet over it, if its middle is well over the ledge.
    [[nodiscard]] std::vector<std::optional<float>> heightsOverLedges(sandbox::Body hero) const;
    /// Whether a hero has gone down through a ledge since it had these heights.
    [[nodiscard]] Violation checkLedges(sandbox::Body hero, const std::vector<std::optional<float>>& before) const;

    [[nodiscard]] sandbox::Vec2 origin() const { return sandbox::position(solids.front()); }
    [[nodiscard]] sandbox::Bounds frame() const { return sandbox::bounds(solids.front()); }

    /// No lift or belt is faster than this, in m/s.
    static constexpr float fastestGround = 4;

    std::vector<sandbox::Body> solids; ///< The room comes first.
    std::vector<Ledge> ledges;

private:
    struct Lift {
        sandbox::Body body{};
        sandbox::Vec2 from{0, 0}; ///< In the room.
        sandbox::Vec2 to{0, 0};
        float speed = 0;
        bool placed = false;
    };

    void drawTerrain(sandbox::Random& random);
    void buildTerrain(sandbox::Random& random, sandbox::World& world, knack::Mechanics& mechanics);
    void addLedge(sandbox::Random& random, sandbox::World& world, knack::Mechanics& mechanics);
    void addLift(sandbox::Random& random, sandbox::Body body, sandbox::Bounds range);

    std::vector<sandbox::Vec2> terrain_; ///< Its top, from left to right.
    std::vector<Lift> lifts_;
    /// The pieces of each solid and their bounds, from its position. No solid ever turns.
    std::vector<std::vector<std::pair<sandbox::Piece, sandbox::Bounds>>> outlines_;
};

} // namespace trials
