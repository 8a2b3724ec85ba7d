#pragma once

/// @file
/// Free flight as the engine steps it. Nothing here needs a world, but for fields.
///
/// "Up" is against the gravity that the body feels at the start, or up the screen if it feels none. Heights are those
/// of the centre of mass above where it starts. Between two steps, the centre moves in a straight line.

#include <knack/result.hpp>
#include <knack/stepping.hpp>

#include <span>

namespace knack::inline KNACK_PORT {

namespace detail {
struct ExactStartAccess;
class FieldSource;
} // namespace detail

/// The bits of a body's state that its pose rounds away, which replay() needs to be exact. Only Knack reads them.
class ExactStart {
private:
    friend struct detail::ExactStartAccess;
    Pose pose_{};
    Vec2 localCentre_{0, 0};
    Vec2 centre_{0, 0};
    Vec2 rotation_{1, 0};
    bool refused_ = false;
};

/// Ties a flight to the fields and water of a world. Such a flight reads that world, so use it between steps. It is
/// refused once its body or its Mechanics is gone.
class FieldLink {
private:
    friend class detail::FieldSource;
    const detail::FieldSource* source_ = nullptr;
    std::uint64_t serial_ = 0;
    Body body_{};
    float radius_ = 0;
    Categories category_ = 0;
};

/// Drag at a tail, which turns an arrow into its path. It is a force against the velocity of
/// (1 − cos of the angle off the path) × speed² × `constant` × mass. Beyond 90° it stays as it is there, so an arrow
/// that flies tail first swaps ends.
struct TailDrag {
    float constant = 0; ///< Per metre, 0 or more. 0 is no drag, 0.1 an arrow, 0.5 a parachute.
    Vec2 tail{0, 0};    ///< Where it acts, in the body's frame.
    Vec2 forward{1, 0}; ///< The way the body points, in its own frame: tip minus tail. Any length but 0.
};

/// All that decides how a body flies. Write one out, or take it from Mechanics::flightOf() and change what you like.
struct Flight {
    Vec2 position{0, 0}; ///< Of the body's origin at the start, in metres.
    float angle = 0;     ///< Radians.
    Vec2 velocity{0, 0}; ///< Of the centre of mass, in m/s. Aiming finds this, and so ignores it.
    float spin = 0;      ///< rad/s, anticlockwise.
    /// Whether `angle` is replaced by the one that points `drag.forward` along the launch velocity, as a bow does.
    bool pointsAlongLaunch = false;

    Vec2 gravity{0, detail::defaultY(detail::defaultLength(-10))}; ///< m/s².
    float gravityScale = 1;
    float linearDamping = 0;  ///< 1/s, 0 or more.
    float angularDamping = 0; ///< 1/s, 0 or more.
    Vec2 force{0, 0};         ///< Newtons that the game applies at the centre of mass before every step, such as wind.
    TailDrag drag{};

    float mass = 1;         ///< kg. With 0, neither gravity nor a force moves the body.
    float inertia = 0;      ///< kg·m², about the centre of mass. With 0, neither drag nor a hit turns the body.
    Vec2 localCentre{0, 0}; ///< The centre of mass, in the body's frame.

    Stepping stepping{};
    /// Box2D 3 only: the world's maximum linear speed, in m/s. 2.4 allows 2 m a step.
    float maxSpeed = detail::defaultLength(400);
    bool fastRotation = false; ///< Box2D 3 only: the body's `allowFastRotation`, which the engine won't tell.

    ExactStart exact{}; ///< Filled by Mechanics::flightOf(). It lapses when the pose is changed.
    FieldLink fields{}; ///< Filled by Mechanics::flightOf() in a world that has any.
};

/// A body at one moment of its flight.
struct FlightState {
    float time = 0;      ///< Seconds from the start.
    Vec2 centre{0, 0};   ///< Of mass. Draw a path through these.
    Pose pose{};         ///< On Box2D 3, the angle is from −π to π.
    Vec2 velocity{0, 0}; ///< Of the centre of mass, in m/s.
    float spin = 0;      ///< rad/s.
};

/// The most steps that any prediction looks ahead.
inline constexpr int maxFlightSteps = 1'000'000;

/// Fills `states` with the engine's own bits: `states[i]` is the body after `i * every` steps.
KNACK_API Status replay(const Flight& flight, std::span<FlightState> states, int every = 1);

/// The body after `step` steps, in constant time, and as near to replay() as the engine's rounding allows.
/// Tail drag, fields and the engine's caps on speed and spin have no closed form, so where they act it steps instead.
KNACK_API Result<FlightState> stateAt(const Flight& flight, int step);

/// The highest point of a flight.
struct Apex {
    float height = 0;  ///< Metres. 0 if the body never rises.
    float time = 0;    ///< Seconds; always a whole number of steps.
    Vec2 centre{0, 0}; ///< Where the centre of mass is then.
};

/// Fails with ErrorCode::outOfRange if nothing brings the body back down.
KNACK_API Result<Apex> apexOf(const Flight& flight);

enum class Crossing { rising, falling };

/// The seconds until the body passes a height, which may be negative, or ErrorCode::outOfRange if it never does.
KNACK_API Result<float> timeToHeight(const Flight& flight, float height, Crossing crossing = Crossing::falling);

} // namespace knack::inline KNACK_PORT
