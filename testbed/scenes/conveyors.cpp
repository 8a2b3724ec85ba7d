#include "components/props.hpp"
#include "recipes/belts.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

class Conveyors : public CopyableScene<Conveyors> {
public:
    [[nodiscard]] std::unique_ptr<Scene> clone() const override { return recipe_ ? nullptr : CopyableScene::clone(); }

    std::vector<SceneSetting> settings() override {
        return {{"Upper belt", Slider{&upperSpeed_, -10, 10, "%+.1f m/s"}},
                {"Lower belt", Slider{&lowerSpeed_, -10, 10, "%+.1f m/s"}},
                {"Drive speed", Slider{&driveSpeed_, 1, 12, "%.1f m/s"}},
                {"Vehicle acceleration", Slider{&acceleration_, 1, 12, "%.1f m/s²"}},
                {"Vehicle coasts", Toggle{&coasts_}},
                {"Usual recipe", Toggle{&usesRecipe_}, SettingEffect::restarts}};
    }

    void build(SceneContext& context) override {
        if (usesRecipe_) {
            recipe_ = std::make_shared<recipes::AngleRangeBelts>(context.world.native());
        }
        addRoom(context, inside);
        upperBelt_ = addWavyBelt(context, "upper belt", {-20.5f, 17.5f}, 29.5f);
        lowerBelt_ = addWavyBelt(context, "lower belt", {-16, 12}, 36.5f);
        addCargo(context);
        addWalkers(context);
        addBlock(context);
        addVehicle(context);
    }

    void configure(SceneContext& context) override {
        for (const auto& [belt, speed] : {std::pair{upperBelt_, upperSpeed_}, {lowerBelt_, lowerSpeed_}}) {
            if (!recipe_) {
                must(context.mechanics.surfaces().setSpeed(belt.surface, speed));
                continue;
            }
            for (const Shape segment : sandbox::shapes(belt.body)) {
                recipe_->setSpeed(segment, speed);
            }
        }
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        return Input{}
            .hold(Button::right, clock.during(0.5, 2.2) || clock.during(8, 9.5))
            .hold(Button::left, clock.during(5, 6.5))
            .hold(Button::jump, clock.at(7))
            .hold(Button::down, clock.time > 11);
    }

    void beforeStep(SceneContext& context) override {
        const Input& input = context.input;
        knack::Surfaces& surfaces = context.mechanics.surfaces();
        const float speed = input.horizontal() * driveSpeed_;
        for (const Driven& walker : walkers_) {
            must(surfaces.setRegion(walker.surface, 0, {.where = knack::underside, .speed = speed, .friction = 4}));
            if (input.pressed(Button::jump) && context.mechanics.supportOf(walker.body)) {
                sandbox::applyImpulse(walker.body, sandbox::mass(walker.body) * Vec2{0, 7});
            }
        }
        const bool coasting = coasts_ && speed == 0 && !input.held(Button::down);
        must(surfaces.setRegion(vehicle_.surface, 0,
                                {.speed = speed, .maxAcceleration = acceleration_, .coasting = coasting}));
        recycle(context);
        if (recipe_) {
            recipe_->beforeStep();
        }
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(inside); }

    void drawBehind(const SceneContext& /*context*/, Canvas& canvas) const override {
        const auto label = [&](Vec2 at, const std::string& text, Colour colour) { canvas.text(at, text, {colour}); };
        label({-4, 15.3f}, fmt::format("{:+.1f} m/s", upperSpeed_), palette::belt);
        label({2, 9.8f}, fmt::format("{:+.1f} m/s", lowerSpeed_), palette::belt);
        label({-7.3f, 2.2f}, "ice", palette::ice);
        label({-2.5f, 4.6f}, "belt", palette::belt);
        label({3.1f, 2.2f}, "bouncy", palette::bouncy);
        drawLabels(canvas, {{{-15.5f, 4.6f}, "driven by their bottom arcs"}, {{14, 5.5f}, "accelerates and coasts"}});
        canvas.dashed({{-19, chute}, {-21.3f, chute}, {-21.3f, hopper.y}, hopper - Vec2{0.8f, 0}},
                      {faded(palette::dimText, 0.5f), 1});
    }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        // The wheels don't really turn. The distance that their surface has run says how far they would have.
        const double travelled = must(context.mechanics.surfaces().distance(vehicle_.surface, 0));
        const auto turned = static_cast<float>(std::fmod(-travelled / wheelRadius, 2 * sandbox::pi));
        for (const float side : {-wheelOffset, wheelOffset}) {
            const Vec2 hub = sandbox::worldPoint(vehicle_.body, {side, 0});
            canvas.fill(ring(hub, wheelRadius - canvas.metres(1.3f)), palette::panel);
            for (const float spoke : {0.0f, 120.0f, 240.0f}) {
                canvas.line(hub, hub + wheelRadius * sandbox::direction(turned + sandbox::radians(spoke)),
                            {palette::belt});
            }
        }
    }

    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        return fmt::format("boxes sent round again: {}   vehicle: {:.1f} m/s", laps_,
                           sandbox::length(sandbox::velocity(vehicle_.body)));
    }

