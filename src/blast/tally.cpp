#include "blast/tally.hpp"

#include "base/checks.hpp"

// The sums are integrals over the rays' angle, but are taken along the curve, where they are smooth even at a grazing
// ray: a step dp at the point p spans the angle (p × dp) / |p|². Four-point Gauss-Legendre quadrature is then good to
// about 1 part in 100,000 on any stretch that is short beside its distance from the origin, so longer ones are halved.

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

constexpr Lanes gaussNodes{0.0694318442f, 0.3300094782f, 0.6699905218f, 0.9305681558f};
constexpr Lanes gaussWeights{0.1739274226f, 0.3260725774f, 0.3260725774f, 0.1739274226f};

/// The square of the longest stretch, as a share of its distance from the origin.
constexpr double squaredShortness = 0.36;
/// Bounds the halving next to the origin, where what is left is under a billionth of the curve.
constexpr int mostHalvings = 30;

template <typename Lane>
Lanes eachLane(Lane&& lane) {
    Lanes lanes;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        lanes[i] = lane(i);
    }
    return lanes;
}

double sumOf(const Lanes& lanes) {
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

/// A circle, on which the point with the parameter t = tan(φ / 2) lies φ round from the one nearest the origin.
struct Ring {
    Point axis; ///< From the origin to the centre, or along the rays if they are parallel.
    Point pole; ///< The point at t = 0.
    double radius;
    double distance; ///< Of the centre.

    [[nodiscard]] double parameterOf(Point p) const {
        const Point local = (p - pole).unturned(axis);
        return local.y / (2 * radius - local.x);
    }
    [[nodiscard]] Point at(double t) const { return pole + (2 * radius * t / (1 + t * t)) * Point{t, 1}.turned(axis); }
};

class Quadrature {
public:
    Quadrature(const View& view, const Strength& strength) : view_{view}, strength_{strength} {}

    void add(const Curve& curve, Range range) {
        const Point from = view_.pointOn(curve, range.begin);
        const Point to = view_.pointOn(curve, range.end);
        if (curve.isLine()) {
            const Point along = to - from;
            const double ahead = view_.parallel ? -along.x : -from.dot(along);
            const double whole = view_.parallel ? 0 : along.squared();
            approach(ahead <= 0 ? from : (ahead >= whole ? to : from + (ahead / whole) * along));
            addLine(from, to, mostHalvings);
            return;
        }
        const double distance = view_.parallel ? 0 : curve.a.length();
        const Point axis = view_.parallel ? Point{1, 0} : (1 / distance) * curve.a;
        const Ring ring{axis, curve.a - curve.radius * axis, curve.radius, distance};
        const Range turn{ring.parameterOf(from), ring.parameterOf(to)};
        approach(turn.begin >= 0 ? from : (turn.end <= 0 ? to : ring.pole));
        addArc(ring, turn, from, to, mostHalvings);
    }

    [[nodiscard]] Tally total(Range range) const {
        return {sumOf(weight_), {sumOf(pushX_), sumOf(pushY_)}, range.width(), nearest_, nearestRank_};
    }

private:
    void approach(Point p) {
        if (const double rank = view_.rankOf(p); rank < nearestRank_) {
            nearest_ = p;
            nearestRank_ = rank;
        }
    }

    [[nodiscard]] bool isShort(Point from, Point to) const {
        const double squared = view_.parallel ? (to.x - from.x) * (to.x - from.x) : (to - from).squared();
        // Along parallel rays nothing changes quickly, other than an inverse square beyond its kink.
        const double least = view_.parallel ? (strength_.kink() > 0 ? strength_.kink() * strength_.kink()
                                                                    : squared / squaredShortness * 2)
                                            : 0;
        const double rank = std::max(least, std::min(view_.rankOf(from), view_.rankOf(to)));
        return squared <= std::min(squaredShortness * rank, strength_.squaredStride());
    }

    void addLine(Point from, Point to, int halvings) {
        if (halvings > 0 && !isShort(from, to)) {
            const Point middle = 0.5 * (from + to);
            addLine(from, middle, halvings - 1);
            addLine(middle, to, halvings - 1);
            return;
        }
        const Vec2 start = narrowed(from);
        const Vec2 along = narrowed(to - from);
        const auto sweep = static_cast<float>(view_.turn(from, to));
        addSamples(eachLane([&](std::size_t i) { return start.x + gaussNodes[i] * along.x; }),
                   eachLane([&](std::size_t i) { return start.y + gaussNodes[i] * along.y; }),
                   eachLane([&](std::size_t i) { return gaussWeights[i] * sweep; }));
    }

    void addArc(const Ring& ring, Range turn, Point from, Point to, int halvings) {
        const bool quarter = turn.width() <= (turn.holds(0) ? 0.7 : 1.001);
        if (halvings > 0 && !(quarter && isShort(from, to) && !(view_.parallel && turn.holds(0)))) {
            const double half = view_.parallel && turn.holds(0) ? 0 : 0.5 * (turn.begin + turn.end);
            const Point middle = ring.at(half);
            addArc(ring, {turn.begin, half}, from, middle, halvings - 1);
            addArc(ring, {half, turn.end}, middle, to, halvings - 1);
            return;
        }
        const auto first = static_cast<float>(turn.begin);
        const auto width = static_cast<float>(turn.width());
        const auto radius = static_cast<float>(ring.radius);
        const Vec2 pole = narrowed(ring.pole);
        const Vec2 axis = narrowed(ring.radius * ring.axis);
        // p × dp is r (D cos φ - r) dφ, and dy is r cos φ dφ. Both are r (level - slope × (1 - cos φ)) dφ.
        const auto level = static_cast<float>(view_.parallel ? 1 : ring.distance - ring.radius);
        const auto slope = static_cast<float>(view_.parallel ? 1 : ring.distance);
        const Lanes t = eachLane([&](std::size_t i) { return first + gaussNodes[i] * width; });
        const Lanes rate = eachLane([&](std::size_t i) { return 2 / (1 + t[i] * t[i]); }); // dφ / dt
        const Lanes sine = eachLane([&](std::size_t i) { return t[i] * rate[i]; });
        const Lanes versine = eachLane([&](std::size_t i) { return t[i] * sine[i]; });
        addSamples(eachLane([&](std::size_t i) { return pole.x + (axis.x * versine[i] - axis.y * sine[i]); }),
                   eachLane([&](std::size_t i) { return pole.y + (axis.y * versine[i] + axis.x * sine[i]); }),
                   eachLane([&](std::size_t i) {
                       return gaussWeights[i] * (width * radius) * rate[i] * (level - slope * versine[i]);
                   }));
    }

    /// `sweep` is each sample's p × dp, or its dy if the rays are parallel.
    void addSamples(const Lanes& x, const Lanes& y, const Lanes& sweep) {
        if (view_.parallel) {
            const Lanes strength = strength_.at(x);
            weight_ = eachLane([&](std::size_t i) { return weight_[i] + strength[i] * sweep[i]; });
            pushX_ = weight_;
            pushY_ = eachLane([&](std::size_t i) { return pushY_[i] + strength[i] * sweep[i] * y[i]; });
            return;
        }
        constexpr float notZero = 1e-30f;
        const Lanes depth = eachLane([&](std::size_t i) { return std::sqrt(x[i] * x[i] + y[i] * y[i] + notZero); });
        const Lanes inverse = eachLane([&](std::size_t i) { return 1 / depth[i]; });
        const Lanes strength = strength_.at(depth);
        const Lanes weight = eachLane([&](std::size_t i) { return sweep[i] * inverse[i] * inverse[i] * strength[i]; });
        weight_ = eachLane([&](std::size_t i) { return weight_[i] + weight[i]; });
        pushX_ = eachLane([&](std::size_t i) { return pushX_[i] + weight[i] * (x[i] * inverse[i]); });
        pushY_ = eachLane([&](std::size_t i) { return pushY_[i] + weight[i] * (y[i] * inverse[i]); });
    }

    const View& view_;
    const Strength& strength_;
    Lanes weight_{};
    Lanes pushX_{};
    Lanes pushY_{};
    Point nearest_{0, 0};
    double nearestRank_ = std::numeric_limits<double>::infinity();
};

} // namespace

