#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

namespace {

knMechanicsId simulatedOf(knMechanicsId id) {
    id.simulated = true;
    return id;
}

} // namespace

knSnapshot* knCreateSnapshot() {
    return create<knSnapshot>();
}

void knDestroySnapshot(knSnapshot* snapshot) {
    delete snapshot;
}

knStatus knSnapshot_Empty(knSnapshot* snapshot, bool* empty) {
    return call([](const Snapshot& self, bool& out) { return answer(self.empty(), out); }, snapshot, empty);
}

knStatus knSnapshot_Bytes(knSnapshot* snapshot, size_t* bytes) {
    return call([](const Snapshot& self, size_t& out) { return answer(self.bytes(), out); }, snapshot, bytes);
}

knStatus knMechanics_Save(knMechanicsId mechanics, knSnapshot* snapshot) {
    return call(KNACK_DO(save), mechanics, snapshot);
}

knStatus knMechanics_Restore(knMechanicsId mechanics, knSnapshot* snapshot) {
    return call(KNACK_DO(restore), mechanics, snapshot);
}

knStatus knMechanics_StateHash(knMechanicsId mechanics, uint64_t* hash) {
    return call(KNACK_ANSWER(stateHash), mechanics, hash);
}

knStatus knFuture_World(knFutureId future, b2WorldId* world) {
    return call(KNACK_ANSWER(world), future, world);
}

knStatus knFuture_Mechanics(knFutureId future, knMechanicsId* mechanics) {
    return call([future](Future* /*checked*/, knMechanicsId& out) { return answer(simulatedOf(future.owner), out); },
                future, mechanics);
}

knStatus knFuture_Body(knFutureId future, b2BodyId original, b2BodyId* simulated) {
    return call(KNACK_ANSWER(body), future, simulated, original);
}

knStatus knFuture_Shape(knFutureId future, b2ShapeId original, b2ShapeId* simulated) {
    return call(KNACK_ANSWER(shape), future, simulated, original);
}

knStatus knFuture_Joint(knFutureId future, b2JointId original, b2JointId* simulated) {
    return call(KNACK_ANSWER(joint), future, simulated, original);
}

knStatus knFuture_OriginalBody(knFutureId future, b2BodyId simulated, b2BodyId* original) {
    return call(KNACK_ANSWER(original), future, original, simulated);
}

knStatus knFuture_OriginalShape(knFutureId future, b2ShapeId simulated, b2ShapeId* original) {
    return call(KNACK_ANSWER(original), future, original, simulated);
}

knStatus knFuture_Includes(knFutureId future, b2BodyId original, bool* included) {
    return call(KNACK_ANSWER(includes), future, included, original);
}

knStatus knFuture_Attempt(knFutureId future, int* attempt) {
    return call(KNACK_ANSWER(attempt), future, attempt);
}

knStatus knFuture_Step(knFutureId future, int* step) {
    return call(KNACK_ANSWER(step), future, step);
}

knStatus knFuture_Follow(knFutureId future, b2BodyId simulated) {
    return call(KNACK_DO(follow), future, simulated);
}

knStatus knFuture_Stop(knFutureId future) {
    return call(
        [](Future* self) {
            self->stop();
            return Status{};
        },
        future);
}

knLookAheadOptions knDefaultLookAheadOptions() {
    knLookAheadOptions options{};
    options.structSize = sizeof options;
    options.steps = LookAheadOptions{}.steps;
    return options;
}

knLookAheadBuffer* knCreateLookAheadBuffer() {
    return create<knLookAheadBuffer>();
}

void knDestroyLookAheadBuffer(knLookAheadBuffer* buffer) {
    delete buffer;
}

knStatus knMechanics_LookAhead(knMechanicsId mechanics, const knLookAheadOptions* options, knLookAheadBuffer* buffer,
                               knForecast* forecast) {
    const auto run = [&](Attached self, LookAheadOptions& native, knLookAheadBuffer& memory, knForecast& out) {
        const auto tell = [&](knFutureFcn* function) {
            attachedOf(simulatedOf(mechanics))->lists->blastHits.clear();
            if (function != nullptr) {
                function({mechanics}, options->context);
            }
        };
        native.start = [&](Future& /*future*/) { tell(options->start); };
        native.eachStep = [&](Future& /*future*/) { tell(options->eachStep); };
        if (options->again != nullptr) {
            native.again = [options, &memory](const Forecast& attempt) {
                memory.forecastList.clear();
                const auto shown = toC<knForecast>(attempt, &memory.forecastList);
                return options->again(&shown, options->context);
            };
        }
        return answerAnew(self->lookAhead(native, memory), out, memory.forecastList);
    };
    return call(run, mechanics, options, buffer, forecast);
}

knStatus knMechanics_Future(knMechanicsId mechanics, knOptionalFutureId* future) {
    const auto find = [mechanics](Attached self, knOptionalFutureId& out) {
        return answer(self->future() != nullptr ? std::optional{knFutureId{mechanics}} : std::nullopt, out);
    };
    return call(find, mechanics, future);
}

#endif
