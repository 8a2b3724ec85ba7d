#pragma once

/// @file
/// What a shot will hit, and how it will bounce. See Mechanics::preview() and Mechanics::findClearShot().

#include <knack/aim.hpp>
#include <knack/bodies.hpp>

#include <memory>
#include <span>

namespace knack::inline KNACK_PORT {

namespace detail {
struct PreviewBuffer;
}

/// A projectile that has no body yet: a bullet's circle around the flight's centre of mass.
struct Ball {
    float radius = 0;      ///< Metres, 0 or more. Below 0.0001 it is a plain ray.
    float friction = 0.6f; ///< 0 or more.
    float restitution = 0; ///< 0 or more.
    /// Whether friction spins it, as a solid disc, when the flight has no `inertia`.
    bool rolls = true;
    Categories category = 1; ///< With `mask` and `group`, as in the engine's filters.
    Categories mask = allCategories;
    int group = 0;
};

/// What flies in a preview. Pass a dynamic body or a Ball where a call takes `Flyer`. A body lends its shapes,
/// materials and filters. It may be anywhere, or disabled, so one template can stand for every shot not yet fired.
class Flyer {
public:
    Flyer(Body body) : body_{body} {}
    Flyer(const Ball& ball) : ball_{ball}, isBall_{true} {}

private:
    friend struct detail::PreviewBuffer;
    Body body_{};
    Ball ball_{};
    bool isBall_ = false;
};

struct PreviewOptions {
    int steps = 180; ///< How far to look ahead. 0 to maxFlightSteps.
    int bounces = 0; ///< How many bounces to follow, 0 or more. The preview ends at the next hit.
    Body shooter{};  ///< A body to fly through, besides a projectile's own shooter.
    Bodies ignore{}; ///< More such bodies.
    /// Whether to trace only a ray along the path of the centre of mass, in place of the flyer's shapes.
    bool ray = false;
    /// Whether kinematic bodies move on at their present velocity and spin. Finding them takes a pass over the world.
    bool moveKinematic = false;
    /// It goes through dynamic bodies lighter than this share of the flyer's mass, which would hardly turn it. 0 or
    /// more.
    float minMassRatio = 0;
};

enum class HitOutcome {
    bounces, ///< It bounces, slides or rolls on.
    shoves,  ///< It strikes a dynamic body. What follows depends on how that moves, so the preview ends here.
    sticks,  ///< It is a sticky projectile, and the preview ends here.
    pierces, ///< It passes through and flies on, slower. This doesn't count as a bounce.
};

/// A shape that pushes on the flyer. Sliding or rolling along a surface is one hit.
struct PreviewHit {
    Shape shape{};
    Body body{};       ///< The body of `shape`.
    Vec2 point{0, 0};  ///< Where, in the world.
    Vec2 normal{0, 0}; ///< Out of `shape`.
    int step = 0;      ///< The step in which the engine acts on it. The coming step is 1.
    FlightState state; ///< The flyer as it arrives.
    HitOutcome outcome = HitOutcome::bounces;
};

/// The buffer that a preview is written into. Keep it between calls, and they allocate nothing. Each thread needs its
/// own. What it returns lasts until it is next written, and the bodies and shapes in it as long as the game keeps them.
class KNACK_API Preview {
public:
    Preview();
    ~Preview();
    Preview(Preview&& other) noexcept;
    Preview& operator=(Preview&& other) noexcept;

    /// The flyer at the start and after each step. If a hit ends the preview, the last is that hit's `state`.
    [[nodiscard]] std::span<const FlightState> path() const;
    /// In order of time.
    [[nodiscard]] std::span<const PreviewHit> hits() const;

private:
    friend struct detail::PreviewBuffer;
    std::unique_ptr<detail::PreviewBuffer> buffer_;
};

struct ClearShotOptions {
    AimOptions aim{};
    Body targetBody{}; ///< Hitting this body counts as arriving.
    /// So does a hit made with the centre of mass this near to the target, or beside a target that is this near to the
    /// struck surface, such as a spot on the ground. Metres, 0 or more.
    float tolerance = detail::defaultLength(0.05f);
    Body shooter{};             ///< As in PreviewOptions.
    Bodies ignore{};            ///< As in PreviewOptions.
    bool moveKinematic = false; ///< As in PreviewOptions.
    int attempts = 128;         ///< The most arcs to try, 1 to 100,000. More find narrower gaps, and fail more slowly.
    float minMassRatio = 0;     ///< As in PreviewOptions.
    int bounces = 0;            ///< How many a bank shot may use if no direct one is clear. 0 or more.
    /// Spreads the search over frames: one call tries at most this many arcs or angles, and may then give
    /// ErrorCode::unfinished. 0 is no limit.
    int budget = 0;
    /// For a budget: how far the search has got. Start it at 0. Any other answer than `unfinished` puts it back to 0.
    int* progress = nullptr;
};

} // namespace knack::inline KNACK_PORT
