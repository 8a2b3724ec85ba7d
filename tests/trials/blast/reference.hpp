#pragma once

// What a blast does, by brute force and with none of Knack's code: 200,000 evenly spaced rays, in double precision.
//
// Evenly spaced rays alone would be out by up to half a ray at each shadow's edge, which is 0.1% of a body that 500
// rays strike. So wherever two neighbours disagree, in what they strike or by over 2% in strength, more rays are cast
// between them, down to a millionth of the spacing. Rays at every corner catch what is narrower than the spacing.

#include <sandbox/sandbox.hpp>

#include <complex>
#include <functional>

namespace trials::blast {

using Spot = std::complex<double>;

inline Spot spotOf(knack::Vec2 v) {
    return {v.x, v.y};
}
inline double along(Spot a, Spot b) {
    return a.real() * b.real() + a.imag() * b.imag();
}
inline double across(Spot a, Spot b) {
    return a.real() * b.imag() - a.imag() * b.real();
}

/// Everything within `radius` of the hull of some points, which run anticlockwise.
struct Lump {
    std::vector<Spot> points;
    double radius = 0;
    bool oneSided = false;
    std::size_t body = 0;
    double transmission = 0;
};

/// The lumps of a shape, in the world.
std::vector<Lump> lumpsOf(knack::Shape shape);
/// Negative inside.
double distanceTo(const Lump& lump, Spot spot);

struct RayScene {
    Spot origin;
    double heading = 0; ///< The middle ray's angle.
    double spread = 0;  ///< The angle that the rays cover, or their width.
    bool parallel = false;
    double reach = 0;
    std::vector<Spot> polygon{}; ///< If given, the area, in the world.
    std::optional<Lump> lump{};  ///< Or this.
    std::function<double(double)> strength{};
    std::vector<Lump> lumps{};
    std::vector<Spot> centres{}; ///< Of each body's mass.

    [[nodiscard]] bool holds(Spot spot) const;
};

/// What one body gets from a blast of 1 N·s.
struct Share {
    Spot impulse;
    double torque = 0;
    double lit = 0;      ///< The sum of the sizes of its rays' impulses.
    double alone = 0;    ///< The same with nothing in the way.
    double rays = 0;     ///< The share of all the rays that strike it.
    double distance = 0; ///< To its nearest point in the area.
    /// The part of `lit` that came through gaps of 0.005 to 0.05 mm, which may be taken for seams or not.
    /// Anything narrower is a seam, and is left out.
    double doubtful = 0;
    /// Every ray strikes it where it has sunk through an edge, as shows past a corner. Then all of `lit` is doubtful.
    bool onlySunk = true;
};

struct Truth {
    std::vector<Share> shares;
    double spread = 0; ///< The angle or width of the rays that pass through the area.
};

Truth castReference(const RayScene& scene);

} // namespace trials::blast
