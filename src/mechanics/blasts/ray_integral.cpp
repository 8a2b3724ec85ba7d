#include "mechanics/blasts/ray_integral.hpp"

#include "world/checks.hpp"

// The sums are integrals over the rays' angle, but are taken along the curve, where they are smooth even at a grazing
// ray: a step dp at the point p spans the angle (p × dp) / |p|². Four-point Gauss-Legendre quadrature is then good to
// a few parts in a million on any stretch that is short beside its distance from the origin, so longer ones are halved.

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

Float4 gaussNodes() {
    return {0.0694318442f, 0.3300094782f, 0.6699905218f, 0.9305681558f};
}
Float4 gaussWeights() {
    return {0.1739274226f, 0.3260725774f, 0.3260725774f, 0.1739274226f};
}

/// The square of the longest stretch, as a share of its distance from the origin.
constexpr double squaredShortness = 0.36;
/// The longest stretch of an arc, as a change in a Ring's parameter: about 45°.
constexpr double longestTurn = 0.21;
/// Bounds the halving next to the origin, where what is left is under a billionth of the curve.
constexpr int mostHalvings = 30;

Float4 all(double value) {
    return static_cast<float>(value);
}

/// A circle, on which the point with the parameter t = tan(φ / 4) lies φ round from the one nearest the origin.
/// That needs no trigonometry, and is so nearly in proportion to φ that it costs the quadrature little accuracy.
struct Ring {
    Ring(const View& view, const Curve& arc)
        : radius{arc.radius}, distance{view.parallel ? 0 : length(arc.a)},
          axis{view.parallel ? Vec2d{1, 0} : (1 / distance) * arc.a}, pole{arc.a - radius * axis} {}

    [[nodiscard]] double parameterOf(Vec2d p) const {
        const Vec2d local = unrotate(axis, p - pole);
        const double behind = 2 * radius - local.x;
        return local.y / (behind + std::sqrt(2 * radius * behind));
    }

    [[nodiscard]] Vec2d at(double t) const {
        const Vec2d half = (1 / (1 + t * t)) * Vec2d{2 * t, 1 - t * t};
        return pole + (2 * radius * half.x) * rotate(axis, half);
    }

    double radius;
    double distance; ///< Of the centre.
    Vec2d axis;      ///< From the origin to the centre, or along the rays if they are parallel.
    Vec2d pole;      ///< The point at t = 0.
};

template <bool Parallel>
class Quadrature {
public:
    static constexpr View view{.parallel = Parallel};

    explicit Quadrature(const Strength& strength) : strength_{strength} {}

    /// Adds the rays of a range, whose ends meet the curve at `from` and `to`.
    void add(const Curve& curve, Range range, Vec2d from, Vec2d to) {
        width_ += range.width();
        if (strength_.kink() > 0) {
            addAcrossKink(curve, range, from);
        } else {
            addSmooth(curve, from, to);
        }
    }

    [[nodiscard]] RayIntegral total() const {
        return {sumOf(weight_), {sumOf(pushX_), sumOf(pushY_)}, width_, nearest_, nearestRank_};
    }

private:
    void addAcrossKink(const Curve& curve, Range range, Vec2d from) {
        splitAtCrossings(view, curve, view.rimAt(strength_.kink(), range), range, [&](Range part) {
            const Vec2d to = view.pointOn(curve, part.end);
            addSmooth(curve, from, to);
            from = to;
        });
    }

    void addSmooth(const Curve& curve, Vec2d from, Vec2d to) {
        if (!curve.isLine()) {
            addRound(Ring{view, curve}, from, to);
            return;
        }
        constexpr double notZero = 1e-300;
        const Vec2d along = to - from;
        const double share = Parallel ? -along.x / notZero : -dot(from, along) / (lengthSquared(along) + notZero);
        const double rank = approach(from + std::min(std::max(share, 0.0), 1.0) * along);
        if (isShort(lengthSquared(along), rank)) {
            sampleLine(from, to);
        } else {
            halveLine(from, to, mostHalvings);
        }
    }

