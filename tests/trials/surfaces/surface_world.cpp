#include "surface_world.hpp"

#include <sandbox/must.hpp>

namespace trials::surfaces {

knack::SurfaceOptions toGame(knack::SurfaceOptions options) {
    options.speed = sandbox::toGame(options.speed);
    for (knack::SurfaceRegion& region : options.regions) {
        region.speed = sandbox::toGame(region.speed);
    }
    return options;
}

SurfaceWorld::SurfaceWorld(Technique technique, float stepRate) : timeStep{1 / stepRate} {
    if (technique == Technique::knack) {
        mechanics_.emplace(world.native());
    } else {
        recipe_.emplace(world.native());
    }
}

void SurfaceWorld::addSurface(Body body, const knack::SurfaceOptions& options) {
    if (mechanics_) {
        must(surfaces().add(body, toGame(options)));
        return;
    }
    for (const Shape shape : shapes(body)) {
        for (const knack::SurfaceRegion& region : options.regions) {
            recipe_->add(shape, {wrapped(region.where.from), wrapped(region.where.to), region.speed, region.friction,
                                 region.restitution});
        }
        recipe_->add(shape, {.speed = options.speed, .friction = options.friction, .restitution = options.restitution});
    }
}

void SurfaceWorld::setSpeed(Body body, float speed) {
    if (mechanics_) {
        must(surfaces().setSpeed(surfaces().find(shape(body)), sandbox::toGame(speed)));
        return;
    }
    for (const Shape shape : shapes(body)) {
        recipe_->setSpeed(shape, speed);
    }
}

void SurfaceWorld::smoothSeams(Body body) {
    if (mechanics_) {
        must(mechanics_->smoothSeams(body));
    }
}

void SurfaceWorld::step() {
    if (mechanics_) {
        must(mechanics_->step(timeStep));
    } else {
        recipe_->beforeStep();
        world.step(timeStep);
    }
}

void SurfaceWorld::run(float seconds) {
    for (int left = stepsIn(seconds); left > 0; --left) {
        step();
    }
}

Family compared(std::string name, bool (*passes)(Trial&, Technique)) {
    return {.mechanic = "surfaces",
            .name = std::move(name),
            .methods = {{"knack", [passes](Trial& trial) { return passes(trial, Technique::knack); }},
                        {"angle_range", [passes](Trial& trial) { return passes(trial, Technique::angleRange); }}},
            .defaultTrials = 300};
}

Family knackOnly(std::string name, bool (*passes)(Trial&)) {
    return {.mechanic = "surfaces", .name = std::move(name), .methods = {{"knack", passes}}, .defaultTrials = 300};
}

float drawStepRate(Trial& trial) {
    return trial.pick({30.0f, 60.0f, 60.0f, 60.0f, 120.0f, 144.0f});
}

float drawSpeed(Trial& trial, float fastest) {
    const float sign = trial.sign();
    return sign * trial.uniform(0.5f, fastest);
}

Geometry pickGeometry(Trial& trial, const std::vector<Geometry>& choices) {
    return choices[trial.integer(0, static_cast<int>(choices.size()) - 1)];
}

BodyDef drawCargo(Trial& trial, Vec2 foot, float friction) {
    const float size = trial.uniform(0.3f, 1.5f);
    const int kind = trial.integer(0, 3);
    const std::vector<Geometry> kinds{box(size * trial.uniform(0.5f, 2), size), box(2.5f * size, size),
                                      circle(size / 2),
                                      knack::levels::Capsule{{0, -size / 4}, {0, size / 4}, size / 4}};
    return {.type = BodyType::dynamic,
            .position = foot + Vec2{0, size / 2 + restingGap},
            .fixedRotation = kind != 1,
            .shapes = {{.geometry = kinds[kind], .density = trial.logUniform(0.1f, 100), .friction = friction}}};
}

} // namespace trials::surfaces
