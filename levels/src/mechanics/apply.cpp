#include <knack/levels/mechanics.hpp>

#include "build/plan.hpp"
#include "failure.hpp"
#include "mechanics/roles.hpp"

namespace knack::inline KNACK_PORT::levels {
namespace detail {
namespace {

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
        std::vector<Shape> shapes;
        for (const std::size_t index : role.shapes) {
            shapes.insert(shapes.end(), body.shapes[index].shapes.begin(), body.shapes[index].shapes.end());
        }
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
    if (roles.projectile) {
        expect("arrow or sticky", mechanics.projectiles().add(body.body, *roles.projectile));
    }
}

} // namespace
} // namespace detail

LevelResult<BuiltLevel> build(Mechanics& mechanics, const Level& level) {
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
    auto built = build(mechanics.world(), level);
    if (built) {
        built->notes.insert(built->notes.end(), notes.begin(), notes.end());
        for (const detail::BodyRoles& body : *roles) {
            detail::applyRoles(mechanics, body, level, *built);
        }
    }
    return built;
}

} // namespace knack::inline KNACK_PORT::levels
