#include "mechanics/blasts/region.hpp"

#include "world/checks.hpp"

namespace knack::inline KNACK_PORT::detail {

using blast::Curve;
using blast::Range;
using blast::Region;
using blast::View;

namespace {

/// An outline that passes within this share of the reach from the origin is meant to run through it.
constexpr double throughOrigin = 1e-6;
/// The least size of an area, in metres or radians. Below it, sums over its rays could underflow.
constexpr float smallestArea = 1e-6f;

double distanceToLine(Vec2d a, Vec2d b) {
    const Vec2d along = b - a;
    return length(lengthSquared(along) > 0 ? a + std::clamp(-dot(a, along) / lengthSquared(along), 0.0, 1.0) * along
                                           : a);
}

double angleAcross(Range keys) {
    const auto angleOfKey = [](double key) {
        return portable::atan2(blast::directionOf(key).y, blast::directionOf(key).x);
    };
    return angleOfKey(keys.end) - angleOfKey(keys.begin);
}

/// Whether points enclose anything, rather than lying on one line.
bool encloses(std::span<const Vec2> points) {
    for (std::size_t i = 2; i < points.size(); ++i) {
        const Vec2d first = widened(points[0]);
        if (std::abs(cross(widened(points[i - 1]) - first, widened(points[i]) - first)) >
            double{smallestArea} * smallestArea) {
            return true;
        }
    }
    return false;
}

void findDirections(const View& view, Region& region) {
    std::sort(region.outline.begin(), region.outline.end(), [](const Curve& a, const Curve& b) {
        return std::pair{a.keys.begin, a.keys.end} < std::pair{b.keys.begin, b.keys.end};
    });
    region.directions.clear();
    region.starShaped = true;
    for (const Curve& curve : region.outline) {
        if (region.directions.empty() || curve.keys.begin > region.directions.back().end) {
            region.directions.push_back(curve.keys);
        } else {
            region.starShaped &= curve.keys.begin == region.directions.back().end;
            region.directions.back().end = std::max(region.directions.back().end, curve.keys.end);
        }
    }
    region.holdsOrigin = region.starShaped;
    for (std::size_t i = 0; i < region.outline.size() && !region.holdsOrigin; ++i) {
        region.holdsOrigin = isInside(view, region.outline, region.outline[i].keys.probe(), 0);
    }
    if (view.parallel || region.isAllRound()) {
        region.spread = view.parallel ? region.keys.width() : 2 * std::numbers::pi;
        return;
    }
    region.spread = 0;
    for (const Range keys : region.directions) {
        region.spread += angleAcross(keys);
    }
}

void findBounds(const View& view, Region& region) {
    region.bounds = {view.toWorld({0, 0}), view.toWorld({0, 0})};
    const auto include = [&](Vec2d p) { region.bounds = merged(region.bounds, {view.toWorld(p), view.toWorld(p)}); };
    region.clearDepth = region.isAllRound() && region.starShaped && !view.parallel ? region.reach : 0;
    for (const Curve& curve : region.outline) {
        for (const double key : {curve.keys.begin, curve.keys.end}) {
            include(view.pointOn(curve, key));
            include(view.startOf(key));
        }
        const double radius = std::abs(curve.radius);
        for (const Vec2d side : {Vec2d{radius, 0}, Vec2d{0, radius}, Vec2d{-radius, 0}, Vec2d{0, -radius}}) {
            const double key = view.keyOf(curve.a + side);
            if (radius > 0 && curve.keys.begin <= key && key <= curve.keys.end) {
                include(curve.a + side);
            }
        }
        const double nearest = curve.isLine() ? distanceToLine(curve.a, curve.b) : radius - length(curve.a);
        region.clearDepth = std::min(region.clearDepth, nearest);
    }
}

} // namespace

BlastArea AreaAccess::make(Kind kind, float reach, Vec2 direction, float spread) {
    BlastArea area;
    area.kind_ = kind;
    area.reach_ = reach;
    area.direction_ = direction;
    area.spread_ = spread;
    area.core_.fill({0, 0});
    return area;
}

BlastArea AreaAccess::make(std::span<const Vec2> polygon, Pose pose) {
    BlastArea area = make(Kind::polygon, 0, {1, 0}, 0);
    area.points_ = polygon;
    area.pose_ = pose;
    return area;
}

std::span<const Vec2> AreaAccess::pointsOf(const BlastArea& area) {
    return area.kind_ == Kind::polygon ? area.points_ : std::span{area.core_}.first(area.coreCount_);
}

Status AreaAccess::check(const BlastArea& area) {
    Checks checks;
    const auto size = [&](std::string_view field, float value) -> Checks& {
        return checks.positive(field, value).that(value >= smallestArea, field, "must be at least 0.000001");
    };
    switch (area.kind_) {
    case Kind::none: return checks.that(false, "area", "must be given, as a size or a live shape").status();
    case Kind::disc: return size("area.radius", area.reach_).status();
    case Kind::cone:
        size("area.radius", area.reach_).direction("area.direction", area.direction_);
        return size("area.angle", area.spread_)
            .that(area.spread_ <= 2 * pi, "area.angle", "must be at most 2π")
            .status();
    case Kind::beam:
        size("area.length", area.reach_).direction("area.direction", area.direction_);
        return size("area.width", area.spread_).status();
    default:
        checks.finite("area.pose", area.pose_.position).finite("area.pose", area.pose_.angle);
        for (const Vec2 point : pointsOf(area)) {
            checks.finite("area.points", point);
        }
        const bool rounded = area.coreCount_ > 0 && area.reach_ >= smallestArea;
        return checks.notNegative("area.radius", area.reach_)
            .that(rounded || encloses(pointsOf(area)), "area", "has no inside, being a point or a line")
            .status();
    }
}

View AreaAccess::viewOf(const BlastArea& area, Vec2 origin) {
    const bool parallel = area.kind_ == Kind::beam;
    return {parallel, widened(origin), parallel ? unit(widened(area.direction_)) : Vec2d{1, 0}};
}

void AreaAccess::traceCone(const BlastArea& area, const View& view, Region& region) {
    Range keys = region.keys;
    if (area.kind_ == Kind::cone && area.spread_ < 2 * pi) {
        const Vec2d half = headingOf(0.5 * area.spread_);
        const Vec2d direction = widened(area.direction_);
        keys = {view.keyOf(unrotate(half, direction)), view.keyOf(rotate(half, direction))};
    }
    region.reach = area.reach_;
    addCurve(view, view.rimAt(region.reach, keys), region.outline);
}

void AreaAccess::traceShape(const BlastArea& area, const View& view, Region& region) {
    const std::span<const Vec2> points = pointsOf(area);
    const Vec2d turn = headingOf(area.pose_.angle);
    const auto placed = [&](std::size_t i) {
        return widened(area.pose_.position) + rotate(turn, widened(points[i % points.size()]));
    };
    region.reach = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        region.reach = std::max(region.reach, length(placed(i)) + area.reach_);
    }
    const double touching = throughOrigin * region.reach;
    if (area.reach_ == 0) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (distanceToLine(placed(i), placed(i + 1)) > touching) {
                traceLine(view, placed(i), placed(i + 1), region.outline);
            }
        }
        return;
    }
    blast::Solid solid{.core = {}, .radius = area.reach_};
    double toCore = region.reach;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i == 0 || lengthSquared(placed(i) - placed(i - 1)) > 0) {
            solid.core[solid.count++] = placed(i);
        }
        toCore = std::min(toCore, distanceToLine(placed(i), placed(i + 1)));
    }
    // A point at the origin has no bearing, so a rounded outline is drawn in to pass just clear of it.
    if (std::abs(toCore - solid.radius) < touching) {
        solid.radius = std::max(toCore - touching, 0.5 * toCore);
    }
    traceWhole(view, solid, region.outline);
}

void AreaAccess::place(const BlastArea& area, const View& view, Region& region) {
    region.outline.clear();
    region.keys = view.parallel ? Range{-0.5 * area.spread_, 0.5 * area.spread_} : blast::wholeTurn;
    if (area.kind_ == Kind::polygon || area.kind_ == Kind::convex) {
        traceShape(area, view, region);
    } else {
        traceCone(area, view, region);
    }
    findDirections(view, region);
    findBounds(view, region);
}

} // namespace knack::inline KNACK_PORT::detail
