#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

namespace {

Status endingStep(Attached self, Status status) {
    if (status) {
        self.lists->blastHits.clear();
    }
    return status;
}

} // namespace

knStepping knDefaultStepping() {
    return toC<knStepping>(Stepping{});
}

knSupportOptions knDefaultSupportOptions() {
    return toC<knSupportOptions>(SupportOptions{});
}

int knGetVersionNumber() {
    return KNACK_VERSION_NUMBER;
}

knCapabilities knGetCapabilities() {
    knCapabilities found{};
    returnsNormally([&] { found = toC<knCapabilities>(capabilities()); });
    return found;
}

float knGetUnitsPerMetre() {
    return unitsPerMetre();
}

void knSetYAxis(knYAxis axis) {
    setYAxis(axis == kn_yAxisDown ? YAxis::down : YAxis::up);
}

knYAxis knGetYAxis() {
    return toC<knYAxis>(yAxis());
}

knStatus knCreateMechanics(b2WorldId world, knCallbacks callbacks, knMechanicsId* mechanics) {
    return call([world](knMechanicsId& out, const Callbacks& native) { return answer(attach(world, native), out); },
                mechanics, callbacks);
}

knStatus knDestroyMechanics(knMechanicsId mechanics) {
    return call([mechanics] { return detach(mechanics); });
}

knStatus knMechanics_World(knMechanicsId mechanics, b2WorldId* world) {
    return call(KNACK_ANSWER(world), mechanics, world);
}

knStatus knMechanics_SetCallbacks(knMechanicsId mechanics, knCallbacks callbacks) {
    return call(KNACK_DO(setCallbacks), mechanics, callbacks);
}

knStatus knMechanics_Step(knMechanicsId mechanics, float timeStep) {
    return call([timeStep](Attached self) { return endingStep(self, self->step(timeStep)); }, mechanics);
}

knStatus knMechanics_BeforeStep(knMechanicsId mechanics, float timeStep) {
    return call(KNACK_DO(beforeStep), mechanics, timeStep);
}

knStatus knMechanics_AfterStep(knMechanicsId mechanics) {
    return call([](Attached self) { return endingStep(self, self->afterStep()); }, mechanics);
}

knStatus knMechanics_Events(knMechanicsId mechanics, knEvents* events) {
    return call([](Attached self, auto& out) { return answerAnew(self->events(), out, self.lists->events); }, mechanics,
                events);
}

knStatus knMechanics_SetStepping(knMechanicsId mechanics, const knStepping* stepping) {
    return call(KNACK_DO(setStepping), mechanics, stepping);
}

knStatus knMechanics_Stepping(knMechanicsId mechanics, knStepping* stepping) {
    return call(KNACK_ANSWER(stepping), mechanics, stepping);
}

knStatus knMechanics_SetPredictionStep(knMechanicsId mechanics, knOptionalFloat timeStep) {
    std::optional<float> native;
    Reader{}.read(timeStep, native);
    return call(KNACK_DO(setPredictionStep), mechanics, native);
}

knStatus knMechanics_IsAliveBody(knMechanicsId mechanics, b2BodyId body, bool* alive) {
    return call(KNACK_ANSWER(isAlive), mechanics, alive, body);
}

knStatus knMechanics_IsAliveShape(knMechanicsId mechanics, b2ShapeId shape, bool* alive) {
    return call(KNACK_ANSWER(isAlive), mechanics, alive, shape);
}

knStatus knMechanics_SupportOf(knMechanicsId mechanics, b2BodyId body, const knSupportOptions* options,
                               knSupport* support) {
    return call(KNACK_ANSWER(supportOf), mechanics, support, body, options);
}

knStatus knMechanics_SmoothSeams(knMechanicsId mechanics, knShapes shapes, bool smooth) {
    return call(KNACK_DO(smoothSeams), mechanics, shapes, smooth);
}

knStatus knMechanics_ReplaceShapes(knMechanicsId mechanics, knShapes old, knShapes replacements) {
    return call(KNACK_DO(replaceShapes), mechanics, old, replacements);
}

knStatus knMechanics_ForgetShape(knMechanicsId mechanics, b2ShapeId shape) {
    return call(KNACK_DO(forget), mechanics, shape);
}

knStatus knMechanics_ForgetBody(knMechanicsId mechanics, b2BodyId body) {
    return call(KNACK_DO(forget), mechanics, body);
}

#endif
