#include "mechanics/roles.hpp"

#include "build/plan.hpp"
#include "failure.hpp"
#include "known_properties.hpp"

#include <array>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// For speeds, frictions and the like. It only keeps out what is clearly a mistake.
constexpr double largestSetting = 1e6;

/// For hardness and forces.
constexpr double largestStrength = impenetrable;

/// Degrees.
constexpr double narrowestArc = 0.01;

std::optional<float> optionalNumber(const KnownProperties& known, std::string_view name, double lowest) {
    return known.has(name) ? std::optional{known.number(name, 0, lowest, largestSetting)} : std::nullopt;
}

/// For a limit where 0 means that there is none, since a Tiled class has no way to leave a number out.
std::optional<float> optionalLimit(const KnownProperties& known, std::string_view name) {
    const float limit = known.number(name, 0, 0, largestStrength);
    return limit > 0 ? std::optional{limit} : std::nullopt;
}

std::optional<OneWayOptions> readOneWay(const KnownProperties& known) {
    if (!known.flag("one_way")) {
        return std::nullopt;
    }
    const float up = OneWayOptions{}.facing.y;
    const std::array<Vec2, 4> facings{{{0, up}, {0, -up}, {-1, 0}, {1, 0}}};
    constexpr std::array modes{OneWayMode::oneWay, OneWayMode::solid, OneWayMode::open};
    OneWayOptions options;
    options.facing = facings[known.choice("one_way_facing", {"up", "down", "left", "right"}).value_or(0)];
    options.solidArc = known.angle("one_way_solid_arc", options.solidArc, narrowestArc, 360);
    options.solidEnds = known.flag("one_way_solid_ends", options.solidEnds);
    options.categories = known.categories("one_way_categories", options.categories);
    options.mode = modes[known.choice("one_way_mode", {"one_way", "solid", "open"}).value_or(0)];
    return options;
}

std::optional<SurfaceOptions> readSurface(const KnownProperties& known) {
    const auto speed = optionalNumber(known, "conveyor_speed", -largestSetting);
    const auto maxAcceleration = optionalLimit(known, "conveyor_max_acceleration");
    SurfaceOptions options{.speed = speed.value_or(0)};
    // A side is what faces within 45° of its direction. A slope of exactly that is a top or a bottom.
    constexpr float eighth = std::numbers::pi_v<float> / 4;
    constexpr std::array<std::pair<const char*, float>, 4> sides{
        {{"top", 2}, {"bottom", -2}, {"left", 4}, {"right", 0}}};
    for (const auto& [side, middle] : sides) {
        const auto sideSpeed = optionalNumber(known, std::string{"conveyor_speed_"} + side, -largestSetting);
        const auto friction = optionalNumber(known, std::string{"friction_"} + side, 0);
        const auto restitution = optionalNumber(known, std::string{"restitution_"} + side, 0);
        if (sideSpeed || friction || restitution) {
            options.regions.push_back({.where = byNormal((middle - 1) * eighth, (middle + 1) * eighth),
                                       .speed = sideSpeed.value_or(options.speed),
                                       .friction = friction,
                                       .restitution = restitution,
                                       .maxAcceleration = maxAcceleration});
        }
    }
    if (!speed && options.regions.empty()) {
        return std::nullopt;
    }
    if (maxAcceleration && options.speed != 0) {
        options.regions.push_back({.speed = options.speed, .maxAcceleration = maxAcceleration});
    }
    return options;
}

std::optional<TargetOptions> readTarget(const KnownProperties& known) {
    if (!known.has("hardness") && !known.has("stick_min_speed") && !known.flag("pierceable")) {
        return std::nullopt;
    }
    return TargetOptions{.hardness = known.number("hardness", 0, 0, largestStrength),
                         .minSpeed = known.number("stick_min_speed", 0, 0, largestSetting),
                         .pierceable = known.flag("pierceable")};
}

