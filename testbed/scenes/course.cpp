#include "components/player.hpp"
#include "components/props.hpp"
#include "recipes/characters.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

/// An obstacle course for one character: along the floor to the right, up a ladder, and back along the top.
class Course : public CopyableScene<Course> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Usual recipe", Toggle{&usualRecipe_}, SettingEffect::restarts},
                {"Run speed", Slider{&options_.runSpeed, 1, 14, "%.1f m/s"}},
                {"Jump height", Slider{&options_.jumpHeight, 0.5f, 5, "%.1f m"}},
                {"Jump time", Slider{&options_.jumpTime, 0.2f, 0.8f, "%.2f s"}},
                {"Acceleration", Slider{&options_.acceleration, 5, 200, "%.0f m/s²"}},
                {"Braking", Slider{&options_.braking, 5, 200, "%.0f m/s²"}},
                {"Air control", Slider{&options_.airAcceleration, 0, 100, "%.0f m/s²"}},
                {"Fall gravity", Slider{&options_.fallGravity, 0.5f, 3, "× %.1f"}},
                {"Coyote time", Slider{&options_.coyoteTime, 0, 0.3f, "%.2f s"}},
                {"Step height", Slider{&options_.stepHeight, 0, 0.6f, "%.2f m"}},
                {"Push force", Slider{&options_.pushForce, 0, 2000, "%.0f N"}},
                {"Double jump", Toggle{&doubleJump_}}};
    }

    void build(SceneContext& context) override {
        addRoom(context, room);
        buildFloor(context);
        buildTop(context);
        const ShapeDef figure{.geometry = knack::levels::Capsule{{0, 0.35f}, {0, 1.35f}, 0.35f}, .density = 60};
        hero_ = context.world.add({.name = "hero",
                                   .type = BodyType::dynamic,
                                   .position = {1, 0.02f},
                                   .fixedRotation = true,
                                   .shapes = {figure}});
        paint(hero_, usualRecipe_ ? palette::rival : palette::player);
        if (usualRecipe_) {
            recipe_ = {context.world, hero_, {}};
        } else {
            character_ = must(context.mechanics.characters().add(hero_));
        }
    }

    void configure(SceneContext& context) override {
        options_.airJumps = doubleJump_ ? 1 : 0;
        if (usualRecipe_) {
            recipe_.setGait(context.world, {options_.runSpeed, options_.jumpHeight, options_.jumpTime});
        } else {
            must(context.mechanics.characters().set(character_, options_));
        }
    }

    Input script(const SceneContext& context) override {
        const Vec2 feet = sandbox::position(hero_);
        const bool upstairs = feet.y > topFloor || (feet.y > 4 && feet.x < ladderX - 1);
        const bool atLadder = !upstairs && feet.x > ladderX - 0.3f;
        const auto between = [&](float from, float to) { return feet.x > from && feet.x < to; };
        const float liftX = sandbox::position(lift_).x;
        const bool waits = upstairs && ((between(21, 22.8f) && liftX < 20) ||
                                        (between(15, 20.5f) && feet.x < liftX + 0.3f && liftX > 16));
        Input input;
        input.hold(Button::right, !upstairs && !atLadder && context.clock.time > 0.3)
            .hold(Button::left, upstairs && !waits && feet.x > 2.2f)
            .hold(Button::up, atLadder)
            .hold(Button::down, !upstairs && between(15, 19.3f))
            .hold(Button::jump, upstairs ? between(7.5f, 9.9f) : between(24.3f, 27))
            .hold(Button::secondary, upstairs && between(7.2f, 7.6f));
        return input;
    }

    void beforeStep(SceneContext& context) override {
        const Input& input = context.input;
        steer(context, lift_, {{15.6f + 4.8f * toAndFro(context, 4.4f), topFloor - 0.15f}});
        facing_ = input.horizontal() == 0 ? facing_ : input.horizontal();
        if (usualRecipe_) {
            recipe_.beforeStep(input.horizontal(), input.held(Button::jump));
            return;
        }
        must(context.mechanics.characters().control(character_, characterInputOf(input)));
        if (input.pressed(Button::secondary)) {
            must(context.mechanics.characters().startMove(character_, {{16 * facing_, 0}, 0.15f}));
        }
    }

    void afterStep(SceneContext& context) override {
        constexpr std::size_t trailSteps = 150;
        trail_.push_back(sandbox::position(hero_));
        trail_.erase(trail_.begin(), trail_.end() - static_cast<std::ptrdiff_t>(std::min(trail_.size(), trailSteps)));
        if (!arrived_ && sandbox::distance(sandbox::position(hero_), flag) < 1) {
            arrived_ = true;
            context.report("goal", hero_);
        }
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(room); }

    void drawBehind(const SceneContext& /*context*/, Canvas& canvas) const override {
        drawLabels(canvas, {{{5, 3.2f}, "stairs"},
                            {{11, 3.8f}, "hill"},
                            {{17.5f, 3.2f}, "crouch"},
                            {{22, 3.2f}, "push"},
                            {{27.5f, 9.4f}, "ice"},
                            {{18, 9.4f}, "lift"},
                            {{12, 9.4f}, "belt"},
                            {{7, 11}, "jump and dash"}});
        drawFlag(canvas, flag, arrived_ ? palette::player : palette::fixed);
        canvas.polyline(trail_, {faded(usualRecipe_ ? palette::rival : palette::player, 0.6f), 1.5f});
    }

    void draw(const SceneContext& /*context*/, Canvas& canvas) const override { drawFace(canvas, hero_, facing_); }

    [[nodiscard]] std::string status(const SceneContext& context) const override {
        const knack::Result<knack::CharacterState> state = context.mechanics.characters().state(character_);
        const bool grounded = state ? state->grounded : recipe_.isGrounded();
        const char* where = state->climbing ? "climbing" : (state->onWall ? "on a wall" : "in the air");
        return fmt::format("{}{}   {:.1f} m/s", grounded ? "grounded" : where, state->crouched ? ", crouched" : "",
                           std::abs(state ? state->speed : sandbox::velocity(hero_).x));
    }

