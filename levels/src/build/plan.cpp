#include "build/plan.hpp"

#include "build/check.hpp"
#include "build/native.hpp"
#include "failure.hpp"
#include "geometry/outline.hpp"

#include <knack/levels/limits.hpp>

#include <algorithm>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// The most corners of a native polygon, on both engines.
constexpr std::size_t nativeCorners = 8;

/// Area and moments of a planned piece. A rounded one is measured without its rounding, and a capsule as one end.
Moments pieceMoments(const Geometry& piece) {
    if (const auto* polygon = std::get_if<Polygon>(&piece)) {
        return momentsOf(toPoints(polygon->points));
    }
    Moments moments;
    const auto addDisc = [&](Point centre, double radius) {
        moments.add({1, centre, dot(centre, centre) + radius * radius / 2}, std::numbers::pi * radius * radius);
    };
    if (const auto* circle = std::get_if<Circle>(&piece)) {
        addDisc(toPoint(circle->centre), circle->radius);
    } else if (const auto* capsule = std::get_if<Capsule>(&piece)) {
        addDisc(toPoint(capsule->centre1), capsule->radius);
        addDisc(toPoint(capsule->centre2), capsule->radius);
    }
    return moments;
}

/// Where a chain that ends at `end` is taken to go on to: the given point, or else round a right-angled corner.
Vec2 ghostPoint(const std::optional<Vec2>& given, Point end, Point normal) {
    return given && length(toPoint(*given) - end) >= shortestSegment ? *given : toVec(end - normal);
}

class Planner {
public:
    explicit Planner(const ShapeDef& shape) : shape_{shape}, plan_{.density = shape.density} {}

    ShapePlan plan() && {
        std::visit([this](const auto& geometry) { add(geometry); }, shape_.geometry);
        if (plan_.pieces.empty()) {
            fail("the polygon has no area");
        }
        return std::move(plan_);
    }

private:
    void add(const Circle& circle) { plan_.pieces.emplace_back(circle); }

    void add(const Capsule& capsule) {
        const Outline ends = toPoints({capsule.centre1, capsule.centre2});
        if (length(ends[1] - ends[0]) < shortestSegment) {
            add(Circle{capsule.radius, toVec(0.5 * (ends[0] + ends[1]))});
        } else if (native::hasRoundedShapes) {
            plan_.pieces.emplace_back(capsule);
        } else {
            addRoundedInParts({ends}, capsule.radius);
            note("Box2D 2.4 has no capsule, so it is a box and two circles");
        }
    }

    void add(const Polygon& polygon) {
        checkRange("the number of a polygon's points", static_cast<double>(polygon.points.size()), 3, maxPolygonPoints);
        const Outline outline = simplified(toPoints(polygon.points));
        if (outline.empty()) {
            return;
        }
        if (meetsItself(outline)) {
            fail("the polygon's outline crosses or touches itself");
        }
        if (polygon.radius < smallestSize || native::hasRoundedShapes) {
            addConvexPieces(outline, native::hasRoundedShapes ? polygon.radius : 0);
        } else {
            addRoundedInParts(convexPieces(outline, nativeCorners), polygon.radius);
            note("Box2D 2.4 has no rounded polygon, so it is a larger polygon with a circle at each corner");
        }
    }

    void add(const Edge& edge) {
        checkRange("an edge's length", length(toPoint(edge.point2) - toPoint(edge.point1)), shortestSegment,
                   3 * farthest);
        plan_.pieces.emplace_back(edge);
    }

    void add(const Chain& chain) {
        Outline points = welded(toPoints(chain.points), shortestSegment, chain.loop);
        if (points.size() < (chain.loop ? 3U : 2U)) {
            fail(chain.loop ? "a loop needs 3 points that are over 5.5 mm apart"
                            : "a chain needs 2 points that are over 5.5 mm apart");
        }
        if (shape_.sensor && !native::hasChainSensors) {
            for (std::size_t i = chain.loop ? 0 : 1; i < points.size(); ++i) {
                add(Edge{toVec(points[(i + points.size() - 1) % points.size()]), toVec(points[i])});
            }
            note("a chain can't be a sensor on Box2D 3, so it is separate edges");
            return;
        }
        addChainSide(points, chain.loop, chain.before, chain.after);
        if (chain.sides == Sides::both && !shape_.sensor) {
            std::reverse(points.begin(), points.end());
            addChainSide(points, chain.loop, chain.after, chain.before);
        }
    }

