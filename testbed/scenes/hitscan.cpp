#include "components/props.hpp"

#include <fmt/core.h>

#include <array>

namespace testbed {
namespace {

/// A kinematic hero with a rifle, among one-way ledges, a belt, a lift and walls of different hardness.
class Hitscan : public CopyableScene<Hitscan> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Bullet speed", Slider{&rifle_.speed, 100, 2000, "%.0f m/s"}},
                {"Bullet mass", Slider{&rifle_.mass, 0.002f, 0.05f, "%.3f kg"}},
                {"Step height", Slider{&sliding_.stepHeight, 0, 0.6f, "%.2f m"}}};
    }

    void build(SceneContext& context) override {
        addRoom(context, room);
        knack::Mechanics& mechanics = context.mechanics;
        const auto addSlab = [&](const char* name, Vec2 lower, Vec2 upper) {
            return context.world.add({.name = name, .shapes = {{slab(lower, upper)}}});
        };
        for (const float step : {1.0f, 2.0f, 3.0f}) {
            addSlab("stairs", {-11 + 0.6f * step, 0.25f * (step - 1)}, {-7, 0.25f * step});
        }
        must(mechanics.surfaces().add(addSlab("belt", {-7, 0}, {-2, 0.75f}), {.speed = 1.5f}));
        must(mechanics.oneWay().add(addSlab("ledge", {-6, 2.8f}, {-1, 3})));
        must(mechanics.oneWay().add(addSlab("high ledge", {-3, 5.8f}, {3, 6})));
        lift_ = context.world.add(
            {.name = "lift", .type = BodyType::kinematic, .position = {-12, 3}, .shapes = {{box(2.5f, 0.2f)}}});
        must(mechanics.oneWay().add(lift_));

        const auto addWall = [&](const char* name, float x, float top, float hardness, Colour colour) {
            const Body wall = paint(addSlab(name, {x, 0}, {x + 0.2f, top}), colour);
            must(mechanics.projectiles().addTarget(wall, {.hardness = hardness, .pierceable = true}));
        };
        addWall("straw", 4, 6, 0.5f, palette::straw);
        addWall("wood", 6, 6, 4, palette::wood);
        addWall("steel", 8, 2.5f, 30, palette::steel);
        for (int i = 0; i < 6; ++i) {
            addCrate(context, {11, 0.45f + 0.9f * static_cast<float>(i)}, 0.9f);
        }
        hero_ = paint(context.world.add({.name = "hero",
                                         .type = BodyType::kinematic,
                                         .position = {-12.5f, 0.8f},
                                         .shapes = {{knack::levels::Capsule{{0, -0.45f}, {0, 0.45f}, 0.3f}}}}),
                      palette::player);
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        Input input{.pointer =
                        glide(clock, {{0, {11, 1}}, {2.6, {11, 1}}, {3.2, {11, 5}}, {4.4, {11, 3.5f}}, {5.5, {0, 9}}})};
        input.hold(Button::right, clock.during(0.2, 1.3))
            .hold(Button::jump, clock.at(1.7))
            .hold(Button::down, clock.at(5.6));
        return input.hold(Button::fire,
                          clock.at(1.5) || clock.at(3.3) || clock.at(3.9) || clock.at(4.5) || clock.at(5.5));
    }

    void beforeStep(SceneContext& context) override {
        const Input& input = context.input;
        const float timeStep = context.clock.timeStep;
        steer(context, lift_, {{-12, 3 + 4 * toAndFro(context, 6)}});
        Vec2 velocity{6 * input.horizontal(), slide_.velocity.y - 25 * timeStep};
        if (slide_.ground && (input.pressed(Button::jump) || input.pressed(Button::up))) {
            velocity.y = 13;
        }
        if (input.pressed(Button::down) && context.mechanics.oneWay().dropThrough(hero_)) {
            context.report("dropped", hero_);
        }
        const Stopwatch stopwatch = context.timeQuery();
        slide_ = must(context.mechanics.moveAndSlide(hero_, velocity, timeStep, sliding_));
        rifle_.filter.body = hero_;
        if (input.pressed(Button::fire)) {
            muzzle_ = sandbox::position(hero_);
            hitCount_ = must(context.mechanics.hitscan(muzzle_, farPoint(context), hits_, rifle_)).size();
            firedAt_ = context.clock.time;
            for (const knack::HitscanHit& hit : hits()) {
                context.report(hit.pierced ? "pierced" : "shot", hero_, hit.body);
            }
        }
    }

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(room); }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        const Vec2 eye = sandbox::position(hero_);
        if (const auto sight = context.mechanics.queries().castRay(eye, farPoint(context), {.body = hero_})) {
            canvas.dashed({eye, sight->point}, {faded(palette::rival, 0.6f), 1});
            canvas.dot(sight->point, 3, palette::rival);
        }
        const auto fresh = static_cast<float>(1 - (context.clock.time - firedAt_) / 1.5);
        Vec2 from = muzzle_;
        float row = 0;
        for (const knack::HitscanHit& hit : fresh > 0 ? hits() : std::span<const knack::HitscanHit>{}) {
            canvas.line(std::exchange(from, hit.point), hit.point,
                        {faded(palette::projectile, fresh), 1 + 2 * hit.speed / rifle_.speed});
            canvas.dot(hit.point, 4, faded(palette::blast, fresh));
            canvas.text({hit.point.x, 6.6f + 0.5f * row++}, fmt::format("{:.0f} m/s", hit.speed));
        }
    }

private:
    static inline const Bounds room{{-14, 0}, {14, 11}};

    [[nodiscard]] std::span<const knack::HitscanHit> hits() const { return std::span{hits_}.first(hitCount_); }

    [[nodiscard]] Vec2 farPoint(const SceneContext& context) const {
        return sandbox::position(hero_) + 40 * sandbox::normalised(context.input.pointer - sandbox::position(hero_));
    }

    knack::HitscanOptions rifle_;
    knack::SlideOptions sliding_;
    knack::Slide slide_;
    Body hero_{};
    Body lift_{};
    std::array<knack::HitscanHit, 8> hits_;
    std::size_t hitCount_ = 0;
    Vec2 muzzle_{0, 0};
    double firedAt_ = 0;
};

const Registration hitscanScene{{
    .name = "hitscan",
    .summary = "A kinematic hero with a rifle. Its sight and its shots know one-way ledges and hardness.",
    .order = 6,
    .seconds = 7,
    .controls = {{"A D", "run"}, {"Space", "jump"}, {"S", "drop"}, {"Click", "fire"}},
    .make = makeScene<Hitscan>,
}};

} // namespace
} // namespace testbed
