// Previews in clutter, against the impulses that the real shot receives.

#include "shot_scene.hpp"

#include <cstdio>

namespace flight_trials {
namespace {

constexpr int watchedSteps = 180;
constexpr float roomHalfWidth = 15;
constexpr float secondContactTolerance = 0.05f;

enum class Clutter { plain, oneWay, belts, moving };

/// A closed room with 60 obstacles of every kind of shape, none within 2.5 m of the launch at its centre.
void furnish(Trial& trial, ShotScene& scene, Clutter clutter) {
    for (int side = 0; side < 4; ++side) {
        const float angle = static_cast<float>(side) * pi / 2;
        scene.world.add({.position = (roomHalfWidth + 1) * direction(angle),
                         .angle = angle,
                         .shapes = {{box(2, 3 * roomHalfWidth)}}});
    }
    for (int placed = 0; placed < 60;) {
        const Vec2 at = trial.point({-roomHalfWidth, -roomHalfWidth}, {roomHalfWidth, roomHalfWidth});
        if (length(at) < 3.5f) {
            continue;
        }
        ++placed;
        BodyDef obstacle{.position = at,
                         .angle = trial.angle(),
                         .shapes = {{.geometry = anyObstacle(trial), .friction = trial.uniform(0, 1)}}};
        const bool special = clutter != Clutter::plain && trial.chance();
        if (special && clutter != Clutter::belts) {
            obstacle.shapes[0].geometry = box(3, 0.3f);
        }
        if (special && clutter == Clutter::moving) {
            obstacle.type = BodyType::kinematic;
            obstacle.velocity = trial.point({-3, -3}, {3, 3});
            obstacle.angularVelocity = trial.uniform(-1, 1);
        }
        const Body body = scene.world.add(obstacle);
        if (special && clutter == Clutter::oneWay) {
            must(scene.mechanics.oneWay().add(body));
        } else if (special && clutter == Clutter::belts) {
            must(scene.mechanics.surfaces().add(body, {.speed = trial.uniform(-6, 6)}));
        }
    }
}

/// The first shape that a way names, or none.
Shape foretell(const ShotScene& scene, Way way, Clutter clutter) {
    if (way == Way::formula) {
        std::vector<Vec2> points;
        const auto hit = recipes::traceParabola(scene.world, scene.parabola(), watchedSteps, scene.body, points);
        return hit ? hit->shape : Shape{};
    }
    knack::Preview preview;
    must(scene.mechanics.preview(scene.body, scene.flight(), preview,
                                 {.steps = watchedSteps, .moveKinematic = clutter == Clutter::moving}));
    return preview.hits().empty() ? Shape{} : preview.hits()[0].shape;
}

/// Each obstacle is one shape, except that Box2D 3 makes a chain of many. Both segments at a corner give the same
/// contact, so a chain counts as one there too.
bool isSameObstacle(Shape real, Shape named) {
    return !knack::same(named, Shape{}) && knack::same(bodyOf(real), bodyOf(named));
}

void printPushes(const std::vector<LoadedContact>& pushes, Shape named) {
    for (const LoadedContact& push : pushes) {
        std::printf("step %d: pushed at (%g, %g) along (%g, %g) by %s\n", push.step, push.point.x, push.point.y,
                    push.normal.x, push.normal.y, isSameObstacle(push.shape, named) ? "the named shape" : "another");
    }
}

bool namesFirstShape(Trial& trial, Way way, Missile missile, Clutter clutter) {
    ShotScene scene{{}, missileOf(trial, missile)};
    furnish(trial, scene, clutter);
    const Shape named = foretell(scene, way, clutter);
    while (scene.pushes.empty() && scene.steps < watchedSteps) {
        scene.step();
    }
    if (trial.alone()) {
        printPushes(scene.pushes, named);
    }
    // Box2D 2.4 solves the impacts of a step one after another. Box2D 3 solves them together, so any of them is first.
    const std::size_t firsts =
        sandbox::engine::solvesImpactsAtOnce ? std::min<std::size_t>(scene.pushes.size(), 1) : scene.pushes.size();
    return firsts == 0 ? knack::same(named, Shape{})
                       : std::any_of(scene.pushes.begin(), scene.pushes.begin() + static_cast<long>(firsts),
                                     [&](const LoadedContact& push) { return isSameObstacle(push.shape, named); });
}

/// The first push that isn't the first contact carrying on: it comes after two free steps, or from another side.
const LoadedContact* secondContact(const std::vector<LoadedContact>& pushes) {
    for (std::size_t i = 1; i < pushes.size(); ++i) {
        if (pushes[i].step > pushes[i - 1].step + 2 || dot(pushes[i].normal, pushes[i - 1].normal) < 0.9f) {
            return &pushes[i];
        }
    }
    return nullptr;
}

/// The recipe's ray, mirrored at its first hit and slowed by the restitution.
std::optional<Vec2> secondRayHit(const ShotScene& scene) {
    recipes::Parabola parabola = scene.parabola();
    std::vector<Vec2> points;
    const auto first = recipes::traceParabola(scene.world, parabola, watchedSteps, scene.body, points);
    if (!first) {
        return std::nullopt;
    }
    const int used = static_cast<int>(points.size()) - 1;
    const Vec2 arriving = parabola.velocity + (static_cast<float>(used) * parabola.timeStep) * parabola.gravity;
    parabola.start = first->point + 0.01f * first->normal;
    parabola.velocity =
        arriving - ((1 + restitution(shape(scene.body))) * dot(arriving, first->normal)) * first->normal;
    const auto second = recipes::traceParabola(scene.world, parabola, 2 * watchedSteps - used, scene.body, points);
    return second ? std::optional{second->point} : std::nullopt;
}

bool findsSecondContact(Trial& trial, Way way, Clutter clutter) {
    ShotScene scene{{}, missileOf(trial, Missile::ball)};
    furnish(trial, scene, clutter);
    std::optional<Vec2> predicted;
    if (way == Way::formula) {
        predicted = secondRayHit(scene);
    } else {
        knack::Preview preview;
        must(scene.mechanics.preview(
            scene.body, scene.flight(), preview,
            {.steps = 2 * watchedSteps, .bounces = 1, .moveKinematic = clutter == Clutter::moving}));
        predicted = preview.hits().size() > 1 ? std::optional{preview.hits()[1].point} : std::nullopt;
    }
    while (secondContact(scene.pushes) == nullptr && scene.steps < 2 * watchedSteps) {
        scene.step();
    }
    const LoadedContact* real = secondContact(scene.pushes);
    if (real == nullptr || !predicted) {
        return real == nullptr && !predicted;
    }
    trial.measure("error (mm)", 1000 * distance(*predicted, real->point));
    return distance(*predicted, real->point) <= secondContactTolerance;
}

/// Whether an arrow sticks at its first hit, and in which shape and where, among targets of mixed hardness.
bool foretellsSticking(Trial& trial, Way way) {
    ShotScene scene{{}, missileOf(trial, Missile::arrow)};
    furnish(trial, scene, Clutter::plain);
    knack::Projectiles& projectiles = scene.mechanics.projectiles();
    for (const Body body : scene.world.bodies()) {
        if (!knack::same(body, scene.body)) {
            must(projectiles.addTarget(body, {.hardness = trial.pick({0.0f, 1.0f, 3.0f, 100.0f})}));
        }
    }
    must(projectiles.add(scene.body));
    knack::Preview preview;
    must(scene.mechanics.preview(scene.body, scene.flight(), preview, {.steps = watchedSteps}));
    const Shape rayShape = way == Way::formula ? foretell(scene, way, Clutter::plain) : Shape{};
    while (scene.pushes.empty() && scene.mechanics.events().stuck.empty() && scene.steps < watchedSteps) {
        scene.step();
    }
    const auto stuck = scene.mechanics.events().stuck;
    if (way == Way::formula) { // It can't tell whether the arrow sticks, so it is asked only for the shape.
        return knack::same(rayShape,
                           !stuck.empty() ? stuck[0].shape : (scene.pushes.empty() ? Shape{} : scene.pushes[0].shape));
    }
    const bool promised = !preview.hits().empty() && preview.hits()[0].outcome == knack::HitOutcome::sticks;
    if (!promised || stuck.empty()) {
        return !promised && stuck.empty();
    }
    const knack::PreviewHit& hit = preview.hits()[0];
    trial.measure("error (mm)", 1000 * distance(hit.point, stuck[0].point));
    return knack::same(hit.shape, stuck[0].shape) && hit.step == scene.steps &&
           distance(hit.point, stuck[0].point) < 0.001f;
}

/// The target is a point that a real shot reached untouched. An answer passes if it gets there untouched too.
bool findsClearShot(Trial& trial, Way way) {
    ShotScene scene{{}, missileOf(trial, Missile::box)};
    scene.description.velocity = trial.uniform(8, 18) * direction(trial.uniform(0, pi));
    furnish(trial, scene, Clutter::plain);
    const float startAngle = scene.description.angle;
    const std::vector<Vec2> proof = scene.fly(scene.description.velocity, startAngle, 3);
    const Vec2 target = proof[scene.pushes.empty() ? proof.size() - 1 : scene.pushes[0].step * 9 / 10 - 1];
    scene.fly({0, 0}, startAngle, -1);
    constexpr float limit = 20;
    knack::Shot shot;
    if (way == Way::knack) {
        knack::Preview preview;
        shot = *scene.mechanics.findClearShot(scene.body, scene.flight(), target, limit, preview, {.tolerance = 0});
    } else if (const auto arcs = recipes::aimByTextbook(target, limit, 10)) {
        std::vector<Vec2> points;
        const int steps = static_cast<int>(arcs->low.time * 60);
        const bool blocked =
            recipes::traceParabola(scene.world, {{0, 0}, arcs->low.velocity}, steps, scene.body, points).has_value();
        shot = {.velocity = (blocked ? arcs->high : arcs->low).velocity,
                .time = (blocked ? arcs->high : arcs->low).time};
    }
    if (shot.time == 0) {
        return false;
    }
    const std::vector<Vec2> path = scene.fly(shot.velocity, startAngle, shot.time);
    const float miss = scene.missOf(path, shot.time, target);
    trial.measure("miss (mm)", 1000 * miss);
    return miss <= (way == Way::knack ? 0.005f : 0.25f) && length(shot.velocity) <= limit + 0.001f;
}

std::vector<trials::Family> hitFamilies() {
    const auto first = [](const char* name, Missile missile, Clutter clutter, double allowed) {
        return familyOf(
            name, [=](Trial& trial, Way way) { return namesFirstShape(trial, way, missile, clutter); }, 1000, allowed);
    };
    const auto second = [](const char* name, Clutter clutter, double allowed) {
        return familyOf(
            name, [=](Trial& trial, Way way) { return findsSecondContact(trial, way, clutter); }, 500, allowed);
    };
    // Each allowance is about what chance can make of the measured share in 1,000 trials.
    return {first("first_hit_ball", Missile::ball, Clutter::plain, 1e-4),
            first("first_hit_box", Missile::box, Clutter::plain, 1e-4),
            first("first_hit_dumbbell", Missile::dumbbell, Clutter::plain, 1e-4),
            first("first_hit_one_way", Missile::box, Clutter::oneWay, 0.001),
            first("first_hit_moving", Missile::box, Clutter::moving, 0.001),
            second("second_contact", Clutter::plain, sandbox::engine::solvesImpactsAtOnce ? 0.001 : 0.004),
            second("second_contact_belts", Clutter::belts, sandbox::engine::solvesImpactsAtOnce ? 0.001 : 0.004),
            second("second_contact_moving", Clutter::moving, sandbox::engine::solvesImpactsAtOnce ? 0.002 : 0.006),
            familyOf("arrow_sticks", foretellsSticking, 500, sandbox::engine::solvesImpactsAtOnce ? 0.006 : 1e-4),
            familyOf("clear_shot", findsClearShot, 300, sandbox::engine::solvesImpactsAtOnce ? 0.002 : 1e-4)};
}

const trials::Registration hits{hitFamilies};

} // namespace
} // namespace flight_trials
