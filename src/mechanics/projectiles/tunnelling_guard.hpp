#pragma once

#include "mechanics/projectiles/sweep.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What the engine needs in order to see a bounce.
enum class TunnellingFix { none, bulletFlag, placing };

/// The step and previews both ask this.
TunnellingFix tunnellingFixFor(World world, const Motion& motion, const PredictedTouch& touch);

/// Keeps a projectile that bounces from going through its target, and otherwise leaves the bounce to the engine.
class TunnellingGuard {
public:
    TunnellingGuard(const Context& context, const CollisionRule& rule, const ProjectileTables& tables)
        : context_{context}, rule_{rule}, tables_{tables} {}

    /// Before a step: helps the engine to see a bounce that the step holds.
    void prepare(const Motion& motion, const PredictedTouch& touch);
    /// Before a step, once the projectile is in place: notes which side of each part it is on.
    void watch(Body body, std::span<const Part> parts);
    /// During a step of an engine that solves impacts at once: notes where one turns the projectile.
    void noteRicochet(Body body);
    /// After the step.
    void finish();

private:
    struct Watch {
        Body body{};
        Part target;
        Vec2 centre{0, 0};      ///< The projectile's, in the target's frame.
        Vec2 worldCentre{0, 0}; ///< The same, in the world.
    };

    /// A turn in a projectile's path within a step.
    struct Ricochet {
        Body body{};
        Vec2 centre{0, 0};
    };

    /// `watches` are those of one projectile.
    void pushBack(std::span<Watch> watches) const;
    /// Returns whether it has put the projectile back on a straight stretch of its centre's path.
    [[nodiscard]] bool stopAtWall(Body body, Vec2 from, Vec2 to) const;
    void stopRicochetsAtWalls();
    /// Where a projectile that goes from one place to another first meets a wall other than `target`, if it does.
    [[nodiscard]] std::optional<Transform> blockedAt(Body body, const Transform& from, const Transform& place,
                                                     Part target) const;

    const Context& context_;
    const CollisionRule& rule_;
    const ProjectileTables& tables_;
    std::vector<Body> lentBullets_;
    std::vector<Watch> watches_;
    std::vector<Ricochet> ricochets_;
};

/// Where a projectile lies against its target as it does at the moment of touching, wherever the target is now.
Transform placeOfTouch(const Approach& approach);

} // namespace knack::inline KNACK_PORT::detail
