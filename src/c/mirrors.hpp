#pragma once

// Pairs each C struct with its C++ one. Members are matched by their order, so this stops compiling when either gains
// one.

#include <knack/knack.h>
#include <knack/knack.hpp>

#include <tuple>

namespace knack::inline KNACK_PORT::detail::c {

/// `Native` is the C++ type. `members()` and `nativeMembers()` give references to the members of each.
template <typename C>
struct Mirror {};

#define KNACK_MIRROR(Name, ...)                                                                                        \
    template <>                                                                                                        \
    struct Mirror<kn##Name> {                                                                                          \
        using Native = Name;                                                                                           \
        static auto members(auto& c) {                                                                                 \
            auto& [__VA_ARGS__] = c;                                                                                   \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
        static auto nativeMembers(auto& native) {                                                                      \
            return members(native);                                                                                    \
        }                                                                                                              \
    }

/// For a struct that begins with `structSize`.
#define KNACK_MIRROR_OPTIONS(Name, ...)                                                                                \
    template <>                                                                                                        \
    struct Mirror<kn##Name> {                                                                                          \
        using Native = Name;                                                                                           \
        static constexpr std::string_view name = "kn" #Name;                                                           \
        static auto members(auto& c) {                                                                                 \
            auto& [structSize, __VA_ARGS__] = c;                                                                       \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
        static auto nativeMembers(auto& native) {                                                                      \
            auto& [__VA_ARGS__] = native;                                                                              \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
    }

KNACK_MIRROR(Pose, position, angle);
KNACK_MIRROR_OPTIONS(Stepping, timeStep, subSteps, velocityIterations, positionIterations);
KNACK_MIRROR_OPTIONS(SupportOptions, up, maxSlope, jointed);
KNACK_MIRROR(Support, shape, body, point, normal, velocity);
KNACK_MIRROR(Capabilities, snapshots, surfaceRegions);

KNACK_MIRROR(OneWayId, index, generation, world);
KNACK_MIRROR_OPTIONS(OneWayOptions, facing, solidArc, solidEnds, categories, mode);
KNACK_MIRROR(LandedEvent, platform, shape, body, point, normal, speed);
KNACK_MIRROR(PassEvent, platform, body);

KNACK_MIRROR(SurfaceId, index, generation, world);
KNACK_MIRROR(Stretch, kind, from, to);
KNACK_MIRROR(SurfaceRegion, where, speed, friction, restitution, maxAcceleration, coasting);
KNACK_MIRROR(ProfilePoint, place, scale);
KNACK_MIRROR_OPTIONS(SurfaceOptions, speed, friction, restitution, regions, profile);
KNACK_MIRROR(SurfaceSample, point, normal, place, region, speed, friction, restitution);

KNACK_MIRROR(CharacterId, index, generation, world);
KNACK_MIRROR_OPTIONS(CharacterOptions, runSpeed, jumpHeight, jumpTime, acceleration, braking, airAcceleration,
                     airBraking, gripFriction, maxSlope, stepHeight, releaseGravity, fallGravity, maxFallSpeed,
                     coyoteTime, jumpBuffer, airJumps, cornerCorrection, wallSlideSpeed, wallJumpSpeed, crouchHeight,
                     crouchSpeed, climbSpeed, pushForce, knockbackBraking, clings, up, swimSpeed);
KNACK_MIRROR(CharacterInput, move, jump, crouch, climb, drop);
KNACK_MIRROR(CharacterMove, velocity, duration);
KNACK_MIRROR(CharacterState, grounded, ground, speed, onWall, wallNormal, crouched, climbing, inMove, swimming,
             upSpeed);
KNACK_MIRROR(CharacterEvent, character, body, kind, speed);

KNACK_MIRROR(FieldId, index, generation, world);
KNACK_MIRROR_OPTIONS(UniformField, acceleration, force, wind, airDensity, local, damping, angularDamping,
                     groundFriction, isGravity, blend, priority, categories);
KNACK_MIRROR_OPTIONS(RadialField, acceleration, swirl, falloff, radius, centre, isGravity, blend, priority, categories);
KNACK_MIRROR_OPTIONS(Water, density, drag, lift, damping, current, priority, categories);
KNACK_MIRROR(FieldEvent, field, body, kind, point, speed);

KNACK_MIRROR(ProjectileId, index, generation, world);
KNACK_MIRROR(TargetId, index, generation, world);
KNACK_MIRROR_OPTIONS(ProjectileOptions, tip, tail, drag, sticking, maxAngle, maxDepth, attachment, solid, breakForce,
                     lifetime, disposal, shooter, tag, hitsShooterOnceClear, sensed);
KNACK_MIRROR_OPTIONS(TargetOptions, hardness, minSpeed, pierceable, tag);
KNACK_MIRROR_OPTIONS(ProjectileSettings, unmarked, maxStuck);
KNACK_MIRROR(Impact, projectile, body, tag, shape, target, targetTag, point, normal, speed, impulse, depth);

KNACK_MIRROR_OPTIONS(QueryOptions, body, ignore, category, mask, group, sensors, startInside, platformMode, minMass);
KNACK_MIRROR(QueryHit, shape, body, projectile, point, normal, fraction, depth, sensor);
KNACK_MIRROR_OPTIONS(HitscanOptions, mass, speed, maxDepth, filter);
KNACK_MIRROR_OPTIONS(SlideOptions, up, maxSlope, stepHeight, minMass);
KNACK_MIRROR(Slide, position, velocity, ground, hitWall, hitCeiling, crushed);

KNACK_MIRROR(TailDrag, constant, tail, forward);
KNACK_MIRROR_OPTIONS(Flight, position, angle, velocity, spin, pointsAlongLaunch, gravity, gravityScale, linearDamping,
                     angularDamping, force, drag, mass, inertia, localCentre, stepping, maxSpeed, fastRotation, exact,
                     fields);
KNACK_MIRROR(FlightState, time, centre, pose, velocity, spin);
KNACK_MIRROR(Apex, height, time, centre);
KNACK_MIRROR_OPTIONS(AimOptions, targetVelocity, shooterVelocity, maxTime);
KNACK_MIRROR(Shot, velocity, speed, bodyAngle, time, arrival, force);
KNACK_MIRROR(Arcs, low, high);
KNACK_MIRROR_OPTIONS(RangeOptions, towards, height);
KNACK_MIRROR(LongestShot, distance, shot);

KNACK_MIRROR_OPTIONS(Ball, radius, friction, restitution, rolls, category, mask, group);
KNACK_MIRROR_OPTIONS(PreviewOptions, steps, bounces, shooter, ignore, ray, moveKinematic, minMassRatio);
KNACK_MIRROR(PreviewHit, shape, body, point, normal, step, state, outcome);
KNACK_MIRROR_OPTIONS(ClearShotOptions, aim, targetBody, tolerance, shooter, ignore, moveKinematic, attempts,
                     minMassRatio, bounces, budget, progress);

KNACK_MIRROR(CustomFalloff, strength, context);
KNACK_MIRROR_OPTIONS(BlastOptions, origin, area, impulse, damage, falloff, innerRadius, customFalloff, maxSpeed, cover,
                     coverCategories, oneWayCover, targetCategories, shooter, ignore, shot, weapon, owner,
                     minCoverMass);
KNACK_MIRROR(BlastShapeHit, shape, exposure, distance, point, impulse);
KNACK_MIRROR(BlastHit, body, exposure, distance, damage, point, impulse, torque, shapes, shot, weapon, owner);

KNACK_MIRROR(Events, landed, beganPassing, endedPassing, stuck, bounced, pierced, released, blastHits, hurtboxHits,
             characters, fields);

KNACK_MIRROR(TrackContact, step, ownShape, shape, body, sensor, point, normal, speed);
KNACK_MIRROR(Track, body, poses, firstStep, contacts);
KNACK_MIRROR(Forecast, exact, attempt, steps, tracks, events, eventsByStep);
KNACK_MIRROR(Vicinity, lower, upper);

#if KNACK_BOX2D >= 32
KNACK_MIRROR(Callbacks, preSolve, preSolveContext, filter, filterContext, preContinuous);
#else
KNACK_MIRROR(Callbacks, preSolve, preSolveContext, filter, filterContext);
#endif

// In these, the first member stands for a base class. Knack only writes them.

template <>
struct Mirror<knStuckEvent> {
    using Native = StuckEvent;
    static auto members(knStuckEvent& c) { return std::tie(c.impact, c.attachment, c.age); }
    static auto nativeMembers(const Native& native) {
        return std::tie(static_cast<const Impact&>(native), native.attachment, native.age);
    }
};

template <>
struct Mirror<knReleasedEvent> {
    using Native = ReleasedEvent;
    static auto members(knReleasedEvent& c) { return std::tie(c.impact, c.cause, c.destroyed); }
    static auto nativeMembers(const Native& native) {
        return std::tie(static_cast<const Impact&>(native), native.cause, native.destroyed);
    }
};

template <>
struct Mirror<knHitscanHit> {
    using Native = HitscanHit;
    static auto members(knHitscanHit& c) { return std::tie(c.queryHit, c.targetTag, c.speed, c.impulse, c.pierced); }
    static auto nativeMembers(const Native& native) {
        return std::tie(static_cast<const QueryHit&>(native), native.targetTag, native.speed, native.impulse,
                        native.pierced);
    }
};

template <typename C>
concept Mirrored = requires { typename Mirror<C>::Native; };
template <typename C>
concept Sized = requires(C c) { c.structSize; };
template <typename C>
concept Optional = requires(C c) { c.isSet; };
template <typename C>
concept List = requires(C c) { c.items; };
/// The bytes of a C++ object whose members are private.
template <typename C>
concept Opaque = requires(C c) { c.opaque; };

/// Calls `visit(cMember, nativeMember)` for each pair.
template <typename C, typename Native, typename Visit>
void forEachMember(C& c, Native& native, Visit visit) {
    using Pairing = Mirror<std::remove_const_t<C>>;
    const auto ours = Pairing::members(c);
    const auto theirs = Pairing::nativeMembers(native);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::get<Index>(ours), std::get<Index>(theirs)), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(ours)>>{});
}

} // namespace knack::inline KNACK_PORT::detail::c
