#pragma once

// Sums a blast's rays over a curve.

#include "mechanics/blasts/float4.hpp"
#include "mechanics/blasts/view.hpp"

#include <knack/blast.hpp>

#include <limits>

namespace knack::inline KNACK_PORT::detail::blast {

/// The strength of a ray at each depth.
class Strength {
public:
    Strength() = default;
    Strength(const BlastOptions& options, double reach);

    [[nodiscard]] Float4 at(Float4 depths) const {
        if (falloff_ == Falloff::linear) {
            return lesser(greater((reach_ - depths) * perMetre_, 0.0f), 1.0f);
        }
        return falloff_ == Falloff::constant ? 1.0f : curvedAt(depths);
    }
    /// The depth at which the strength begins to drop with a kink, or 0.
    [[nodiscard]] double kink() const { return kink_; }
    /// The squared length of the longest curve over which four samples follow the strength closely.
    [[nodiscard]] double squaredStride() const { return squaredStride_; }

private:
    [[nodiscard]] Float4 curvedAt(Float4 depths) const;

    Float4 reach_;
    Float4 perMetre_;
    Falloff falloff_ = Falloff::constant;
    CustomFalloff custom_;
    float kink_ = 0;
    double squaredStride_ = 0;
};

/// A sum over rays, each weighted by its strength where it strikes.
struct RayIntegral {
    double weight = 0; ///< ∫ strength, over the angle or width of the rays.
    /// For radial rays, ∫ strength × direction. For parallel ones, x is ∫ strength and y is ∫ strength × key.
    Vec2d push{0, 0};
    double width = 0; ///< Of the keys.
    Vec2d nearest{0, 0};
    double nearestRank = std::numeric_limits<double>::infinity();

    /// Adds another sum, of whose rays only `share` arrives.
    void add(const RayIntegral& other, double share = 1) {
        weight += share * other.weight;
        push = push + share * other.push;
        width += other.width;
        nearest = other.nearestRank < nearestRank ? other.nearest : nearest;
        nearestRank = std::min(nearestRank, other.nearestRank);
    }
};

/// The sum over the rays of a range that strike a line or the near side of a circle.
RayIntegral integralOn(const View& view, const Strength& strength, const Curve& curve, Range range);

/// The sums over the rays that strike some curves, which are in order: all of them, and those in the `lit` ranges.
struct Sums {
    RayIntegral alone;
    RayIntegral lit;
    Index nearestPiece = noIndex; ///< The one that `lit.nearest` is on.
};

/// Adds to `sums`. `wholeLines` says that each line's keys are those of its two ends.
void integralAlong(const View& view, const Strength& strength, std::span<const Curve> curves, bool wholeLines,
                   std::span<const Range> lit, Sums& sums);

} // namespace knack::inline KNACK_PORT::detail::blast
