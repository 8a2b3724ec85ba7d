// Aiming. Each target is a point that a real shot passed through, so "no answer" is a failure too.

#include "shot_scene.hpp"

#include <cstdio>

namespace flight_trials {
namespace {

constexpr float aimTolerance = 0.005f;
constexpr float furthestTarget = 100;

enum class Aim { speed, angle, time, leastSpeed, apex, peak, leading, arrow };

/// A target, and the real shot that proves that it can be hit.
struct Problem {
    Vec2 target{0, 0};
    Vec2 launch{0, 0};
    float time = 0;
    Vec2 up{0, 1};
    float apex = 0;
    knack::AimOptions options{};
};

Problem drawProblem(Trial& trial, ShotScene& scene, Aim aim) {
    const float timeStep = scene.conditions.stepping.timeStep;
    Problem problem{.up = -normalised(scene.conditions.gravity)};
    const float elevation =
        aim == Aim::apex || aim == Aim::peak ? trial.uniform(0.3f, 1.4f) : trial.uniform(-0.5f, 1.4f);
    const Vec2 heading = rotated(problem.up, trial.sign() * (pi / 2 - elevation));
    // Box2D 2.4 allows 2 m a step, and the shooter's speed must fit in too.
    problem.launch = trial.uniform(8, std::min(55.0f, 1.6f / timeStep)) * heading;
    const float angle = aim == Aim::arrow ? sandbox::portable::atan2(heading.y, heading.x) : scene.description.angle;
    const std::vector<Vec2> path = scene.fly(problem.launch, angle, trial.uniform(0.3f, 6));
    std::size_t end = 1;
    std::size_t top = 0;
    for (; end + 1 < path.size() && distance(path[end + 1], path[0]) <= furthestTarget; ++end) {
        top = dot(path[end] - path[top], problem.up) > 0 ? end : top;
    }
    end = aim == Aim::peak ? top : end;
    problem.time = static_cast<float>(end) * timeStep;
    problem.target = path[end];
    problem.apex = std::max(dot(path[top] - path[0], problem.up), dot(path[end] - path[0], problem.up));
    if (aim == Aim::leading) {
        problem.options = {trial.point({-5, -5}, {5, 5}), trial.point({-3, -3}, {3, 3})};
        problem.target -= problem.time * problem.options.targetVelocity;
    }
    place(scene.body, {scene.description.position, scene.description.angle});
    setAngularVelocity(scene.body, scene.description.angularVelocity);
    return problem;
}

/// A little more than the proving shot's, as a target at the very limit of range may be either side of it.
float speedFor(const Problem& problem) {
    return 1.001f * distance(problem.launch, problem.options.shooterVelocity);
}

std::vector<knack::Shot> knackShots(knack::Flight flight, const Problem& problem, Aim aim) {
    const auto one = [](const knack::Result<knack::Shot>& shot) {
        return shot ? std::vector{*shot} : std::vector<knack::Shot>{};
    };
    switch (aim) {
    case Aim::angle:
        return one(aimWithAngle(flight, problem.target, sandbox::portable::atan2(problem.launch.y, problem.launch.x)));
    case Aim::time: return one(aimWithTime(flight, problem.target, problem.time));
    case Aim::leastSpeed: return one(aimWithLeastSpeed(flight, problem.target));
    case Aim::apex: return one(aimWithApex(flight, problem.target, problem.apex));
    case Aim::peak: return one(aimToPeakAt(flight, problem.target));
    default: break;
    }
    flight.pointsAlongLaunch = aim == Aim::arrow;
    const auto arcs = aimWithSpeed(flight, problem.target, speedFor(problem), problem.options);
    return arcs ? std::vector{arcs->low, arcs->high} : std::vector<knack::Shot>{};
}

/// The textbook's two arcs, in the frame of the gravity.
std::vector<knack::Shot> formulaShots(const ShotScene& scene, const Problem& problem) {
    const float tilt = sandbox::portable::atan2(problem.up.y, problem.up.x) - pi / 2;
    const Vec2 offset = problem.target + problem.time * problem.options.targetVelocity - centreOfMass(scene.body);
    const auto arcs =
        recipes::aimByTextbook(rotated(offset, -tilt), speedFor(problem), length(scene.conditions.gravity));
    const auto shotOf = [&](const recipes::TextbookShot& shot) {
        return knack::Shot{rotated(shot.velocity, tilt), 0, scene.description.angle, shot.time};
    };
    return arcs ? std::vector{shotOf(arcs->low), shotOf(arcs->high)} : std::vector<knack::Shot>{};
}

/// Whether a shot is also the kind that was asked for.
bool isAsAsked(const knack::Shot& shot, const std::vector<Vec2>& path, const Problem& problem, Aim aim) {
    float apex = 0;
    for (const Vec2 centre : path) {
        apex = std::max(apex, dot(centre - path[0], problem.up));
    }
    switch (aim) {
    case Aim::angle: return std::abs(cross(normalised(shot.velocity), normalised(problem.launch))) < 1e-5f;
    case Aim::time: return shot.time == problem.time;
    case Aim::leastSpeed: return length(shot.velocity) <= speedFor(problem);
    case Aim::apex:
    case Aim::peak: return std::abs(apex - problem.apex) <= aimTolerance;
    default: return std::abs(distance(shot.velocity, problem.options.shooterVelocity) - speedFor(problem)) < 0.001f;
    }
}

bool lands(Trial& trial, Way way, Aim aim) {
    const Conditions conditions = anyConditions(trial);
    ShotScene scene{conditions, aim == Aim::arrow ? arrowBody() : anyBody(trial)};
    if (aim == Aim::arrow) {
        must(scene.mechanics.projectiles().add(scene.body, {.drag = trial.uniform(0.05f, 0.5f)}));
    }
    const Problem problem = drawProblem(trial, scene, aim);
    const auto shots = way == Way::knack ? knackShots(scene.flight(), problem, aim) : formulaShots(scene, problem);
    if (trial.alone()) {
        std::printf("target (%g, %g), apex %g, reached after %g s: %zu shots\n", problem.target.x, problem.target.y,
                    problem.apex, problem.time, shots.size());
    }
    bool passed = !shots.empty();
    for (const knack::Shot& shot : shots) {
        const float timeStep = conditions.stepping.timeStep;
        const std::vector<Vec2> path = scene.fly(shot.velocity, shot.bodyAngle, shot.time + 2 * timeStep);
        const float miss = scene.missOf(path, shot.time, problem.target, problem.options.targetVelocity);
        trial.measure("miss (mm)", 1000 * miss);
        passed = passed && miss <= aimTolerance && (way == Way::formula || isAsAsked(shot, path, problem, aim));
    }
    return passed;
}

bool jumps(Trial& trial, Way way) {
    const Conditions conditions = anyConditions(trial);
    ShotScene scene{conditions, anyBody(trial)};
    const float height = trial.logUniform(0.1f, 8);
    const Vec2 up = -normalised(conditions.gravity);
    const float g = length(conditions.gravity);
    const float speed = std::sqrt(2 * g * height);
    const knack::Shot shot = way == Way::knack ? must(aimForHeight(scene.flight(), height))
                                               : knack::Shot{.velocity = speed * up, .time = speed / g};
    const std::vector<Vec2> path = scene.fly(shot.velocity, scene.description.angle, 2 * shot.time);
    float apex = 0;
    for (const Vec2 centre : path) {
        apex = std::max(apex, dot(centre - path[0], up));
    }
    trial.measure("miss (mm)", 1000 * std::abs(apex - height));
    return std::abs(apex - height) <= aimTolerance;
}

std::vector<trials::Family> aimFamilies() {
    const auto family = [](const char* name, Aim aim) {
        return familyOf(name, [=](Trial& trial, Way way) { return lands(trial, way, aim); }, 200);
    };
    return {family("aim_speed", Aim::speed),     family("aim_angle", Aim::angle),
            family("aim_time", Aim::time),       family("aim_least_speed", Aim::leastSpeed),
            family("aim_apex", Aim::apex),       family("aim_peak", Aim::peak),
            family("aim_leading", Aim::leading), family("aim_arrow", Aim::arrow),
            familyOf("aim_jump", jumps, 200)};
}

const trials::Registration aims{aimFamilies};

} // namespace
} // namespace flight_trials