/// With both `arrow` and `sticky`, it flies like an arrow and sticks with any part.
std::optional<ProjectileOptions> readProjectile(const KnownProperties& known) {
    const bool isArrow = known.flag("arrow");
    const bool isSticky = known.flag("sticky");
    if (!isArrow && !isSticky) {
        return std::nullopt;
    }
    constexpr std::array attachments{Attachment::weld, Attachment::merge, Attachment::freeze};
    constexpr std::array disposals{Disposal::drop, Disposal::destroy};
    ProjectileOptions options;
    constexpr float arrowDrag = 0.1f; // Per metre.
    options.drag = known.number("projectile_drag", isArrow ? arrowDrag : 0, 0, largestSetting);
    options.sticking = isSticky ? Sticking::anyPart : Sticking::tipFirst;
    options.maxAngle = known.angle("projectile_max_angle", options.maxAngle, 0, 90);
    options.maxDepth = known.number("projectile_max_depth", options.maxDepth, 0, 1);
    options.attachment = attachments[known.choice("projectile_attachment", {"weld", "merge", "freeze"}).value_or(0)];
    options.solid = known.flag("projectile_solid");
    options.breakForce = optionalLimit(known, "projectile_break_force");
    options.lifetime = optionalLimit(known, "projectile_lifetime");
    options.disposal = disposals[known.choice("projectile_disposal", {"drop", "destroy"}).value_or(0)];
    return options;
}

std::optional<CharacterOptions> readCharacter(const KnownProperties& known) {
    if (!known.flag("character_controller")) {
        return std::nullopt;
    }
    constexpr double leastJump = 0.001;
    constexpr double steepestFloor = 85;
    constexpr int mostAirJumps = 1000;
    CharacterOptions options = scaledCharacter(CharacterOptions{}, 1 / unitsPerMetre());
    options.runSpeed = known.number("character_run_speed", options.runSpeed, 0, largestSetting);
    options.jumpHeight = known.number("character_jump_height", options.jumpHeight, leastJump, largestSetting);
    options.jumpTime = known.number("character_jump_time", options.jumpTime, leastJump, largestSetting);
    options.airJumps = static_cast<int>(known.whole("character_air_jumps", 0, 0, mostAirJumps));
    options.stepHeight = known.number("character_step_height", options.stepHeight, 0, largestSetting);
    options.maxSlope = known.angle("character_max_slope", options.maxSlope, 0, steepestFloor);
    options.wallSlideSpeed = known.number("character_wall_slide_speed", 0, 0, largestSetting);
    options.wallJumpSpeed = known.number("character_wall_jump_speed", 0, 0, largestSetting);
    options.crouchHeight = known.number("character_crouch_height", 0, 0, largestSetting);
    options.climbSpeed = known.number("character_climb_speed", options.climbSpeed, 0, largestSetting);
    options.swimSpeed = known.number("character_swim_speed", options.swimSpeed, 0, largestSetting);
    return options;
}

SensorRoles readSensorRoles(const Properties& nearestFirst) {
    const KnownProperties known{nearestFirst};
    return {.ladder = known.flag("character_ladder"), .fields = readFieldRoles(known)};
}

bool hasAnyRole(const SensorRoles& roles) {
    return roles.ladder || roles.fields.isAny();
}

ShapeRoles readShapeRoles(const Properties& nearestFirst) {
    const KnownProperties known{nearestFirst};
    return {.oneWay = readOneWay(known),
            .surface = readSurface(known),
            .target = readTarget(known),
            .blastTransmission = known.number("blast_transmission", 0, 0, 1),
            .smoothSeams = known.flag("smooth_seams")};
}

bool hasAnyRole(const ShapeRoles& roles) {
    return roles.oneWay || roles.surface || roles.target || roles.blastTransmission > 0 || roles.smoothSeams;
}

/// Gathers the shapes of one kind, solid or sensor, into one group for the body's properties and one for each shape
/// that has its own.
template <typename Roles>
class RoleGroups {
public:
    RoleGroups(Roles (*read)(const Properties&), const Properties& inherited)
        : read_{read}, shared_{inherited.empty() ? Roles{} : read(inherited)} {}

