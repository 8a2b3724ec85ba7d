#include "mechanics/field_roles.hpp"

#include <array>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// It only keeps out what is clearly a mistake.
constexpr double strongestField = 1e6;

float amountOf(const KnownProperties& known, std::string_view name, float fallback = 0) {
    return known.number(name, fallback, 0, strongestField);
}

Vec2 vectorOf(const KnownProperties& known, std::string_view x, std::string_view y) {
    return {known.number(x, 0, -strongestField, strongestField), known.number(y, 0, -strongestField, strongestField)};
}

bool isSet(Vec2 v) {
    return v.x != 0 || v.y != 0;
}

int priorityOf(const KnownProperties& known, std::string_view name) {
    return static_cast<int>(known.whole(name, 0, INT32_MIN, INT32_MAX));
}

UniformField readUniform(const KnownProperties& known) {
    constexpr std::array blends{FieldBlend::add, FieldBlend::replace, FieldBlend::replaceGravity};
    UniformField field{.acceleration = vectorOf(known, "field_acceleration_x", "field_acceleration_y"),
                       .force = vectorOf(known, "field_force_x", "field_force_y"),
                       .local = known.flag("field_local"),
                       .damping = amountOf(known, "field_damping"),
                       .angularDamping = amountOf(known, "field_angular_damping"),
                       .groundFriction = amountOf(known, "field_ground_friction"),
                       .isGravity = known.flag("field_acceleration_is_gravity"),
                       .blend = blends[known.choice("field_blend", {"add", "replace", "replace_gravity"}).value_or(0)],
                       .priority = priorityOf(known, "field_priority"),
                       .categories = known.categories("field_categories", allCategories)};
    const Vec2 wind = vectorOf(known, "field_wind_x", "field_wind_y");
    if (const float density = amountOf(known, "field_air_density"); density > 0 || isSet(wind)) {
        field.wind = wind;
        field.airDensity = density > 0 ? density : field.airDensity;
    }
    return field;
}

std::optional<RadialField> readRadial(const KnownProperties& known, const UniformField& shared) {
    constexpr std::array falloffs{RadialFalloff::constant, RadialFalloff::linear, RadialFalloff::inverse,
                                  RadialFalloff::inverseSquare};
    const Vec2 strength = vectorOf(known, "field_pull", "field_swirl");
    const Vec2 centre = vectorOf(known, "field_centre_x", "field_centre_y");
    const RadialField field{
        strength.x,
        strength.y,
        falloffs[known.choice("field_falloff", {"constant", "linear", "inverse", "inverse_square"}).value_or(0)],
        amountOf(known, "field_radius"),
        isSet(centre) ? std::optional{centre} : std::nullopt,
        known.flag("field_pull_is_gravity", true),
        shared.blend,
        shared.priority,
        shared.categories};
    return isSet(strength) ? std::optional{field} : std::nullopt;
}

std::optional<Water> readWater(const KnownProperties& known) {
    const Water water{amountOf(known, "water_density"),
                      amountOf(known, "water_drag", Water{}.drag),
                      amountOf(known, "water_lift"),
                      amountOf(known, "water_damping", Water{}.damping),
                      vectorOf(known, "water_current_x", "water_current_y"),
                      priorityOf(known, "water_priority"),
                      known.categories("water_categories", allCategories)};
    return water.density > 0 ? std::optional{water} : std::nullopt;
}

} // namespace

// Of two fields on one shape only the first, which is the lower, replaces. Else the second would replace it too.
FieldRoles readFieldRoles(const KnownProperties& known) {
    const UniformField uniform = readUniform(known);
    FieldRoles roles{.radial = readRadial(known, uniform), .water = readWater(known)};
    if (isSet(uniform.acceleration) || isSet(uniform.force) || uniform.wind ||
        uniform.damping + uniform.angularDamping + uniform.groundFriction > 0 ||
        (uniform.blend != FieldBlend::add && !roles.radial)) {
        roles.uniform = uniform;
        if (roles.radial) {
            roles.radial->blend = FieldBlend::add;
        }
    }
    return roles;
}

} // namespace knack::inline KNACK_PORT::levels::detail
