#include "prediction/preview/surroundings.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// One query of the world covers at most this many steps, and this many metres. A longer one finds more shapes that
/// are nowhere near the path; a shorter one descends the engine's tree more often.
constexpr float stepsPerQuery = 24;
constexpr Metres metresPerQuery{4};
/// Further out than this, in metres, the engines hold no shapes, and Box2D 3 refuses to look.
constexpr float worldsEnd = 1e18f;

bool isMovingKinematic(Body body) {
    return port::kindOf(body) == BodyKind::kinematic &&
           (lengthSquared(port::velocityOf(body)) > 0 || port::spinOf(body) != 0);
}

Obstacle obstacleOf(Part part) {
    const Body body = port::bodyOf(part.shape);
    return {part,
            port::convexOf(part),
            port::kindOf(body),
            port::isBullet(body),
            {.start = port::transformOf(body)},
            port::poseOf(body).angle};
}

/// Whether an obstacle at rest lies wholly to one side of a line through `point`, by more than `clearance`.
bool liesBeside(const Obstacle& obstacle, Vec2 point, Vec2 across, float clearance) {
    const Motion& motion = obstacle.motion;
    const Vec2 axis = unrotate(motion.start.q, across);
    const float line = dot(point - motion.start.p, across);
    return motion.turn == 0 && lengthSquared(motion.shift) == 0 &&
           std::max(line - extent(obstacle.convex, axis), -line - extent(obstacle.convex, -axis)) > clearance;
}

} // namespace

void Surroundings::begin(const ObstacleFilter& obstacleFilter) {
    obstacleFilter_ = obstacleFilter;
    region_ = {{1, 1}, {-1, -1}};
    kinematicMoving_ = false;
    nearby_.clear();
    obstacles_.clear();
    movers_.clear();
}

void Surroundings::setKinematicMoving() {
    kinematicMoving_ = true;
    IntegratorParams params = obstacleFilter_.params;
    params.gain = {0, 0};
    params.keep = 1;
    params.keepSpin = 1;
    port::query(obstacleFilter_.context->world, {{-worldsEnd, -worldsEnd}, {worldsEnd, worldsEnd}}, [&](Part part) {
        const Body body = port::bodyOf(part.shape);
        if (isMovingKinematic(body)) {
            const Vec2 velocity = port::velocityOf(body);
            const float seconds = params.timeStep * std::min(1.0f, params.speedCap / length(velocity));
            Obstacle& obstacle = obstacles_.emplace_back(obstacleOf(part));
            params.localCentre = port::localCentreOf(body);
            obstacle.motion = {obstacle.motion.start, params.localCentre, seconds * velocity,
                               port::turnPerStep(params, port::spinOf(body))};
            const BodyState state{obstacle.motion.start, port::centreOf(body), obstacle.angle, velocity,
                                  port::spinOf(body)};
            nearby_.push_back({{}, part, static_cast<int>(movers_.size())});
            movers_.push_back({state, params, coreReach(obstacle.convex, params.localCentre)});
        }
        return true;
    });
}

void Surroundings::beginStep() {
    for (std::size_t i = 0; i < movers_.size(); ++i) {
        auto& [body, params, reach] = movers_[i];
        Motion& motion = obstacles_[i].motion;
        motion.start = body.transform;
        obstacles_[i].angle = body.angle;
        nearby_[i].bounds = grown(boundsOf(transformed(obstacles_[i].convex, motion.start)),
                                  length(motion.shift) + std::abs(motion.turn) * reach);
        port::stepFreely(params, body);
    }
}

void Surroundings::lookAround(const Box& region) {
    region_ = region;
    nearby_.resize(movers_.size());
    obstacles_.resize(movers_.size());
    if (!contains({{-worldsEnd, -worldsEnd}, {worldsEnd, worldsEnd}}, region)) {
        return;
    }
    port::query(obstacleFilter_.context->world, region, [&](Part part) {
        if (!kinematicMoving_ || !isMovingKinematic(port::bodyOf(part.shape))) {
            nearby_.push_back({port::boxOf(part), part});
        }
        return true;
    });
    // Pairings point into this list, so it must not move as it is filled.
    obstacles_.reserve(nearby_.size());
}

