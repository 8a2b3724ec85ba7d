// Riders that come from below, from the side or from inside. The oracle is free flight in the engine.

#include "one_way/arena.hpp"

namespace trials::one_way {
namespace {

constexpr float wide = 12;

/// Launches bodies from about 5 m below the face at y = 0, so that their feet peak `peak` above it.
void launch(Trial& trial, std::vector<BodyDef>& bodies, float peak) {
    const float depth = std::max(trial.uniform(4.5f, 5.5f), 0.5f - peak);
    const Vec2 start{trial.uniform(-1, 1), -depth};
    const Vec2 speed{trial.uniform(-1, 1), jumpSpeed(depth + peak)};
    for (BodyDef& body : bodies) {
        body.position = start;
        body.velocity = speed;
    }
}

bool jump(Arena& arena, const BodyDef& platform, std::vector<BodyDef> bodies, float peak) {
    const Body ledge = arena.addPlatform(platform);
    launch(arena.trial, bodies, peak);
    return Flyer{arena, bodies}.fliesAndLands({ledge}, 130);
}

bool jumpAtAny(Arena& arena, float peak) {
    const BodyDef platform{.shapes = {anyPlatformShape(arena.trial, wide)}};
    return jump(arena, platform, {anyRider(arena.trial)}, peak);
}

bool jumpThrough(Trial& trial, Way way) {
    Arena arena{trial, way};
    return jumpAtAny(arena, trial.logUniform(0.035f, 3));
}

bool shortJump(Trial& trial, Way way) {
    Arena arena{trial, way};
    return jumpAtAny(arena, -trial.uniform(0.02f, 0.3f));
}

bool anyDirection(Trial& trial, Way way) {
    Arena arena{trial, way, trial.angle()};
    return jumpAtAny(arena, trial.uniform(-0.3f, 0.5f));
}

bool movingPlatform(Trial& trial, Way way) {
    Arena arena{trial, way};
    const BodyDef platform{.type = BodyType::kinematic,
                           .velocity = trial.point({-2, -1}, {2, 1}),
                           .shapes = {anyPlatformShape(trial, 2 * wide)}};
    const float peak = trial.uniform(-1, 2);
    return jump(arena, platform, {anyRider(trial)}, peak);
}

bool rotatingPlatform(Trial& trial, Way way) {
    Arena arena{trial, way};
    const BodyDef platform{.type = BodyType::kinematic,
                           .angularVelocity = trial.uniform(-0.2f, 0.2f),
                           .shapes = {anyPlatformShape(trial, 2 * wide)}};
    const float peak = trial.uniform(-0.3f, 1);
    return jump(arena, platform, {anyRider(trial)}, peak);
}

bool headGraze(Trial& trial, Way way) {
    Arena arena{trial, way};
    const Vec2 size = trial.point({0.3f, 0.5f}, {1.2f, 2});
    const BodyDef platform{.shapes = {{knack::levels::Edge{{-wide / 2, 0}, {wide / 2, 0}}}}};
    return jump(arena, platform, {boxRider(size.x, size.y)}, trial.uniform(-0.02f, 0.15f) - size.y);
}

/// A head and feet, on one body or hinged, whose head clears the face. There may be a gap between them.
bool twoShapes(Trial& trial, Way way) {
    Arena arena{trial, way};
    const float radius = trial.uniform(0.2f, 0.4f);
    const float neck = trial.uniform(radius, 2 * radius + 0.3f);
    const float height = trial.uniform(0.4f, 1);
    BodyDef body = boxRider(1, 1);
    body.shapes = {{box(trial.uniform(0.4f, 1), height, {0, neck + height / 2})}};
    const ShapeDef feet{circle(radius, {0, radius})};
    std::vector<BodyDef> bodies{body};
    if (trial.chance()) {
        bodies[0].shapes.push_back(feet);
    } else {
        bodies.push_back({.type = BodyType::dynamic, .shapes = {feet}});
    }
    const BodyDef platform{.shapes = {anyPlatformShape(trial, wide)}};
    return jump(arena, platform, bodies, trial.uniform(-neck, 0.15f));
}

bool closePlatforms(Trial& trial, Way way) {
    Arena arena{trial, way};
    const float spacing = trial.uniform(0.15f, 1.2f);
    std::vector<Body> ledges;
    ledges.reserve(4);
    for (int i = 0; i < 4; ++i) {
        const float thickness = trial.uniform(0.05f, spacing);
        ledges.push_back(arena.addPlatform({.position = {0, spacing * static_cast<float>(i)},
                                            .shapes = {{box(2 * wide, thickness, {0, -thickness / 2})}}}));
    }
    std::vector<BodyDef> bodies{boxRider(1, 1.5f)};
    launch(trial, bodies, trial.uniform(-0.3f, 3 * spacing + 0.3f));
    return Flyer{arena, bodies}.fliesAndLands(ledges, 150);
}

/// The rider reaches the platform's end with its feet 3 cm or more below the face.
bool sideEntry(Trial& trial, Way way, bool falling) {
    Arena arena{trial, way};
    arena.addPlatform({.shapes = {anyPlatformShape(trial, 5)}});
    BodyDef rider = falling ? boxRider(trial.uniform(0.3f, 1), 0.5f) : anyRider(trial);
    const float side = trial.sign();
    const float speed = trial.logUniform(0.5f, 30);
    const float drop = falling ? trial.logUniform(0.1f, 15) : 0;
    const float below = trial.uniform(0.03f, 0.5f);
    const float lead = trial.uniform(1, 6) * defaultTimeStep;
    const float halfWidth = falling ? std::get<knack::levels::Polygon>(rider.shapes[0].geometry).points[1].x : 0.6f;
    rider.gravityScale = falling ? 1 : 0;
    rider.position = {-side * (2.5f + std::abs(halfWidth) + speed * lead), drop * lead - below};
    rider.velocity = {side * speed, -drop};
    return Flyer{arena, {rider}}.fliesFreely(falling ? 40 : static_cast<int>(20 + 90 / speed));
}

bool spawnedInside(Trial& trial, Way way, bool falling) {
    Arena arena{trial, way};
    arena.addPlatform({.shapes = {anyPlatformShape(trial, wide)}});
    BodyDef rider = anyRider(trial);
    rider.position = {trial.uniform(-2, 2), -trial.uniform(0.021f, 0.3f)};
    rider.velocity = {0, falling ? -trial.logUniform(1, 30) : 0};
    // In a running world, as when a game spawns something.
    for (int i = trial.integer(0, 3); i > 0; --i) {
        arena.step();
    }
    return Flyer{arena, {rider}}.fliesFreely(50);
}

const Registration jumps{+[] {
    return std::vector{
        familyOf("jump_through", jumpThrough),
        familyOf("short_jump", shortJump),
        familyOf("side_entry_level", [](Trial& trial, Way way) { return sideEntry(trial, way, false); }),
        familyOf("side_entry_falling", [](Trial& trial, Way way) { return sideEntry(trial, way, true); }),
        familyOf("moving_platform", movingPlatform),
        familyOf("rotating_platform", rotatingPlatform),
        familyOf("head_graze", headGraze),
        familyOf("two_shapes", twoShapes),
        familyOf("close_platforms", closePlatforms),
        familyOf("spawned_still", [](Trial& trial, Way way) { return spawnedInside(trial, way, false); }),
        familyOf("spawned_falling", [](Trial& trial, Way way) { return spawnedInside(trial, way, true); }),
        familyOf("any_direction", anyDirection),
    };
}};

} // namespace
} // namespace trials::one_way
