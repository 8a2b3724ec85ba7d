#include "prediction/flight/checks.hpp"

#include "prediction/flight/launch.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The least mass or inertia above 0. The inverse of a smaller one could overflow a float.
constexpr float leastMass = 1e-12f;

bool isMass(float value) {
    return value >= leastMass || value == 0;
}

float sizeOf(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

} // namespace

Status checkFlight(const Flight& flight) {
    if (isSurelyValid(flight, {0, 0}, {})) {
        return {};
    }
    return Checks{}
        .that(!ExactStartAccess::isRefusal(flight), "flight", "comes from a flightOf() that failed")
        .finite("position", flight.position)
        .finite("angle", flight.angle)
        .finite("velocity", flight.velocity)
        .finite("spin", flight.spin)
        .finite("gravity", flight.gravity)
        .finite("gravityScale", flight.gravityScale)
        .notNegative("linearDamping", flight.linearDamping)
        .notNegative("angularDamping", flight.angularDamping)
        .massive("force", flight.force.x)
        .massive("force", flight.force.y)
        .notNegative("drag.constant", flight.drag.constant)
        .finite("drag.tail", flight.drag.tail)
        .direction("drag.forward", flight.drag.forward)
        .massive("mass", flight.mass)
        .that(flight.mass >= 0, "mass", "must not be negative")
        .that(isMass(flight.mass), "mass", "must be 0, or at least 1e-12")
        .massive("inertia", flight.inertia)
        .that(flight.inertia >= 0, "inertia", "must not be negative")
        .that(isMass(flight.inertia), "inertia", "must be 0, or at least 1e-12")
        .finite("localCentre", flight.localCentre)
        .also(checkStepping(flight.stepping))
        .that(flight.maxSpeed > 0, "maxSpeed", "must be above 0")
        .also(FieldSource::checkLink(flight))
        .status();
}

Status checkAim(const Flight& flight, Vec2 target, const AimOptions& options) {
    return Checks{}
        .also(checkFlight(flight))
        .finite("target", target)
        .finite("targetVelocity", options.targetVelocity)
        .finite("shooterVelocity", options.shooterVelocity)
        .positive("maxTime", options.maxTime)
        .status();
}

bool isSurelyValid(const Flight& flight, Vec2 target, const AimOptions& options) {
    // A NaN or an infinity anywhere spoils the sum.
    const float motion = (sizeOf(flight.position) + sizeOf(flight.velocity)) + sizeOf({flight.angle, flight.spin});
    const float forces = (sizeOf(flight.gravity) + sizeOf(flight.force)) +
                         (std::abs(flight.gravityScale) + (flight.linearDamping + flight.angularDamping));
    const float drag = sizeOf(flight.drag.tail) + (sizeOf(flight.drag.forward) + flight.drag.constant);
    const float mass = sizeOf(flight.localCentre) + (flight.mass + flight.inertia);
    const float aim =
        (sizeOf(target) + options.maxTime) + (sizeOf(options.targetVelocity) + sizeOf(options.shooterVelocity));
    const Stepping& stepping = flight.stepping;
    return (motion + forces) + (drag + mass) + aim <= largestValue && flight.linearDamping >= 0 &&
           flight.angularDamping >= 0 && flight.drag.constant >= 0 && sizeOf(flight.drag.forward) > 1e-9f &&
           isMass(flight.mass) && isMass(flight.inertia) && flight.maxSpeed > 0 && options.maxTime > 0 &&
           isTimeStep(stepping.timeStep) && isCount(stepping.subSteps, 1) && isCount(stepping.velocityIterations, 1) &&
           isCount(stepping.positionIterations, 0) && !ExactStartAccess::isRefusal(flight) &&
           !FieldSource::isLinked(flight);
}

} // namespace knack::inline KNACK_PORT::detail
