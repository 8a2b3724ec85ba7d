// An agent runs a character round a random course. The oracle is the trial's own geometry.

#include "characters/runner.hpp"

#include <algorithm>

namespace trials::characters {
namespace {

constexpr float playSeconds = 15;
constexpr float hardestBlow = 12;
/// The engine lets a crate knock any body this far into a solid for a step, in metres.
constexpr double deepestShove = 0.2;

class CharacterPlay final : public Play {
public:
    CharacterPlay(Trial& trial, Approach approach)
        : trial_{trial}, runner_{trial, approach}, course_{trial, runner_.world, runner_.mechanics} {
        runner_.gait = {trial.uniform(2, 12), trial.uniform(1, 4), trial.uniform(0.3f, 0.5f)};
        knack::CharacterOptions& options = runner_.options;
        options.airJumps = trial.integer(0, 1);
        options.wallSlideSpeed = toGame(trial.pick({0.0f, 2.0f}));
        options.wallJumpSpeed = toGame(trial.pick({0.0f, 6.0f}));
        options.crouchHeight = toGame(trial.pick({0.0f, 0.9f}));
        runner_.spawn(course_.anyOpenSpot(trial));
        for (int i = trial.pick({0, 0, 3}); i > 0; --i) {
            const float size = trial.uniform(0.2f, 1);
            const ShapeDef crate{.geometry = box(size, size, {0, size / 2}), .density = trial.logUniform(5, 200)};
            const Vec2 spot = course_.anyOpenSpot(trial);
            crates_.push_back(runner_.world.add({.type = BodyType::dynamic, .position = spot, .shapes = {crate}}));
        }
        const ShapeDef rungs{.geometry = box(0.6f, 7), .sensor = true};
        if (approach == Approach::knack) {
            const Vec2 middle{std::remainder(runner_.feet().x + 3, 24.0f), 3.5f};
            must(runner_.mechanics.characters().setLadder(runner_.world.add({.position = middle, .shapes = {rungs}})));
        }
    }