Strength::Strength(const BlastOptions& options, double reach)
    : falloff_{options.falloff}, custom_{options.customFalloff}, inner_{options.innerRadius},
      reach_{static_cast<float>(reach)} {
    constexpr double customStretches = 64; // Over the reach. Nothing is known of how a custom falloff bends.
    if (falloff_ == Falloff::inverseSquare && inner_ == 0) {
        inner_ = 1;
    }
    if (inner_ >= reach_ && falloff_ != Falloff::custom) {
        falloff_ = Falloff::constant;
    }
    perMetre_ = inner_ < reach_ ? 1 / (reach_ - inner_) : 0;
    const double stride = falloff_ == Falloff::custom ? reach / customStretches : std::numeric_limits<float>::max();
    squaredStride_ = stride * stride;
}

Lanes Strength::at(const Lanes& depths) const {
    const auto share = [](float value) { return std::min(std::max(value, 0.0f), 1.0f); };
    switch (falloff_) {
    case Falloff::linear: return eachLane([&](std::size_t i) { return share((reach_ - depths[i]) * perMetre_); });
    case Falloff::inverseSquare:
        return eachLane([&](std::size_t i) {
            const float ratio = inner_ / std::max(depths[i], inner_);
            return ratio * ratio;
        });
    case Falloff::custom:
        return eachLane([&](std::size_t i) {
            const float value = custom_.strength(share((depths[i] - inner_) * perMetre_), custom_.context);
            return std::isfinite(value) ? std::clamp(value, 0.0f, largestValue) : 0;
        });
    default: return {1, 1, 1, 1};
    }
}

float Strength::at(float depth) const {
    return at({depth, depth, depth, depth})[0];
}

Tally tallyOn(const View& view, const Strength& strength, const Curve& curve, Range range) {
    Quadrature sum{view, strength};
    if (strength.kink() > 0) {
        splitAtCrossings(view, curve, view.rimAt(strength.kink(), range), range,
                         [&](Range part) { sum.add(curve, part); });
    } else {
        sum.add(curve, range);
    }
    return sum.total(range);
}

} // namespace knack::inline KNACK_PORT::detail::blast
