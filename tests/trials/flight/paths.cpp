// Free flight: the replay and the closed form against three seconds of real steps.

#include "shot_scene.hpp"

namespace flight_trials {
namespace {

/// What the closed form may be off by, in metres. The formula is allowed as much in every family.
constexpr float pathTolerance = sandbox::engine::hasSubSteps ? 0.003f : 0.001f;

enum class Launch { plain, any, capped, arrow };

std::unique_ptr<ShotScene> launch(Trial& trial, Launch kind) {
    Conditions conditions = kind == Launch::plain ? Conditions{} : anyConditions(trial);
    BodyDef body = kind == Launch::arrow ? arrowBody() : anyBody(trial);
    if (kind == Launch::plain) {
        body = {.type = BodyType::dynamic, .shapes = {{circle(0.25f)}}};
    } else if (trial.chance(0.1f)) {
        conditions.gravity = {0, 0};
    }
    auto scene = std::make_unique<ShotScene>(conditions, body);
    const Vec2 heading = trial.direction();
    const float fastest = kind == Launch::arrow ? 120 : 20;
    setVelocity(scene->body, (kind == Launch::capped ? trial.uniform(30, 600) : trial.uniform(1, fastest)) * heading);
    if (kind == Launch::capped) {
        setAngularVelocity(scene->body, trial.uniform(-300, 300));
    }
    if (kind == Launch::arrow) {
        must(scene->mechanics.projectiles().add(scene->body, {.drag = trial.logUniform(0.02f, 2)}));
    }
    // Some are taken up in mid-flight, when the body's origin is no longer what the engine keeps.
    for (int step = trial.chance() ? trial.integer(1, 5) : 0; step > 0; --step) {
        scene->step();
    }
    return scene;
}

int threeSeconds(const ShotScene& scene) {
    return static_cast<int>(std::lround(3 / scene.conditions.stepping.timeStep));
}

bool isNearAtEnd(Trial& trial, ShotScene& scene, Vec2 predicted) {
    for (int step = threeSeconds(scene); step > 0; --step) {
        scene.step();
    }
    const float error = distance(predicted, position(scene.body));
    trial.measure("error (mm)", 1000 * error);
    return error <= pathTolerance;
}

bool replays(Trial& trial, Way way, Launch kind) {
    const auto scene = launch(trial, kind);
    if (way == Way::formula) {
        return isNearAtEnd(trial, *scene, scene->parabola().pointAt(threeSeconds(*scene)));
    }
    std::vector<knack::FlightState> states(threeSeconds(*scene) + 1);
    must(knack::replay(scene->flight(), states));
    const Body body = scene->body;
    return std::all_of(states.begin(), states.end(), [&](const knack::FlightState& state) {
        const bool equal = state.centre == centreOfMass(body) && state.pose.position == position(body) &&
                           state.pose.angle == angle(body) && state.velocity == velocity(body) &&
                           state.spin == angularVelocity(body);
        scene->step();
        return equal;
    });
}

bool sums(Trial& trial, Way way, Launch kind) {
    const auto scene = launch(trial, kind);
    const int steps = threeSeconds(*scene);
    return isNearAtEnd(trial, *scene,
                       way == Way::formula ? scene->parabola().pointAt(steps)
                                           : must(knack::stateAt(scene->flight(), steps)).pose.position);
}

std::vector<trials::Family> pathFamilies() {
    const auto family = [](const char* name, auto passes, Launch kind) {
        return familyOf(name, [=](Trial& trial, Way way) { return passes(trial, way, kind); }, 500);
    };
    return {family("replay", replays, Launch::any), family("replay_capped", replays, Launch::capped),
            family("replay_arrow", replays, Launch::arrow), family("closed_form_plain", sums, Launch::plain),
            family("closed_form", sums, Launch::any)};
}

const trials::Registration paths{pathFamilies};

} // namespace
} // namespace flight_trials