    void addRound(const Ring& ring, Vec2d from, Vec2d to) {
        const Range turn{ring.parameterOf(from), ring.parameterOf(to)};
        const double rank = approach(turn.begin >= 0 ? from : (turn.end <= 0 ? to : ring.pole));
        constexpr double rounding = 1e-7;
        // A whole ball needs only two stretches, as the sideways errors of its halves cancel.
        const bool whole = std::abs(turn.begin + turn.end) < rounding;
        const int stretches = whole ? 2 : 1 + static_cast<int>(turn.width() / longestTurn);
        const double stride = turn.width() / stretches;
        const double length = 4 * ring.radius * stride; // Or a little less.
        if (!isShort(length * length, rank)) {
            halveArc(ring, turn, mostHalvings);
            return;
        }
        for (int i = 0; i < stretches; ++i) {
            sampleArc(ring, {turn.begin + i * stride, turn.begin + (i + 1) * stride});
        }
    }

    /// Notes a point that may be the nearest, and returns its rank.
    double approach(Vec2d p) {
        const double rank = view.rankOf(p);
        const std::array<Vec2d, 2> choices{nearest_, p}; // A table rather than a branch, which would be a coin toss.
        nearest_ = choices[rank < nearestRank_ ? 1 : 0];
        nearestRank_ = std::min(rank, nearestRank_);
        return rank;
    }

    [[nodiscard]] bool isShort(double squaredLength, double rank) const {
        if (Parallel) {
            // Parallel rays don't spread, so only an inverse square, beyond its kink, changes quickly.
            // Rounding puts parts of a curve just behind the start, and a tiny kink would halve those without end.
            constexpr Metric<double> leastKink{1e-6};
            const double kink = std::max<double>(strength_.kink(), leastKink);
            rank = strength_.kink() > 0 ? std::max(rank, kink * kink) : HUGE_VAL;
        }
        return squaredLength <= std::min(squaredShortness * rank, strength_.squaredStride());
    }

    [[nodiscard]] bool isShort(Vec2d from, Vec2d to) const {
        const double squaredLength = Parallel ? (to.x - from.x) * (to.x - from.x) : lengthSquared(to - from);
        return isShort(squaredLength, std::min(view.rankOf(from), view.rankOf(to)));
    }

    void halveLine(Vec2d from, Vec2d to, int halvings) {
        if (halvings == 0 || isShort(from, to)) {
            sampleLine(from, to);
            return;
        }
        const Vec2d middle = 0.5 * (from + to);
        halveLine(from, middle, halvings - 1);
        halveLine(middle, to, halvings - 1);
    }

    void halveArc(const Ring& ring, Range turn, int halvings) {
        if (halvings == 0 ||
            (turn.width() <= longestTurn && !turn.holds(0) && isShort(ring.at(turn.begin), ring.at(turn.end)))) {
            sampleArc(ring, turn);
            return;
        }
        const double half = turn.holds(0) ? 0 : 0.5 * (turn.begin + turn.end);
        halveArc(ring, {turn.begin, half}, halvings - 1);
        halveArc(ring, {half, turn.end}, halvings - 1);
    }

    void sampleLine(Vec2d from, Vec2d to) {
        addSamples(all(from.x) + gaussNodes() * all(to.x - from.x), all(from.y) + gaussNodes() * all(to.y - from.y),
                   gaussWeights() * all(view.turn(from, to)));
    }

    void sampleArc(const Ring& ring, Range turn) {
        const Float4 t = all(turn.begin) + gaussNodes() * all(turn.width());
        const Float4 rate = 2.0f / (1.0f + t * t); // Half of dφ / dt.
        const Float4 halfSine = t * rate;
        const Float4 sine = (halfSine + halfSine) * (rate - 1.0f);
        const Float4 versine = (halfSine + halfSine) * halfSine; // 1 - cos φ
        const Float4 axisX = all(ring.radius * ring.axis.x);
        const Float4 axisY = all(ring.radius * ring.axis.y);
        // p × dp is r (D cos φ - r) dφ, where D is the centre's distance, and dy is r cos φ dφ.
        const Float4 facing =
            Parallel ? 1.0f - versine : all(ring.distance - ring.radius) - all(ring.distance) * versine;
        addSamples(all(ring.pole.x) + (axisX * versine - axisY * sine),
                   all(ring.pole.y) + (axisY * versine + axisX * sine),
                   gaussWeights() * all(2 * turn.width() * ring.radius) * rate * facing);
    }

