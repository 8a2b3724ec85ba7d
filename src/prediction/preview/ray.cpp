#include "prediction/preview/ray.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A ray wedged in a corner gives up the rest of its step after this many bounces.
constexpr int mostBouncesInStep = 4;
/// How far off a surface a ray sets out again, in metres, so that rounding can't put it inside.
constexpr Metres standOff{5 * touchTolerance.metres};

struct RayTouch {
    const Pairing* pairing = nullptr;
    float fraction = 1; ///< Of the whole step.
    Separation between{};
    BodyState body{};
};

BodyState movedTo(const FlyingBody& flyer, BodyState body, Vec2 centre) {
    body.centre = centre;
    body.transform.p = centre - rotate(body.transform.q, flyer.params.localCentre);
    return body;
}

/// The first outline that stops a point on its way from `from`, at `begun` of the step, to where `body` is.
RayTouch firstOutline(const FlyingBody& flyer, Vec2 from, float begun, const BodyState& body,
                      CollisionEnvironment& environment) {
    const Motion line{.start = {from}, .shift = body.centre - from};
    RayTouch first;
    for (const Pairing& pairing : environment.pairingsAlong(movedTo(flyer, body, from).transform, body.transform)) {
        const Motion& whole = pairing.obstacle->motion;
        const Motion rest{whole.at(begun), whole.localCentre, (1 - begun) * whole.shift, (1 - begun) * whole.turn};
        const std::optional<Touch> touch = timeOfImpact(pairing.obstacle->convex, rest, disc({0, 0}), line);
        if (!touch || (touch->fraction == 0 && touch->between.distance < -touchTolerance)) {
            continue;
        }
        const float fraction = begun + (1 - begun) * touch->fraction;
        const Vec2 relative =
            body.velocity - pairing.obstacle->velocityAt(touch->between.point, fraction, flyer.params.timeStep);
        Separation between = touch->between;
        if (pairing.obstacle->convex.count == 2 && touch->fraction > 0 && dot(relative, between.normal) > 0) {
            between.normal = -between.normal; // It stopped on the line itself, which has no inside to tell the sides.
        }
        if (dot(relative, between.normal) >= 0 || (first.pairing != nullptr && fraction >= first.fraction)) {
            continue;
        }
        const BodyState clear = movedTo(flyer, body, between.point + standOff * between.normal);
        if (!isBehindChain(pairing.obstacle->convex, toLocal(whole.at(fraction), clear.centre)) &&
            environment.isSolid(pairing, clear, fraction, Occurrence::timeOfImpact, {0, 0})) {
            first = {&pairing, fraction, between, movedTo(flyer, body, between.point)};
        }
    }
    return first;
}

} // namespace

void stepRay(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment) {
    Vec2 from = body.centre;
    float begun = 0;
    port::stepFreely(flyer.params, body);
    for (int bounce = 0; bounce <= mostBouncesInStep; ++bounce) {
        const RayTouch touch = firstOutline(flyer, from, begun, body, environment);
        if (touch.pairing == nullptr) {
            return;
        }
        const auto& [distance, normal, point] = touch.between;
        const Mix mix = environment.mixOf(*touch.pairing, touch.body, touch.fraction, point, normal);
        const Vec2 relative =
            body.velocity - touch.pairing->obstacle->velocityAt(point, touch.fraction, flyer.params.timeStep);
        const float closing = -dot(relative, normal);
        const float change = closing * (closing > mix.threshold ? 1 + mix.restitution : 1);
        const float most = mix.friction * change;
        const float rubbed = std::clamp(dot(mix.beltVelocity - relative, rightOf(normal)), -most, most);
        environment.report({touch.pairing->obstacle->part, point, normal, change, touch.fraction, touch.body});

        body.velocity += change * normal + rubbed * rightOf(normal);
        from = point + standOff * normal;
        begun = touch.fraction;
        const float left = bounce < mostBouncesInStep ? (1 - begun) * flyer.params.timeStep : 0;
        body = movedTo(flyer, body, from + left * body.velocity);
    }
}

} // namespace knack::inline KNACK_PORT::detail
