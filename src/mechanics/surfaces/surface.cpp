#include "mechanics/surfaces/surface.hpp"

#include "world/checks.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How far a range of normals is widened at each end, in radians, so that a face at exactly an end is inside it.
constexpr float normalMargin = 1e-3f;

Status checkContactMaterials(std::string_view field) {
    if (!port::hasContactMaterials()) {
        return Error{ErrorCode::unsupported, field, "can't be used with this release of Box2D 3; 3.1.1 has them"};
    }
    return {};
}

bool holdsPlace(const Stretch& stretch, float place) {
    const bool afterStart = place >= stretch.from;
    const bool beforeEnd = place <= stretch.to;
    return stretch.from <= stretch.to ? afterStart && beforeEnd : afterStart || beforeEnd;
}

} // namespace

Status checkRegion(const SurfaceRegion& region) {
    const float sweep = std::abs(region.where.to - region.where.from);
    return Checks{}
        .oneOf("regions.where.kind", region.where.kind, Stretch::Kind::place)
        .finite("regions.where.from", region.where.from)
        .finite("regions.where.to", region.where.to)
        .that(region.where.kind != Stretch::Kind::normal || sweep <= 4 * pi, "regions.where",
              "must span at most 4 pi; it is in radians")
        .finite("regions.speed", region.speed)
        .notNegative("regions.friction", region.friction.value_or(0))
        .notNegative("regions.restitution", region.restitution.value_or(0))
        .positive("regions.maxAcceleration", region.maxAcceleration.value_or(1))
        .status();
}

Status checkSurface(const SurfaceOptions& options) {
    Checks checks;
    checks.finite("speed", options.speed)
        .notNegative("friction", options.friction.value_or(0))
        .notNegative("restitution", options.restitution.value_or(0));
    for (const SurfaceRegion& region : options.regions) {
        checks.also(checkRegion(region)).also(checkContactMaterials("regions"));
    }
    float previous = -largestValue;
    for (const ProfilePoint& point : options.profile) {
        checks.finite("profile.place", point.place)
            .finite("profile.scale", point.scale)
            .that(point.place >= previous, "profile.place", "must not be less than the one before it")
            .also(checkContactMaterials("profile"));
        previous = point.place;
    }
    return checks.status();
}

float scaleAt(std::span<const ProfilePoint> profile, float place) {
    const auto next = std::upper_bound(profile.begin(), profile.end(), place,
                                       [](float at, const ProfilePoint& point) { return at < point.place; });
    if (next == profile.begin() || next == profile.end()) {
        return next == profile.begin() ? profile.front().scale : profile.back().scale;
    }
    const ProfilePoint& last = next[-1];
    return last.scale + (next->scale - last.scale) * ((place - last.place) / (next->place - last.place));
}

NormalRange::NormalRange(const Stretch& stretch) {
    const float sweep = stretch.to - stretch.from;
    const float arc = sweep >= 0 ? sweep : std::fmod(std::fmod(sweep, 2 * pi) + 2 * pi, 2 * pi);
    if (stretch.kind == Stretch::Kind::normal && arc / 2 + normalMargin < pi) {
        middle = rotate(rotationBy(stretch.from + arc / 2), {1, 0});
        half = rotationBy(arc / 2 + normalMargin);
    }
}

void Surface::follow(double now) {
    traits = {.varies = !options.regions.empty() || !options.profile.empty(),
              .needsPlace = !options.profile.empty(),
              .runs = options.speed != 0};
    belt.follow({.speed = options.speed}, now);
    regions.resize(options.regions.size());
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const SurfaceRegion& region = options.regions[i];
        regions[i].normals = NormalRange{region.where};
        regions[i].belt.follow(region, now);
        traits.needsPlace |= region.where.kind == Stretch::Kind::place;
        traits.hasMaterials |= region.friction || region.restitution || region.coasting;
        traits.runs |= region.speed != 0 && !region.coasting;
    }
}

std::size_t Surface::regionAt(Vec2 normal, float place) const {
    KNACK_ASSERT(regions.size() == options.regions.size());
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const Stretch& where = options.regions[i].where;
        if (where.kind == Stretch::Kind::place ? holdsPlace(where, place) : regions[i].normals.contains(normal)) {
            return i;
        }
    }
    return regions.size();
}

} // namespace knack::inline KNACK_PORT::detail
