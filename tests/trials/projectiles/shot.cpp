#include "projectiles/shot.hpp"

#include "recipes/projectiles.hpp"

#include <knack/knack.hpp>

namespace trials::projectiles {
namespace {

using namespace sandbox;

/// How long a shot is followed after it arrives.
constexpr int settlingSteps = 6;

Momentum momentumOf(const std::vector<Body>& bodies) {
    Momentum total;
    float totalMass = 0;
    Vec2 moment{0, 0};
    std::vector<Body> moving;
    for (const Body body : bodies) {
        if (type(body) == BodyType::dynamic && isEnabled(body)) {
            moving.push_back(body);
            totalMass += mass(body);
            moment += mass(body) * centreOfMass(body);
            total.linear += mass(body) * velocity(body);
        }
    }
    for (const Body body : moving) {
        const Vec2 arm = centreOfMass(body) - (1 / totalMass) * moment;
        const Vec2 relative = velocity(body) - (1 / totalMass) * total.linear;
        total.angular += inertia(body) * angularVelocity(body) + mass(body) * cross(arm, relative);
    }
    return total;
}

/// Counts what holds the projectile, from the engine's joints, shapes and body types.
class Scene {
public:
    Scene(const Setup& setup, bool bullet) : target{world.add(setup.target)}, projectile{world.add(setup.projectile)} {
        setBullet(projectile, bullet);
        outcome_.before = momentumOf({target, projectile});
    }

    /// Call whenever the method may have attached the projectile.
    void look(bool stepEnded) {
        const auto copies =
            static_cast<int>((shapes(target).size() - targetShapes_.size()) / shapes(projectile).size());
        const int frozen = type(projectile) == BodyType::fixed ? 1 : 0;
        const int attachments = static_cast<int>(joints(projectile).size()) + copies + frozen;
        if (attachments > 0 && outcome_.attachments == 0) {
            outcome_.attached = momentumOf({target, projectile});
            stepOfHit_ = true;
        }
        if (stepEnded && std::exchange(stepOfHit_, false)) {
            outcome_.after = momentumOf({target, projectile});
        }
        outcome_.attachments = attachments;
    }

    Aftermath finish() {
        outcome_.seat = {localPoint(target, position(projectile)), angle(projectile) - angle(target)};
        outcome_.centre = localPoint(target, centreOfMass(projectile));
        outcome_.gap = 1e9f;
        for (const Shape own : shapes(projectile)) {
            for (const Shape other : targetShapes_) {
                outcome_.gap = std::min(outcome_.gap, gap(own, other));
            }
        }
        return outcome_;
    }

    sandbox::World world{{.gravity = {0, 0}}};
    Body target;
    Body projectile;

private:
    std::vector<Shape> targetShapes_ = shapes(target);
    Aftermath outcome_;
    bool stepOfHit_ = false;
};

Aftermath playWithKnack(const Setup& setup, int steps) {
    Scene scene{setup, false};
    knack::Mechanics mechanics{scene.world.native()};
    must(mechanics.projectiles().addTarget(scene.target, {.hardness = setup.hardness}));
    must(mechanics.projectiles().add(scene.projectile,
                                     {.drag = 0, .sticking = setup.sticking, .attachment = setup.attachment}));
    for (int step = 0; step < steps; ++step) {
        must(mechanics.beforeStep(timeStep));
        scene.look(false);
        scene.world.step(timeStep);
        must(mechanics.afterStep());
        scene.look(true);
    }
    return scene.finish();
}

Aftermath playWithRecipe(const Setup& setup, int steps, bool bullet) {
    Scene scene{setup, bullet};
    recipes::ArrowRecipe recipe{scene.world.native()};
    for (const Shape shape : shapes(scene.target)) {
        recipe.addTarget(shape, setup.hardness);
    }
    recipe.addArrow(scene.projectile, setup.tip, {0, 0}, 0);
    for (int step = 0; step < steps; ++step) {
        scene.world.step(timeStep);
        recipe.weldHits();
        scene.look(true);
    }
    return scene.finish();
}

} // namespace

Aftermath play(const Setup& setup, Method method) {
    const int steps = static_cast<int>(setup.arrival / timeStep) + 1 + settlingSteps;
    return method == Method::knack ? playWithKnack(setup, steps)
                                   : playWithRecipe(setup, steps, method == Method::weldWithBullet);
}

} // namespace trials::projectiles
