#include "components/aim_line.hpp"
#include "components/props.hpp"
#include "draw/outline.hpp"
#include "recipes/flight.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

class Trajectories : public CopyableScene<Trajectories> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Prediction", Choice{&prediction_, {"preview", "look-ahead", "both"}}},
                {"Aim", Choice{&aimKind_, {"peak at pointer", "land on it"}}},
                {"Damping", Slider{&damping_, 0, 1, "%.2f /s"}},
                {"Wind", Slider{&wind_, -4, 4, "%+.1f m/s²"}},
                {"Bounces", Slider{&bounces_, 0, 5, "%.0f"}},
                {"Usual recipe", Toggle{&recipe_}}};
    }

    void build(SceneContext& context) override {
        const Body room = addRoom(context, inside);
        context.world.add({.name = "near ledge", .shapes = {{slab({-9, 9.4f}, {-1, 10})}}});
        context.world.add({.name = "far ledge", .shapes = {{slab({3, 15.4f}, {13, 16})}}});
        for (int row = 0; row < 4; ++row) {
            for (int i = row; i < 4; ++i) {
                addCrate(context, {8.6f + 0.9f * i - 0.45f * row, 16.41f + 0.82f * row});
            }
        }
        const Vec2 pivot{-4, inside.upper.y};
        const Body bob = context.world.add({.name = "swinging weight",
                                            .type = BodyType::dynamic,
                                            .position = pivot + sandbox::rotated({0, -7.5f}, 0.9f),
                                            .shapes = {{.geometry = circle(1.1f), .density = 10}}});
        context.world.addJoint(room, paint(bob, palette::steel),
                               {.kind = knack::levels::DistanceJoint{7.5f}, .anchorA = pivot});

        const auto arm = [](float side) {
            return ShapeDef{knack::levels::Polygon{{{0, 0}, {0.75f * side, 1.1f}, {0.9f * side, 1}, {0, -0.3f}}}};
        };
        tee_ = context.world.add({.name = "tee", .position = {5, 3}, .shapes = {arm(-1), arm(1)}});
        box_ = context.world.add({.name = "box",
                                  .type = BodyType::dynamic,
                                  .position = {launcher.x + 3, 0.51f},
                                  .bullet = true,
                                  .shapes = {{.geometry = box(1, 1), .restitution = 0.35f}}});
        ball_ = context.world.add({.name = "ball",
                                   .type = BodyType::dynamic,
                                   .position = computer,
                                   .angularDamping = 5,
                                   .bullet = true,
                                   .shapes = {{.geometry = circle(0.35f), .friction = 1}}});
        paint(tee_, palette::good);
        paint(box_, palette::player);
        paint(ball_, palette::rival);
    }

    void configure(SceneContext& /*context*/) override {
        for (const Body flyer : {box_, ball_}) {
            sandbox::setLinearDamping(flyer, damping_);
        }
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        const Vec2 pointer = glide(clock, {{0, {-14, 9}},
                                           {1, {-10, 12.4f}},
                                           {3, {-10, 12.4f}},
                                           {4.6, {-1.5f, 19.5f}},
                                           {8.6, {-1.5f, 19.5f}},
                                           {9.4, {7, 3.5f}},
                                           {9.6, {5, 3.5f}},
                                           {10.4, {11, 5.5f}},
                                           {10.6, {11, 5.5f}},
                                           {12, {-7, 14}}});
        return Input{pointer}
            .hold(Button::fire, clock.at(1.3) || clock.at(5.6) || clock.at(12.2))
            .hold(Button::grab, clock.during(9.62, 10.55));
    }

    void beforeStep(SceneContext& context) override {
        const Input& input = context.input;
        dragTee(context);
        if (input.pointerMoved && !input.held(Button::grab)) {
            aim_ = input.pointer;
        }
        if (input.pressed(Button::fire) || input.pressed(Button::jump)) {
            if (const knack::Result<knack::Shot> shot = aimBox(context)) {
                putAt(box_, launcher, shot->velocity);
                trail_ = {launcher};
            }
        }
        if (context.clock.time >= nextShotAt_ || input.pressed(Button::secondary)) {
            takeComputersShot(context);
        }
        blow(box_);
        blow(ball_);
    }

    void afterStep(SceneContext& context) override {
        constexpr std::size_t longestTrail = 600;
        if (!trail_.empty() && trail_.size() < longestTrail) {
            trail_.push_back(sandbox::position(box_));
        }
        const bool resting = sandbox::length(sandbox::velocity(ball_)) < 0.2f;
        if (ballInPlay_ && resting && sandbox::distance(sandbox::position(ball_), seat()) < 0.2f) {
            ballInPlay_ = false;
            ++landed_;
            nextShotAt_ = context.clock.time + 1;
            context.report("on_tee", ball_, tee_);
        }
    }

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 point) const override {
        return isOnTee(point) ? Button::grab : Button::fire;
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(inside); }

    void drawBehind(const SceneContext& context, Canvas& canvas) const override {
        canvas.polyline(trail_, {faded(palette::player, 0.5f), 1.5f});
        drawDots(canvas, ballPath_, faded(palette::rival, 0.6f));
        canvas.text(sandbox::position(tee_) - Vec2{0, 1}, "tee: drag it", {palette::good});
        if (wind_ != 0) {
            canvas.text({17, 23.8f}, "wind");
            canvas.arrow({17 - wind_, 22.8f}, {17 + wind_, 22.8f}, {palette::dimText, 2});
        }
        const knack::Result<knack::Shot> shot = aimBox(context);
        if (!shot) {
            canvas.text(aim_ + Vec2{0, 1}, shot.error().cause, {palette::rival});
            return;
        }
        if (recipe_) {
            drawParabola(context, canvas, shot->velocity);
        }
        if (prediction_ != previewOnly) {
            drawLookAhead(context, canvas, shot->velocity);
        }
        if (prediction_ != lookAheadOnly) {
            drawPreview(context, canvas, shot->velocity);
        }
    }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        const auto angleOf = [](Vec2 velocity) { return sandbox::portable::atan2(velocity.y, velocity.x); };
        const knack::Result<knack::Shot> shot = aimBox(context);
        drawLauncher(canvas, launcher, shot ? angleOf(shot->velocity) : 1, palette::player);
        drawLauncher(canvas, computer, angleOf(ballVelocity_), palette::rival);
        canvas.outline(ring(aim_, canvas.metres(7)), {palette::player});
    }

    [[nodiscard]] std::string status(const SceneContext& context) const override {
        return fmt::format("{:.0f} Hz   the computer has landed {} of {}{}", 1 / context.clock.timeStep, landed_,
                           shots_ - (ballInPlay_ ? 1 : 0), blocked_ ? ", and sees no way to the tee" : "");
    }

