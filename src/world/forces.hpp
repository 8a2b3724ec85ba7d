#pragma once

// The force stage: all that Knack adds to a body's motion, once before each of the engine's steps. The step, replay,
// previews and aiming share it. Gravity and damping are the engine's own, and port::paramsOf() repeats those.

#include "engine/free_step.hpp"
#include "engine/steering.hpp"
#include "world/tail_drag.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What acts on one body.
struct Forces {
    TailDrag drag{};

    /// Whether the engine alone moves the body, so that its flight has a closed form.
    [[nodiscard]] bool isEmpty() const { return drag.constant <= 0; }
    /// The body's velocity and spin once they have acted for one step.
    [[nodiscard]] Velocities actOn(const ForceInput& body, float timeStep) const {
        return afterTailDrag(drag, body, timeStep);
    }
};

inline Forces forcesOf(const Flight& flight) {
    return {flight.drag};
}

/// Runs the stage on a predicted body.
inline void applyForces(const Flight& flight, BodyState& body) {
    if (const Forces forces = forcesOf(flight); !forces.isEmpty()) {
        const Velocities after =
            forces.actOn({body.transform.q, body.velocity, body.spin, flight.localCentre, flight.mass, flight.inertia},
                         flight.stepping.timeStep);
        body.velocity = after.velocity;
        body.spin = after.spin;
    }
}

/// Runs the stage on a real one.
inline void applyForces(const Forces& forces, Body body, float timeStep) {
    if (forces.isEmpty()) {
        return;
    }
    const Velocities after = forces.actOn({port::transformOf(body).q, port::velocityOf(body), port::spinOf(body),
                                           port::localCentreOf(body), port::massOf(body), port::inertiaOf(body)},
                                          timeStep);
    constexpr MetresPerSecond sleepSpeed{
        0.01f}; // m/s. Above it the body stays awake anyway, and gets the replay's bits.
    if (lengthSquared(after.velocity) < sleepSpeed * sleepSpeed) {
        port::steer(body, after.velocity, after.spin);
    } else {
        port::setVelocity(body, after.velocity);
        port::setSpin(body, after.spin);
    }
}

/// The acceleration that the engine's gravity gives a dynamic body.
inline Vec2 gravityOn(World world, Body body) {
    return port::gravityScaleOf(body) * port::gravityOf(world);
}

/// The direction that was asked for, or else against a body's gravity, or else up the screen.
inline Vec2 upFor(World world, Body body, Vec2 asked) {
    for (const Vec2 choice : {asked, -gravityOn(world, body)}) {
        if (lengthSquared(unit(choice)) > 0) {
            return unit(choice);
        }
    }
    return screenUp();
}

/// A flight with only what the engine's own integration reads of a body and its world.
inline Flight engineFlightOf(World world, Body body, const Stepping& stepping) {
    return {.gravity = port::gravityOf(world),
            .gravityScale = port::gravityScaleOf(body),
            .linearDamping = port::linearDampingOf(body),
            .angularDamping = port::angularDampingOf(body),
            .mass = port::massOf(body),
            .stepping = stepping,
            .maxSpeed = port::maxSpeedOf(world)};
}

} // namespace knack::inline KNACK_PORT::detail
