#include "mechanics/projectiles/momentum.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

float inverseInertiaOf(Body body) {
    return port::isDynamic(body) ? inverseOrZero(port::inertiaOf(body)) : 0;
}

} // namespace

void setRigidMotion(Body body, const RigidMotion& motion) {
    if (port::isDynamic(body)) {
        port::wake(body);
        port::setVelocity(body, motion.at(port::centreOf(body)));
        port::setSpin(body, motion.spin);
    }
}

CombinedMass combinedMassOf(Body body) {
    return {movableMassOf(body), port::inertiaOf(body), rigidMotionOf(body)};
}

// With μ the reduced mass, and r and v the attached body's place and velocity less the host's, the angular momentum
// about the common centre is I₁ω₁ + I₂ω₂ + μ r × v, and the inertia of the two as one is I₁ + I₂ + μ r².
CombinedMass joined(const CombinedMass& host, const CombinedMass& attached, Vec2 seat) {
    if (host.mass <= 0) {
        return host;
    }
    const RigidMotion& own = host.motion;
    const RigidMotion& other = attached.motion;
    const float share = attached.mass / (host.mass + attached.mass);
    CombinedMass both{host.mass + attached.mass,
                      0,
                      {lerp(own.centre, seat, share), lerp(own.velocity, other.velocity, share), own.spin}};
    if (host.inertia > 0) {
        const float reduced = share * host.mass;
        const float angularMomentum = host.inertia * own.spin + attached.inertia * other.spin +
                                      reduced * cross(other.centre - own.centre, other.velocity - own.velocity);
        both.inertia = host.inertia + attached.inertia + reduced * lengthSquared(seat - own.centre);
        both.motion.spin = angularMomentum / both.inertia;
    }
    return both;
}

void exchangeImpulse(Body host, Body attached, Vec2 impulse, float angularImpulse) {
    port::setSpin(attached, port::spinOf(attached) + inverseInertiaOf(attached) * angularImpulse);
    port::setVelocity(attached, port::velocityOf(attached) + inverseOrZero(port::massOf(attached)) * impulse);
    RigidMotion motion = rigidMotionOf(host);
    motion.velocity -= inverseOrZero(movableMassOf(host)) * impulse;
    motion.spin -= inverseInertiaOf(host) * (cross(port::centreOf(attached) - motion.centre, impulse) + angularImpulse);
    setRigidMotion(host, motion);
}

Vec2 impulseToChange(Body host, Body attached, Vec2 change) {
    const float lever = cross(port::centreOf(attached) - port::centreOf(host), unit(change));
    const float yield = inverseOrZero(port::massOf(attached)) + inverseOrZero(movableMassOf(host)) +
                        inverseInertiaOf(host) * lever * lever;
    return inverseOrZero(yield) * change;
}

// Box2D 3 solves a weld's angle and its point one after the other. They disturb each other in proportion to
// r₁ / I₁ + r₂ / I₂, which is zero for one point. Many welds on one host stay stable only if they meet near its centre,
// so after the first, the host's yield is counted as if many shared it.
Vec2 bestWeldAnchor(Body host, Body attached, int earlierWelds) {
    const float sharers = earlierWelds == 0 ? 1 : 64;
    const float hostYield = sharers * inverseInertiaOf(host);
    const float towardsHost = hostYield * inverseOrZero(hostYield + inverseInertiaOf(attached));
    return lerp(port::centreOf(attached), port::centreOf(host), towardsHost);
}

port::MassData combined(const port::MassData& whole, const port::MassData& part) {
    const float mass = whole.mass + part.mass;
    const float share = part.mass * inverseOrZero(mass);
    const float inertia = whole.inertia + part.inertia + share * whole.mass * lengthSquared(part.centre - whole.centre);
    return {mass, lerp(whole.centre, part.centre, share), whole.inertia > 0 ? inertia : 0};
}

// The engine's own sum is kept where it agrees, so that rounding doesn't build up over many arrows.
void settleMass(Body body, const port::MassData& wanted) {
    constexpr float rounding = 1e-4f;
    const port::MassData present = port::massDataOf(body);
    const bool agrees = std::abs(present.mass - wanted.mass) <= rounding * wanted.mass &&
                        std::abs(present.inertia - wanted.inertia) <= rounding * wanted.inertia &&
                        length(present.centre - wanted.centre) <= rounding;
    if (port::isDynamic(body) && !agrees && wanted.mass > 0 && wanted.inertia >= 0) {
        port::setMassData(body, wanted);
    }
}

} // namespace knack::inline KNACK_PORT::detail