    Violation step() override {
        meddle();
        steer();
        const auto heights = course_.heightsOverLedges(runner_.body);
        const Vec2 start = runner_.feet();
        const bool wasGrounded = runner_.isGrounded();
        course_.drive(runner_.timeStep);
        runner_.step(input_);
        seconds_ += runner_.timeStep;
        dropping_ = input_.drop || input_.climb < 0 || (dropping_ && mechanics().oneWay().isPassing(runner_.body));
        calmFor_ = isNearCrate() ? 0 : calmFor_ + runner_.timeStep;
        if (trial_.alone()) {
            describe();
        }
        const Vec2 shift = runner_.feet() - start;
        for (Violation violation :
             {course_.checkOutsideSolids(runner_.body, calmFor_ > 0 ? Course::deepestSink : deepestShove),
              dropping_ ? Violation{} : course_.checkLedges(runner_.body, heights), checkLanding(wasGrounded, shift),
              checkProgress(shift), checkSpeed(shift)}) {
            if (violation) {
                return violation;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isOver() const override { return seconds_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return runner_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return runner_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override { return course_.frame(); }

private:
    bool happens(float rate) { return trial_.chance(rate * runner_.timeStep); }
    [[nodiscard]] bool withKnack() const { return runner_.approach == Approach::knack; }
    [[nodiscard]] knack::CharacterState state() const {
        return withKnack() ? must(mechanics().characters().state(runner_.id)) : knack::CharacterState{};
    }

    void meddle() {
        if (happens(0.2f)) {
            runner_.timeStep = 1 / trial_.logUniform(15, 240);
        }
        if (happens(0.1f)) {
            runner_.world.shiftOrigin(course_.origin() - trial_.point({-200, -200}, {200, 200}));
        }
        if (happens(0.25f)) {
            setPose(runner_.body, {course_.anyOpenSpot(trial_), 0});
            const ShapeDef figure = Course::anyFigure(trial_).front();
            for (const Shape old : withKnack() ? shapes(runner_.body) : std::vector<Shape>{}) {
                runner_.world.destroy(old);
            }
            if (withKnack()) {
                runner_.world.addShape(runner_.body, figure);
            }
            stillFor_ = 0;
        }
        if (happens(0.2f)) {
            const Vec2 way = trial_.direction();
            setVelocity(runner_.body, trial_.uniform(0, hardestBlow) * way);
            blownAt_ = seconds_;
        }
    }

    void steer() {
        if (happens(1.2f)) {
            input_.move = trial_.sign() * trial_.pick({0.0f, 0.3f, 1.0f, 1.0f, 1.0f});
            stillFor_ = 0;
        }
        input_.jump = input_.jump != happens(input_.jump ? 4 : 1);
        input_.crouch = input_.crouch != happens(input_.crouch ? 2 : 0.3f);
        input_.drop = input_.drop != happens(input_.drop ? 10 : 0.4f);
        input_.climb = happens(1) ? trial_.pick({0.0f, 0.0f, 1.0f, -1.0f}) : input_.climb;
    }

    [[nodiscard]] bool isNearCrate() const {
        return std::ranges::any_of(crates_, [&](Body crate) { return signedGap(runner_.body, shape(crate)) < 0.4; });
    }

    /// Whether anything, one-way or not, is within a distance of the hero.
    [[nodiscard]] bool touchesAny(double gap) const {
        const auto touches = [&](Body other) {
            return std::ranges::any_of(shapes(other), [&](Shape each) { return signedGap(runner_.body, each) < gap; });
        };
        return course_.gapToSolids(runner_.body) < gap || isNearCrate() ||
               std::ranges::any_of(course_.ledges, [&](const Course::Ledge& ledge) { return touches(ledge.body); });
    }

    Violation checkLanding(bool wasGrounded, Vec2 shift) {
        const bool isFirstStep = seconds_ == runner_.timeStep; // It may start on the ground.
        bool told = wasGrounded;
        for (const knack::CharacterEvent& event :
             isFirstStep ? knack::Events{}.characters : mechanics().events().characters) {
            const bool landed = event.kind == knack::CharacterEventKind::landed;
            if ((landed || event.kind == knack::CharacterEventKind::leftGround) &&
                std::exchange(told, landed) == landed) {
                return "a landing or a take-off was reported twice";
            }
        }
        const bool grounded = runner_.isGrounded();
        if (withKnack() && told != grounded && !isFirstStep) {
            return "a landing or a take-off was not reported";
        }
        if (grounded && calmFor_ > 0.1f && !touchesAny(withKnack() ? 0.03 : 0.15)) {
            return "the hero is grounded in the air";
        }
        const bool hangs = !grounded && !state().climbing && std::abs(shift.y) < 0.05f * runner_.timeStep;
        hungFor_ = hangs && calmFor_ > 0 ? hungFor_ + runner_.timeStep : 0;
        return hungFor_ > 0.25f ? Violation{"the hero is held up, but not grounded"} : Violation{};
    }

    // A belt can hold a runner in one place, so only ground that is still counts.
    Violation checkProgress(Vec2 shift) {
        const auto isFree = [&](float rise) {
            return course_.gapToSolids(runner_.body, {std::copysign(0.05f, input_.move), rise}) >
                   std::min(0.02, course_.gapToSolids(runner_.body)) - 0.001;
        };
        const bool still = input_.move != 0 && length(shift) < 0.02f * runner_.timeStep && calmFor_ > 0 &&
                           length(state().ground.velocity) == 0;
        stillFor_ = still && (isFree(0) || (runner_.isGrounded() && isFree(0.055f))) ? stillFor_ + runner_.timeStep : 0;
        return stillFor_ > 0.3f ? Violation{"the hero is stuck with nothing in its way"} : Violation{};
    }

    // One step may also take a stair, a corner or a snap. On the ground, the run never speeds up beyond its top speed.
    Violation checkSpeed(Vec2 shift) {
        const float sideways = std::max(runner_.gait.runSpeed, 6.0f) + 2 * Course::fastestGround;
        const float most = sandbox::portable::hypot(sideways, std::max(runner_.gait.launchSpeed() + sideways, 20.0f));
        const bool flies = length(velocity(runner_.body)) > most || length(shift) > most * runner_.timeStep + 0.7f;
        const std::optional<float> run =
            state().grounded ? std::optional{std::abs(fromGame(state().speed))} : std::nullopt;
        const std::optional<float> before = std::exchange(lastRun_, run);
        const bool runs = run && before && seconds_ > blownAt_ + 1.5f * runner_.timeStep &&
                          *run > std::max({*before, runner_.gait.runSpeed, 3.0f}) + 0.05f;
        return calmFor_ > 1.5f && (flies || runs) ? Violation{"the hero is faster than its inputs explain"}
                                                  : Violation{};
    }

    void describe() const {
        const Vec2 at = runner_.feet() - course_.origin();
        const Vec2 speed = velocity(runner_.body);
        const knack::CharacterState now = state();
        std::printf("%.0f Hz: at %.4f %.4f, speed %.2f %.2f, move %.1f jump %d drop %d climb %.0f; ground %d wall %d "
                    "crouch %d ladder %d passing %d; gap %.4f, calm %.2f\n",
                    1 / runner_.timeStep, at.x, at.y, speed.x, speed.y, input_.move, input_.jump, input_.drop,
                    input_.climb, runner_.isGrounded(), now.onWall, now.crouched, now.climbing,
                    mechanics().oneWay().isPassing(runner_.body), course_.gapToSolids(runner_.body), calmFor_);
    }

    Trial& trial_;
    Runner runner_;
    Course course_;
    std::vector<Body> crates_;
    knack::CharacterInput input_{};
    float seconds_ = 0;
    float calmFor_ = 10; ///< Since it was near a crate.
    float blownAt_ = 0;
    std::optional<float> lastRun_;
    float hungFor_ = 0;
    float stillFor_ = 0;
    bool dropping_ = false;
};

Method playOf(const char* name, Approach approach) {
    return playMethod(name, [approach](Trial& trial) { return std::make_unique<CharacterPlay>(trial, approach); });
}

const Registration plays{
    playFamily("characters", {playOf("knack", Approach::knack), playOf("foot_sensor", Approach::footSensor)}, 400)};

} // namespace
} // namespace trials::characters
