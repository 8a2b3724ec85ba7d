#pragma once

// The level of the projectiles' play, and what the game does to it.

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <vector>

namespace trials::projectiles::range {

using knack::Body;
using knack::Shape;
using knack::Vec2;

/// A projectile, and what the game remembers of it.
struct Missile {
    Body body{};
    knack::ProjectileId id{};
    sandbox::ShapeDef shape{};
    bool disabled = false; ///< By the game.
    bool freed = false;    ///< By the game, which has had no event for that yet.
    bool handled = true;   ///< The game has placed it, freed it or set its velocity since the last step.

    // The rest is the oracle's.
    Body host{};           ///< By the events.
    Shape hostShape{};     ///< Likewise.
    bool hostLost = false; ///< The game has destroyed that shape, or disabled its body.
    int hall = 0;          ///< The side of the divider that it must stay on, -1 or 1, or 0 if that is open.
    bool untouched = true; ///< It has been in free flight since it was fired.
    Vec2 lastCentre{0, 0};
    Vec2 lastVelocity{0, 0};
    knack::Impact lastBounce{};
    int lastBounceStep = -100;
};

/// Two closed halls, side by side behind thin walls, with props of every type in them.
class Range {
public:
    static inline const Vec2 halfSize{14, 7};
    static constexpr float largestProp = 2; ///< Metres across.

    /// Without Knack, the missiles are plain bullets.
    Range(sandbox::Random& random, bool withKnack);

    /// Does what a game may do between two steps. Most often it goes for what has just been hit.
    void meddle();
    /// Where a world point is in the level, whose middle is at the origin.
    [[nodiscard]] Vec2 inLevel(Vec2 point) const { return point - sandbox::position(walls); }

    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    Body walls{};
    std::vector<Body> props;
    std::vector<Missile> missiles;
    float timeStep = sandbox::defaultTimeStep;

private:
    void addWalls();
    void addProp();
    void mark(Body target);
    [[nodiscard]] std::optional<Vec2> openSpot(float clearance);
    void fire();
    void meddleWithWorld();
    void meddleWithProp(Body prop);
    void meddleWithMissile(Missile& missile);
    void release(Missile& missile);
    void replaceShapes(Body body, const std::vector<sandbox::ShapeDef>& shapes);
    void noteLossOf(Body host);

    sandbox::Random& random_;
    bool withKnack_;
};

} // namespace trials::projectiles::range
