#pragma once

/// @file
/// What a level's properties ask of the mechanics.

#include "mechanics/field_roles.hpp"

#include <knack/levels/level.hpp>
#include <knack/mechanics.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

/// Shapes of one body that have the same options, and so share one registration with each mechanic.
struct ShapeRoles {
    std::vector<std::size_t> shapes{}; ///< Indices into BodyDef::shapes.
    std::optional<OneWayOptions> oneWay{};
    std::optional<SurfaceOptions> surface{};
    std::optional<TargetOptions> target{};
    float blastTransmission = 0;
    bool smoothSeams = false;
};

/// The same for sensors.
struct SensorRoles {
    std::vector<std::size_t> shapes{};
    bool ladder = false;
    FieldRoles fields{};
};

struct BodyRoles {
    std::size_t body = 0; ///< An index into Level::bodies.
    std::vector<ShapeRoles> shapes{};
    std::optional<ProjectileOptions> projectile{};
    std::optional<CharacterOptions> character{};
    std::vector<SensorRoles> sensors{};
};

/// The same character, with so many units to each of its present ones.
[[nodiscard]] CharacterOptions scaledCharacter(CharacterOptions options, float scale);

/// Reads and checks the properties of every body that has any of Knack's.
[[nodiscard]] std::vector<BodyRoles> readRoles(const Level& level, std::vector<Note>& notes);

} // namespace knack::inline KNACK_PORT::levels::detail
