#include "shot_scene.hpp"

namespace flight_trials {

trials::Family familyOf(std::string name, const std::function<bool(Trial&, Way)>& passes, int count,
                        double allowedFailureShare) {
    return {.mechanic = "flight",
            .name = std::move(name),
            .methods = {{"knack", [passes](Trial& trial) { return passes(trial, Way::knack); }},
                        {"formula", [passes](Trial& trial) { return passes(trial, Way::formula); }}},
            .allowedFailureShare = allowedFailureShare,
            .defaultTrials = count};
}

ShotScene::ShotScene(const Conditions& given, const BodyDef& projectile)
    : world{{.gravity = given.gravity, .sleep = false}}, conditions{given}, description{projectile},
      body{world.add(projectile)} {
    must(mechanics.setStepping(conditions.stepping));
}

knack::Flight ShotScene::flight() const {
    knack::Flight flight = must(mechanics.flightOf(body));
    flight.force = toGame(mass(body) * conditions.wind);
    return flight;
}

recipes::Parabola ShotScene::parabola() const {
    return {position(body), velocity(body), conditions.gravity, conditions.stepping.timeStep};
}

void ShotScene::step() {
    applyForce(body, mass(body) * conditions.wind);
    must(mechanics.step(conditions.stepping.timeStep));
    recorder.collect(body, ++steps, conditions.stepping.timeStep, pushes);
}

std::vector<Vec2> ShotScene::fly(Vec2 launch, float angle, float seconds) {
    place(body, {description.position, angle});
    setVelocity(body, launch);
    setAngularVelocity(body, description.angularVelocity);
    std::vector<Vec2> centres{centreOfMass(body)};
    while (static_cast<float>(centres.size()) < seconds / conditions.stepping.timeStep + 2) {
        step();
        centres.push_back(centreOfMass(body));
    }
    return centres;
}

float ShotScene::missOf(const std::vector<Vec2>& path, float time, Vec2 target, Vec2 targetVelocity) const {
    const float timeStep = conditions.stepping.timeStep;
    const auto offsetAt = [&](int step) {
        return path[step] - target - (static_cast<float>(step) * timeStep) * targetVelocity;
    };
    float least = std::numeric_limits<float>::max();
    const int promised = static_cast<int>(time / timeStep);
    for (int step = std::max(0, promised - 1); step <= promised + 1 && step + 1 < std::ssize(path); ++step) {
        const Vec2 from = offsetAt(step);
        const Vec2 line = offsetAt(step + 1) - from;
        least = std::min(least, length(from + std::clamp(-dot(from, line) / dot(line, line), 0.0f, 1.0f) * line));
    }
    return least;
}

Conditions anyConditions(Trial& trial) {
    const Vec2 down = trial.chance() ? Vec2{0, -1} : trial.direction();
    const Vec2 gravity = trial.uniform(5, 25) * down;
    const knack::Stepping stepping{1.0f / trial.pick({20.0f, 30.0f, 50.0f, 60.0f, 60.0f, 120.0f, 144.0f}),
                                   trial.pick({1, 2, 4, 4, 8})};
    return {gravity, stepping, trial.chance() ? trial.point({-1.5f, -1.5f}, {1.5f, 1.5f}) : Vec2{0, 0}};
}

BodyDef anyBody(Trial& trial) {
    const Vec2 centre = trial.chance() ? trial.point({-0.5f, -0.5f}, {0.5f, 0.5f}) : Vec2{0, 0};
    return {.type = BodyType::dynamic,
            .angle = trial.angle(),
            .angularVelocity = trial.chance(0.8f) ? trial.uniform(-12, 12) : 0,
            .linearDamping = trial.chance() ? trial.logUniform(0.01f, 1) : 0,
            .angularDamping = trial.chance() ? trial.logUniform(0.01f, 3) : 0,
            .gravityScale = trial.chance() ? trial.uniform(0.6f, 1.5f) : 1,
            .shapes = {{.geometry = box(0.5f, 0.3f, centre), .density = trial.logUniform(0.1f, 20)}}};
}

BodyDef arrowBody() {
    return {.type = BodyType::dynamic,
            .angularDamping = 3,
            .shapes = {{knack::levels::Polygon{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}}}}};
}

BodyDef missileOf(Trial& trial, Missile missile) {
    BodyDef body = missile == Missile::arrow ? arrowBody() : BodyDef{.type = BodyType::dynamic};
    if (missile == Missile::ball) {
        body.shapes = {
            {.geometry = circle(0.25f), .friction = trial.uniform(0, 1), .restitution = trial.uniform(0.3f, 0.9f)}};
    } else if (missile == Missile::box) {
        body.shapes = {{box(0.5f, 0.5f)}};
    } else if (missile == Missile::dumbbell) {
        body.shapes = {{circle(0.15f, {0.3f, 0})}, {box(0.6f, 0.08f)}, {box(0.15f, 0.3f, {-0.3f, 0})}};
    }
    const float heading = trial.angle();
    body.velocity = trial.logUniform(4, 50) * direction(heading);
    body.angle = missile == Missile::arrow ? heading : trial.angle();
    body.angularVelocity = missile == Missile::arrow ? 0 : trial.uniform(-10, 10);
    body.linearDamping = trial.chance(0.3f) ? 0.3f : 0;
    body.bullet = trial.chance(0.3f);
    return body;
}

knack::levels::Geometry anyObstacle(Trial& trial) {
    const float size = trial.uniform(0.3f, 2);
    const float depth = trial.uniform(0.1f, 1);
    switch (trial.integer(0, 9)) {
    case 0:
    case 1:
    case 2: return circle(size / 2);
    case 3: return knack::levels::Edge{{-size / 2, 0}, {size / 2, 0}};
    case 4: return knack::levels::Chain{{{-size / 2, 0}, {size / 2, 0}, {size / 2, depth}, {0, 1.5f * depth}}, true};
    default: return box(size, depth);
    }
}

} // namespace flight_trials
