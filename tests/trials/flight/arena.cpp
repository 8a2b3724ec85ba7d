#include "arena.hpp"

namespace flight_trials {
namespace {

constexpr float arenaHalfWidth = 12;
constexpr int obstacleCount = 24;
constexpr knack::levels::Filter scenery{.group = -1};

enum class Change { replace, nudge, teleport, swapShape, fix, setMoving, loosen, toggle, belt };

/// Box2D 2.4 leaves a body without contacts for one step after its type changes, which a preview can't tell. Placing
/// it has the engine look for them at once.
void retype(Body body, BodyType to) {
    setType(body, to);
    if (sandbox::engine::solvesImpactsAtOnce) {
        place(body, pose(body));
    }
}

} // namespace

Arena::Arena(Trial& trial, ShotScene& scene) : trial_{trial}, scene_{scene} {
    for (int side = 0; side < 4; ++side) {
        const float angle = static_cast<float>(side) * pi / 2;
        scene.world.add({.position = (arenaHalfWidth + 2) * direction(angle),
                         .angle = angle,
                         .shapes = {{.geometry = box(2, 3 * arenaHalfWidth), .filter = scenery}}});
    }
    for (int i = 0; i < obstacleCount; ++i) {
        obstacles_.push_back(addObstacle(anyPoint()));
    }
}

Vec2 Arena::anyPoint() {
    return centre_ + trial_.point({-arenaHalfWidth, -arenaHalfWidth}, {arenaHalfWidth, arenaHalfWidth});
}

ShapeDef Arena::anyShape() {
    return {.geometry = anyObstacle(trial_), .friction = trial_.uniform(0, 1), .filter = scenery};
}

Body Arena::addObstacle(Vec2 at) {
    return scene_.world.add({.position = at, .angle = trial_.angle(), .gravityScale = 0, .shapes = {anyShape()}});
}

void Arena::changeBelt(Body body) {
    knack::Surfaces& surfaces = scene_.mechanics.surfaces();
    const knack::SurfaceId belt = surfaces.find(shape(body));
    const float speed = toGame(trial_.uniform(-6, 6));
    if (!belt) {
        must(surfaces.add(body, {.speed = speed}));
    } else {
        must(trial_.chance(0.8f) ? surfaces.setSpeed(belt, speed) : surfaces.remove(belt));
    }
}

void Arena::change(Body body) {
    auto obstacle =
        std::find_if(obstacles_.begin(), obstacles_.end(), [&](Body own) { return knack::same(own, body); });
    if (obstacle == obstacles_.end()) {
        obstacle = obstacles_.begin() + trial_.integer(0, obstacleCount - 1);
        body = *obstacle;
    }
    const Pose was = pose(body);
    switch (static_cast<Change>(trial_.integer(0, static_cast<int>(Change::belt)))) {
    case Change::replace:
        scene_.world.destroy(body);
        *obstacle = addObstacle(was.position);
        break;
    case Change::nudge: place(body, {was.position + trial_.point({-0.2f, -0.2f}, {0.2f, 0.2f}), was.angle}); break;
    case Change::teleport: place(body, {anyPoint(), trial_.angle()}); break;
    case Change::swapShape:
        scene_.world.destroy(shape(body));
        scene_.world.addShape(body, anyShape());
        break;
    case Change::fix: retype(body, BodyType::fixed); break;
    case Change::setMoving:
        retype(body, BodyType::kinematic);
        setVelocity(body, trial_.point({-2, -2}, {2, 2}));
        setAngularVelocity(body, trial_.uniform(-1, 1));
        break;
    case Change::loosen: retype(body, BodyType::dynamic); break;
    case Change::toggle: setEnabled(body, !isEnabled(body)); break;
    case Change::belt: changeBelt(body); break;
    }
}

void Arena::shift() {
    const float reach = trial_.chance() ? trial_.uniform(0, 20) : trial_.logUniform(20, 10'000);
    const Vec2 centre = reach * trial_.direction();
    scene_.world.shiftOrigin(centre_ - centre);
    centre_ = centre;
}

void Arena::calm() {
    for (const Body body : obstacles_) {
        if (type(body) == BodyType::dynamic) {
            setVelocity(body, {0, 0});
            setAngularVelocity(body, 0);
        }
    }
}

} // namespace flight_trials