private:
    enum Prediction { previewOnly, lookAheadOnly, both };

    static inline const Bounds inside{{-25, 0}, {25, 25}};
    static inline const Vec2 launcher{-21.5f, 1.5f};
    static inline const Vec2 computer{21.5f, 1.5f};
    static constexpr float horizon = 4; ///< Seconds.

    static int stepsIn(const SceneContext& context, float seconds) {
        return static_cast<int>(seconds / context.clock.timeStep);
    }

    /// Where the centre of a ball that rests in the tee is.
    [[nodiscard]] Vec2 seat() const { return sandbox::position(tee_) + Vec2{0, 0.63f}; }
    [[nodiscard]] bool isOnTee(Vec2 point) const { return sandbox::distance(point, seat()) < 1.3f; }

    void blow(Body flyer) const {
        if (wind_ != 0) {
            sandbox::applyForce(flyer, {wind_ * sandbox::mass(flyer), 0});
        }
    }

    [[nodiscard]] knack::Flight flightFrom(const SceneContext& context, Body flyer, Vec2 start,
                                           Vec2 velocity = {0, 0}) const {
        knack::Flight flight = must(context.mechanics.flightOf(flyer));
        flight.position = start;
        flight.angle = flight.spin = 0;
        flight.velocity = velocity;
        flight.force = {wind_ * flight.mass, 0};
        return flight;
    }

    [[nodiscard]] knack::Result<knack::Shot> aimBox(const SceneContext& context) const {
        constexpr float clearance = 2.5f; // Metres above the target.
        const Stopwatch watch = context.timeQuery();
        const knack::Flight flight = flightFrom(context, box_, launcher);
        return aimKind_ == 0 ? knack::aimToPeakAt(flight, aim_)
                             : knack::aimWithApex(flight, aim_, std::max(aim_.y - launcher.y, 0.0f) + clearance);
    }

    void dragTee(const SceneContext& context) {
        const Input& input = context.input;
        if (input.pressed(Button::grab) && isOnTee(input.pointer)) {
            grip_ = sandbox::position(tee_) - input.pointer;
        } else if (!input.held(Button::grab)) {
            grip_.reset();
        }
        if (grip_) {
            const Vec2 to = input.pointer + *grip_;
            sandbox::setPose(tee_, {{std::clamp(to.x, -18.0f, 18.0f), std::clamp(to.y, 0.5f, 20.0f)}});
            sandbox::setAwake(ball_, true);
            // A shot that was aimed at the tee's old place doesn't count.
            shots_ -= ballInPlay_ ? 1 : 0;
            ballInPlay_ = false;
            nextShotAt_ = context.clock.time + 0.3;
        }
    }

    /// Tries ever higher arcs, until one drops steeply into the tee without touching anything on the way.
    void takeComputersShot(const SceneContext& context) {
        constexpr int highest = 23;        // Metres.
        constexpr float leastSlope = 1.8f; // Of its fall. A flatter ball would roll out again.
        const Stopwatch watch = context.timeQuery();
        nextShotAt_ = context.clock.time + 0.5;
        blocked_ = true;
        for (int height = 1; blocked_ && height <= highest; ++height) {
            const auto shot = knack::aimWithApex(flightFrom(context, ball_, computer), seat(), height);
            if (!shot) {
                continue;
            }
            must(context.mechanics.preview(ball_, flightFrom(context, ball_, computer, shot->velocity), *preview_,
                                           {.steps = stepsIn(context, shot->time + 1)}));
            const auto hits = preview_->hits();
            if (hits.empty() || !knack::same(hits[0].body, tee_) ||
                sandbox::distance(hits[0].state.centre, seat()) > 0.5f ||
                -hits[0].state.velocity.y < leastSlope * std::abs(hits[0].state.velocity.x)) {
                continue;
            }
            putAt(ball_, computer, shot->velocity);
            ballVelocity_ = shot->velocity;
            ballPath_.clear();
            for (const knack::FlightState& state : preview_->path()) {
                ballPath_.push_back(state.centre);
            }
            nextShotAt_ = context.clock.time + shot->time + 2.5;
            blocked_ = false;
            ballInPlay_ = true;
            ++shots_;
        }
    }

    void drawPreview(const SceneContext& context, Canvas& canvas, Vec2 velocity) const {
        const knack::Flight flight = flightFrom(context, box_, launcher, velocity);
        {
            const Stopwatch watch = context.timeQuery();
            must(context.mechanics.preview(
                box_, flight, *preview_,
                {.steps = stepsIn(context, horizon), .bounces = static_cast<int>(std::lround(bounces_))}));
        }
        if (const knack::Result<knack::Apex> apex = knack::apexOf(flight)) {
            canvas.dashed({{inside.lower.x, apex->centre.y}, apex->centre + Vec2{3, 0}}, {palette::fixed, 1});
            canvas.text({inside.lower.x + 0.5f, apex->centre.y + 0.6f},
                        fmt::format("apex: {:.2f} m up, after {:.2f} s", apex->height, apex->time),
                        {.align = Align::left});
        }
        drawAimLine(canvas, *preview_, box_);
        canvas.text({-24.5f, 24}, "preview: as if nothing else moved", {palette::text, 13, Align::left});
    }

    void drawParabola(const SceneContext& context, Canvas& canvas, Vec2 velocity) const {
        Path path;
        recipes::traceParabola(context.world, {launcher, velocity, context.world.gravity()}, 240, box_, path);
        canvas.dashed(path, {palette::blast});
        canvas.text({-24.5f, 22.2f}, "usual recipe: a parabola at 60 Hz", {palette::blast, 13, Align::left});
    }

    void drawLookAhead(const SceneContext& context, Canvas& canvas, Vec2 velocity) const {
        const auto launch = [&](knack::Future& future) { putAt(future.body(box_), launcher, velocity); };
        const auto blowOnBoth = [this](knack::Future& future) {
            blow(future.body(box_));
            blow(future.body(ball_));
        };
        const knack::Forecast forecast = context.lookAhead(
            {.steps = stepsIn(context, horizon), .follow = box_, .start = launch, .eachStep = blowOnBoth}, *lookAhead_);
        Path path;
        for (const knack::Pose& pose : forecast.tracks[0].poses) {
            path.push_back(pose.position);
        }
        canvas.polyline(path, {faded(palette::kinematic, 0.75f), 2.2f});
        drawGhost(canvas, box_, forecast.tracks[0].poses.back(), palette::kinematic);
        canvas.text({-24.5f, 23.1f}, forecast.exact ? "look-ahead: exact" : "look-ahead: approximate",
                    {palette::kinematic, 13, Align::left});
    }

    int prediction_ = both;
    int aimKind_ = 0;
    float damping_ = 0.1f;
    float wind_ = 0;
    float bounces_ = 2;
    bool recipe_ = false;

    Body box_{};
    Vec2 aim_{-10, 12.4f};
    Path trail_;

    Body ball_{};
    Body tee_{};
    std::optional<Vec2> grip_; ///< From the pointer to the tee, while it is dragged.
    Vec2 ballVelocity_{-1, 2};
    Path ballPath_;
    double nextShotAt_ = 0;
    bool ballInPlay_ = false;
    bool blocked_ = false;
    int shots_ = 0;
    int landed_ = 0;

    Scratch<knack::Preview> preview_;
    Scratch<knack::LookAheadBuffer> lookAhead_;
};

const Registration trajectoriesScene{{
    .name = "trajectories",
    .summary = "Aiming lines that match the engine, at any step rate, damping or wind.",
    .order = 4,
    .seconds = 16,
    .controls = {{"Click", "lob the box"}, {"Drag", "move the tee"}, {"E", "the computer shoots"}},
    .make = makeScene<Trajectories>,
}};

} // namespace
} // namespace testbed
