#include "mechanics/fields/fluid_drag.hpp"

#include "math/vec2d.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// An edge this near to another piece of its body is an inner one.
constexpr Metres innerGap{0.001f};

/// A velocity and a spin, or a force and a torque.
struct Planar {
    Vec2d linear{};
    double angular = 0;

    friend Planar operator+(const Planar& a, const Planar& b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Planar operator*(double scale, const Planar& a) { return {scale * a.linear, scale * a.angular}; }
    friend double dot(const Planar& a, const Planar& b) { return dot(a.linear, b.linear) + a.angular * b.angular; }
    friend Planar cross(const Planar& a, const Planar& b) {
        return {b.angular * Vec2d{a.linear.y, -a.linear.x} + a.angular * leftOf(b.linear), cross(a.linear, b.linear)};
    }
};

struct PlanarMatrix {
    Planar x{}; ///< The rows.
    Planar y{};
    Planar turn{};

    static PlanarMatrix diagonal(double linear, double angular) {
        return {{{linear, 0}}, {{0, linear}}, {{}, angular}};
    }
    friend PlanarMatrix operator+(const PlanarMatrix& a, const PlanarMatrix& b) {
        return {a.x + b.x, a.y + b.y, a.turn + b.turn};
    }
    friend PlanarMatrix operator*(double scale, const PlanarMatrix& a) {
        return {scale * a.x, scale * a.y, scale * a.turn};
    }
    Planar operator*(const Planar& v) const { return {{dot(x, v), dot(y, v)}, dot(turn, v)}; }

