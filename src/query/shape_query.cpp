#include "query/shape_query.hpp"

#include "math/surface_point.hpp"

namespace knack::inline KNACK_PORT {

QueryShape QueryShape::circle(float radius, Vec2 centre) {
    return polygon({&centre, 1}, radius);
}

QueryShape QueryShape::capsule(Vec2 centre1, Vec2 centre2, float radius) {
    return polygon(std::array{centre1, centre2}, radius);
}

QueryShape QueryShape::box(float width, float height) {
    const float x = width / 2;
    const float y = height / 2;
    return polygon(std::array<Vec2, 4>{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}});
}

QueryShape QueryShape::polygon(std::span<const Vec2> points, float radius) {
    QueryShape shape;
    shape.count_ = points.size();
    shape.radius_ = radius;
    std::copy_n(points.begin(), std::min(points.size(), shape.points_.size()), shape.points_.begin());
    return shape;
}

namespace detail {
namespace {

/// A move closes a gap only if it leans into it by more than this sine, which is above the rounding of a normal.
constexpr float leastClosing = 1e-4f;

/// Whether a box lies wholly to one side of the band that another sweeps out.
bool liesBesideSweep(const Box& box, const Box& mover, Vec2 shift) {
    const Vec2 offset = (box.lower + box.upper) - (mover.lower + mover.upper);
    const Vec2 size = (box.upper - box.lower) + (mover.upper - mover.lower);
    return std::abs(cross(shift, offset)) > std::abs(shift.y) * size.x + std::abs(shift.x) * size.y;
}

} // namespace

Status ShapeQuery::check(const Context& context, const QueryShape& shape) {
    if (!shape.count_) {
        return isNone(shape.shape_) ? context.check("shape", shape.body_) : context.check("shape", shape.shape_);
    }
    if (*shape.count_ < 1 || *shape.count_ > shape.points_.size()) {
        return Error{ErrorCode::invalidArgument, "points", "must number from 1 to 8"};
    }
    const auto points = std::span{shape.points_}.first(*shape.count_);
    Checks checks;
    for (const Vec2 point : points) {
        checks.finite("points", point);
    }
    return checks.notNegative("radius", shape.radius_)
        .that(isConvex(points), "points", "must be distinct corners of a convex outline")
        .status();
}

Body ShapeQuery::bodyOf(const QueryShape& shape) {
    return isNone(shape.shape_) ? shape.body_ : port::bodyOf(shape.shape_);
}

template <typename Visit>
void ShapeQuery::forEachPiece(Visit&& visit) const {
    const auto visitPart = [&](Part part) { visit(part, transformed(port::convexOf(part), pose_)); };
    if (shape_.count_) {
        visit(Part{}, transformed(polygon(std::span{shape_.points_}.first(*shape_.count_), shape_.radius_), pose_));
    } else if (isNone(shape_.shape_)) {
        port::forEachShape(shape_.body_, [&](Shape shape) {
            if (filter_.world.rule.isSolid(shape)) {
                port::forEachPart(shape, visitPart);
            }
        });
    } else {
        port::forEachPart(shape_.shape_, visitPart);
    }
}

template <typename Visit>
void ShapeQuery::forEachTarget(const Box& box, Visit&& visit) const {
    port::query(filter_.world.context.world, box, [&](Part part) {
        if (const std::optional<QueryTarget> target = filter_.admit(part)) {
            visit(*target);
        }
        return true;
    });
}

ShapeQuery::ShapeQuery(const QueryFilter& filter, const QueryShape& shape, const Transform& pose)
    : filter_{filter}, shape_{shape}, pose_{pose} {
    std::optional<Box> bounds;
    forEachPiece(
        [&](Part, const Convex& piece) { bounds = merged(bounds.value_or(boundsOf(piece)), boundsOf(piece)); });
    bounds_ = bounds.value_or(Box{pose.p, pose.p});
    findPassedPlatforms();
}

// As in the step, a mover with one piece inside a platform passes it, and the rest of its row.
void ShapeQuery::findPassedPlatforms() {
    const PlatformRule& platforms = filter_.world.rule.platforms();
    forEachTarget(bounds_, [&](const QueryTarget& target) {
        if (!target.platform || !platforms.isOneWay(target.part.shape) || passedCount_ == mostPassed) {
            return;
        }
        const Convex other = port::worldConvexOf(target.part);
        const Transform toPlatform = toLocal(frameOf(target.part), Transform{});
        bool inside = false;
        forEachPiece([&](Part own, const Convex& piece) {
            inside =
                inside || (filter_.isOneWay(own.shape, target) && separation(other, piece).distance < -insideDepth &&
                           !platforms.isOnFace(target.part, transformed(piece, toPlatform)));
        });
        if (inside) {
            passed_[passedCount_++] = {.part = target.part, .stage = PassingStage::inside};
        }
    });
}

bool ShapeQuery::stops(Part own, const Convex& piece, const QueryTarget& target, const Convex& other,
                       const Separation& between, Vec2 heading) const {
    TouchQuery touch{own, piece, target.part, other, frameOf(target.part), between, heading};
    touch.passing = std::span{passed_}.first(passedCount_);
    return filter_.stops(target, touch);
}

std::optional<Touch> ShapeQuery::castPiece(Part own, const Convex& piece, const QueryTarget& target,
                                           const Convex& other, Vec2 shift, float sink) const {
    const Separation start = separation(other, piece);
    if (sink == 0 && start.distance < -insideDepth) {
        const bool counts =
            filter_.options.startInside == StartInside::hit && stops(own, piece, target, other, start, -start.normal);
        return counts ? std::optional{Touch{0, start}} : std::nullopt;
    }
    // The gap between convex shapes that doesn't close at first never does.
    if (-dot(shift, start.normal) <= leastClosing * length(shift)) {
        return std::nullopt;
    }
    const std::optional<Touch> touch = timeOfImpact(other, {}, piece, {.shift = shift});
    if (!touch || !stops(own, transformed(piece, {touch->fraction * shift}), target, other, touch->between, shift)) {
        return std::nullopt;
    }
    return sink > 0 ? timeOfImpact(other, {}, piece, {.shift = shift}, std::min(0.0f, start.distance) - sink) : touch;
}

void ShapeQuery::cast(Vec2 shift, HitBuffer& out, float sink) const {
    const Box mover = grown(bounds_, touchTolerance);
    forEachTarget(merged(mover, {mover.lower + shift, mover.upper + shift}), [&](const QueryTarget& target) {
        const Box box = port::boxOf(target.part);
        const Vec2 reach = out.reach() * shift;
        if (!detail::overlap(box, merged(mover, {mover.lower + reach, mover.upper + reach})) ||
            liesBesideSweep(box, mover, shift)) {
            return;
        }
        const Convex other = port::worldConvexOf(target.part);
        std::optional<Touch> first;
        forEachPiece([&](Part own, const Convex& piece) {
            const auto touch =
                filter_.canMeet(own.shape, target) ? castPiece(own, piece, target, other, shift, sink) : std::nullopt;
            first = touch && (!first || touch->fraction < first->fraction) ? touch : first;
        });
        if (first) {
            const auto& [distance, normal, point] = first->between;
            out.add(target, surfacePoint(other, {}, point, normal), normal, first->fraction, std::max(0.0f, -distance));
        }
    });
}

void ShapeQuery::overlap(HitBuffer& out) const {
    forEachTarget(bounds_, [&](const QueryTarget& target) {
        const Convex other = port::worldConvexOf(target.part);
        std::optional<Separation> deepest;
        forEachPiece([&](Part own, const Convex& piece) {
            const Separation between = separation(other, piece);
            if (between.distance <= (deepest ? deepest->distance : 0) && filter_.canMeet(own.shape, target) &&
                (!filter_.isOneWay(own.shape, target) || stops(own, piece, target, other, between, -between.normal))) {
                deepest = between;
            }
        });
        if (deepest) {
            out.add(target, deepest->point, deepest->normal, 0, -deepest->distance);
        }
    });
}

bool ShapeQuery::isStoppedBy(Part part, Vec2 shift) const {
    const std::optional<QueryTarget> target = filter_.admit(part);
    const Convex other = port::worldConvexOf(part);
    bool stopped = false;
    forEachPiece([&](Part own, const Convex& piece) {
        const Separation between = separation(other, piece);
        stopped = stopped || (target && filter_.canMeet(own.shape, *target) &&
                              stops(own, piece, *target, other, between,
                                    dot(shift, between.normal) < 0 ? shift : -between.normal));
    });
    return stopped;
}

} // namespace detail
} // namespace knack::inline KNACK_PORT
