// Each family's oracle is the level's own geometry, or a closed form.

#include "characters/runner.hpp"

#include <algorithm>

namespace trials::characters {
namespace {

Body addFloor(Runner& runner, float from = -60, float to = 60) {
    return runner.world.add({.shapes = {{box(std::abs(to - from), 1, {(from + to) / 2, -0.5f})}}});
}

/// Ground under a line that runs the runner's way, as a chain or as one column for each segment.
Body addTerrain(Trial& trial, Runner& runner, std::vector<Vec2> top) {
    for (Vec2& point : top) {
        point.x *= runner.way;
    }
    if (runner.way > 0) {
        std::reverse(top.begin(), top.end());
    }
    const ShapeDef chain{knack::levels::Chain{.points = top}};
    if (trial.chance(0.3f)) {
        return runner.world.add({.shapes = {chain}});
    }
    BodyDef columns;
    for (std::size_t i = 0; i + 1 < top.size(); ++i) {
        if (top[i].x != top[i + 1].x) {
            const knack::levels::Polygon column{{top[i], top[i + 1], {top[i + 1].x, -9}, {top[i].x, -9}}};
            columns.shapes.push_back({column});
        }
    }
    return runner.world.add(columns);
}

void settleAt(Runner& runner, Vec2 feet) {
    runner.spawn(feet + Vec2{0, 0.03f});
    runner.hold({}, 0.5f);
}

/// Runs a distance, in at most half as long again as on the flat, with the feet within 2 cm of the ground.
bool runsAlong(Trial& trial, Runner& runner, Body ground, float pathLength) {
    double worst = 0;
    const Vec2 start = runner.feet();
    float covered = 0;
    Vec2 last = start;
    runner.hold({.move = runner.way}, pathLength / runner.gait.runSpeed, [&] {
        worst = std::max(worst, std::abs(runner.gapTo(ground)));
        covered += distance(std::exchange(last, runner.feet()), runner.feet());
    });
    trial.measure("gap (mm)", 1000 * worst);
    return worst < 0.02 && covered > pathLength / 1.5f;
}

bool restsOnSlope(Trial& trial, Runner& runner) {
    const float slope = sandbox::portable::tan(radians(trial.uniform(1, 49)));
    addTerrain(trial, runner, {{-4, -4 * slope}, {4, 4 * slope}});
    settleAt(runner, {0, 0.5f * slope});
    const Vec2 start = runner.feet();
    runner.hold({}, 3);
    trial.measure("drift (mm)", 1000 * distance(start, runner.feet()));
    return distance(start, runner.feet()) < 0.01f && runner.isGrounded();
}

bool crossesHills(Trial& trial, Runner& runner) {
    std::vector<Vec2> top{{-2, 0}, {1, 0}};
    while (top.back().x < 14) {
        const float run = trial.uniform(0.3f, 2.5f);
        const float way = std::abs(top.back().y) > 2 ? -std::copysign(1.0f, top.back().y) : trial.sign();
        top.push_back(top.back() + Vec2{run, way * run * sandbox::portable::tan(radians(trial.uniform(0, 45)))});
    }
    runner.gait.runSpeed = trial.uniform(2, 12);
    const Body ground = addTerrain(trial, runner, top);
    settleAt(runner, {0, 0});
    return runsAlong(trial, runner, ground, 12);
}

bool crossesTiles(Trial& trial, Runner& runner) {
    const float size = trial.uniform(0.25f, 1);
    for (float x = -1; x < 18; x += size) {
        runner.world.add({.position = {runner.way * x, -size / 2}, .shapes = {{box(size, size)}}});
    }
    runner.gait.runSpeed = trial.uniform(1, 8);
    settleAt(runner, {0, 0});
    runner.hold({.move = runner.way}, 0.4f);
    const float level = runner.feet().y;
    float lastX = runner.feet().x;
    bool steady = true;
    runner.hold({.move = runner.way}, 1.5f, [&] {
        const float speed = runner.way * (runner.feet().x - std::exchange(lastX, runner.feet().x)) / runner.timeStep;
        steady =
            steady && std::abs(speed / runner.gait.runSpeed - 1) < 0.01f && std::abs(runner.feet().y - level) < 0.01f;
    });
    return steady;
}

bool takesStairs(Trial& trial, Runner& runner) {
    const float riser = trial.sign() * trial.uniform(0.05f, 0.28f);
    const float tread = trial.uniform(0.5f, 0.8f);
    std::vector<Vec2> top{{-2, 0}, {1, 0}};
    for (int i = 0; i < 8; ++i) {
        top.push_back(top.back() + Vec2{0, riser});
        top.push_back(top.back() + Vec2{i == 7 ? 9 : tread, 0});
    }
    runner.gait.runSpeed = trial.logUniform(0.5f, 8);
    const Body ground = addTerrain(trial, runner, top);
    settleAt(runner, {0, 0});
    const bool held = runsAlong(trial, runner, ground, 1.5f * (2 + 7 * tread));
    return held && std::abs(runner.feet().y - 8 * riser) < 0.03f;
}

bool stopsAtHighStep(Trial& trial, Runner& runner) {
    const float riser = trial.uniform(Runner::stepHeight + 0.02f, 0.6f);
    addTerrain(trial, runner, {{-2, 0}, {2, 0}, {2, riser}, {30, riser}});
    runner.gait.runSpeed = trial.logUniform(1, 14);
    settleAt(runner, {0, 0});
    runner.hold({.move = runner.way}, 2.5f);
    return runner.way * runner.feet().x < 2 && runner.feet().y < 0.03f && runner.isGrounded();
}

/// Stands for 3 s on a platform that `move(time)` poses, by velocity or by placing it.
bool ridesPlatform(Trial& trial, Runner& runner, float x, const std::function<Pose(float)>& move) {
    const bool placed = trial.chance(0.3f);
    const Body platform = runner.world.add(
        {.type = placed ? BodyType::fixed : BodyType::kinematic, .shapes = {{box(6, 0.4f, {0, -0.2f})}}});
    if (trial.chance()) {
        must(runner.mechanics.oneWay().add(platform));
    }
    settleAt(runner, {x, 0});
    float time = 0;
    runner.drive = [&] {
        const Pose next = move(time += runner.timeStep);
        if (placed) {
            setPose(platform, next);
        } else {
            setVelocity(platform, (1 / runner.timeStep) * (next.position - position(platform)));
            setAngularVelocity(platform, (next.angle - angle(platform)) / runner.timeStep);
        }
    };
    double worst = 0;
    runner.hold({}, 3, [&] { worst = std::max(worst, std::abs(runner.gapTo(platform))); });
    trial.measure("gap (mm)", 1000 * worst);
    return worst < 0.02 && std::abs(localPoint(platform, runner.feet()).x - x) < 0.05f;
}

bool ridesLift(Trial& trial, Runner& runner) {
    const Vec2 way = trial.direction();
    const Vec2 speed = trial.uniform(0.5f, 6) * way;
    const float period = trial.uniform(0.6f, 2);
    return ridesPlatform(trial, runner, 0,
                         [=](float time) { return Pose{std::abs(std::remainder(time, period)) * speed, 0}; });
}

bool ridesTiltingPlatform(Trial& trial, Runner& runner) {
    const float tilt = radians(trial.uniform(5, 35));
    const auto swings = static_cast<float>(trial.integer(1, 4));
    return ridesPlatform(trial, runner, trial.uniform(-2, 2), [=](float time) {
        return Pose{{0, 0}, tilt * sandbox::portable::sin(swings * pi * time / 3)};
    });
}

bool runsOnBelt(Trial& trial, Runner& runner) {
    const float belt = trial.uniform(-5, 5);
    const float move = trial.pick({0.0f, runner.way});
    must(runner.mechanics.surfaces().add(addFloor(runner), {.speed = toGame(belt)}));
    settleAt(runner, {0, 0});
    runner.hold({.move = move}, 0.5f);
    const float start = runner.feet().x;
    runner.hold({.move = move}, 1);
    return std::abs(runner.feet().x - start - belt - move * runner.gait.runSpeed) < 0.02f;
}

float heightOfJump(Runner& runner, float move) {
    const float start = runner.feet().y;
    float top = start;
    runner.hold({.move = move, .jump = true}, 2 * runner.gait.jumpTime, [&] { top = std::max(top, runner.feet().y); });
    return top - start;
}

bool jumpsToHeight(Trial& trial, Runner& runner) {
    addFloor(runner);
    runner.timeStep = 1 / trial.logUniform(15, 240);
    runner.gait = {.jumpHeight = trial.uniform(0.5f, 5), .jumpTime = trial.uniform(0.25f, 0.7f)};
    settleAt(runner, {0, 0});
    const float error = std::abs(heightOfJump(runner, trial.pick({0.0f, runner.way})) - runner.gait.jumpHeight);
    trial.measure("error (mm)", 1000 * error);
    return error < 0.01f;
}

bool jumpsAlongTiledWall(Trial& trial, Runner& runner) {
    addFloor(runner);
    const float size = trial.uniform(0.25f, 1);
    for (float y = size / 2; y < 5; y += size) {
        runner.world.add({.position = {runner.way * 1.5f, y}, .shapes = {{.geometry = box(1, size), .friction = 1}}});
    }
    settleAt(runner, {0, 0});
    runner.hold({.move = runner.way}, 0.5f);
    const float height = heightOfJump(runner, runner.way);
    runner.hold({.move = runner.way}, 0.2f);
    return std::abs(height - runner.gait.jumpHeight) < 0.02f && runner.feet().y < 0.03f;
}

bool jumpsLateOffLedge(Trial& trial, Runner& runner) {
    const Body ledge = addFloor(runner, -runner.way * 5, runner.way * 2);
    settleAt(runner, {0, 0});
    for (float time = 0; runner.gapTo(ledge) < 0.03 && time < 2; time += runner.timeStep) {
        runner.step({.move = runner.way});
    }
    const bool inTime = trial.chance();
    runner.hold({.move = runner.way}, inTime ? trial.uniform(0, 0.03f) : trial.uniform(0.15f, 0.3f));
    return (heightOfJump(runner, runner.way) > 1) == inTime;
}

bool passesCorner(Trial& trial, Runner& runner) {
    addFloor(runner);
    settleAt(runner, {0, 0});
    const Bounds own = bounds(runner.body);
    const float edge = runner.way * (own.upper.x - trial.uniform(0, 0.12f));
    runner.world.add(
        {.position = {edge + runner.way, own.upper.y + trial.uniform(0.7f, 1.5f)}, .shapes = {{box(2, 0.5f)}}});
    return heightOfJump(runner, 0) > runner.gait.jumpHeight - 0.05f;
}

bool slidesFromBlow(Trial& trial, Runner& runner) {
    addFloor(runner);
    runner.options.acceleration = toGame(trial.logUniform(15, 500));
    runner.options.braking = toGame(trial.logUniform(15, 500));
    settleAt(runner, {0, 0});
    const float speed = trial.uniform(3, 15);
    applyImpulse(runner.body, {runner.way * speed * mass(runner.body), 0});
    runner.hold({}, 2);
    return std::abs(runner.way * runner.feet().x - speed * speed / 20) < 0.15f;
}

// The crate's friction is 0.5, so 500 N moves up to 100 kg.
bool pushesWithinLimit(Trial& trial, Runner& runner) {
    runner.world.add({.shapes = {{.geometry = box(120, 1, {0, -0.5f}), .friction = 0.5f}}});
    settleAt(runner, {0, 0});
    const float crateMass = trial.chance() ? trial.uniform(5, 70) : trial.uniform(130, 400);
    const float start = runner.way * (bounds(runner.body).upper.x + 1.012f);
    const Body crate =
        runner.world.add({.type = BodyType::dynamic,
                          .position = {start, 0.51f},
                          .shapes = {{.geometry = box(2, 1), .density = crateMass / 2, .friction = 0.5f}}});
    runner.hold({}, 0.2f);
    float fastest = 0;
    runner.hold({.move = runner.way}, 3, [&] { fastest = std::max(fastest, length(velocity(crate))); });
    const float moved = runner.way * (position(crate).x - start);
    trial.measure(crateMass < 100 ? "light crate moves (m)" : "heavy crate moves (m)", moved);
    return crateMass < 100 ? moved > 2 && fastest < 6.1f : moved < 0.02f;
}

bool jumpsThroughLedge(Trial& trial, Runner& runner) {
    addFloor(runner);
    const float top = trial.uniform(0.5f, 1.85f);
    const float thickness = trial.logUniform(0.05f, 0.4f);
    const Body ledge = runner.world.add({.position = {0, top - thickness / 2}, .shapes = {{box(6, thickness)}}});
    must(runner.mechanics.oneWay().add(ledge));
    runner.spawn({runner.way * -3.6f, 0.03f});
    runner.hold({}, 0.2f);
    runner.hold({.move = runner.way}, 0.5f);
    const bool stayedDown = runner.feet().y < 0.03f;
    runner.hold({.jump = true}, 1.2f);
    const bool landed = std::abs(runner.feet().y - top) < 0.03f && runner.isGrounded();
    const bool dropped = runner.approach == Approach::knack || runner.mechanics.oneWay().dropThrough(runner.body);
    runner.hold({.drop = true}, 0.05f);
    runner.hold({}, 1);
    return stayedDown && landed && dropped && runner.feet().y < 0.03f;
}

std::vector<Family> makeFamilies() {
    using Check = bool (*)(Trial&, Runner&);
    const std::vector<std::pair<const char*, Check>> checks{
        {"slope", restsOnSlope},           {"hills", crossesHills},        {"tiles", crossesTiles},
        {"stairs", takesStairs},           {"high_step", stopsAtHighStep}, {"lift", ridesLift},
        {"tilting", ridesTiltingPlatform}, {"belt", runsOnBelt},           {"jump_height", jumpsToHeight},
        {"wall", jumpsAlongTiledWall},     {"coyote", jumpsLateOffLedge},  {"corner", passesCorner},
        {"knockback", slidesFromBlow},     {"push", pushesWithinLimit},    {"one_way", jumpsThroughLedge}};
    std::vector<Family> made;
    made.reserve(checks.size());
    for (const auto& each : checks) {
        const auto method = [check = each.second](const char* name, Approach approach) {
            return Method{name, [=](Trial& trial) {
                              Runner runner{trial, approach};
                              return check(trial, runner);
                          }};
        };
        made.push_back(
            {.mechanic = "characters", .name = each.first, .methods = methodsOf(method), .defaultTrials = 300});
    }
    return made;
}

const Registration scripted{makeFamilies};

} // namespace
} // namespace trials::characters