    /// `sweep` is each sample's p × dp, or its dy if the rays are parallel.
    void addSamples(Float4 x, Float4 y, Float4 sweep) {
        constexpr float notZero = 1e-30f;
        const Float4 depth = Parallel ? x : rootOf(x * x + y * y + notZero);
        const Float4 inverse = Parallel ? 1.0f : 1.0f / depth;
        const Float4 weight = sweep * inverse * inverse * strength_.at(depth);
        weight_ = weight_ + weight;
        pushX_ = pushX_ + (Parallel ? weight : weight * (x * inverse));
        pushY_ = pushY_ + weight * (y * inverse);
    }

    const Strength& strength_;
    Float4 weight_;
    Float4 pushX_;
    Float4 pushY_;
    double width_ = 0;
    Vec2d nearest_{0, 0};
    double nearestRank_ = std::numeric_limits<double>::infinity();
};

template <bool Parallel>
void integralIn(const Strength& strength, std::span<const Curve> curves, bool wholeLines, std::span<const Range> lit,
                Sums& sums) {
    constexpr View view = Quadrature<Parallel>::view;
    std::array darkAndLit{Quadrature<Parallel>{strength}, Quadrature<Parallel>{strength}};
    auto next = lit.begin();
    for (const Curve& curve : curves) {
        const bool endsKnown = wholeLines && curve.isLine();
        Vec2d from = endsKnown ? curve.a : view.pointOn(curve, curve.keys.begin);
        for (double key = curve.keys.begin; key < curve.keys.end;) {
            while (next != lit.end() && next->end <= key) {
                ++next;
            }
            const Range light = next != lit.end() ? *next : Range{HUGE_VAL, HUGE_VAL};
            const bool isLit = light.begin <= key;
            const double end = std::min(curve.keys.end, isLit ? light.end : light.begin);
            const Vec2d to = endsKnown && end == curve.keys.end ? curve.b : view.pointOn(curve, end);
            darkAndLit[isLit ? 1 : 0].add(curve, {key, end}, from, to);
            from = to;
            key = end;
        }
    }
    const RayIntegral shone = darkAndLit[1].total();
    sums.lit.add(shone);
    sums.alone.add(shone);
    sums.alone.add(darkAndLit[0].total());
}

} // namespace

Strength::Strength(const BlastOptions& options, double reach)
    : reach_{all(reach)}, falloff_{options.falloff}, custom_{options.customFalloff}, kink_{options.innerRadius} {
    constexpr double customStretches = 64; // Over the reach. Nothing is known of how a custom falloff bends.
    if (falloff_ == Falloff::inverseSquare && kink_ == 0) {
        kink_ = unitsPerMetre();
    }
    perMetre_ = all(kink_ < reach ? 1 / (reach - kink_) : 0);
    if (falloff_ == Falloff::constant || (kink_ >= reach && falloff_ != Falloff::custom)) {
        falloff_ = Falloff::constant;
        kink_ = 0;
    }
    const double stride = falloff_ == Falloff::custom ? reach / customStretches : std::numeric_limits<float>::max();
    squaredStride_ = stride * stride;
}

Float4 Strength::curvedAt(Float4 depths) const {
    if (falloff_ == Falloff::inverseSquare) {
        const Float4 ratio = kink_ / greater(depths, kink_);
        return ratio * ratio;
    }
    std::array<float, 4> values = lesser(greater((depths - kink_) * perMetre_, 0.0f), 1.0f).floats();
    for (float& value : values) {
        value = custom_.strength(value, custom_.context);
        value = std::isfinite(value) ? std::clamp(value, 0.0f, largestValue) : 0;
    }
    return {values[0], values[1], values[2], values[3]};
}

RayIntegral integralOn(const View& view, const Strength& strength, const Curve& curve, Range range) {
    const Curve part{range, curve.a, curve.b, curve.radius};
    Sums sums;
    integralAlong(view, strength, {&part, 1}, false, {}, sums);
    return sums.alone;
}

void integralAlong(const View& view, const Strength& strength, std::span<const Curve> curves, bool wholeLines,
                   std::span<const Range> lit, Sums& sums) {
    (view.parallel ? integralIn<true> : integralIn<false>)(strength, curves, wholeLines, lit, sums);
}

} // namespace knack::inline KNACK_PORT::detail::blast
