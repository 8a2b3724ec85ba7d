#include "scene/play.hpp"

#include "draw/world.hpp"

namespace testbed {
namespace {

void assign(Scene& scene, const Change& change) {
    for (const Setting& setting : scene.settings()) {
        if (setting.label == change.label) {
            setting.set(change.value);
        }
    }
}

} // namespace

Play::Play(const SceneInfo& info, const PlayOptions& options)
    : stage{{.workers = options.workers}}, scene{info.make()} {
    setRate(options.rate);
    for (const Change& each : options.settings) {
        assign(*scene, each);
    }
    scene->build(stage);
    scene->configure(stage);
}

void Play::change(const Change& change) {
    assign(*scene, change);
    scene->configure(stage);
}

void Play::setRate(float rate) {
    stage.clock.timeStep = 1 / rate;
    knack::Stepping stepping = stage.mechanics.stepping();
    stepping.timeStep = stage.clock.timeStep;
    must(stage.mechanics.setStepping(stepping));
}

void Play::step(const std::optional<Input>& input) {
    const Input last = stage.input;
    stage.input = input.value_or(scene->script(stage));
    stage.input.before = last.buttons;
    stage.input.pointerMoved = sandbox::distance(stage.input.pointer, last.pointer) > 0;
    dragBodies();
    scene->beforeStep(stage);

    // The step is taken in its three parts, so that each can be timed.
    {
        const Stopwatch watch{stage.costs.knack};
        must(stage.mechanics.beforeStep(stage.clock.timeStep));
    }
    {
        const Stopwatch watch{stage.costs.engine};
        stage.world.step(stage.clock.timeStep);
    }
    {
        const Stopwatch watch{stage.costs.knack};
        must(stage.mechanics.afterStep());
    }
    stage.clock.time += stage.clock.timeStep;
    ++stage.clock.steps;

    logEvents();
    scene->afterStep(stage);
}

void Play::run(double seconds) {
    for (long left = std::lround(seconds / stage.clock.timeStep); left > 0; --left) {
        step();
    }
}

std::optional<Play::Checkpoint> Play::save() {
    Checkpoint saved{.scene = scene->clone(), .clock = stage.clock, .input = stage.input, .logged = stage.log.size()};
    if (!saved.scene || !stage.mechanics.save(saved.world)) {
        return {};
    }
    for (const Body body : stage.world.bodies()) {
        saved.names.emplace_back(body, stage.world.nameOf(body));
    }
    return saved;
}

void Play::restore(const Checkpoint& saved) {
    must(stage.mechanics.restore(saved.world));
    // A later body may have taken the address, and with it the name, of one that is now back.
    for (const auto& [body, name] : saved.names) {
        stage.world.adopt(body, name);
    }
    scene = saved.scene->clone();
    stage.clock = saved.clock;
    stage.input = saved.input;
    stage.log.resize(saved.logged);
}

void Play::dragBodies() {
    const Input& input = stage.input;
    if (input.pressed(Button::grab)) {
        stage.world.grab(input.pointer);
    } else if (input.held(Button::grab)) {
        stage.world.dragTo(input.pointer);
    } else if ((input.before & Input::bit(Button::grab)) != 0) {
        stage.world.release();
    }
}

void Play::logEvents() {
    const knack::Events events = stage.mechanics.events();
    for (const knack::LandedEvent& landed : events.landed) {
        stage.report("landed", landed.body, sandbox::bodyOf(landed.shape));
    }
    const auto logImpacts = [this](const char* type, auto impacts) {
        for (const knack::Impact& impact : impacts) {
            stage.report(type, impact.body, impact.target);
        }
    };
    logImpacts("pierced", events.pierced);
    logImpacts("bounced", events.bounced);
    logImpacts("stuck", events.stuck);
    logImpacts("released", events.released);
}

void Play::draw(Canvas& canvas) const {
    drawGrid(canvas);
    scene->drawBehind(stage, canvas);
    drawWorld(canvas, stage.world, stage.mechanics);
    scene->draw(stage, canvas);
}

} // namespace testbed
