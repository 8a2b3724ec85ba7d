// Each oracle is a closed form, the trial's own geometry, or the real step.

#include "fields/tank.hpp"

#include <algorithm>

namespace trials::fields {
namespace {

const Bounds sea{{-400, -400}, {400, 0}};

Body addBall(Tank& tank, Vec2 at, Vec2 launch, float radius) {
    return tank.world.add(
        {.type = BodyType::dynamic, .position = at, .velocity = launch, .shapes = {{circle(radius)}}});
}

/// Steps until a body sleeps, for at most a time, or until it is out of all bounds.
void settle(Tank& tank, Body body, float seconds) {
    for (float time = 0; time < seconds && isAwake(body) && length(position(body)) < 300; time += tank.timeStep) {
        tank.step();
    }
}

bool floatsAtItsDensity(Trial& trial, Tank& tank, Body body, float density) {
    setSleepAllowed(body, false);
    settle(tank, body, 20);
    const double error = std::abs(shareIn(body, sea) - density);
    trial.measure("error (share)", error);
    return error < 0.005;
}

bool floatsAtDepth(Trial& trial, Tank& tank) {
    tank.addWater(sea);
    const float density = trial.uniform(0.05f, 0.9f);
    return floatsAtItsDensity(trial, tank, tank.addHull(trial, density, {0, 0.3f}), density);
}

bool floatsOnTiles(Trial& trial, Tank& tank) {
    const float size = trial.uniform(1, 2);
    const float spill = trial.pick({0.0f, trial.uniform(0, size)});
    for (int column = -5; column < 5; ++column) {
        for (const float top : {0.0f, -size, -2 * size}) {
            const float x = size * static_cast<float>(column);
            tank.addWater({{x, top - size - spill}, {x + size + spill, top}});
        }
    }
    const float density = trial.uniform(0.05f, 0.9f);
    return floatsAtItsDensity(trial, tank, tank.addHull(trial, density, {-0.3f, 0}), density);
}

bool fallsAsleep(Trial& trial, Tank& tank) {
    tank.addWater(sea);
    const Body body = tank.addHull(trial, trial.logUniform(0.001f, 0.9f), {0, trial.uniform(0, 3)});
    settle(tank, body, 30);
    return !isAwake(body);
}

/// Water only ever takes energy from a body that is dropped into it.
bool staysStable(Trial& trial, Tank& tank) {
    tank.addWater(sea);
    tank.timeStep = 1 / trial.logUniform(20, 240);
    const float density = trial.logUniform(0.001f, 1000);
    const Body body = tank.addHull(trial, density, {0, trial.uniform(2, 6)});
    const float start = centreOfMass(body).y;
    for (float time = 0; time < 4; time += tank.timeStep) {
        tank.step();
        const float spin = angularVelocity(body);
        const float motion = dot(velocity(body), velocity(body)) + inertia(body) / mass(body) * spin * spin;
        if (!(motion / 20 + centreOfMass(body).y < start + 0.01f)) {
            return false;
        }
    }
    return true;
}

bool reachesTerminalSpeed(Trial& trial, Tank& tank) {
    const float drag = trial.uniform(0.5f, 2);
    const float density = trial.chance() ? trial.logUniform(0.001f, 0.7f) : trial.uniform(1.5f, 4);
    const float radius = trial.uniform(0.1f, 0.5f);
    tank.addWater(sea, {.drag = drag, .damping = 0});
    const Body ball = addBall(tank, {0, -200}, {0, 0}, radius);
    setDensity(shape(ball), density);
    for (int i = 0; i < 480 && length(position(ball)) < 390; ++i) {
        tank.step();
    }
    const float expected = std::copysign(std::sqrt(10 * pi * radius * std::abs(density - 1) / drag), 1 - density);
    return std::abs(velocity(ball).y / expected - 1) < 0.01f;
}

bool keepsItsOrbit(Trial& trial, Tank& tank) {
    tank.world.setGravity({0, 0});
    const float radius = trial.uniform(4, 10);
    const float pull = trial.uniform(50, 250);
    tank.add({.body = tank.addSensor({0, 0}, circle(30)),
              .kind = knack::FieldKind::radial,
              .radial = {.acceleration = pull, .falloff = knack::RadialFalloff::inverseSquare}});
    const Body moon = addBall(tank, {radius, 0}, {0, trial.sign() * std::sqrt(pull / radius)}, 0.1f);
    float worst = 0;
    tank.run(60, [&] { worst = std::max(worst, std::abs(length(position(moon)) / radius - 1)); });
    trial.measure("error (%)", 100 * worst);
    return worst < 0.02f;
}

bool crossesThinField(Trial& trial, Tank& tank) {
    tank.world.setGravity({0, 0});
    const float width = trial.logUniform(0.05f, 2);
    const float speed = trial.uniform(20, 110);
    const float turn = trial.angle();
    tank.add({.body = tank.addSensor({0, 0}, box(width, 20), turn),
              .uniform = {.acceleration = rotated({0, speed / width}, turn)}});
    const Body ball = addBall(tank, rotated({-trial.uniform(2, 5), 0}, turn), rotated({speed, 0}, turn), 0.05f);
    tank.run(0.5f);
    return distance(velocity(ball), rotated({speed, 1}, turn)) < 0.02f;
}

bool comesToAStop(Trial& trial, Tank& tank) {
    tank.world.setGravity({0, 0});
    const float braking = trial.uniform(2, 20);
    const Vec2 launch = rotated({trial.uniform(1, 6), 0}, trial.angle());
    tank.add({.body = tank.addSensor({0, 0}, box(60, 60)), .uniform = {.groundFriction = braking}});
    const Body puck = tank.addHull(trial, 1, {0, 0});
    setVelocity(puck, launch);
    settle(tank, puck, 4);
    const float slid = length(position(puck)) - dot(launch, launch) / (2 * braking);
    return !isAwake(puck) && std::abs(slid) < length(launch) * tank.timeStep;
}

/// A pond, a wind and a well at random, round the way from (0, 3) to the right.
void addWeather(Trial& trial, Tank& tank) {
    const Vec2 current = trial.point({-1, 0}, {1, 0});
    tank.addWater({{trial.uniform(3, 8), -30}, {40, 0}}, {.lift = trial.pick({0.0f, 0.5f}), .current = current});
    const Vec2 duct = trial.point({3, 2}, {10, 6});
    knack::UniformField air{.acceleration = trial.point({-5, -5}, {5, 5})};
    if (trial.chance()) {
        air.wind = trial.point({-5, -2}, {5, 2});
        air.airDensity = 0.05f;
    }
    tank.add({.body = tank.addSensor(duct, box(3, 8), trial.angle()), .uniform = air});
    tank.add({.body = tank.addSensor(trial.point({4, 3}, {12, 9}), circle(3)),
              .kind = knack::FieldKind::radial,
              .radial = {.acceleration = trial.uniform(-10, 10), .falloff = knack::RadialFalloff::linear}});
}

bool previewIsExact(Trial& trial, Tank& tank) {
    addWeather(trial, tank);
    const Body body = tank.addHull(trial, trial.logUniform(0.05f, 20), {0, 3});
    setSleepAllowed(body, false);
    setVelocity(body, trial.point({3, -3}, {15, 10}));
    setAngularVelocity(body, trial.uniform(-5, 5));
    tank.step();
    knack::Preview preview;
    must(tank.mechanics.preview(body, velocity(body), preview));
    return std::ranges::all_of(preview.path().subspan(1), [&](const knack::FlightState& state) {
        tank.step();
        return state.centre == centreOfMass(body) && state.velocity == velocity(body) &&
               state.spin == angularVelocity(body);
    });
}

/// How near the real flight of a shot comes to a target.
float missOf(Tank& tank, Body ball, const knack::Shot& shot, Vec2 target) {
    setVelocity(ball, shot.velocity);
    Vec2 last = centreOfMass(ball);
    float nearest = distance(last, target);
    tank.run(shot.time + 2 * tank.timeStep, [&] {
        const Vec2 path = centreOfMass(ball) - last;
        const float share = std::clamp(dot(target - last, path) / std::max(1e-12f, dot(path, path)), 0.0f, 1.0f);
        nearest = std::min(nearest, distance(last + share * path, target));
        last += path;
    });
    return nearest;
}

/// A point on the real flight of a shot, so one that can be hit. The ball is then put back.
Vec2 reachedPoint(Tank& tank, Body ball, Vec2 launch, float time) {
    const Vec2 start = position(ball);
    setVelocity(ball, launch);
    tank.run(time);
    const Vec2 reached = centreOfMass(ball);
    setPose(ball, {start, 0});
    setVelocity(ball, {0, 0});
    setAngularVelocity(ball, 0);
    return reached;
}

bool aimsThroughFields(Trial& trial, Tank& tank) {
    addWeather(trial, tank);
    const Body ball = addBall(tank, {0, 3}, {0, 0}, 0.15f);
    setDensity(shape(ball), trial.logUniform(0.5f, 10));
    const Vec2 launch = trial.point({5, -2}, {14, 10});
    const float time = static_cast<float>(trial.integer(30, 100)) * tank.timeStep;
    const Vec2 target = reachedPoint(tank, ball, launch, time);
    const knack::Flight flight = must(tank.mechanics.flightOf(ball));
    knack::Preview preview;
    knack::Result<knack::Shot> shot = knack::Shot{};
    switch (trial.integer(0, 4)) {
    case 0: shot = knack::aimWithTime(flight, target, time); break;
    case 1: shot = knack::aimWithAngle(flight, target, sandbox::portable::atan2(launch.y, launch.x)); break;
    case 2: shot = knack::aimWithLeastSpeed(flight, target); break;
    case 3: shot = tank.mechanics.findClearShot(ball, flight, target, 25, preview); break;
    default:
        const auto arcs = knack::aimWithSpeed(flight, target, length(launch));
        shot = arcs ? knack::Result{trial.chance() ? arcs->low : arcs->high} : arcs.error();
    }
    trial.measure("refused", shot ? 0 : 1);
    return shot && missOf(tank, ball, *shot, target) < 0.02f;
}

/// A screen hides the target, so the ball must come off the cushion above.
bool banksOffWall(Trial& trial, Tank& tank) {
    tank.world.setGravity({0, 0});
    tank.world.add(
        {.position = {5, trial.uniform(4, 6)}, .angle = trial.uniform(-0.1f, 0.1f), .shapes = {{box(30, 1)}}});
    tank.world.add({.position = {5, -1}, .shapes = {{box(0.3f, 4)}}});
    const Body ball = addBall(tank, {0, 0}, {0, 0}, 0.15f);
    setRestitution(shape(ball), trial.uniform(0.6f, 1));
    setFriction(shape(ball), trial.uniform(0, 0.4f));
    setBullet(ball, true);
    const Vec2 target = trial.point({9, -2}, {12, 1});
    knack::Preview preview;
    const auto shot =
        tank.mechanics.findClearShot(ball, must(tank.mechanics.flightOf(ball)), target, 20, preview, {.bounces = 1});
    return shot && missOf(tank, ball, *shot, target) < 0.02f;
}

const Registration scripted{+[] {
    using Check = bool (*)(Trial&, Tank&);
    const auto family = [](const char* name, Check check, const char* baseline = "recipe") {
        const auto method = [check](const char* label, bool withKnack) {
            return Method{label, [=](Trial& trial) {
                              Tank tank{trial, withKnack};
                              return check(trial, tank);
                          }};
        };
        Family made{.mechanic = "fields", .name = name, .methods = {method("knack", true)}, .defaultTrials = 200};
        if (baseline != nullptr) {
            made.methods.push_back(method(baseline, false));
        }
        return made;
    };
    return std::vector{family("depth", floatsAtDepth),
                       family("tiles", floatsOnTiles),
                       family("sleep", fallsAsleep),
                       family("stability", staysStable),
                       family("terminal_speed", reachesTerminalSpeed),
                       family("orbit", keepsItsOrbit),
                       family("thin", crossesThinField),
                       family("friction", comesToAStop),
                       family("preview", previewIsExact),
                       family("aim", aimsThroughFields),
                       family("bank", banksOffWall, nullptr)};
}};

} // namespace
} // namespace trials::fields
