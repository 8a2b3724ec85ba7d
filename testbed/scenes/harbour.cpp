#include "components/player.hpp"
#include "components/props.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

/// A swimmer, a sailing boat and a barge. The game is to get crates across the water and onto the far beach.
class Harbour : public CopyableScene<Harbour> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Current", Slider{&water_.current.x, -3, 3, "%.1f m/s"}},
                {"Wind", Slider{&wind_, -15, 15, "%.0f m/s"}},
                {"Water density", Slider{&water_.density, 20, 200, "%.0f kg/m²"}},
                {"Water drag", Slider{&water_.drag, 0, 3, "%.1f"}},
                {"Crate density", Slider{&crateDensity_, 1, 200, "%.0f kg/m²"}}};
    }

    void build(SceneContext& context) override {
        const auto addRegion = [&](const char* name, Vec2 lower, Vec2 upper) {
            return context.world.add({.name = name, .shapes = {{.geometry = slab(lower, upper), .sensor = true}}});
        };
        sea_ = must(context.mechanics.fields().addWater(addRegion("sea", {-10, -5}, {12, 0})));
        breeze_ = must(context.mechanics.fields().addUniform(addRegion("breeze", {-10, 0}, {15, 5}), {}));
        addRoom(context, room);
        context.world.add({.name = "quay", .shapes = {{slab({-15, -5}, {-10, 0.6f})}}});
        const knack::levels::Polygon beach{{{5, -5}, {15, -5}, {15, 0.4f}, {12, 0.4f}}};
        context.world.add({.name = "beach", .shapes = {{beach}}});

        const knack::levels::Polygon hull{{{-1.2f, -0.5f}, {1.2f, -0.5f}, {1.9f, 0.4f}, {-1.7f, 0.4f}}};
        paint(
            context.world.add({.name = "boat",
                               .type = BodyType::dynamic,
                               .position = {0, 0},
                               .shapes = {{.geometry = hull, .density = 20},
                                          {.geometry = box(0.5f, 0.6f, {0, -0.8f}), .density = 350},
                                          {.geometry = knack::levels::Polygon{{{-1, 0.8f}, {0.6f, 0.8f}, {0.5f, 3.6f}}},
                                           .density = 1},
                                          {.geometry = box(0.1f, 0.4f, {0.5f, 0.6f}), .density = 1}}}),
            palette::projectile);
        paint(context.world.add({.name = "barge",
                                 .type = BodyType::dynamic,
                                 .position = {-7, 0.2f},
                                 .shapes = {{.geometry = box(5, 0.9f), .density = 25}}}),
              palette::wood);
        const Body buoy = paint(context.world.add({.name = "buoy",
                                                   .type = BodyType::dynamic,
                                                   .position = {-3.2f, 0},
                                                   .shapes = {{.geometry = circle(0.4f), .density = 30}}}),
                                palette::rival);
        sandbox::setFilter(sandbox::shape(buoy), {.mask = 0});
        context.world.addJoint(context.world.find("quay"), buoy,
                               {.kind = knack::levels::RopeJoint{5.5f}, .anchorA = {-3.2f, -5}});
        player_ = Player{context, {-13, 0.62f}};
    }

    void configure(SceneContext& context) override {
        must(context.mechanics.fields().setWater(sea_, water_));
        must(context.mechanics.fields().setUniform(breeze_, {.wind = Vec2{wind_, 0}, .airDensity = 0.12f}));
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        Input input{.pointer =
                        glide(clock, {{0, {-7, 3}}, {0.9, {-6, 3}}, {1.6, {-5.2f, 3}}, {3, {6, 6}}, {4.5, {8, 6}}})};
        input.hold(Button::fire, clock.at(0.2) || clock.at(1) || clock.at(3.1) || clock.at(4.6));
        return input.hold(Button::right, clock.during(3, 4.2) || clock.time > 7.5)
            .hold(Button::down, clock.during(5, 5.7));
    }

    void beforeStep(SceneContext& context) override {
        player_.update(context);
        if (context.input.pressed(Button::fire) && crates_.size() < mostCrates) {
            crates_.push_back(addCrate(context, context.input.pointer));
            sandbox::setDensity(sandbox::shape(crates_.back()), crateDensity_);
        }
    }

    void afterStep(SceneContext& context) override {
        std::erase_if(splashes_, [&](const Splash& splash) { return context.clock.time > splash.time + sprayTime; });
        for (const knack::FieldEvent& event : context.mechanics.events().fields) {
            if (event.kind == knack::FieldEventKind::splashed) {
                splashes_.push_back({event.point, std::min(event.speed, 10.0f), context.clock.time});
                context.report("splashed", event.body);
            }
        }
    }

    [[nodiscard]] Button click(const SceneContext& context, Vec2 point) const override {
        const std::vector<Shape> under = context.world.shapesAt(point);
        return std::ranges::all_of(under, sandbox::isSensor) ? Button::fire : Button::grab;
    }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(room); }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        player_.draw(canvas);
        drawFlag(canvas, {14, 0.4f}, palette::good);
        for (const Splash& splash : splashes_) {
            const auto age = static_cast<float>(context.clock.time - splash.time);
            for (const float lean : {-0.5f, -0.3f, -0.1f, 0.15f, 0.35f, 0.55f}) {
                const Vec2 drop = 0.6f * splash.speed * age * sandbox::rotated({0, 1}, lean) - Vec2{0, 5 * age * age};
                if (drop.y > 0) {
                    canvas.dot(splash.point + drop, 2.5f, faded(palette::ice, 1 - age / sprayTime));
                }
            }
        }
    }

    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        const auto isAshore = [](Body crate) { return sandbox::position(crate).x > 12; };
        return fmt::format("{} of {} crates ashore", std::ranges::count_if(crates_, isAshore), crates_.size());
    }

private:
    struct Splash {
        Vec2 point{0, 0};
        float speed = 0;
        double time = 0;
    };

    static inline const Bounds room{{-15, -5}, {15, 8}};
    static constexpr std::size_t mostCrates = 200;
    static constexpr float sprayTime = 1.2f;

    knack::Water water_{.density = 100, .current = {0.6f, 0}};
    float wind_ = 6;
    float crateDensity_ = 40;
    knack::FieldId sea_{};
    knack::FieldId breeze_{};
    Player player_;
    std::vector<Body> crates_;
    std::vector<Splash> splashes_;
};

const Registration harbourScene{{
    .name = "harbour",
    .summary = "Boats, crates and a swimmer in a current and a breeze. Get the crates to the beach.",
    .order = 8,
    .seconds = 10,
    .controls = {{"A D", "run, swim"}, {"W S", "rise, dive"}, {"Space", "jump"}, {"Click", "drop a crate"}},
    .make = makeScene<Harbour>,
}};

} // namespace
} // namespace testbed