    void addChainSide(const Outline& points, bool loop, std::optional<Vec2> before, std::optional<Vec2> after) {
        if (!loop) {
            before = ghostPoint(before, points[0], rightNormal(points[0], points[1]));
            after = ghostPoint(after, points.back(), rightNormal(points[points.size() - 2], points.back()));
        }
        plan_.pieces.emplace_back(Chain{toVecs(points), loop, Sides::right, before, after});
    }

    void addConvexPieces(const Outline& outline, float radius) {
        for (const Outline& piece : convexPieces(outline, nativeCorners)) {
            plan_.pieces.emplace_back(Polygon{toVecs(piece), radius});
        }
    }

    /// The exact outline of rounded convex cores: each side pushed out, and a circle at each corner.
    void addRoundedInParts(const std::vector<Outline>& cores, float radius) {
        double wantedArea = 0;
        for (const Outline& core : cores) {
            Outline grown;
            wantedArea += momentsOf(core).area + std::numbers::pi * radius * radius;
            for (std::size_t i = 0; i < core.size(); ++i) {
                const Point next = core[(i + 1) % core.size()];
                const Point push = radius * rightNormal(core[i], next);
                grown.insert(grown.end(), {core[i] + push, next + push});
                wantedArea += radius * length(next - core[i]);
            }
            if (grown = simplified(toPoints(toVecs(grown))); !grown.empty()) {
                addConvexPieces(grown, 0);
            }
            for (const Point corner : core) {
                add(Circle{radius, toVec(corner)});
            }
        }
        double builtArea = 0;
        for (const Geometry& piece : plan_.pieces) {
            builtArea += pieceMoments(piece).area;
        }
        if (builtArea > 0) {
            plan_.density = toFloat(plan_.density * wantedArea / builtArea);
        }
    }

    void note(std::string text) { plan_.notes.push_back({.kind = NoteKind::approximated, .text = std::move(text)}); }

    const ShapeDef& shape_;
    ShapePlan plan_;
};

/// Both engines sum inertia about the body's origin in floats, subtract m·c², and assert that something is left.
/// Each term of the sum may add a rounding error, so more terms need more to be left.
void checkCancellation(double aboutCentre, double aboutOrigin, std::size_t terms) {
    const double rounding = std::numeric_limits<float>::epsilon() * (3.0 * static_cast<double>(terms) + 8);
    if (aboutCentre < rounding * aboutOrigin) {
        fail("its mass is too far from its origin, for its size, for Box2D to work out its inertia");
    }
}

} // namespace

ShapePlan planShape(const ShapeDef& shape) {
    checkShape(shape);
    return Planner{shape}.plan();
}

namespace {

Moments totalOf(const std::vector<ShapePlan>& shapes) {
    Moments total;
    for (const ShapePlan& shape : shapes) {
        for (const Geometry& piece : shape.pieces) {
            total.add(pieceMoments(piece), shape.density);
        }
    }
    return total;
}

} // namespace

Mass massOf(const BodyDef& body, const std::vector<ShapePlan>& shapes) {
    Mass mass = body.mass.value_or(Mass{});
    if (const Moments total = totalOf(shapes); !body.mass && total.area > 0) {
        mass = {toFloat(total.area), toVec(total.centroid()),
                toFloat(total.second - dot(total.first, total.centroid()))};
    }
    mass.inertia = body.fixedRotation ? 0 : mass.inertia;
    return mass;
}

void checkInertia(const std::vector<ShapePlan>& shapes, const std::optional<Mass>& mass) {
    const Moments total = totalOf(shapes);
    std::size_t terms = 0;
    for (const ShapePlan& shape : shapes) {
        terms += shape.pieces.size();
    }
    if (total.area > 0) {
        checkCancellation(total.second - dot(total.first, total.centroid()), total.second, terms);
    }
    if (mass && mass->inertia > 0) {
        const Point centre = toPoint(mass->centre);
        checkCancellation(mass->inertia, mass->inertia + mass->mass * dot(centre, centre), 0);
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail
