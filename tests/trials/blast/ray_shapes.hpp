#pragma once

#include "reference.hpp"

#include <limits>

namespace trials::blast {

struct Ray {
    Spot from;
    Spot direction;
};

/// The distances along a ray's line at which it enters and leaves something.
struct Passage {
    double in = std::numeric_limits<double>::infinity();
    double out = -std::numeric_limits<double>::infinity();

    [[nodiscard]] bool exists() const { return in <= out && out >= 0; }
};

inline bool isThin(const Lump& lump) {
    return lump.points.size() == 2 && lump.radius == 0;
}

/// The distance at which a ray's line crosses a segment, if it does.
inline std::optional<double> crossing(const Ray& ray, Spot a, Spot b) {
    const double sideA = across(ray.direction, a - ray.from);
    const double sideB = across(ray.direction, b - ray.from);
    if ((sideA > 0) == (sideB > 0)) {
        return std::nullopt;
    }
    return along(a - ray.from + (sideA / (sideA - sideB)) * (b - a), ray.direction);
}

Passage passageThrough(const Lump& lump, const Ray& ray);
Spot nearestOn(Spot a, Spot b, Spot spot);

} // namespace trials::blast
