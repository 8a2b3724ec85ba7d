#include "characters/runner.hpp"

namespace trials::characters {

Runner::Runner(Trial& trial, Approach chosen)
    : approach{chosen}, figure{Course::anyFigure(trial)},
      timeStep{1 / trial.pick({30.0f, 60.0f, 60.0f, 144.0f, 240.0f})}, way{trial.sign()} {}

void Runner::spawn(Vec2 at) {
    body =
        world.add({.name = "hero", .type = BodyType::dynamic, .position = at, .fixedRotation = true, .shapes = figure});
    for (const Shape each : shapes(body)) {
        outline_.push_back(localPieces(each).front());
    }
    if (approach == Approach::knack) {
        options.runSpeed = toGame(gait.runSpeed);
        options.jumpHeight = toGame(gait.jumpHeight);
        options.jumpTime = gait.jumpTime;
        id = must(mechanics.characters().add(body, options));
    } else if (approach == Approach::footSensor) {
        footSensor_ = {world, body, gait};
    } else {
        const Vec2 size = bounds(body).upper - bounds(body).lower;
        const ShapeDef torso{.geometry = box(size.x, size.y - stepHeight, {0, (size.y + stepHeight) / 2}),
                             .density = mass(body) / (size.x * (size.y - stepHeight))};
        for (const Shape each : shapes(body)) {
            world.destroy(each);
        }
        world.addShape(body, torso);
        floating_ = {world, body, gait, stepHeight};
    }
}

void Runner::step(const knack::CharacterInput& input) {
    if (drive) {
        drive();
    }
    if (approach == Approach::knack) {
        must(mechanics.characters().control(id, input));
    } else if (approach == Approach::footSensor) {
        footSensor_.beforeStep(input.move, input.jump);
    } else {
        floating_.beforeStep(world, timeStep, input.move, input.jump);
    }
    must(mechanics.step(timeStep));
}

void Runner::hold(const knack::CharacterInput& input, float seconds, const std::function<void()>& watch) {
    for (long i = std::lround(seconds / timeStep); i > 0; --i) {
        step(input);
        if (watch) {
            watch();
        }
    }
}

bool Runner::isGrounded() const {
    if (approach == Approach::knack) {
        return must(mechanics.characters().state(id)).grounded;
    }
    return approach == Approach::footSensor ? footSensor_.isGrounded() : floating_.isGrounded();
}

double Runner::gapTo(Body other) const {
    double least = 0.5;
    for (const Shape each : shapes(other)) {
        const Bounds area = bounds(each);
        for (const Piece& piece : std::abs(feet().x - std::clamp(feet().x, area.lower.x, area.upper.x)) < 1
                                      ? pieces(each)
                                      : std::vector<Piece>{}) {
            for (const Piece& own : outline_) {
                least = std::min(least, signedGap(moved(own, feet()), piece) - own.skin - piece.skin);
            }
        }
    }
    return least;
}

} // namespace trials::characters