    /// `nearestFirst` is empty for a shape with no properties of its own. Returns whether it asks for any such role.
    bool offer(std::size_t shape, const Properties& nearestFirst, bool isOfKind) {
        Roles own = nearestFirst.empty() ? Roles{} : read_(nearestFirst);
        Roles& roles = nearestFirst.empty() ? shared_ : own;
        const bool asks = hasAnyRole(roles);
        if (asks && isOfKind) {
            roles.shapes.push_back(shape);
        }
        if (!own.shapes.empty()) {
            groups_.push_back(std::move(own));
        }
        return asks;
    }

    std::vector<Roles> finish() {
        if (!shared_.shapes.empty()) {
            groups_.push_back(std::move(shared_));
        }
        return std::move(groups_);
    }

private:
    Roles (*read_)(const Properties&);
    Roles shared_;
    std::vector<Roles> groups_;
};

/// Set on a fixture, or on a shape in a tile, these can only mean the body.
void readWholeBodyRoles(BodyRoles& roles, const Properties& nearestFirst) {
    const KnownProperties known{nearestFirst};
    roles.projectile = roles.projectile ? roles.projectile : readProjectile(known);
    roles.character = roles.character ? roles.character : readCharacter(known);
}

BodyRoles readBodyRoles(const BodyDef& body, std::size_t index, std::vector<Note>& notes) {
    const Properties inherited = knownAmong(body.properties);
    BodyRoles roles{.body = index};
    readWholeBodyRoles(roles, inherited);
    RoleGroups<ShapeRoles> solids{readShapeRoles, inherited};
    RoleGroups<SensorRoles> sensors{readSensorRoles, inherited};
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
        const ShapeDef& shape = body.shapes[i];
        Properties nearestFirst = knownAmong(shape.properties);
        const bool hasOwn = !nearestFirst.empty();
        const bool isMisplaced = at([&] { return placeOfShape(shape, i); },
                                    [&] {
                                        if (hasOwn) {
                                            nearestFirst.insert(nearestFirst.end(), inherited.begin(), inherited.end());
                                            readWholeBodyRoles(roles, nearestFirst);
                                        }
                                        const bool asksSolid = solids.offer(i, nearestFirst, !shape.sensor);
                                        const bool asksSensor = sensors.offer(i, nearestFirst, shape.sensor);
                                        return shape.sensor ? asksSolid : asksSensor;
                                    });
        if (isMisplaced && (hasOwn || body.shapes.size() == 1)) {
            notes.push_back({NoteKind::skipped, placeOfBody(body, index) + ", " + placeOfShape(shape, i),
                             shape.sensor ? "a sensor touches nothing, so its properties for mechanics have no effect"
                                          : "only a sensor can be a ladder, a field or water"});
        }
    }
    roles.shapes = solids.finish();
    roles.sensors = sensors.finish();
    return roles;
}

} // namespace

CharacterOptions scaledCharacter(CharacterOptions options, float scale) {
    for (float* value :
         {&options.runSpeed, &options.jumpHeight, &options.acceleration, &options.braking, &options.airAcceleration,
          &options.airBraking, &options.stepHeight, &options.maxFallSpeed, &options.cornerCorrection,
          &options.wallSlideSpeed, &options.wallJumpSpeed, &options.crouchHeight, &options.crouchSpeed,
          &options.climbSpeed, &options.pushForce, &options.knockbackBraking, &options.swimSpeed}) {
        *value *= scale;
    }
    return options;
}

std::vector<BodyRoles> readRoles(const Level& level, std::vector<Note>& notes) {
    std::vector<BodyRoles> all;
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        const BodyDef& body = level.bodies[i];
        BodyRoles roles = at([&] { return placeOfBody(body, i); }, [&] { return readBodyRoles(body, i, notes); });
        if (!roles.shapes.empty() || !roles.sensors.empty() || roles.projectile || roles.character) {
            all.push_back(std::move(roles));
        }
    }
    return all;
}

} // namespace knack::inline KNACK_PORT::levels::detail
