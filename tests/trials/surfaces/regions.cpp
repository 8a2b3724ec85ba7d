// Families of shapes with regions. The oracles are Coulomb friction, the law of restitution, and the plain engine.

#include "surface_world.hpp"

#include <sandbox/must.hpp>

namespace trials::surfaces {
namespace {

using knack::byNormal;

/// A block is turned so that the face on top has its local normal near ±π, inside or outside a range that crosses ±π.
bool wrapsRound(Trial& trial, Technique technique) {
    SurfaceWorld game{technique, drawStepRate(trial)};
    const float before = trial.uniform(0.02f, 2.5f);
    const float after = trial.uniform(0.02f, 2.5f);
    const float margin = 0.01f;
    const bool inside = trial.chance(0.75f);
    const float normal = inside ? trial.uniform(pi - before + margin, pi + after - margin)
                                : trial.uniform(pi + after + margin, 3 * pi - before - margin);
    // The same range can be written in several ways.
    const knack::Stretch range = trial.pick(
        {byNormal(pi - before, after - pi), byNormal(pi - before, pi + after), byNormal(-pi - before, after - pi)});
    const float speed = drawSpeed(trial, 4);
    const float friction = trial.uniform(0.4f, 1);

    const Body block =
        game.world.add({.position = {0, -0.5f},
                        .angle = pi / 2 - normal,
                        .shapes = {{.geometry = box(30, 1, {0, 0}, normal - pi / 2), .friction = friction}}});
    const Body cargo = game.world.add(drawCargo(trial, {0, 0}, friction));
    game.addSurface(block, {.regions = {{.where = range, .speed = speed}}});
    game.run(timeToReach(speed, friction));
    return isAbout(velocity(cargo).x, inside ? speed : 0);
}

/// One block is touched at once on a belt top, on a slippery bottom and on a bouncy side.
bool keepsRegionsApart(Trial& trial, Technique technique) {
    SurfaceWorld game{technique};
    const float speed = drawSpeed(trial, 3);
    const float grip = trial.uniform(0.5f, 1);
    const float slip = trial.uniform(0, 0.01f);
    const float bounce = trial.uniform(0.3f, 1);
    const float slideSpeed = trial.uniform(2, 4);
    const float throwSpeed = trial.logUniform(2, 60);
    const Body block = game.world.add({.shapes = {{.geometry = box(20, 4), .friction = 0.1f}}});
    game.addSurface(block, {.regions = {{.where = byNormal(1, 2), .speed = speed, .friction = grip},
                                        {.where = byNormal(-2, -1), .friction = slip},
                                        {.where = byNormal(-0.5f, 0.5f), .restitution = bounce}}});

    const Body rider = game.world.add(drawCargo(trial, {0, 2}, grip));
    const Body slider = game.world.add({.type = BodyType::dynamic,
                                        .position = {-5, -2.25f - restingGap},
                                        .velocity = {slideSpeed, 0},
                                        .gravityScale = -1,
                                        .shapes = {{.geometry = box(1.5f, 0.5f), .friction = 1}}});
    const Body ball = game.world.add({.type = BodyType::dynamic,
                                      .position = {10.3f + throwSpeed * trial.uniform(0.1f, 0.5f), 0},
                                      .velocity = {-throwSpeed, 0},
                                      .gravityScale = 0,
                                      .shapes = {{circle(0.25f)}}});
    game.run(1);
    return isAbout(velocity(rider).x, speed) && isAbout(velocity(ball).x, bounce * throwSpeed) &&
           std::abs(velocity(slider).x - (slideSpeed - std::sqrt(slip) * gravity)) < 0.05f;
}

/// A stack and a ball on a slope whose top is a region must do just what they do on a plain shape of that material.
bool holdsStacks(Trial& trial, Technique technique) {
    const float slope = trial.uniform(-0.5f, 0.5f);
    const float friction = trial.uniform(0.05f, 1);
    const float restitution = trial.pick({0.0f, trial.uniform(0, 0.9f)});
    Level level{
        .bodies = {{.angle = slope,
                    .shapes = {{.geometry = box(60, 2, {0, -1}), .friction = friction, .restitution = restitution}}}}};
    for (int i = 0, count = trial.integer(1, 4); i < count; ++i) {
        level.bodies.push_back(
            {.type = BodyType::dynamic,
             .position = rotated({trial.uniform(-0.1f, 0.1f), 0.27f + 0.52f * static_cast<float>(i)}, slope),
             .angle = slope,
             .shapes = {{box(1.5f, 0.5f)}}});
    }
    level.bodies.push_back({.type = BodyType::dynamic,
                            .position = {4, trial.uniform(3, 5)},
                            .velocity = {trial.uniform(-3, 3), -trial.logUniform(1, 50)},
                            .shapes = {{pickGeometry(trial, {circle(0.3f), box(0.5f, 0.5f)})}}});
    World plain;
    plain.addLevel(level);
    stopRecycling(plain.bodies()[0]); // As on a body with a surface.

    SurfaceWorld game{technique};
    level.bodies[0].shapes[0].friction = 0.3f;
    level.bodies[0].shapes[0].restitution = 0.1f;
    game.world.addLevel(level);
    const std::vector<Body> ours = game.world.bodies();
    game.addSurface(ours[0],
                    {.regions = {{.where = byNormal(1, 2), .friction = friction, .restitution = restitution}}});

    plain.run(game.stepsIn(1.25f));
    game.run(1.25f);
    const std::vector<Body> theirs = plain.bodies();
    float worst = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        worst = std::max(worst, distance(position(ours[i]), position(theirs[i])));
    }
    trial.measure("distance from plain (mm)", 1000 * worst);
    return worst < 0.001f;
}

/// A disc rides from a region by place onto a speed profile. Wherever it is, it has the speed declared there.
bool followsPlaces(Trial& trial) {
    SurfaceWorld game{Technique::knack};
    const float left = trial.uniform(-20, 20);
    const float firstEnd = trial.uniform(1.5f, 2.5f);
    const float speed = trial.uniform(1, 2);
    const float firstSpeed = speed * trial.uniform(0.8f, 1.2f);
    const float growth = trial.uniform(-0.1f, 0.5f); // Of the scale, in each metre from place 3 to place 6.
    const std::vector<Vec2> top{
        {left + 15, 0}, {left + trial.uniform(4, 7), 0}, {left + trial.uniform(1, 3), 0}, {left, 0}};
    std::vector<Vec2> loop = top;
    loop.push_back({left + 1, -2});
    std::rotate(loop.begin(), loop.begin() + trial.integer(0, 4), loop.end());
    const auto geometry =
        pickGeometry(trial, {box(15, 1, {left + 7.5f, -0.5f}), knack::levels::Edge{top[0], top[3]},
                             knack::levels::Chain{.points = top}, knack::levels::Chain{.points = loop, .loop = true}});
    const Body belt = game.world.add({.shapes = {{.geometry = geometry, .friction = 1}}});
    const Body disc = game.world.add({.type = BodyType::dynamic,
                                      .position = {left + 0.3f, 0.25f + restingGap},
                                      .fixedRotation = true,
                                      .shapes = {{.geometry = circle(0.25f), .friction = 1}}});
    game.addSurface(belt, {.speed = speed,
                           .regions = {{.where = knack::byPlace(0, firstEnd), .speed = firstSpeed}},
                           .profile = {{3, 1}, {6, 1 + 3 * growth}}});
    game.run(timeToReach(firstSpeed, 1));
    float worst = 0;
    for (int steps = game.stepsIn(10); steps > 0 && position(disc).x - left < 7; --steps) {
        const float place = position(disc).x - left;
        game.step();
        const float declared = place < firstEnd ? firstSpeed : speed * (1 + growth * std::clamp(place - 3, 0.0f, 3.0f));
        const bool catchingUp = place > firstEnd - 0.001f && place < firstEnd + 0.2f;
        worst = std::max(worst, catchingUp ? 0 : std::abs(velocity(disc).x / declared - 1));
    }
    trial.measure("speed error (%)", 100 * worst);
    return position(disc).x - left >= 7 && worst < 1e-4f;
}

/// A body drives itself along a slope within an acceleration limit, and then coasts as gravity alone says.
bool drivesAndCoasts(Trial& trial) {
    SurfaceWorld game{Technique::knack, drawStepRate(trial)};
    const float slope = trial.uniform(-0.25f, 0.25f);
    const Vec2 along = direction(slope);
    knack::SurfaceRegion drive{
        .where = knack::underside, .speed = drawSpeed(trial, 4), .maxAcceleration = trial.uniform(2, 6)};
    game.world.add({.angle = slope, .shapes = {{.geometry = box(80, 1, {0, -0.5f}), .friction = 1}}});
    BodyDef def = drawCargo(trial, {0, 0}, 1);
    def.position = rotated(def.position, slope);
    def.angle = slope;
    const Body body = game.world.add(def);
    const knack::SurfaceId id = must(game.surfaces().add(body, {.regions = {{.where = knack::underside}}}));
    game.run(0.4f);

    must(game.surfaces().setRegion(id, 0, drive));
    float worst = 0;
    for (int step = 1; step <= game.stepsIn(std::abs(drive.speed) / *drive.maxAcceleration + 0.1f); ++step) {
        game.step();
        const float reached = *drive.maxAcceleration * game.timeStep * static_cast<float>(step);
        worst = std::max(worst, std::abs(dot(velocity(body), along) - std::clamp(drive.speed, -reached, reached)));
    }
    drive.coasting = true;
    must(game.surfaces().setRegion(id, 0, drive));
    game.run(0.5f);
    const float coasted = drive.speed - gravity * along.y * game.timeStep * static_cast<float>(game.stepsIn(0.5f));
    worst = std::max(worst, std::abs(dot(velocity(body), along) - coasted));
    trial.measure("speed error (mm/s)", 1000 * worst);
    return worst < (sandbox::engine::hasSubSteps ? 0.025f : 1e-4f);
}

const Registration regions{[] {
    return std::vector{compared("wrap", wrapsRound), compared("regions", keepsRegionsApart),
                       compared("stacks", holdsStacks), knackOnly("places", followsPlaces),
                       knackOnly("drives", drivesAndCoasts)};
}};

} // namespace
} // namespace trials::surfaces
