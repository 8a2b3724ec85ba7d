#include <knack/levels/mechanics.hpp>

#include "build/converter.hpp"
#include "failure.hpp"
#include "mechanics/roles.hpp"

namespace knack::inline KNACK_PORT::levels {
namespace detail {
namespace {

void scaleIfSet(std::optional<float>& value, float scale) {
    value = value ? std::optional{*value * scale} : std::nullopt;
}

void convert(FieldRoles& roles, const Converter& converter) {
    const float area = converter.scale * converter.scale;
    if (std::optional<UniformField>& field = roles.uniform) {
        field->acceleration = converter(field->acceleration);
        field->force = converter(field->force);
        field->wind = field->wind ? std::optional{converter(*field->wind)} : std::nullopt;
        field->airDensity /= area;
        field->groundFriction *= converter.scale;
    }
    if (std::optional<RadialField>& field = roles.radial) {
        field->acceleration *= converter.scale;
        field->swirl *= converter.scale;
        field->radius *= converter.scale;
        field->centre = field->centre ? std::optional{converter(*field->centre)} : std::nullopt;
    }
    if (roles.water) {
        roles.water->density /= area;
        roles.water->current = converter(roles.water->current);
    }
}

/// The directions of platforms and surfaces need nothing, as they are those of the screen.
BodyRoles scaled(BodyRoles roles, const Converter& converter) {
    const float scale = converter.scale;
    for (SensorRoles& role : roles.sensors) {
        convert(role.fields, converter);
    }
    for (ShapeRoles& role : roles.shapes) {
        if (role.surface) {
            role.surface->speed *= scale;
            for (SurfaceRegion& region : role.surface->regions) {
                region.speed *= scale;
                scaleIfSet(region.maxAcceleration, scale);
            }
        }
        if (role.target) {
            role.target->hardness *= role.target->hardness == impenetrable ? 1 : scale;
            role.target->minSpeed *= scale;
        }
    }
    if (roles.projectile) {
        roles.projectile->drag /= scale;
        scaleIfSet(roles.projectile->breakForce, scale);
    }
    if (roles.character) {
        roles.character = scaledCharacter(*roles.character, scale);
    }
    return roles;
}

std::vector<Shape> nativeShapes(const BuiltBody& body, const std::vector<std::size_t>& indices) {
    std::vector<Shape> shapes;
    for (const std::size_t index : indices) {
        shapes.insert(shapes.end(), body.shapes[index].shapes.begin(), body.shapes[index].shapes.end());
    }
    return shapes;
}

void applyRoles(Mechanics& mechanics, const BodyRoles& roles, const Level& level, BuiltLevel& built) {
    // The options have been checked, so what is still refused is something that this engine or shape can't do.
    const auto expect = [&](const char* what, const auto& result) {
        if (!result) {
            built.notes.push_back({NoteKind::skipped, placeOfBody(level.bodies[roles.body], roles.body),
                                   std::string{what} + " was refused: " + result.error().message()});
        }
    };
    const BuiltBody& body = built.bodies[roles.body];
    for (const ShapeRoles& role : roles.shapes) {
        const std::vector<Shape> shapes = nativeShapes(body, role.shapes);
        if (role.oneWay) {
            expect("one_way", mechanics.oneWay().add(shapes, *role.oneWay));
        }
        if (role.surface) {
            expect("its surface", mechanics.surfaces().add(shapes, *role.surface));
        }
        if (role.target) {
            expect("hardness", mechanics.projectiles().addTarget(shapes, *role.target));
        }
        if (role.blastTransmission > 0) {
            expect("blast_transmission", mechanics.setBlastTransmission(shapes, role.blastTransmission));
        }
        if (role.smoothSeams) {
            expect("smooth_seams", mechanics.smoothSeams(shapes));
        }
    }
    for (const SensorRoles& role : roles.sensors) {
        const std::vector<Shape> shapes = nativeShapes(body, role.shapes);
        if (role.ladder) {
            expect("character_ladder", mechanics.characters().setLadder(shapes));
        }
        if (role.fields.uniform) {
            expect("its field", mechanics.fields().addUniform(shapes, *role.fields.uniform));
        }
        if (role.fields.radial) {
            expect("field_pull", mechanics.fields().addRadial(shapes, *role.fields.radial));
        }
        if (role.fields.water) {
            expect("water_density", mechanics.fields().addWater(shapes, *role.fields.water));
        }
    }
    if (roles.character) {
        expect("character_controller", mechanics.characters().add(body.body, *roles.character));
    }
    if (roles.projectile) {
        expect("arrow or sticky", mechanics.projectiles().add(body.body, *roles.projectile));
    }
}

} // namespace
} // namespace detail

LevelResult<BuiltLevel> build(Mechanics& mechanics, const Level& level) {
    return build(mechanics, level, Conversion::none);
}

LevelResult<BuiltLevel> build(Mechanics& mechanics, const Level& level, Conversion conversion) {
    // This changes nothing, and is refused whenever a registration would be.
    if (const Status status = mechanics.setStepping(mechanics.stepping()); !status) {
        return LevelError{.cause = status.error().message()};
    }
    std::vector<Note> notes;
    const auto roles = detail::asResult(
        [&] { return detail::inFile(detail::fileOf(level), [&] { return detail::readRoles(level, notes); }); });
    if (!roles) {
        return roles.error();
    }
    auto built = build(mechanics.world(), level, conversion);
    if (built) {
        built->notes.insert(built->notes.end(), notes.begin(), notes.end());
        for (const detail::BodyRoles& body : *roles) {
            detail::applyRoles(mechanics, detail::scaled(body, detail::Converter{conversion}), level, *built);
        }
    }
    return built;
}

} // namespace knack::inline KNACK_PORT::levels
