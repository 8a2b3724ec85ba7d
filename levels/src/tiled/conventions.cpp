#include "tiled/conventions.hpp"

#include "known_properties.hpp"
#include "mechanics/field_roles.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// The exact ranges are checked with the rest of the description.
constexpr double anyNumber = 1e6;

/// 1/s. Without angular damping, an arrow's tail drag makes it wag for ever.
constexpr float arrowDamping = 3;

} // namespace

bool namesCollision(std::string_view layerName) {
    const std::string name = folded(layerName);
    for (const std::string_view word : {"collision", "collider"}) {
        if (const std::size_t start = name.find(word); start != std::string::npos) {
            const std::string_view before = std::string_view{name}.substr(0, start);
            return !before.ends_with("no") && !before.ends_with("non") && !before.ends_with("without");
        }
    }
    return false;
}

void addClass(Properties& properties, const std::string& type) {
    if (!type.empty()) {
        properties.push_back({"class", type});
    }
    if (sameName(type, "platform")) {
        properties.push_back({"one_way", true});
    }
}

std::optional<bool> statedCollision(const Properties& properties) {
    for (const Property& property : properties) {
        for (const std::string_view name : {"collides", "collidable", "solid"}) {
            if (const auto stated = sameName(property.name, name) ? boolProperty({property}, name) : std::nullopt) {
                return stated;
            }
        }
    }
    return std::nullopt;
}

bool impliesCollision(const Properties& properties) {
    const std::array switches{"sticky", "arrow", "sensor", "pierceable", "character_controller", "character_ladder"};
    const std::array values{
        "body_type",           "conveyor_speed",       "conveyor_speed_top", "conveyor_speed_bottom",
        "conveyor_speed_left", "conveyor_speed_right", "hardness",           "blast_transmission"};
    const KnownProperties known{properties};
    // The switches are common words, which a game may use for values of its own.
    return known.flag("one_way") || readFieldRoles(known).isAny() ||
           std::any_of(switches.begin(), switches.end(),
                       [&](auto name) { return boolProperty(properties, name) == true; }) ||
           std::any_of(values.begin(), values.end(), [&](auto name) { return known.has(name); });
}

BodyDef bodyFrom(Properties properties) {
    const KnownProperties known{properties};
    const auto type = known.choice("body_type", {"static", "kinematic", "dynamic"});
    const bool walks = known.flag("character_controller");
    const bool moves = walks || known.flag("sticky") || known.flag("arrow");
    BodyDef body{.type = type ? static_cast<BodyType>(*type) : moves ? BodyType::dynamic : BodyType::fixed};
    body.velocity = {known.number("velocity_x", 0, -anyNumber, anyNumber),
                     known.number("velocity_y", 0, -anyNumber, anyNumber)};
    body.angularVelocity = known.angle("angular_velocity", 0, -anyNumber, anyNumber);
    body.linearDamping = known.number("linear_damping", 0, 0, anyNumber);
    body.angularDamping = known.number("angular_damping", known.flag("arrow") ? arrowDamping : 0, 0, anyNumber);
    body.gravityScale = known.number("gravity_scale", 1, -anyNumber, anyNumber);
    body.bullet = known.flag("bullet");
    body.fixedRotation = known.flag("fixed_rotation", walks);
    body.properties = std::move(properties);
    return body;
}

ShapeDef materialFrom(const Properties& nearestFirst) {
    const KnownProperties known{nearestFirst};
    ShapeDef shape;
    shape.density = known.number("density", shape.density, 0, anyNumber);
    shape.friction = known.number("friction", shape.friction, 0, anyNumber);
    shape.restitution = known.number("restitution", shape.restitution, 0, anyNumber);
    shape.sensor = known.flag("sensor", known.flag("character_ladder") || readFieldRoles(known).isAny());
    shape.filter = {known.categories("category_bits", 1), known.categories("mask_bits", allCategories),
                    static_cast<int>(known.whole("group_index", 0, INT16_MIN, INT16_MAX))};
    return shape;
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
