#include "components/bow.hpp"
#include "recipes/projectiles.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

class Arrows : public CopyableScene<Arrows> {
public:
    [[nodiscard]] std::unique_ptr<Scene> clone() const override { return recipe_ ? nullptr : CopyableScene::clone(); }

    std::vector<SceneSetting> settings() override {
        return {{"Angle", Slider{&degrees_, -90, 90, "%.1f°"}},
                {"Speed", Slider{&speed_, slowest, fastest, "%.0f m/s"}},
                {"Drag", Slider{&drag_, 0, 0.5f, "%.2f"}},
                {"Attachment", Choice{&attachment_, {"weld", "merge", "freeze"}}},
                {"Throwing stars", Toggle{&stars_}},
                {"Usual recipe", Toggle{&useRecipe_}, SettingEffect::restarts}};
    }

    void build(SceneContext& context) override {
        if (useRecipe_) {
            recipe_ = std::make_shared<recipes::ArrowRecipe>(context.world.native());
        }
        const Body room = addRoom(context, inside);
        must(context.mechanics.projectiles().setSettings({.unmarked = {.hardness = straw}}));
        const Body stand =
            context.world.add({.name = "stand", .shapes = {{slab({launcher.x - 1.6f, 0}, {launcher.x + 0.4f, 2.6f})}}});
        markForRecipe(room, straw);
        markForRecipe(stand, straw);

        const auto addTarget = [&](const BodyDef& body, float hardness) {
            const Body target = context.world.add(body);
            must(context.mechanics.projectiles().addTarget(target, {.hardness = hardness}));
            markForRecipe(target, hardness);
            return target;
        };
        const auto hang = [&](const char* name, Vec2 centre, float density, float hardness) {
            const Body target = addTarget({.name = name,
                                           .type = BodyType::dynamic,
                                           .position = centre,
                                           .linearDamping = 0.2f,
                                           .angularDamping = 0.8f,
                                           .shapes = {{box(1.2f, 4.5f), density}}},
                                          hardness);
            const Vec2 hook{centre.x, inside.upper.y};
            context.world.addJoint(room, target,
                                   {.kind = knack::levels::RopeJoint{hook.y - centre.y - 2.25f},
                                    .anchorA = hook,
                                    .anchorB = {0, 2.25f},
                                    .collideConnected = true});
            return target;
        };
        targets_ = {
            addTarget({.name = "straw", .position = {19, 3.65f}, .angle = -0.35f, .shapes = {{box(2, 7)}}}, straw),
            hang("wood", {9, 19.5f}, 1.5f, wood), hang("steel", {18, 16}, 4, steel),
            addTarget({.name = "moving wood",
                       .type = BodyType::kinematic,
                       .position = moverAt(0),
                       .shapes = {{box(1.4f, 2 * moverHalfHeight)}}},
                      wood)};
        apple_ = addTarget({.name = "apple",
                            .type = BodyType::dynamic,
                            .position = appleAt(0),
                            .angularDamping = 1,
                            .shapes = {{circle(appleRadius)}}},
                           straw);
        paint(apple_, palette::rival);
    }

    void configure(SceneContext& context) override {
        bow_.configure(context,
                       {.missile = stars_ ? Missile::star : Missile::arrow,
                        .speed = speed_,
                        .group = -1, // They miss each other, so one in flight doesn't cut the aiming line short.
                        .projectile = {.drag = drag_, .attachment = knack::Attachment{attachment_}}});
    }

    Input script(const SceneContext& context) override {
        constexpr double interval = 0.9; // Seconds between shots.
        constexpr float turnRate = 1.2f; // rad/s.
        constexpr int shots = 9;
        const auto shot = static_cast<int>(context.clock.time / interval);
        const float angle = sandbox::radians(degrees_);
        // The first aim gives the time of flight, and so where the moving target will be for the second.
        std::optional<knack::Shot> aim;
        for (int pass = 0; pass < 2 && shot < shots; ++pass) {
            aim = bow_.aimAt(context, launcher, markFor(shot, context.clock.seconds() + (aim ? aim->time : 0)));
        }
        const float most = turnRate * context.clock.timeStep;
        const float turn = aim ? std::clamp(angleOf(aim->velocity) - angle, -most, most) : 0;
        return Input{launcher + 10 * sandbox::direction(angle + turn)}.hold(
            Button::fire, shot < shots && context.clock.at(interval * (shot + 0.8)));
    }