    /// The vector that this matrix takes to `product`.
    [[nodiscard]] Planar solve(const Planar& product) const {
        const Planar first = cross(y, turn);
        return 1 / dot(x, first) *
               (product.linear.x * first + product.linear.y * cross(turn, x) + product.angular * cross(x, y));
    }
};

/// The width that an arc shows to a velocity that runs along it somewhere, times the speed.
float sweptRateOverBulge(const WettedEdge& edge, Vec2 velocity) {
    return 2 * length(edge.first) * length(velocity) - std::abs(cross(edge.first, velocity)) -
           std::abs(cross(edge.last, velocity));
}

float liftOn(const WettedEdge& edge, Vec2 velocity) {
    const Vec2 normal = rightOf(edge.last - edge.first);
    return 0.25f * edge.lift * dot(normal, velocity) * cross(unit(velocity), unit(normal));
}

/// Calls `visit(lever, velocity, drag, lift)` for each edge, whose force is −drag · velocity − lift · the velocity
/// turned left. The leading and the trailing edges each bear half, so that a float that is rising is held back too.
template <typename Visit>
void forEachFlow(std::span<const WettedEdge> edges, Vec2 linear, float spin, Visit&& visit) {
    for (const WettedEdge& edge : edges) {
        const Vec2 velocity = linear + spin * leftOf(edge.point);
        const float swept = dot(edge.first, velocity) * dot(edge.last, velocity) >= 0
                                ? std::abs(cross(edge.last - edge.first, velocity))
                                : sweptRateOverBulge(edge, velocity);
        visit(leftOf(edge.point), velocity, 0.25f * edge.drag * swept, edge.lift > 0 ? liftOn(edge, velocity) : 0);
    }
}

/// The resistance to the motion that the body has now.
Load presentResistance(const Fluid& fluid, const FieldSubject& subject) {
    const Vec2 linear = subject.velocity - fluid.velocity;
    Load load{(-fluid.damping * subject.mass) * linear, -fluid.angularDamping * subject.inertia * subject.spin};
    forEachFlow(fluid.edges, linear, subject.spin, [&](Vec2 lever, Vec2 velocity, float drag, float lift) {
        const Vec2 force = drag * velocity + lift * leftOf(velocity);
        load = {load.force - force, load.torque - dot(lever, force)};
    });
    return load;
}

/// The matrix that takes a motion through the fluid to the opposite of its drag and lift.
PlanarMatrix dragMatrixAt(std::span<const WettedEdge> edges, const Planar& motion, double leverScale) {
    PlanarMatrix sum;
    forEachFlow(edges, narrowed(motion.linear), static_cast<float>(motion.angular),
                [&](Vec2 arm, Vec2, double drag, double lift) {
                    const Vec2d lever = leverScale * widened(arm);
                    const Vec2d column = drag * lever + lift * leftOf(lever);
                    sum = sum + PlanarMatrix{{{drag, -lift}, column.x},
                                             {{lift, drag}, column.y},
                                             {drag * lever - lift * leftOf(lever), drag * lengthSquared(lever)}};
                });
    return sum;
}

PlanarMatrix stiffnessOf(const Waterline& line, double leverScale) {
    const Vec2d up = widened(line.up);
    const Planar heave{line.heave * up, leverScale * line.coupling};
    return {up.x * heave, up.y * heave, {heave.angular * up, leverScale * line.pitch}};
}

float sizeOf(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

/// A bound on the share of a motion that the fluid's present resistance would take away in the step.
double stiffnessBound(const Fluid& fluid, const FieldSubject& subject, const Load& others) {
    float width = 0;
    float furthest = 0;
    for (const WettedEdge& edge : fluid.edges) {
        furthest = std::max(furthest, sizeOf(edge.point));
        width += (edge.drag + edge.lift) * sizeOf(edge.last - edge.first);
    }
    const double timeStep = subject.timeStep;
    const double inverseMass = 1 / subject.mass;
    const double inverseInertia = inverseOrZero(subject.inertia);
    const double speed = sizeOf(subject.velocity - fluid.velocity) + timeStep * inverseMass * sizeOf(others.force) +
                         furthest * (std::abs(subject.spin) + timeStep * inverseInertia * std::abs(others.torque));
    const double dragRate = 0.25 * width * (inverseMass + inverseInertia * furthest * furthest) * speed;
    const double springRate = timeStep * (fluid.waterline.heave * inverseMass + fluid.waterline.pitch * inverseInertia);
    return timeStep * (dragRate + springRate + std::max(fluid.damping, fluid.angularDamping));
}

} // namespace

// A straight edge is read at its two Gauss points, so that a plank's spin is resisted too.
void listWettedEdges(const Outline& outline, std::span<const Convex> pieces, std::size_t own, float drag, float lift,
                     ScratchList<WettedEdge>& out) {
    constexpr float gaussPoint = 0.21132487f;
    const auto isExposed = [&](Vec2 point, Vec2 outwards) {
        const Vec2 probe = point + static_cast<float>(innerGap) * unit(outwards);
        return std::none_of(pieces.begin(), pieces.end(), [&](const Convex& piece) {
            return &piece != &pieces[own] && spanInside(piece, probe, probe);
        });
    };
    forEachEdge(outline, [&](const OutlineEdge& edge, Vec2 end) {
        const Vec2 chord = end - edge.from;
        if (edge.radius > 0) {
            if (pieces.size() == 1 || isExposed(edge.centre + edge.radius * unit(rightOf(chord)), rightOf(chord))) {
                out.add({edge.centre, edge.from - edge.centre, end - edge.centre, drag, lift});
            }
        } else if (!edge.isCut) {
            for (const Vec2 point : {edge.from + gaussPoint * chord, end - gaussPoint * chord}) {
                if (pieces.size() == 1 || isExposed(point, rightOf(chord))) {
                    out.add({point, {0, 0}, 0.5f * chord, drag, lift});
                }
            }
        }
    });
}

// The resistance is read at the velocity that the body has after a time h, which is solved for. With h a whole step
// that is always stable, but it damps a bob and weakens the lift under a load. So h is as short as the stiffness z
// allows: none up to z = ½, and then 1 − 1 / 2z of the step, which never lets the body reverse. Any h gives the same
// steady states.
//
// Drag grows with the square of the speed. If it would take a share k of the free motion away, the motion that solves
// m + k m² = 1 is the share m = 2 / (1 + √(1 + 4k)) of that, and so is the drag's matrix.
Load resistanceOf(const Fluid& fluid, const FieldSubject& subject, const Load& others) {
    const double stiffness = stiffnessBound(fluid, subject, others);
    if (stiffness <= 0.5) {
        return presentResistance(fluid, subject);
    }
    const double h = subject.timeStep * (1 - 0.5 / stiffness);
    const double leverScale = subject.inertia > 0 ? 1 : 0;
    const double mass = subject.mass;
    const double inertia = subject.inertia > 0 ? subject.inertia : mass;
    const Planar motion{widened(subject.velocity - fluid.velocity), leverScale * subject.spin};
    const Planar load{widened(others.force), leverScale * others.torque};

    const PlanarMatrix spring = stiffnessOf(fluid.waterline, leverScale);
    const PlanarMatrix masses = PlanarMatrix::diagonal(mass, inertia);
    const PlanarMatrix linear =
        PlanarMatrix::diagonal(fluid.damping * mass, fluid.angularDamping * inertia) + h * spring;
    const PlanarMatrix system = masses + h * linear;
    const Planar carried = h * (spring * Planar{widened(fluid.velocity)});
    const Planar momentum = masses * motion + h * (load + -1 * carried);
    const Planar undragged = system.solve(momentum);

    const PlanarMatrix drag = dragMatrixAt(fluid.edges, undragged, leverScale);
    const double energy = dot(undragged, momentum);
    const double taken = energy > 0 ? std::max(0.0, h * dot(undragged, drag * undragged) / energy) : 0;
    const PlanarMatrix settled = 2 / (1 + std::sqrt(1 + 4 * taken)) * drag;
    const Planar resistance = (linear + settled) * (system + h * settled).solve(momentum) + carried;
    return {-narrowed(resistance.linear), static_cast<float>(-resistance.angular)};
}

} // namespace knack::inline KNACK_PORT::detail
