// An agent throws, aims and previews one shot after another in a level that it keeps changing, and previews again
// after each change. The oracle is the real shot.

#include "harness/play.hpp"
#include "arena.hpp"

#include <algorithm>

namespace flight_trials {
namespace {

using trials::Violation;

constexpr float playSeconds = 10;
constexpr float previewSeconds = 2;
constexpr float changesPerSecond = 2;
constexpr float shotSpeed = 22; ///< m/s: under Box2D 2.4's cap at 15 Hz.
/// How far the real shot may be from the preview before its first hit, and a ball after that. Metres.
constexpr float flightTolerance = 0.005f;
constexpr float bounceTolerance = 0.05f;
/// How far an aim may miss within `nearOrigin` metres of the origin, and beyond.
constexpr float nearMiss = 0.005f;
constexpr float farMiss = 0.02f;
constexpr float nearOrigin = 50;

/// What a preview said. Steps count from when it was made.
struct Forecast {
    std::vector<Vec2> path{}; ///< The centre after each whole step.
    Body struck{};
    int hitStep = 0; ///< 0 if it hits nothing.
    int age = 0;
};

/// An aimed shot that nothing has disturbed yet.
struct Promise {
    knack::Shot shot{};
    Vec2 target{0, 0};
    bool clear = false;       ///< Nothing may push it before it arrives.
    std::vector<Vec2> path{}; ///< The real one.
};

class Shooting final : public trials::Play {
public:
    Shooting(Trial& trial, Way way)
        : trial_{trial}, way_{way}, scene_{anyConditions(trial), missileOf(trial, Missile::ball)},
          arena_{trial, scene_} {
        if (trial.chance(0.3f)) {
            arena_.shift();
        }
    }

    Violation step() override {
        const bool aboutToHit = forecast_ && forecast_->age + 1 == forecast_->hitStep;
        if (!forecast_) {
            shoot();
        } else if (!hasBounced() && trial_.chance(aboutToHit ? 0.4f : changesPerSecond * timeStep())) {
            meddle();
            foresee();
        }
        scene_.pushes.clear();
        scene_.step();
        seconds_ += timeStep();
        for (const knack::StuckEvent& stuck : scene_.mechanics.events().stuck) {
            scene_.pushes.push_back({scene_.steps, stuck.shape});
        }
        if (Violation missed = checkPromise()) {
            return missed;
        }
        return checkForecast();
    }

