#pragma once

#include "mechanics/surfaces/belt_motion.hpp"
#include "world/registry.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

Status checkRegion(const SurfaceRegion& region);
Status checkSurface(const SurfaceOptions& options);

/// What a profile of at least one point multiplies speeds by at a place.
float scaleAt(std::span<const ProfilePoint> profile, float place);

/// A range of normals, in a form that needs no angles.
struct NormalRange {
    Vec2 middle{1, 0};
    Rotation half{-1, 0}; ///< By half of the range's angle, which is at most π.

    NormalRange() = default;
    explicit NormalRange(const Stretch& stretch);

    /// With θ the angle off the middle, this is sin(half - |θ|) ≥ 0.
    [[nodiscard]] bool contains(Vec2 normal) const {
        return half.s * dot(middle, normal) >= half.c * std::abs(cross(middle, normal));
    }
};

/// What is kept for a region beside its options.
struct RegionState {
    NormalRange normals{};
    BeltMotion belt{};
};

/// What follows from a surface's options, worked out when they change.
struct SurfaceTraits {
    bool varies = false;       ///< It has regions or a profile, so each contact must be looked at.
    bool needsPlace = false;   ///< A region or the profile goes by place.
    bool hasMaterials = false; ///< A region has a friction or restitution of its own.
    bool runs = false;         ///< Some part of it has a speed.
};

struct Surface {
    SurfaceOptions options{};
    SurfaceTraits traits{};
    BeltMotion belt{};
    std::vector<RegionState> regions{};
    std::vector<ShapeRef> shapes{}; ///< As they were added. Some may have gone.
    std::vector<float> starts{};    ///< The place at which each of their parts starts.
    std::uint32_t shapesLeft = 0;

    /// Brings the rest into line with `options`, from the time `now`.
    void follow(double now);
    /// The index of the first region that holds a point, or else the number of regions. The normal is a local one.
    [[nodiscard]] std::size_t regionAt(Vec2 normal, float place) const;

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(options.regions, options.profile, regions, shapes, starts);
    }
};

} // namespace knack::inline KNACK_PORT::detail
