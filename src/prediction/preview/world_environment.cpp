#include "prediction/preview/world_environment.hpp"

#include "mechanics/surfaces/system.hpp"

namespace knack::inline KNACK_PORT::detail {

void WorldEnvironment::beginStep(int step, const BodyState& last, const BodyState& body) {
    step_ = step;
    last_ = last;
    current_ = body;
    std::erase_if(buffer_.passing, [&](const Passing& known) { return isOver(known, body); });
}

bool WorldEnvironment::isOver(const Passing& passing, const BodyState& body) const {
    const Convex ground = port::convexOf(passing.part);
    const Transform seen = toLocal(buffer_.surroundings.placeOf(passing.part), body.transform);
    return std::all_of(buffer_.pieces.begin(), buffer_.pieces.end(), [&](const FlyingPiece& piece) {
        const Convex rider = transformed(piece.convex, seen);
        const float gap = separation(ground, rider).distance;
        return passing.stage == PassingStage::inside
                   ? gap > 0 || previewer_.rule.platforms().isOnFace(passing.part, rider)
                   : gap > contactMargin;
    });
}

WorldEnvironment::Answer WorldEnvironment::askRule(const Pairing& pairing, const BodyState& body, float fraction,
                                                   Occurrence occurrence, Vec2 normal) const {
    const Obstacle& obstacle = *pairing.obstacle;
    const Transform place = obstacle.motion.at(fraction);
    const Convex own = transformed(pairing.piece->convex, body.transform);
    const Convex other = transformed(obstacle.convex, place);
    const Separation between = separation(other, own);
    const Vec2 velocity = body.velocity + body.spin * leftOf(between.point - body.centre) -
                          obstacle.velocityAt(between.point, fraction, params_.timeStep);
    const bool swept = occurrence != Occurrence::startOfStep;
    TouchQuery query{pairing.piece->part,
                     own,
                     obstacle.part,
                     other,
                     place,
                     between,
                     velocity,
                     step_ == 1,
                     ball_ != nullptr ? ball_->category : allCategories,
                     buffer_.passing,
                     swept};
    query.contactNormal = normal;
    if (swept || step_ > 1) {
        const Transform start = swept ? toLocal(obstacle.motion.start, current_.transform)
                                      : toLocal(obstacle.motion.at(-1), last_.transform);
        query.start = toWorld(start, toLocal(toLocal(place, body.transform), Transform{}));
        query.centre = toLocal(place, body.centre);
    } else if (ball_ == nullptr && between.distance < 0) {
        query.present = body.transform == frameOf(pairing.piece->part);
    }
    return {previewer_.rule.platforms().keepsContact(query), between.distance};
}

BodyState WorldEnvironment::carriedToTouch(const Pairing& pairing, const BodyState& body, float fraction) const {
    const Motion own{body.transform, params_.localCentre, params_.timeStep * body.velocity,
                     params_.timeStep * body.spin};
    const Motion other{.start = pairing.obstacle->motion.at(fraction)};
    const std::optional<Touch> touch = timeOfImpact(pairing.obstacle->convex, other, pairing.piece->convex, own);
    return touch ? placedAt(body, own.at(touch->fraction), own.localCentre) : body;
}

// As in the step, once one piece is inside a platform, the whole body passes it until it is clear.
bool WorldEnvironment::isSolid(const Pairing& pairing, const BodyState& body, float fraction, Occurrence occurrence,
                               Vec2 normal) {
    const Part part = pairing.obstacle->part;
    if (isPassingThrough(buffer_.passing, part)) {
        return false;
    }
    if (occurrence == Occurrence::candidate && previewer_.rule.platforms().isOneWay(part.shape)) {
        return askRule(pairing, carriedToTouch(pairing, body, fraction), fraction, occurrence, normal).stops;
    }
    const Answer answer = askRule(pairing, body, fraction, occurrence, normal);
    if (occurrence != Occurrence::startOfStep || !previewer_.rule.platforms().isOneWay(part.shape)) {
        return answer.stops;
    }
    const bool held =
        std::ranges::any_of(buffer_.passing, [&](const Passing& known) { return samePart(known.part, part); });
    if (!held && (answer.stops || answer.distance < 0)) {
        buffer_.passing.push_back({.part = part, .stage = answer.stops ? PassingStage::held : PassingStage::inside});
    }
    return answer.stops;
}

Mix WorldEnvironment::mixOf(const Pairing& pairing, const BodyState& body, float fraction, Vec2 point,
                            Vec2 normal) const {
    const SurfaceSystem& surfaces = previewer_.surfaces;
    const SurfacePoint other =
        surfaces.at(pairing.obstacle->part, pairing.obstacle->motion.at(fraction), point, normal);
    const SurfacePoint own = ball_ != nullptr ? SurfacePoint{{0, 0}, ball_->friction, ball_->restitution}
                                              : surfaces.at(pairing.piece->part, body.transform, point, -normal);
    Mix mix{.friction = std::sqrt(own.friction * other.friction),
            .restitution = std::max(own.restitution, other.restitution),
            .beltVelocity = other.velocity - own.velocity};
    port::completeMix(previewer_.context.world, pairing, mix);
    return mix;
}

} // namespace knack::inline KNACK_PORT::detail