    [[nodiscard]] bool isOver() const override { return seconds_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return scene_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return scene_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override {
        return Bounds{arena_.centre() - Vec2{15, 15}, arena_.centre() + Vec2{15, 15}};
    }

private:
    [[nodiscard]] float timeStep() const { return scene_.conditions.stepping.timeStep; }
    [[nodiscard]] bool hasBounced() const { return forecast_->hitStep > 0 && forecast_->age >= forecast_->hitStep; }

    /// Puts the last projectile, or a new one, somewhere free, and launches it.
    void shoot() {
        if (missile_ == Missile::arrow || trial_.chance()) {
            missile_ = trial_.pick({Missile::ball, Missile::ball, Missile::box, Missile::dumbbell, Missile::arrow});
            scene_.world.destroy(scene_.body);
            scene_.body = scene_.world.add(missileOf(trial_, missile_));
            if (missile_ == Missile::arrow) {
                must(scene_.mechanics.projectiles().add(scene_.body));
            }
        }
        stopRecycling(scene_.body); // When the engine would refresh a slow shot's contacts is private.
        arena_.change({});
        teleport();
        if (trial_.chance(0.3f)) {
            setVelocity(scene_.body, anyVelocity());
            promise_.reset();
        } else {
            aim();
        }
        foresee();
    }

    Vec2 anyVelocity() {
        const float speed = trial_.logUniform(4, 50);
        return speed * trial_.direction();
    }

    void teleport() {
        do {
            place(scene_.body, {arena_.anyPoint(), angle(scene_.body)});
        } while (!isAlone({0, 0}));
    }

    [[nodiscard]] knack::Result<knack::Shot> findShot(const knack::Flight& flight, Vec2 target, bool clear) {
        if (clear) {
            return scene_.mechanics.findClearShot(scene_.body, flight, target, toGame(shotSpeed), preview_,
                                                  {.tolerance = 0, .moveKinematic = true, .attempts = 8});
        }
        switch (trial_.integer(0, 4)) {
        case 0: return aimWithTime(flight, target, trial_.uniform(0.4f, 1.5f));
        case 1: return aimWithLeastSpeed(flight, target);
        case 2: return aimWithApex(flight, target, toGame(trial_.uniform(1, 8)));
        case 3: return aimToPeakAt(flight, target);
        default: break;
        }
        const knack::Result<knack::Arcs> arcs = aimWithSpeed(flight, target, toGame(shotSpeed));
        return arcs ? knack::Result<knack::Shot>{arcs->low} : arcs.error();
    }

    /// Without a shot to the target, the projectile goes on as it was.
    void aim() {
        knack::Flight flight = scene_.flight();
        flight.pointsAlongLaunch = missile_ == Missile::arrow;
        const Vec2 target = fromGame(flight.position) + trial_.point({-7, -7}, {7, 7});
        const bool clear = trial_.chance(0.3f);
        arena_.calm();
        const knack::Result<knack::Shot> shot = findShot(flight, toGame(target), clear);
        promise_.reset();
        if (shot) {
            if (flight.pointsAlongLaunch) {
                place(scene_.body, {fromGame(flight.position), gameTurn(shot->bodyAngle)});
            }
            setVelocity(scene_.body, fromGame(shot->velocity));
            promise_ = {*shot, target, clear, {centreOfMass(scene_.body)}};
        }
    }

    /// Changes the level, most often what is about to be hit, or else the flight.
    void meddle() {
        const Body body = scene_.body;
        if (trial_.chance()) {
            arena_.change(trial_.chance(0.7f) ? forecast_->struck : Body{});
            if (promise_ && promise_->clear) {
                promise_.reset();
            }
            return;
        }
        promise_.reset();
        switch (trial_.integer(0, 6)) {
        case 0: setVelocity(body, anyVelocity()); break;
        case 1: place(body, {position(body) + trial_.point({-0.1f, -0.1f}, {0.1f, 0.1f}), angle(body)}); break;
        case 2: arena_.shift(); break;
        case 3:
            scene_.conditions.stepping.timeStep = 1 / trial_.logUniform(15, 240);
            must(scene_.mechanics.setStepping(scene_.conditions.stepping));
            break;
        case 4: scene_.world.setGravity(rotated(scene_.world.gravity(), trial_.angle())); break;
        case 5:
            setEnabled(body, false);
            setEnabled(body, true);
            break;
        default: swapShapes(); break;
        }
    }

    void swapShapes() {
        if (missile_ != Missile::arrow) {
            missile_ = trial_.pick({Missile::ball, Missile::box, Missile::dumbbell});
            for (const Shape old : shapes(scene_.body)) {
                scene_.world.destroy(old);
            }
            for (const ShapeDef& next : missileOf(trial_, missile_).shapes) {
                scene_.world.addShape(scene_.body, next);
            }
        }
    }

    void foresee() {
        arena_.calm();
        const auto steps = static_cast<int>(previewSeconds / timeStep());
        forecast_.emplace();
        if (way_ == Way::formula) {
            if (const auto hit =
                    recipes::traceParabola(scene_.world, scene_.parabola(), steps, scene_.body, forecast_->path)) {
                forecast_->struck = bodyOf(hit->shape);
                forecast_->hitStep = static_cast<int>(forecast_->path.size()) - 1;
            }
            return;
        }
        must(scene_.mechanics.preview(
            scene_.body, scene_.flight(), preview_,
            {.steps = steps, .bounces = missile_ == Missile::ball ? 1 : 0, .moveKinematic = true}));
        for (const knack::FlightState& state : preview_.path()) {
            forecast_->path.push_back(fromGame(state.centre));
        }
        if (!preview_.hits().empty()) {
            forecast_->struck = preview_.hits()[0].body;
            forecast_->hitStep = preview_.hits()[0].step;
        }
    }

    /// Whether nothing else is near the projectile, nor was while it made this move.
    [[nodiscard]] bool isAlone(Vec2 move) const {
        const Bounds own = bounds(scene_.body);
        const Vec2 room{std::abs(move.x), std::abs(move.y)};
        return std::ranges::all_of(scene_.world.shapesNear({own.lower - room, own.upper + room}),
                                   [this](Shape shape) { return knack::same(bodyOf(shape), scene_.body); });
    }

    // Only a clear shot answers for what it passes: even a graze that doesn't push can hold a body up.
    Violation checkPromise() {
        if (!promise_ || (!promise_->clear && !isAlone(timeStep() * velocity(scene_.body)))) {
            promise_.reset();
            return {};
        }
        promise_->path.push_back(centreOfMass(scene_.body));
        const float late = static_cast<float>(promise_->path.size() - 1) - promise_->shot.time / timeStep();
        if (!scene_.pushes.empty()) {
            promise_.reset();
            return late < 0 ? Violation{"a clear shot hit something on its way"} : Violation{};
        }
        if (late < 2) {
            return {};
        }
        const float miss = scene_.missOf(promise_->path, promise_->shot.time, promise_->target);
        const bool near = length(arena_.centre()) < nearOrigin;
        trial_.measure(near ? "miss near the origin (mm)" : "miss far from it (mm)", 1000 * miss);
        promise_.reset();
        return miss > (near ? nearMiss : farMiss) ? Violation{"an aimed shot missed its target"} : Violation{};
    }

    /// Whether the projectile touches two shapes, whose order only the engine knows, or one that gives way.
    [[nodiscard]] bool isEntangled() const {
        const std::vector<Contact> touches = contacts(scene_.body);
        return touches.size() > 1 ||
               (!touches.empty() && type(bodyOf(touches[0].shapeA)) == type(bodyOf(touches[0].shapeB)));
    }

    Violation checkForecast() {
        const bool bounced = hasBounced();
        const int age = ++forecast_->age;
        const auto& pushes = scene_.pushes;
        const auto isForeseen = [this](const auto& hit) { return knack::same(bodyOf(hit.shape), forecast_->struck); };
        // An arrow's bounce is reported in its step, even where the engine leaves the push to the next.
        if (!bounced && age == forecast_->hitStep && std::ranges::none_of(pushes, isForeseen) &&
            std::ranges::none_of(scene_.mechanics.events().bounced, isForeseen)) {
            return "a previewed hit did not happen";
        }
        if (!bounced && age != forecast_->hitStep && !pushes.empty()) {
            return "the shot hit something that its preview did not";
        }
        const bool ending =
            age + 1 >= std::ssize(forecast_->path); // The last point may be that of a hit within a step.
        if ((ending && age >= forecast_->hitStep) || isEntangled()) {
            forecast_.reset();
            return {};
        }
        if (ending) {
            return {};
        }
        const float stray = distance(centreOfMass(scene_.body), forecast_->path[age]);
        return stray > (hasBounced() ? bounceTolerance : flightTolerance)
                   ? Violation{"the shot left its previewed path"}
                   : Violation{};
    }

    Trial& trial_;
    Way way_;
    ShotScene scene_;
    Arena arena_;
    Missile missile_ = Missile::ball;
    knack::Preview preview_;
    std::optional<Forecast> forecast_;
    std::optional<Promise> promise_;
    float seconds_ = 0;
};

trials::Method shooting(const char* name, Way way) {
    return trials::playMethod(name, [way](Trial& trial) { return std::make_unique<Shooting>(trial, way); });
}

const trials::Registration play{
    trials::playFamily("flight", {shooting("knack", Way::knack), shooting("formula", Way::formula)}, 500)};

} // namespace
} // namespace flight_trials