bool Surroundings::isClear(const BodyState& from, const BodyState& to) {
    const float margin = obstacleFilter_.reach + contactMargin;
    const Box swept = grown(boxAround(from.centre, to.centre), margin);
    if (!contains(region_, swept)) {
        const Vec2 stride = to.centre - from.centre;
        const Vec2 bend = obstacleFilter_.params.timeStep * (to.velocity - from.velocity);
        const float steps = std::clamp(metresPerQuery / (length(stride) + contactMargin), 1.0f, stepsPerQuery);
        const Vec2 ahead = from.centre + steps * stride + (steps * (steps - 1) / 2) * bend;
        lookAround(grown(merged(swept, grown({ahead, ahead}, margin)), contactMargin));
    }
    return std::none_of(nearby_.begin(), nearby_.end(),
                        [&](const Nearby& near) { return overlap(near.bounds, swept); });
}

bool Surroundings::isWanted(Part part) const {
    const Body body = port::bodyOf(part.shape);
    const auto owns = [body](Body other) { return same(body, other); };
    return !isLighterThan(body, obstacleFilter_.minMass) &&
           std::none_of(obstacleFilter_.shooters.begin(), obstacleFilter_.shooters.end(), owns) &&
           std::none_of(obstacleFilter_.ignore.begin(), obstacleFilter_.ignore.end(), owns) &&
           obstacleFilter_.rule->isSolid(part.shape);
}

bool Surroundings::canMeet(const FlyingPiece& piece, Shape target) const {
    return isNone(piece.part.shape) ? filterBitsPass(obstacleFilter_.filter, port::filterOf(target))
                                    : obstacleFilter_.rule->canMeet(piece.part.shape, target);
}

Box Surroundings::sweptBounds(const FlyingPiece& piece, const Transform& from, const Transform& to) const {
    const Convex& convex = piece.convex;
    Box box = boxAround(toWorld(from, convex.vertices[0]), toWorld(to, convex.vertices[0]));
    for (int i = 1; i < convex.count; ++i) {
        box = merged(box, boxAround(toWorld(from, convex.vertices[i]), toWorld(to, convex.vertices[i])));
    }
    // A turning point bulges from its chord by reach × (1 − cos(turn / 2)), which is no more than this.
    const float bulge = obstacleFilter_.reach * (1 - (from.q.c * to.q.c + from.q.s * to.q.s)) / 2;
    return grown(box, convex.radius + bulge + contactMargin);
}

std::span<const Pairing> Surroundings::pairingsAlong(const Transform& from, const Transform& to) {
    const Vec2 start = toWorld(from, obstacleFilter_.params.localCentre);
    const Vec2 end = toWorld(to, obstacleFilter_.params.localCentre);
    const Vec2 across = leftOf(unit(end - start));
    const float clearance = obstacleFilter_.reach + contactMargin;
    const Box whole = grown(boxAround(start, end), clearance);
    if (!contains(region_, whole)) {
        lookAround(grown(whole, contactMargin));
    }
    pairings_.clear();
    for (const FlyingPiece& piece : obstacleFilter_.pieces) {
        const Box swept = sweptBounds(piece, from, to);
        for (Nearby& near : nearby_) {
            if (!overlap(near.bounds, swept)) {
                continue;
            }
            if (near.obstacle == unread) {
                near.obstacle = static_cast<int>(obstacles_.size());
                obstacles_.push_back(obstacleOf(near.part));
            }
            const Obstacle& obstacle = obstacles_[near.obstacle];
            if (!liesBeside(obstacle, start, across, clearance) && isWanted(near.part) &&
                canMeet(piece, near.part.shape)) {
                pairings_.push_back({&piece, &obstacle});
            }
        }
    }
    return pairings_;
}

Transform Surroundings::placeOf(Part part, float fraction) const {
    for (std::size_t i = 0; i < movers_.size(); ++i) {
        if (same(obstacles_[i].part.shape, part.shape)) {
            return fraction > 0 ? obstacles_[i].motion.at(fraction) : obstacles_[i].motion.start;
        }
    }
    return frameOf(part);
}

} // namespace knack::inline KNACK_PORT::detail