private:
    struct Driven {
        Body body{};
        knack::SurfaceId surface{};
    };

    static inline const Bounds inside{{-22, 0}, {22, 22}};
    static inline const Vec2 hopper{-19, 20.8f};
    static inline const Vec2 crateStart{-0.8f, 4};
    static inline const Vec2 ballStart{1.3f, 8};
    static constexpr float chute = 9; ///< Boxes that fall below this height go back to the hopper.
    static constexpr float wheelRadius = 0.45f;
    static constexpr float wheelOffset = 1;

    /// A closed chain with round ends, so the belt is seen to run back underneath.
    Driven addWavyBelt(SceneContext& context, const char* name, Vec2 leftEnd, float length) {
        constexpr float radius = 0.5f;
        constexpr float grip = 1.5f;
        constexpr int waves = 3;
        constexpr int segments = 36;
        const auto along = [=](int i, float offset) {
            const float share = static_cast<float>(i) / segments;
            return Vec2{share * length, offset + 0.35f * (sandbox::portable::cos(2 * sandbox::pi * waves * share) - 1)};
        };
        Path outline;
        for (const float side : {-1.0f, 1.0f}) {
            for (int i = 0; i <= segments; ++i) {
                outline.push_back(along(side < 0 ? i : segments - i, side * radius));
            }
            for (const float angle : {30.0f, 60.0f, 90.0f, 120.0f, 150.0f}) {
                const Vec2 out = sandbox::rotated({0, side * radius}, sandbox::radians(angle));
                outline.push_back(along(side < 0 ? segments : 0, 0) + out);
            }
        }
        const knack::levels::Chain chain{.points = outline, .loop = true};
        const Body belt = context.world.add({.name = name, .position = leftEnd, .shapes = {{chain}}});
        if (!recipe_) {
            return {belt, must(context.mechanics.surfaces().add(belt, {.friction = grip}))};
        }
        for (const Shape segment : sandbox::shapes(belt)) {
            sandbox::setFriction(segment, grip);
            recipe_->add(segment, {});
        }
        return {belt};
    }

    void addCargo(SceneContext& context) {
        for (int i = 0; i < 25; ++i) {
            const Vec2 start = i < 10 ? Vec2{-19 + 3.0f * i, 18.7f} : Vec2{-14 + 2.3f * (i - 10), 13.2f};
            cargo_.push_back(addCrate(context, start, 0.7f + 0.1f * (i % 4)));
            context.world.adopt(cargo_.back(), fmt::format("box {}", i + 1));
        }
    }

    void addWalkers(SceneContext& context) {
        const knack::levels::Polygon hump{{{-17, 0}, {-11, 0}, {-13.5f, 0.7f}, {-14.5f, 0.7f}}};
        context.world.add({.name = "hump", .shapes = {{hump}}});
        const auto addWalker = [&](const char* name, float x, const knack::levels::Geometry& geometry) {
            const Body body = context.world.add({.name = name,
                                                 .type = BodyType::dynamic,
                                                 .position = {x, 0.8f},
                                                 .fixedRotation = true,
                                                 .shapes = {{.geometry = geometry, .friction = 0.2f}}});
            paint(body, palette::player);
            return Driven{body, must(context.mechanics.surfaces().add(body, {.regions = {{knack::underside}}}))};
        };
        const knack::levels::Polygon trapezoid{{{-0.5f, -0.7f}, {0.5f, -0.7f}, {1, 0.6f}, {-1, 0.6f}}};
        walkers_ = {addWalker("disc", -18.3f, circle(0.8f)), addWalker("trapezoid", -20.6f, trapezoid)};
    }

    void addBlock(SceneContext& context) {
        using sandbox::radians;
        const knack::levels::Polygon outline{{{-8.5f, 0}, {3, 0}, {0, 3}, {-4.5f, 3}}};
        const Body block = context.world.add({.name = "block", .shapes = {{outline}}});
        const knack::SurfaceOptions regions{
            .regions = {{.where = knack::byNormal(radians(70), radians(110)), .speed = -2.5f},
                        {.where = knack::byNormal(radians(110), radians(180)), .friction = 0},
                        {.where = knack::byNormal(0, radians(70)), .restitution = 0.95f}}};
        if (recipe_) {
            for (const knack::SurfaceRegion& region : regions.regions) {
                recipe_->add(sandbox::shape(block),
                             {region.where.from, region.where.to, region.speed, region.friction, region.restitution});
            }
        } else {
            must(context.mechanics.surfaces().add(block, regions));
        }
        crate_ = addCrate(context, crateStart, 0.6f);
        ball_ = context.world.add({.name = "ball",
                                   .type = BodyType::dynamic,
                                   .position = ballStart,
                                   .shapes = {{.geometry = circle(0.35f), .density = 0.1f}}});
        paint(ball_, palette::projectile);
    }

    void addVehicle(SceneContext& context) {
        Path valley{{5.5f, 0}, {22, 0}};
        for (int i = 16; i >= -16; --i) {
            valley.emplace_back(Vec2{14 + i / 2.0f, 0.3f + i * i / 110.0f});
        }
        valley.insert(valley.end(), {{6, 4.5f}, {5.5f, 4.5f}});
        context.world.add({.name = "valley", .shapes = {{knack::levels::Chain{.points = valley, .loop = true}}}});

        const knack::levels::Polygon hull{{{-1.7f, 0}, {1.7f, 0}, {1.6f, 0.55f}, {0.4f, 1.1f}, {-1.2f, 1.1f}}};
        const auto wheel = [](float x) { return ShapeDef{circle(wheelRadius, {x, 0}), 6, 2}; };
        vehicle_.body = context.world.add({.name = "vehicle",
                                           .type = BodyType::dynamic,
                                           .position = {14, 0.85f},
                                           .shapes = {wheel(-wheelOffset), wheel(wheelOffset), {hull}}});
        std::vector<Shape> wheels = sandbox::shapes(paint(vehicle_.body, palette::player));
        wheels.pop_back();
        vehicle_.surface = must(context.mechanics.surfaces().add(wheels, {.regions = {{}}}));
    }

    void recycle(const SceneContext& context) {
        constexpr double dropEvery = 4;   // Seconds, for the block's crate and ball.
        constexpr double hopperGap = 0.3; // Seconds between boxes.
        const Clock& clock = context.clock;
        for (const Body each : cargo_) {
            if (sandbox::position(each).y < chute && clock.time >= hopperFreeAt_) {
                putAt(each, hopper, {3, -4});
                hopperFreeAt_ = clock.time + hopperGap;
                ++laps_;
            }
        }
        if (clock.at(dropEvery * std::ceil(clock.time / dropEvery))) {
            putAt(crate_, crateStart);
            putAt(ball_, ballStart);
        }
    }

    float upperSpeed_ = 6;
    float lowerSpeed_ = -4;
    float driveSpeed_ = 5;
    float acceleration_ = 4;
    bool coasts_ = true;
    bool usesRecipe_ = false;

    std::shared_ptr<recipes::AngleRangeBelts> recipe_; ///< It runs the two belts and the block.
    Driven upperBelt_;
    Driven lowerBelt_;
    std::vector<Body> cargo_;
    std::array<Driven, 2> walkers_{};
    Driven vehicle_;
    Body crate_{};
    Body ball_{};
    double hopperFreeAt_ = 0;
    int laps_ = 0;
};

const Registration conveyorsScene{{
    .name = "conveyors",
    .summary = "Belts, bodies that drive by their own surface, and several materials on one shape.",
    .order = 2,
    .seconds = 14,
    .controls = {{"A D", "drive"}, {"Space", "jump"}, {"S", "brake the vehicle"}},
    .make = makeScene<Conveyors>,
}};

} // namespace
} // namespace testbed
