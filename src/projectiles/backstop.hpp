#pragma once

#include "projectiles/foresight.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Keeps a projectile that bounces from going through its target, and otherwise leaves the bounce to the engine.
class Backstop {
public:
    explicit Backstop(World world) : world_{world} {}

    /// Before a step: helps the engine to see a bounce that the step holds.
    void prepare(const Motion& motion, const Foreseen& touch);
    /// Before a step, once the projectile is in place: notes which side of each part it is on.
    void watch(Body body, std::span<const Part> parts);
    /// After the step.
    void finish();

private:
    struct Watch {
        Body body{};
        Part target;
        Vec2 centre{0, 0}; ///< The projectile's, in the target's frame.
    };

    /// `watches` are those of one projectile.
    static void pushBack(std::span<const Watch> watches);

    World world_;
    std::vector<Body> lentBullets_;
    std::vector<Watch> watches_;
};

/// Puts a projectile against its target as it is at the moment of touching, wherever the target is now.
void placeAtTouch(const Approach& approach);

} // namespace knack::inline KNACK_PORT::detail
