#pragma once

// A player with a bow, grenades and an aiming line.

#include "components/bow.hpp"
#include "game/grenades.hpp"

namespace testbed {

enum class Weapon { bow, grenade };

class Hero {
public:
    Hero() = default;
    /// Its speeds and weapons are in proportion to its height, in metres.
    Hero(SceneContext& context, Vec2 feet, float height);

    /// Multiplies its usual running speed and jump height.
    void setAgility(float run, float jump);
    /// Acts on the input. Call it before each step.
    void update(SceneContext& context, const Grenades::Warning& warn);

    void drawAim(const SceneContext& context, Canvas& canvas) const;
    void draw(const SceneContext& context, Canvas& canvas) const;

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const Bow& bow() const { return bow_; }
    [[nodiscard]] Weapon weapon() const { return weapon_; }
    /// Where its shots start.
    [[nodiscard]] Vec2 hand() const { return player_.feet() + Vec2{0, 0.6f * player_.options.height}; }
    [[nodiscard]] bool owns(Body body) const { return knack::same(body, player_.body()); }

private:
    [[nodiscard]] Vec2 target() const;

    Player player_;
    Bow bow_;
    Grenades grenades_;
    Weapon weapon_ = Weapon::bow;
    float pace_ = 1;              ///< Of all its speeds.
    float facing_ = 1;            ///< It aims this way until the pointer moves.
    std::optional<Vec2> pointer_; ///< In the world.
};

} // namespace testbed