private:
    static constexpr float topFloor = 7;
    static constexpr float ladderX = 31;
    static inline const Bounds room{{0, 0}, {33, 12.5f}};
    static inline const Vec2 flag{2, topFloor};

    static Body addSlab(SceneContext& context, const char* name, Vec2 lower, Vec2 upper) {
        return context.world.add({.name = name, .shapes = {{slab(lower, upper)}}});
    }

    static void buildFloor(SceneContext& context) {
        for (const float step : {1.0f, 2.0f, 3.0f, 4.0f}) {
            addSlab(context, "stairs", {2.4f + 0.6f * step, 0.25f * (step - 1)}, {7.5f, 0.25f * step});
        }
        const ShapeDef hill{knack::levels::Polygon{{{7.5f, 0}, {14, 0}, {11, 2.2f}, {9, 1}, {7.5f, 1}}}};
        context.world.add({.name = "hill", .shapes = {hill}});
        addSlab(context, "tunnel", {16, 1.1f}, {19, 2.4f});
        const Body crate = addCrate(context, {21, 0.5f}, 1);
        sandbox::setDensity(sandbox::shape(crate), 25);
        addSlab(context, "kerb", {26, 0}, {26.6f, 0.9f});
        const ShapeDef rungs{.geometry = slab({ladderX - 0.4f, 0}, {ladderX + 0.4f, topFloor}), .sensor = true};
        must(context.mechanics.characters().setLadder(context.world.add({.name = "ladder", .shapes = {rungs}})));
    }

    void buildTop(SceneContext& context) {
        knack::Mechanics& mechanics = context.mechanics;
        const auto addTop = [&](const char* name, float from, float to) {
            return addSlab(context, name, {from, topFloor - 0.3f}, {to, topFloor});
        };
        must(mechanics.oneWay().add(addTop("landing", 29.5f, 33)));
        must(mechanics.surfaces().add(paint(addTop("ice", 25.5f, 29.5f), palette::steel), {.friction = 0.02f}));
        addTop("quay", 21.7f, 25.5f);
        lift_ = context.world.add({.name = "lift",
                                   .type = BodyType::kinematic,
                                   .position = {15.6f, topFloor - 0.15f},
                                   .shapes = {{box(2.4f, 0.3f)}}});
        must(mechanics.surfaces().add(addTop("belt", 9.5f, 14.3f), {.speed = 2}));
        addTop("finish", 0, 4);
    }

    knack::CharacterOptions options_{.wallSlideSpeed = 2, .wallJumpSpeed = 7, .crouchHeight = 0.95f};
    bool usualRecipe_ = false;
    bool doubleJump_ = false;
    recipes::FootSensorCharacter recipe_;
    knack::CharacterId character_{};
    Body hero_{};
    Body lift_{};
    Path trail_;
    float facing_ = 1;
    bool arrived_ = false;
};

const Registration courseScene{{
    .name = "course",
    .summary = "An obstacle course for a character, on the keyboard or a gamepad.",
    .order = 7,
    .seconds = 17,
    .controls = {{"A D", "run"}, {"Space", "jump"}, {"W S", "climb, crouch or drop"}, {"E", "dash"}},
    .make = makeScene<Course>,
}};

} // namespace
} // namespace testbed