    void beforeStep(SceneContext& context) override {
        const Input& input = context.input;
        const float timeStep = context.clock.timeStep;
        if (input.pointerMoved) {
            degrees_ = sandbox::degrees(angleOf(input.pointer - launcher));
        }
        degrees_ = std::clamp(degrees_ + 25 * timeStep * input.vertical(), -90.0f, 90.0f);
        if (input.horizontal() != 0 || input.pressed(Button::next)) {
            speed_ = std::clamp(speed_ + 30 * timeStep * input.horizontal(), slowest, fastest);
            stars_ = stars_ != input.pressed(Button::next);
            configure(context);
        }
        if (input.pressed(Button::fire) || input.pressed(Button::jump)) {
            shoot(context);
        }
        if (input.pressed(Button::secondary)) {
            pullOutAll(context);
        }
        steer(context, targets_.back(), {moverAt(context.clock.seconds() + timeStep)});
        if (recipe_) {
            recipe_->applyDrag();
        }
    }

    void afterStep(SceneContext& context) override {
        if (recipe_) {
            for (const recipes::ArrowWeld& weld : recipe_->weldHits()) {
                context.report("welded", weld.arrow, weld.target);
            }
        }
        const knack::Events events = context.mechanics.events();
        for (const knack::Impact& hit : events.bounced) {
            if (hit.speed > slowest / 2) {
                remark(context, hit, "bounced off", palette::dimText);
            }
        }
        for (const knack::StuckEvent& hit : events.stuck) {
            remark(context, hit, "stuck in", palette::good);
        }
        if (!appleOff_ && sandbox::distance(sandbox::position(apple_), appleAt(context.clock.seconds())) > 2) {
            appleOff_ = true;
            context.report("knocked_off", apple_);
        }
    }

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(inside); }

    void drawBehind(const SceneContext& context, Canvas& canvas) const override {
        const auto label = [&](Body target, Vec2 offset, const char* text, Colour colour) {
            canvas.text(sandbox::position(target) + offset, text, {colour});
        };
        label(targets_[0], {1.5f, 4.4f}, "straw: 1 N·s", palette::straw);
        label(targets_[1], {0, -3.1f}, "wood: 5 N·s", palette::wood);
        label(targets_[2], {0, -3.1f}, "steel: 100 N·s", palette::steel);
        label(targets_[3], {0, -2.8f}, "wood", palette::wood);
        bow_.drawAim(context, canvas, launcher, sandbox::radians(degrees_));
    }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        bow_.draw(canvas, launcher, sandbox::radians(degrees_));
        const knack::Pose apple = sandbox::pose(apple_);
        canvas.fill(placed(ring({0, 0}, appleRadius), apple), palette::rival);
        canvas.fill(placed({{0, 0.4f}, {0.35f, 0.55f}, {0.45f, 0.85f}, {0.1f, 0.75f}}, apple), palette::good);
        const auto age = static_cast<float>(context.clock.time - hitLabel_.time);
        if (age < 1) {
            canvas.outline(ring(hitLabel_.point, 0.3f + 1.5f * age), {faded(hitLabel_.colour, 1 - 2 * age), 2});
        }
    }

    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        const std::string text = recipe_ ? "the usual recipe: it welds after the bounce, for good" : hitLabel_.text;
        return text + (appleOff_ ? "   the apple is off!" : "");
    }

