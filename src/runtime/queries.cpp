#include "mechanics/projectiles/hitscan.hpp"
#include "query/ray_query.hpp"
#include "query/shape_query.hpp"
#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

/// How far a mover may sink into what stops it: the engines' linear slop.
constexpr Metres moverSink{0.005f};

Status checkRay(const Context& context, Vec2 from, Vec2 to, const QueryOptions& options) {
    return Checks{}.also(checkQuery(context, options)).finite("from", from).finite("to", to).status();
}

Status checkShapeQuery(const Context& context, const QueryShape& shape, const QueryOptions& options) {
    const Status status = checkQuery(context, options);
    return status ? ShapeQuery::check(context, shape) : status;
}

Status checkPose(std::string_view field, Pose pose) {
    return Checks{}.finite(field, pose.position).finite(field, pose.angle).status();
}

Status checkRoom(std::size_t size) {
    return Checks{}.that(size > 0, "out", "must have room for a hit").status();
}

std::span<QueryHit> withProjectiles(const Core& core, std::span<QueryHit> hits) {
    if (!core.projectiles.tables.projectiles.empty()) {
        for (QueryHit& hit : hits) {
            hit.projectile = core.projectiles.find(hit.shape);
        }
    }
    return hits;
}

Result<QueryHit> nearestOf(const Result<std::span<QueryHit>>& hits) {
    if (hits && !hits->empty()) {
        return hits->front();
    }
    return hits ? Error{ErrorCode::noHit, "to", "is reached with no hit"} : hits.error();
}

Transform poseOfMover(const QueryShape& mover) {
    const Body body = ShapeQuery::bodyOf(mover);
    return isNone(body) ? Transform{} : port::transformOf(body);
}

} // namespace

const Queries& Mechanics::queries() const {
    return core_->queriesApi;
}

Result<QueryHit> Queries::castRay(Vec2 from, Vec2 to, const QueryOptions& options) const {
    QueryHit hit;
    return nearestOf(castRayAll(from, to, {&hit, 1}, options));
}

Result<std::span<QueryHit>> Queries::castRayAll(Vec2 from, Vec2 to, std::span<QueryHit> out,
                                                const QueryOptions& options) const {
    if (const Status status = out.empty() ? checkRoom(0) : checkRay(core_->context, from, to, options); !status) {
        return status.error();
    }
    HitBuffer buffer{out};
    detail::castRay({core_->queryWorld, options}, from, to, buffer);
    return withProjectiles(*core_, buffer.hits());
}

Result<QueryHit> Queries::castShape(const QueryShape& shape, Pose from, Vec2 to, const QueryOptions& options) const {
    QueryHit hit;
    return nearestOf(castShapeAll(shape, from, to, {&hit, 1}, options));
}

Result<std::span<QueryHit>> Queries::castShapeAll(const QueryShape& shape, Pose from, Vec2 to, std::span<QueryHit> out,
                                                  const QueryOptions& options) const {
    const Status status = Checks{}
                              .also(checkShapeQuery(core_->context, shape, options))
                              .also(checkPose("from", from))
                              .finite("to", to)
                              .also(checkRoom(out.size()))
                              .status();
    if (!status) {
        return status.error();
    }
    HitBuffer buffer{out};
    const QueryFilter filter{core_->queryWorld, options, ShapeQuery::bodyOf(shape)};
    ShapeQuery{filter, shape, {from.position, rotationBy(from.angle)}}.cast(to - from.position, buffer);
    return withProjectiles(*core_, buffer.hits());
}

Result<std::span<QueryHit>> Queries::overlap(const QueryShape& shape, Pose at, std::span<QueryHit> out,
                                             const QueryOptions& options) const {
    const Status status = Checks{}
                              .also(checkShapeQuery(core_->context, shape, options))
                              .also(checkPose("at", at))
                              .also(checkRoom(out.size()))
                              .status();
    if (!status) {
        return status.error();
    }
    HitBuffer buffer{out};
    const QueryFilter filter{core_->queryWorld, options, ShapeQuery::bodyOf(shape)};
    ShapeQuery{filter, shape, {at.position, rotationBy(at.angle)}}.overlap(buffer);
    return withProjectiles(*core_, buffer.hits());
}

Result<float> Queries::castMover(const QueryShape& mover, Vec2 translation, const QueryOptions& options) const {
    const Status status =
        Checks{}.also(checkShapeQuery(core_->context, mover, options)).finite("translation", translation).status();
    if (!status) {
        return status.error();
    }
    QueryHit hit;
    HitBuffer buffer{{&hit, 1}};
    const QueryFilter filter{core_->queryWorld, options, ShapeQuery::bodyOf(mover)};
    ShapeQuery{filter, mover, poseOfMover(mover)}.cast(translation, buffer, moverSink);
    return buffer.reach();
}

bool Queries::stopsMover(Shape shape, const QueryShape& mover, Vec2 translation, const QueryOptions& options) const {
    if (!Checks{}.also(checkShapeQuery(core_->context, mover, options)).finite("translation", translation).status() ||
        !core_->context.isAlive(shape)) {
        return false;
    }
    const QueryFilter filter{core_->queryWorld, options, ShapeQuery::bodyOf(mover)};
    const ShapeQuery query{filter, mover, poseOfMover(mover)};
    bool stopped = false;
    port::forEachPart(shape, [&](Part part) { stopped = stopped || query.isStoppedBy(part, translation); });
    return stopped;
}

Result<std::span<HitscanHit>> Mechanics::queryHitscan(Vec2 from, Vec2 to, std::span<HitscanHit> out,
                                                      const HitscanOptions& options) const {
    const Status status = Checks{}
                              .also(checkRay(core_->context, from, to, options.filter))
                              .also(checkRoom(out.size()))
                              .positive("mass", options.mass)
                              .positive("speed", options.speed)
                              .notNegative("maxDepth", options.maxDepth)
                              .status();
    if (!status) {
        return status.error();
    }
    return traceHitscan(core_->queryWorld, core_->projectiles, from, to, options, out);
}

Result<std::span<HitscanHit>> Mechanics::hitscan(Vec2 from, Vec2 to, std::span<HitscanHit> out,
                                                 const HitscanOptions& options) {
    if (const Status status = core_->context.admitChange(); !status) {
        return status.error();
    }
    const Result<std::span<HitscanHit>> hits = queryHitscan(from, to, out, options);
    for (const HitscanHit& hit : *hits) {
        const Body body = hit.projectile ? core_->projectiles.strain(hit.projectile, hit.impulse) : hit.body;
        if (!isNone(body) && lengthSquared(hit.impulse) > 0) {
            port::applyImpulse(body, hit.impulse, cross(hit.point - port::centreOf(body), hit.impulse));
        }
    }
    return hits;
}

} // namespace knack::inline KNACK_PORT
