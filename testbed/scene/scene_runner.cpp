#include "scene/scene_runner.hpp"

#include "draw/world.hpp"

namespace testbed {
namespace {

void assign(Scene& scene, const SettingChange& change) {
    for (const SceneSetting& setting : scene.settings()) {
        if (setting.label == change.label) {
            setting.set(change.value);
        }
    }
}

} // namespace

SceneRunner::SceneRunner(const SceneInfo& info, const PlayOptions& options)
    : context{{.workers = options.workers}}, scene{info.make()} {
    setRate(options.rate);
    for (const SettingChange& each : options.settings) {
        assign(*scene, each);
    }
    scene->build(context);
    scene->configure(context);
}

void SceneRunner::change(const SettingChange& change) {
    assign(*scene, change);
    scene->configure(context);
}

void SceneRunner::setRate(float rate) {
    context.clock.timeStep = 1 / rate;
    knack::Stepping stepping = context.mechanics.stepping();
    stepping.timeStep = context.clock.timeStep;
    must(context.mechanics.setStepping(stepping));
}

void SceneRunner::step(const std::optional<Input>& input) {
    const Input last = context.input;
    context.input = input.value_or(scene->script(context));
    context.input.before = last.buttons;
    context.input.pointerMoved = sandbox::distance(context.input.pointer, last.pointer) > 0;
    dragBodies();
    scene->beforeStep(context);

    // The step is taken in its three parts, so that each can be timed.
    {
        const Stopwatch watch{context.costs.knack};
        must(context.mechanics.beforeStep(context.clock.timeStep));
    }
    {
        const Stopwatch watch{context.costs.engine};
        context.world.step(context.clock.timeStep);
    }
    {
        const Stopwatch watch{context.costs.knack};
        must(context.mechanics.afterStep());
    }
    context.clock.time += context.clock.timeStep;
    ++context.clock.steps;

    logEvents();
    scene->afterStep(context);
}

void SceneRunner::run(double seconds) {
    for (long left = std::lround(seconds / context.clock.timeStep); left > 0; --left) {
        step();
    }
}

std::optional<SceneRunner::Checkpoint> SceneRunner::save() {
    Checkpoint saved{
        .scene = scene->clone(), .clock = context.clock, .input = context.input, .logged = context.log.size()};
    if (!saved.scene || !context.mechanics.save(saved.world)) {
        return {};
    }
    for (const Body body : context.world.bodies()) {
        saved.names.emplace_back(body, context.world.nameOf(body));
    }
    return saved;
}

void SceneRunner::restore(const Checkpoint& saved) {
    must(context.mechanics.restore(saved.world));
    // A later body may have taken the address, and with it the name, of one that is now back.
    for (const auto& [body, name] : saved.names) {
        context.world.adopt(body, name);
    }
    scene = saved.scene->clone();
    context.clock = saved.clock;
    context.input = saved.input;
    context.log.resize(saved.logged);
}

void SceneRunner::dragBodies() {
    const Input& input = context.input;
    if (input.pressed(Button::grab)) {
        context.world.grab(input.pointer);
    } else if (input.held(Button::grab)) {
        context.world.dragTo(input.pointer);
    } else if ((input.before & Input::bit(Button::grab)) != 0) {
        context.world.release();
    }
}

void SceneRunner::logEvents() {
    const knack::Events events = context.mechanics.events();
    for (const knack::LandedEvent& landed : events.landed) {
        context.report("landed", landed.body, sandbox::bodyOf(landed.shape));
    }
    const auto logImpacts = [this](const char* type, auto impacts) {
        for (const knack::Impact& impact : impacts) {
            context.report(type, impact.body, impact.target);
        }
    };
    logImpacts("pierced", events.pierced);
    logImpacts("bounced", events.bounced);
    logImpacts("stuck", events.stuck);
    logImpacts("released", events.released);
}

void SceneRunner::draw(Canvas& canvas) const {
    drawGrid(canvas);
    scene->drawBehind(context, canvas);
    drawWorld(canvas, context.world, context.mechanics);
    scene->draw(context, canvas);
}

} // namespace testbed