private:
    /// The latest hit.
    struct HitLabel {
        std::string text;
        Vec2 point{0, 0};
        Colour colour{};
        double time = -1;
    };

    static inline const Bounds inside{{-25, 0}, {25, 25}};
    static inline const Vec2 launcher{-21, 4.6f};
    static constexpr float slowest = 10;
    static constexpr float fastest = 110;
    static constexpr float straw = 1;
    static constexpr float wood = 5;
    static constexpr float steel = 100;
    static constexpr float moverHalfHeight = 2;
    static constexpr float appleRadius = 0.5f;

    static Vec2 moverAt(float time) { return {2, 9 + 5 * sandbox::portable::cos(0.55f * time + 0.5f * sandbox::pi)}; }
    static Vec2 appleAt(float time) { return moverAt(time) + Vec2{0, moverHalfHeight + appleRadius}; }

    /// Where a scripted shot is meant to arrive, at a time.
    [[nodiscard]] Vec2 markFor(int shot, float time) const {
        switch (shot) {
        case 0: return sandbox::worldPoint(targets_[1], {0, 0.5f});
        case 1: return sandbox::position(targets_[2]);
        case 2: return moverAt(time);
        case 3: return sandbox::worldPoint(targets_[1], {0, -1});
        case 4: return moverAt(time) + Vec2{0, 1};
        case 5: return appleAt(time);
        default: return sandbox::worldPoint(targets_[0], {-1, 1.3f * (shot - 6.5f)});
        }
    }

    void markForRecipe(Body target, float hardness) {
        if (recipe_) {
            for (const Shape shape : sandbox::shapes(target)) {
                recipe_->addTarget(shape, hardness);
            }
        }
    }

    void shoot(SceneContext& context) {
        const float angle = sandbox::radians(degrees_);
        if (!recipe_) {
            bow_.shoot(context, launcher, angle);
            return;
        }
        constexpr std::size_t mostDragged = 30; // The recipe must let go of a missile before the bow destroys it.
        if (dragged_.size() == mostDragged) {
            recipe_->removeArrow(dragged_.front());
            dragged_.pop_front();
        }
        const Body missile = dragged_.emplace_back(bow_.launch(context, launcher, angle));
        sandbox::setBullet(missile, true);
        const Vec2 tip{stars_ ? 0 : 0.6f, 0};
        const Vec2 tail{-1.4f, 0};
        recipe_->addArrow(missile, tip, tail, stars_ ? 0 : drag_);
    }

    void remark(const SceneContext& context, const knack::Impact& hit, const char* verb, Colour colour) {
        hitLabel_ = {fmt::format("{} the {}: {:.1f} N·s, {:.2f} m deep", verb, context.world.nameOf(hit.target),
                                 hit.impulse, hit.depth),
                     hit.point, colour, context.clock.time};
    }

    static void pullOutAll(SceneContext& context) {
        std::vector<knack::ProjectileId> stuck;
        for (const Body host : context.world.bodies()) {
            must(context.mechanics.projectiles().stuckIn(host, stuck));
            for (const knack::ProjectileId each : stuck) {
                must(context.mechanics.projectiles().release(each));
            }
        }
    }

    float degrees_ = 15;
    float speed_ = 50;
    float drag_ = 0.1f;
    int attachment_ = 0;
    bool stars_ = false;
    bool useRecipe_ = false;

    std::shared_ptr<recipes::ArrowRecipe> recipe_;
    std::deque<Body> dragged_; ///< The latest missiles of the recipe.
    Bow bow_;
    std::array<Body, 4> targets_{}; ///< Straw, hanging wood, steel and moving wood.
    Body apple_{};
    bool appleOff_ = false;
    HitLabel hitLabel_;
};

const Registration arrowsScene{{
    .name = "arrows",
    .summary = "Arrows that fly point first, and stick in whatever is softer than their impact.",
    .order = 3,
    .seconds = 10,
    .controls =
        {{"Click", "shoot"}, {"W S", "angle"}, {"A D", "speed"}, {"Q", "arrows or stars"}, {"E", "pull them out"}},
    .make = makeScene<Arrows>,
}};

} // namespace
} // namespace testbed
