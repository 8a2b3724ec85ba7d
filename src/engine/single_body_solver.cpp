#include "engine/single_body_solver.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

void kick(const FlyingBody& flyer, BodyState& body, Vec2 arm, Vec2 impulse) {
    body.velocity += flyer.inverseMass * impulse;
    body.spin += flyer.inverseInertia * cross(arm, impulse);
}

} // namespace

void SolverContact::prepare(const CollisionEnvironment& environment, const Pairing& pairing, const BodyState& body,
                            float fraction, float timeStep) {
    const Obstacle& obstacle = *pairing.obstacle;
    key = {pairing.piece, obstacle.part};
    obstacleMotion = obstacle.motion;
    obstacleSkin = obstacle.convex.skin;
    mix = environment.mixOf(pairing, body, fraction, body.centre + lerp(points[0].arm, points[count - 1].arm, 0.5f),
                            normal);
    for (SolverPoint& point : active()) {
        point.obstacleVelocity = obstacle.velocityAt(body.centre + point.arm, fraction, timeStep);
        point.approach = dot(slip(point, body), normal);
    }
}

void SolverContact::inherit(const SolverContact& last) {
    rollingImpulse = last.rollingImpulse;
    for (SolverPoint& point : active()) {
        for (int i = 0; i < last.count; ++i) {
            if (last.points[i].id == point.id) {
                point.normalImpulse = last.points[i].normalImpulse;
                point.tangentImpulse = last.points[i].tangentImpulse;
            }
        }
    }
}

void SolverContact::warmStart(const FlyingBody& flyer, BodyState& body) {
    for (const SolverPoint& point : active()) {
        kick(flyer, body, point.arm, point.normalImpulse * normal + point.tangentImpulse * rightOf(normal));
    }
    body.spin += flyer.inverseInertia * rollingImpulse;
}

void SolverContact::setLoad(const FlyingBody& flyer, BodyState& body, SolverPoint& point, float load) const {
    const float kept = std::max(load, 0.0f);
    kick(flyer, body, point.arm, (kept - point.normalImpulse) * normal);
    point.normalImpulse = kept;
}

float SolverContact::impulseFor(const FlyingBody& flyer, const BodyState& body, const SolverPoint& point,
                                float speed) const {
    return (speed - dot(slip(point, body), normal)) / coupling(flyer, normal, point.arm, point.arm);
}

void SolverContact::rub(const FlyingBody& flyer, BodyState& body) {
    const Vec2 tangent = rightOf(normal);
    for (SolverPoint& point : active()) {
        const float toStop =
            dot(mix.beltVelocity - slip(point, body), tangent) / coupling(flyer, tangent, point.arm, point.arm);
        const float most = mix.friction * point.normalImpulse;
        const float total = std::clamp(point.tangentImpulse + toStop, -most, most);
        kick(flyer, body, point.arm, (total - point.tangentImpulse) * tangent);
        point.tangentImpulse = total;
    }
}

void SolverContact::report(CollisionEnvironment& environment, const BodyState& arriving, float fraction) const {
    const SolverPoint& first = points[0];
    const SolverPoint& last = points[count - 1];
    const float load = first.pushed + (count > 1 ? last.pushed : 0);
    if (load <= 0) {
        return;
    }
    // A contact point lies midway between the two skins.
    const auto onObstacle = [&](const SolverPoint& point) {
        return arriving.centre + point.arm - (point.separation / 2 + obstacleSkin) * normal;
    };
    const Vec2 point = lerp(onObstacle(last), onObstacle(first), first.pushed / load);
    environment.report({key.target, point, normal, load, fraction, arriving});
}

} // namespace knack::inline KNACK_PORT::detail
