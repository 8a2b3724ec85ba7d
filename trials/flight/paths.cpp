// Free flight: the replay and the closed form against three seconds of real steps.

#include "gallery.hpp"

namespace flight_trials {
namespace {

/// What the closed form may be off by, in metres. The formula is allowed as much in every family.
constexpr float pathTolerance = KNACK_BOX2D == 24 ? 0.001f : 0.003f;

enum class Launch { plain, any, capped, arrow };

std::unique_ptr<Gallery> launch(Trial& trial, Launch kind) {
    Conditions conditions = kind == Launch::plain ? Conditions{} : anyConditions(trial);
    BodyDef body = kind == Launch::arrow ? arrowBody() : anyBody(trial);
    if (kind == Launch::plain) {
        body = {.type = BodyType::dynamic, .shapes = {{circle(0.25f)}}};
    } else if (trial.chance(0.1f)) {
        conditions.gravity = {0, 0};
    }
    auto gallery = std::make_unique<Gallery>(conditions, body);
    const Vec2 heading = trial.direction();
    const float fastest = kind == Launch::arrow ? 120 : 20;
    setVelocity(gallery->body, (kind == Launch::capped ? trial.uniform(30, 600) : trial.uniform(1, fastest)) * heading);
    if (kind == Launch::capped) {
        setAngularVelocity(gallery->body, trial.uniform(-300, 300));
    }
    if (kind == Launch::arrow) {
        must(gallery->mechanics.projectiles().add(gallery->body, {.drag = trial.logUniform(0.02f, 2)}));
    }
    // Some are taken up in mid-flight, when the body's origin is no longer what the engine keeps.
    for (int step = trial.chance() ? trial.integer(1, 5) : 0; step > 0; --step) {
        gallery->step();
    }
    return gallery;
}

int threeSeconds(const Gallery& gallery) {
    return static_cast<int>(std::lround(3 / gallery.conditions.stepping.timeStep));
}

bool isNearAtEnd(Trial& trial, Gallery& gallery, Vec2 predicted) {
    for (int step = threeSeconds(gallery); step > 0; --step) {
        gallery.step();
    }
    const float error = distance(predicted, position(gallery.body));
    trial.measure("error (mm)", 1000 * error);
    return error <= pathTolerance;
}

bool replays(Trial& trial, Way way, Launch kind) {
    const auto gallery = launch(trial, kind);
    if (way == Way::formula) {
        return isNearAtEnd(trial, *gallery, gallery->parabola().pointAt(threeSeconds(*gallery)));
    }
    std::vector<knack::FlightState> states(threeSeconds(*gallery) + 1);
    must(knack::replay(gallery->flight(), states));
    const Body body = gallery->body;
    return std::all_of(states.begin(), states.end(), [&](const knack::FlightState& state) {
        const bool equal = state.centre == centreOfMass(body) && state.pose.position == position(body) &&
                           state.pose.angle == angle(body) && state.velocity == velocity(body) &&
                           state.spin == angularVelocity(body);
        gallery->step();
        return equal;
    });
}

bool sums(Trial& trial, Way way, Launch kind) {
    const auto gallery = launch(trial, kind);
    const int steps = threeSeconds(*gallery);
    return isNearAtEnd(trial, *gallery,
                       way == Way::formula ? gallery->parabola().pointAt(steps)
                                           : must(knack::stateAt(gallery->flight(), steps)).pose.position);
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
