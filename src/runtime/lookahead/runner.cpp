#include "runtime/lookahead/runner.hpp"

#include "runtime/lookahead/body_selection.hpp"

namespace knack::inline KNACK_PORT {
namespace detail {
namespace {

Status checkLookAhead(const Context& context, const LookAheadOptions& options) {
    constexpr int mostSteps = 100000;
    Checks checks;
    checks.that(options.steps >= 0 && options.steps <= mostSteps, "steps", "must be from 0 to 100000");
    for (const Body body : options.follow) {
        checks.also(context.check("follow", body));
    }
    if (const auto& box = options.vicinity) {
        checks.finite("vicinity", box->lower)
            .finite("vicinity", box->upper)
            .that(box->lower.x <= box->upper.x && box->lower.y <= box->upper.y, "vicinity",
                  "must have its lower corner below and to the left of its upper one");
    }
    return checks.status();
}

} // namespace

Result<Forecast> LookAheadRunner::run(Mechanics& live, const LookAheadOptions& options) {
    Core& core = Core::of(live);
    const bool inPlace = !options.alwaysCopy && RollbackState::of(core).refusal.empty();
    chooseBodies(core.context, options, chosen_);
    LookAheadRequest request{&live, chosen_};
    if (options.vicinity) {
        request.vicinity = Box{options.vicinity->lower, options.vicinity->upper};
    }
    live_ = &live;
    simulation_ = inPlace ? static_cast<Simulation*>(&inPlace_) : &copied_;
    trap().arm();
    simulation_->open(request);
    core.future = &future_;
    core.context.playedByCopy = !inPlace;

    Result<Forecast> result = Forecast{};
    for (attempt_ = 0;; ++attempt_) {
        simulated_ = simulation_->begin();
        if (simulated_ == nullptr) {
            result = Error{ErrorCode::unsupported, "world", "can't be copied, as the engine has no room for another"};
            break;
        }
        Core::of(*simulated_).future = &future_;
        result = attempt(options);
        result->exact = inPlace && !options.vicinity;
        if (!options.again || trap().hasCaught() || !trap().ask(false, [&] { return options.again(*result); })) {
            break;
        }
    }

    core.future = nullptr;
    core.context.playedByCopy = false;
    std::exchange(simulation_, nullptr)->close();
    trap().disarm();
    return result;
}

Forecast LookAheadRunner::attempt(const LookAheadOptions& options) {
    step_ = 0;
    stopped_ = false;
    tracker_.reset(simulated_->world());
    events_.clear();
    Context& context = Core::of(*simulated_).context;
    context.stepping = context.predictedStepping();
    for (const Body body : options.follow) {
        tracker_.follow(future_.body(body), 0);
    }
    if (options.start) {
        trap().call([&] { options.start(future_); });
    }
    tracker_.recordStarts();
    while (step_ < options.steps && !stopped_ && !trap().hasCaught()) {
        if (options.eachStep) {
            trap().call([&] { options.eachStep(future_); });
            tracker_.recordStarts();
        }
        if (stopped_ || trap().hasCaught() || !context.admitChange()) {
            break;
        }
        simulation_->step();
        tracker_.recordStep(++step_);
        events_.add(simulated_->events(), [this](auto native) { return originalOf(native); });
    }
    return {false, attempt_, step_, tracker_.tracks(), events_.finish(), events_.byStep()};
}

template <typename Native>
void LookAheadRunner::admit(Native original) {
    if (Core::of(*simulated_).context.admitRead()) {
        simulation_->admit(original);
    }
}

// A copy meets the game's own too: in events that were waiting when it was made, and in callbacks.
template <typename Native>
Native LookAheadRunner::originalOf(const IdTable<Native>& table, Native simulated) const {
    if (port::isValid(simulated_->world(), simulated)) {
        return table.originalOf(simulated);
    }
    return port::isValid(live_->world(), simulated) ? simulated : Native{};
}

Body LookAheadRunner::originalOf(Body simulated) const {
    return originalOf(watchList_.remap.bodies, simulated);
}

Shape LookAheadRunner::originalOf(Shape simulated) const {
    return originalOf(watchList_.remap.shapes, simulated);
}

} // namespace detail

World Future::world() const {
    return runner_->simulated_->world();
}

Mechanics& Future::mechanics() {
    return *runner_->simulated_;
}

Body Future::body(Body original) {
    runner_->admit(original);
    const Body counterpart = runner_->watchList_.remap.bodies.simulatedOf(original);
    return detail::port::isValid(world(), counterpart) ? counterpart : Body{};
}

Shape Future::shape(Shape original) {
    runner_->admit(original);
    const Shape counterpart = runner_->watchList_.remap.shapes.simulatedOf(original);
    return same(this->original(counterpart), original) ? counterpart : Shape{};
}

Joint Future::joint(Joint original) {
    runner_->admit(original);
    const Joint counterpart = runner_->watchList_.remap.joints.simulatedOf(original);
    return detail::port::hasJoint(world(), counterpart) ? counterpart : Joint{};
}

Body Future::original(Body simulated) const {
    return runner_->originalOf(simulated);
}

Shape Future::original(Shape simulated) const {
    return runner_->originalOf(simulated);
}

bool Future::includes(Body original) const {
    return runner_->simulation_->includes(original);
}

int Future::attempt() const {
    return runner_->attempt_;
}

int Future::step() const {
    return runner_->step_;
}

Status Future::follow(Body simulated) {
    const detail::Context& context = detail::Core::of(mechanics()).context;
    if (const Status status = context.admitRead(); !status) {
        return status;
    }
    const Status status = context.check("simulated", simulated);
    if (status) {
        runner_->admit(original(simulated));
        runner_->simulation_->watch(simulated);
        runner_->tracker_.follow(simulated, step());
    }
    return status;
}

void Future::stop() {
    runner_->stopped_ = true;
}

LookAheadBuffer::LookAheadBuffer() = default;
LookAheadBuffer::~LookAheadBuffer() = default;
LookAheadBuffer::LookAheadBuffer(LookAheadBuffer&& other) noexcept = default;
LookAheadBuffer& LookAheadBuffer::operator=(LookAheadBuffer&& other) noexcept = default;

Result<Forecast> Mechanics::lookAhead(const LookAheadOptions& options, LookAheadBuffer& buffer) {
    if (const Status status = detail::admitRollback(*core_); !status) {
        return status.error();
    }
    if (const Status status = detail::checkLookAhead(core_->context, options); !status) {
        return status.error();
    }
    if (buffer.runner_ == nullptr) {
        buffer.runner_ = std::make_unique<detail::LookAheadRunner>();
    }
    if (buffer.runner_->isRunning()) {
        return Error{ErrorCode::wrongPhase, "buffer", "is in use by another look-ahead"};
    }
    const Result<Forecast> forecast = buffer.runner_->run(*this, options);
    core_->context.hook.trap().rethrow();
    return forecast;
}

Future* Mechanics::future() const {
    return core_->future;
}

} // namespace knack::inline KNACK_PORT
