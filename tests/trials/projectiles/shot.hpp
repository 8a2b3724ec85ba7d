#pragma once

// One shot at one target in empty space, and what became of it. Only the engine's own state is read.

#include <knack/projectiles.hpp>
#include <sandbox/sandbox.hpp>

#include <optional>
#include <string>
#include <vector>

namespace trials::projectiles {

inline constexpr float timeStep = 1.0f / 60;

struct Setup {
    sandbox::BodyDef target{};
    sandbox::BodyDef projectile{}; ///< It points along its x axis, and has no drag or damping, so its path is known.
    knack::Vec2 tip{0, 0};
    knack::Sticking sticking = knack::Sticking::tipFirst;
    knack::Attachment attachment = knack::Attachment::weld;
    float hardness = 0;
    float arrival = 0; ///< When it reaches the target, in seconds.
};

struct Momentum {
    knack::Vec2 linear{0, 0};
    float angular = 0; ///< About the common centre of mass.
};

struct Aftermath {
    int attachments = 0;
    knack::Pose seat{};       ///< The projectile in the target's frame, some steps after it was attached or bounced.
    float gap = 0;            ///< Between the two, at that time.
    knack::Vec2 centre{0, 0}; ///< The projectile's centre of mass in the target's frame, at that time.
    Momentum before{};
    Momentum attached{}; ///< At the moment of attaching.
    Momentum after{};    ///< At the end of that step.
};

enum class Method { knack, weld, weldWithBullet };

Aftermath play(const Setup& setup, Method method);

} // namespace trials::projectiles
