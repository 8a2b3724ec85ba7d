#pragma once

// The force stage: all that Knack adds to a body's motion, once before each of the engine's steps. The step, replay,
// previews and aiming share it. Gravity and damping are the engine's own, and port::paramsOf() repeats those.

#include "engine/free_step.hpp"
#include "engine/steering.hpp"
#include "world/context.hpp"
#include "world/tail_drag.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Whether anything but the engine moves the body, so that its flight has no closed form.
inline bool hasForces(const Flight& flight) {
    return flight.drag.constant > 0 || FieldSource::isLinked(flight);
}

/// Runs the stage on a predicted body, sets `params` for its coming step, and returns the fields' load.
inline Load applyForces(const Flight& flight, BodyState& body, IntegratorParams& params) {
    Load load;
    if (FieldSource::isLinked(flight)) {
        load = FieldSource::effectOn(flight, body).load;
        params = port::paramsOf(flight, load);
    }
    if (flight.drag.constant > 0) {
        const Velocities after = afterTailDrag(
            flight.drag, {body.transform.q, body.velocity, body.spin, flight.localCentre, flight.mass, flight.inertia},
            flight.stepping.timeStep);
        body.velocity = after.velocity;
        body.spin = after.spin;
    }
    return load;
}

/// Drags a real one. The fields have had their turn by then.
inline void applyTailDrag(const TailDrag& drag, Body body, float timeStep) {
    if (drag.constant <= 0) {
        return;
    }
    const Velocities after = afterTailDrag(drag,
                                           {port::transformOf(body).q, port::velocityOf(body), port::spinOf(body),
                                            port::localCentreOf(body), port::massOf(body), port::inertiaOf(body)},
                                           timeStep);
    // Above this the body stays awake anyway, and gets the replay's bits.
    constexpr MetresPerSecond sleepSpeed{0.01f};
    if (lengthSquared(after.velocity) < sleepSpeed * sleepSpeed) {
        port::steer(body, after.velocity, after.spin);
    } else {
        port::setVelocity(body, after.velocity);
        port::setSpin(body, after.spin);
    }
}

/// The direction that was asked for, or else against a body's gravity, or else up the screen.
inline Vec2 upFor(const Context& context, Body body, Vec2 asked) {
    for (const Vec2 choice : {asked, -context.fields->gravityOn(body)}) {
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
