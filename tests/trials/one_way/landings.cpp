// Riders that come from above. Where an ordinary solid fails too, only failures beyond it count.

#include "one_way/arena.hpp"

namespace trials::one_way {
namespace {

template <bool (*Passes)(Trial&, Way)>
bool beyondSolid(Trial& trial, Way way) {
    Trial again = trial;
    return Passes(trial, way) || !Passes(again, Way::solid);
}

bool staysOn(Arena& arena, Body platform, Body rider, int steps, float sink = allowedError) {
    for (int i = 0; i < steps; ++i) {
        arena.step();
    }
    return feetAbove(platform, {rider}) >= -sink;
}

BodyDef fallingRider(Trial& trial, float speed) {
    BodyDef rider = anyRider(trial);
    rider.position = {trial.uniform(-1.5f, 1.5f), 0.05f + trial.uniform(0, 3) * speed * defaultTimeStep};
    rider.velocity = {trial.uniform(-1, 1), -speed};
    rider.bullet = trial.chance(0.2f);
    return rider;
}

bool fall(Trial& trial, Way way) {
    Arena arena{trial, way};
    const Body platform = arena.addPlatform({.shapes = {anyPlatformShape(trial, 8)}});
    return Flyer{arena, {fallingRider(trial, trial.uniform(1, 100))}}.fliesAndLands({platform}, 30);
}

/// A lift that rests at the bottom of its travel.
Body addDynamicPlatform(Arena& arena, float density) {
    const float thickness = arena.trial.uniform(0.2f, 0.5f);
    const Body shaft = arena.add({});
    const Body lift =
        arena.addPlatform({.type = BodyType::dynamic,
                           .shapes = {{.geometry = box(8, thickness, {0, -thickness / 2}), .density = density}}});
    arena.world.addJoint(shaft, lift, {.kind = knack::levels::PrismaticJoint{.axis = {0, 1}, .limit = {0, 5}}});
    return lift;
}

bool fallOnDynamic(Trial& trial, Way way) {
    Arena arena{trial, way};
    const Body platform = addDynamicPlatform(arena, 5);
    const Body rider = arena.add(fallingRider(trial, trial.uniform(5, 60)));
    return staysOn(arena, platform, rider, 40, 0.05f);
}

/// A crate lands that has 100 times the weight of the platform, or of a rider on it. The engine presses them together,
/// but nothing may fall through.
bool heavyLoad(Trial& trial, Way way) {
    Arena arena{trial, way};
    const Body platform = addDynamicPlatform(arena, 1);
    BodyDef rider = boxRider(1, 1);
    rider.position = {trial.uniform(-1.5f, 1.5f), 0.02f};
    if (trial.chance()) {
        rider.position.y += trial.uniform(0, 0.5f);
        rider.shapes[0].density = 100 * mass(platform);
        return staysOn(arena, platform, arena.add(rider), 90, 0.1f);
    }
    BodyDef load = rider;
    load.position.y += 1 + trial.uniform(0.02f, 0.5f);
    load.shapes[0].density = 100;
    const Body under = arena.add(rider);
    arena.add(load);
    return staysOn(arena, platform, under, 90, 0.5f);
}

/// The plank's low end hangs beyond the platform, below the face, when it strikes the corner.
std::vector<Vec2> plankPath(Trial trial, Way way) {
    Arena arena{trial, way};
    const float thickness = trial.uniform(0.2f, 1);
    arena.addPlatform({.shapes = {{box(5, thickness, {0, -thickness / 2})}}});
    const float side = trial.sign();
    const Body plank = arena.add({.type = BodyType::dynamic,
                                  .position = {side * trial.uniform(1.8f, 2.8f), trial.uniform(1.1f, 2)},
                                  .angle = -side * radians(trial.uniform(10, 40)),
                                  .shapes = {{box(3, 0.2f)}}});
    // Until it has struck and begun to tip. Later it may slide down past the end, which is rightly open.
    std::vector<Vec2> path;
    for (int left = 8; left > 0 && path.size() < 90; left -= std::abs(angularVelocity(plank)) > 0 ? 1 : 0) {
        arena.step();
        path.push_back(arena.positionOf(plank));
    }
    return path;
}

bool tiltedPlank(Trial& trial, Way way) {
    const std::vector<Vec2> solid = plankPath(trial, Way::solid);
    const std::vector<Vec2> path = plankPath(trial, way);
    const std::size_t last = std::min(solid.size(), path.size()) - 1;
    return distance(solid[last], path[last]) <= allowedError;
}

const Registration landings{+[] {
    return std::vector{
        familyOf("fall", beyondSolid<fall>),
        familyOf("heavy_load", beyondSolid<heavyLoad>),
        familyOf("tilted_plank", tiltedPlank),
        familyOf("fall_on_dynamic", beyondSolid<fallOnDynamic>),
    };
}};

} // namespace
} // namespace trials::one_way
