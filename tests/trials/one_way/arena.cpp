#include "one_way/arena.hpp"

#include <algorithm>
#include <cstdio>

namespace trials::one_way {

Arena::Arena(Trial& source, Way way, float tilt)
    : trial{source}, world{{.gravity = rotated({0, -gravity}, tilt)}}, origin_{source.point({-50, -50}, {50, 50})},
      tilt_{tilt} {
    switch (way) {
    case Way::knack: mechanics_.emplace(world.native()); break;
    case Way::beginContact: recipe_.emplace(world.native(), recipes::OneWayKind::beginContact); break;
    case Way::normal: recipe_.emplace(world.native(), recipes::OneWayKind::normal); break;
    case Way::feet: recipe_.emplace(world.native(), recipes::OneWayKind::feet); break;
    case Way::solid: break;
    }
}

Body Arena::add(BodyDef body) {
    body.position = origin_ + rotated(body.position, tilt_);
    body.velocity = rotated(body.velocity, tilt_);
    body.angle += tilt_;
    return world.add(body);
}

Body Arena::addPlatform(BodyDef platform) {
    const Body body = add(std::move(platform));
    if (mechanics_) {
        must(mechanics_->oneWay().add(body));
    } else if (recipe_) {
        for (const Shape piece : shapes(body)) {
            recipe_->add(piece, 0);
        }
    }
    return body;
}

Body Arena::addSmoothed(BodyDef ground) {
    const Body body = add(std::move(ground));
    if (mechanics_) {
        must(mechanics_->smoothSeams(body));
    }
    return body;
}

void Arena::step() {
    if (mechanics_) {
        must(mechanics_->step(defaultTimeStep));
    } else {
        world.step();
    }
    if (recipe_) {
        recipe_->afterStep();
    }
    if (trial.alone()) {
        for (const Body body : world.bodies()) {
            if (type(body) != BodyType::fixed) {
                const Vec2 at = positionOf(body);
                const Vec2 v = velocityOf(body);
                std::printf("at %8.4f %8.4f, %6.3f rad, %7.3f %7.3f m/s | ", at.x, at.y, angle(body), v.x, v.y);
            }
        }
        std::puts("");
    }
}

Flyer::Flyer(Arena& arena, const std::vector<BodyDef>& bodies) : arena_{arena} {
    for (std::vector<Body>* made : {&real_, &twin_}) {
        for (BodyDef body : bodies) {
            for (ShapeDef& piece : body.shapes) {
                piece.filter.mask = made == &twin_ ? 0 : piece.filter.mask;
            }
            made->push_back(arena.add(body));
            if (made->size() > 1) {
                const Vec2 hinge = centreOfMass(made->back());
                arena.world.addJoint(made->front(), made->back(),
                                     {.kind = knack::levels::RevoluteJoint{.motor = {.maxForce = 100}},
                                      .anchorA = localPoint(made->front(), hinge),
                                      .anchorB = localPoint(made->back(), hinge)});
            }
        }
    }
}

bool Flyer::isOnCourse() const {
    return distance(position(real_[0]), position(twin_[0])) <= allowedError;
}

bool Flyer::fliesFreely(int steps) {
    return fliesAndLands({}, steps);
}

bool Flyer::settlesOn(Body platform) {
    constexpr int settlingSteps = 30;
    for (int i = 0; i < settlingSteps; ++i) {
        arena_.step();
    }
    const float feet = feetAbove(platform, real_);
    return feet >= -allowedError && feet <= sureClearance;
}

bool Flyer::fliesAndLands(const std::vector<Body>& platforms, int steps) {
    std::vector<float> peak;
    peak.reserve(platforms.size());
    for (const Body platform : platforms) {
        peak.push_back(feetAbove(platform, twin_));
    }
    for (int i = 0; i < steps; ++i) {
        arena_.step();
        std::optional<Body> doubtful;
        for (std::size_t p = platforms.size(); p-- > 0;) {
            const float feet = feetAbove(platforms[p], twin_);
            const bool arrived = feet < sureClearance && feet < peak[p];
            peak[p] = std::max(peak[p], feet);
            if (peak[p] > sureClearance && arrived &&
                !(doubtful && !isOnCourse() && feetAbove(*doubtful, real_) > -allowedError)) {
                return settlesOn(platforms[p]) || (doubtful && settlesOn(*doubtful));
            }
            if (peak[p] >= -allowedError && peak[p] <= sureClearance) {
                doubtful = platforms[p];
            }
        }
        if (!isOnCourse()) {
            return doubtful && settlesOn(*doubtful);
        }
    }
    return true;
}

float feetAbove(Body platform, const std::vector<Body>& bodies) {
    float lowest = 1e9f;
    for (const Body body : bodies) {
        for (const Shape each : shapes(body)) {
            for (const Piece& piece : pieces(each)) {
                for (const Vec2 point : piece.points()) {
                    lowest = std::min(lowest, localPoint(platform, point).y - piece.radius);
                }
            }
        }
    }
    return lowest;
}

ShapeDef anyPlatformShape(Trial& trial, float width) {
    const float thickness = trial.logUniform(0.05f, 1);
    const float half = width / 2;
    switch (trial.integer(0, 3)) {
    case 0: return {knack::levels::Edge{{-half, 0}, {half, 0}}};
    case 1: return {knack::levels::Chain{.points = {{half, 0}, {trial.uniform(-1, 1), 0}, {-half, 0}}}};
    default: return {box(width, thickness, {0, -thickness / 2})};
    }
}

BodyDef boxRider(float width, float height) {
    return {.type = BodyType::dynamic, .fixedRotation = true, .shapes = {{box(width, height, {0, height / 2})}}};
}

BodyDef anyRider(Trial& trial) {
    const float width = trial.uniform(0.3f, 1.2f);
    const float height = trial.uniform(0.3f, 2);
    const float radius = width / 2;
    BodyDef rider = boxRider(width, height);
    const int kind = trial.integer(0, 3);
    if (kind == 0) {
        rider.shapes = {{circle(radius, {0, radius})}};
    } else if (kind == 1) {
        rider.shapes = {{knack::levels::Capsule{{0, radius}, {0, radius + height}, radius}}};
    }
    return rider;
}

float jumpSpeed(float height) {
    // Each step or sub-step takes gravity off before it moves, which costs half a step of speed.
    const float step = sandbox::engine::hasSubSteps ? defaultTimeStep / 4 : defaultTimeStep;
    return std::sqrt(2 * gravity * height) + gravity * step / 2;
}

Family familyOf(const std::string& name, bool (*passes)(Trial&, Way)) {
    const auto method = [passes](const char* label, Way way) {
        return Method{label, [passes, way](Trial& trial) { return passes(trial, way); }};
    };
    return {.mechanic = "one_way",
            .name = name,
            .methods = {method("knack", Way::knack), method("begin_contact", Way::beginContact),
                        method("normal", Way::normal), method("feet", Way::feet)},
            .defaultTrials = 500};
}

} // namespace trials::one_way
