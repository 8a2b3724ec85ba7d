#include "components/props.hpp"
#include "components/scripted_route.hpp"
#include "draw/mechanic_markers.hpp"
#include "recipes/one_way.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

class Platforms : public CopyableScene<Platforms> {
public:
    [[nodiscard]] std::unique_ptr<Scene> clone() const override { return recipe_ ? nullptr : CopyableScene::clone(); }

    std::vector<SceneSetting> settings() override {
        return {{"Platforms", Choice{&mode_, {"one-way", "solid", "open"}}},
                {"Solid ends", Toggle{&solidEnds_}},
                {"Run speed", Slider{&gait_.runSpeed, 2, 14, "%.1f m/s"}},
                {"Jump height", Slider{&gait_.jumpHeight, 1, 8, "%.1f m"}},
                {"Usual recipe", Choice{&recipeKind_, {"off", "begin", "normal", "feet"}}, SettingEffect::restarts}};
    }

    void build(SceneContext& context) override {
        if (recipeKind_ > 0) {
            recipe_ =
                std::make_shared<recipes::OneWayRecipe>(context.world.native(), recipes::OneWayKind{recipeKind_ - 1});
        }
        addRoom(context, inside);
        addClimb(context);
        addBridge(context);
        addMaze(context);
        addMovers(context);
        addDoor(context);
        addCart(context);
        player_ = Player{context, {-20, 0}, gait_};
    }

    void configure(SceneContext& context) override {
        player_.options = gait_;
        for (const Face& face : faces_) {
            must(context.mechanics.oneWay().set(
                face.id, {.facing = face.facing, .solidEnds = solidEnds_, .mode = knack::OneWayMode{mode_}}));
        }
    }

    Input script(const SceneContext& context) override { return route_.follow(context, player_); }

    void beforeStep(SceneContext& context) override {
        constexpr float turnEvery = 4; // Seconds.
        player_.update(context);
        steer(context, lift_, {liftBottom + Vec2{0, 11.5f * toAndFro(context, 6)}});
        steer(context, shuttle_, {shuttleStart + Vec2{7 * toAndFro(context, 7), 0}});
        const float turns = (context.clock.seconds() + context.clock.timeStep) / turnEvery;
        const float share = std::clamp(4 * (turns - std::floor(turns)) - 3, 0.0f, 1.0f);
        steer(context, turner_, {turnerCentre, sandbox::pi * (std::floor(turns) + share * share * (3 - 2 * share))});
    }

    void afterStep(SceneContext& context) override {
        if (recipe_) {
            recipe_->afterStep();
        }
        passes_ += static_cast<int>(context.mechanics.events().endedPassing.size());
        if (!arrived_ && player_.isGrounded() && sandbox::distance(player_.feet(), flag) < 1) {
            arrived_ = true;
            context.report("goal", player_.body());
        }
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(inside); }

    void drawBehind(const SceneContext& /*context*/, Canvas& canvas) const override {
        drawFlag(canvas, flag, arrived_ ? palette::good : palette::dimText);
        drawLabels(canvas, {{{-17.7f, 3.2f}, "wall"},
                            {{-7, 6.5f}, "ten tiles"},
                            {{-5.5f, 3.4f}, "slope"},
                            {{6, 8.7f}, "ten-link bridge"},
                            {{1.7f, 1.2f}, "cart"},
                            {{11.7f, 3.8f}, "swing door"},
                            {{-1.5f, 10.4f}, "turns over"},
                            {{7, 11.9f}, "shuttle"},
                            {{18.5f, 14.9f}, "lift"},
                            {{-13.5f, 21.2f}, "maze of floors, walls, ceilings and slopes"}});
    }

    void draw(const SceneContext& /*context*/, Canvas& canvas) const override {
        for (const Shape plank : recipePlanks_) {
            drawOneWay(canvas, plank, {});
        }
        player_.draw(canvas);
    }

    [[nodiscard]] std::string status(const SceneContext& context) const override {
        if (recipe_) {
            return "the usual recipe: no dropping through, and the cart's sides are solid";
        }
        const auto support = context.mechanics.supportOf(player_.body());
        const bool passing = context.mechanics.oneWay().isPassing(player_.body());
        return fmt::format("{}{}   passes: {}", passing ? "passing through, " : "",
                           support ? "standing on: " + context.world.nameOf(support->body) : "in the air", passes_);
    }

private:
    struct Face {
        knack::OneWayId id;
        Vec2 facing;
    };

    static inline const Bounds inside{{-22, 0}, {22, 22}};
    static inline const Vec2 liftBottom{18.5f, 1.5f};
    static inline const Vec2 shuttleStart{3.5f, 13};
    static inline const Vec2 turnerCentre{-1.5f, 13};
    static inline const Vec2 flag{14, 13};
    static inline const Vec2 up{0, 1};
    static constexpr float thickness = 0.35f;

    void makeOneWay(SceneContext& context, Shape shape, Vec2 facing) {
        if (!recipe_) {
            faces_.push_back({must(context.mechanics.oneWay().add(shape, {.facing = facing})), facing});
        } else if (facing.y > 0) {
            recipe_->add(shape, 0);
            recipePlanks_.push_back(shape);
        }
    }

    /// A plank whose solid face runs from one point to another, and looks to the left of that line.
    Body addPlank(SceneContext& context, const char* name, Vec2 from, Vec2 to, BodyType type = BodyType::fixed) {
        const Vec2 along = to - from;
        const Body plank =
            context.world.add({.name = name,
                               .type = type,
                               .position = 0.5f * (from + to),
                               .angle = sandbox::portable::atan2(along.y, along.x),
                               .shapes = {{box(sandbox::length(along), thickness, {0, -thickness / 2})}}});
        makeOneWay(context, sandbox::shape(plank), up);
        return plank;
    }

    void addClimb(SceneContext& context) {
        addPlank(context, "wall", {-17.5f, 2.6f}, {-17.5f, 0});
        for (const float height : {2.5f, 5.0f, 7.5f}) {
            addPlank(context, "ledge", {-16, height}, {-12, height});
        }
        for (int i = 0; i < 10; ++i) {
            addPlank(context, "tile", {-12.0f + i, 7.5f}, {-11.0f + i, 7.5f});
        }
        addPlank(context, "slope", {-10, 3.6f}, {-2.5f, 0.35f});
        addPlank(context, "ledge", {3, 4}, {8, 4});
        addPlank(context, "top ledge", {13, 13}, {16.6f, 13});
    }

    void addBridge(SceneContext& context) {
        const Body piers = context.world.add({.name = "pier",
                                              .shapes = {{slab({-2, 6.3f}, {1, 7.5f})},
                                                         {slab({11, 6.3f}, {15, 7.5f})},
                                                         {slab({13.5f, 3.2f}, {15, 7.5f})}}});
        // The links are a little longer than their share of the gap, so the bridge hangs instead of straining.
        const auto joinAt = [](int i) { return Vec2{1.0f + i, 7.5f - 0.016f * i * (10 - i)}; };
        Body last = piers;
        for (int i = 0; i < 10; ++i) {
            const Body link = addPlank(context, "bridge", joinAt(i), joinAt(i + 1), BodyType::dynamic);
            sandbox::setDensity(sandbox::shape(link), 12);
            sandbox::setLinearDamping(link, 1);
            hinge(context, last, link, joinAt(i));
            last = link;
        }
        hinge(context, last, piers, joinAt(10));
    }

    void addMaze(SceneContext& context) {
        for (const auto& [from, to] : std::initializer_list<std::pair<Vec2, Vec2>>{{{-21, 10}, {-14, 10}},
                                                                                   {{-11, 10}, {-6, 10}},
                                                                                   {{-21, 15}, {-17, 15}},
                                                                                   {{-14, 12.5f}, {-9, 12.5f}},
                                                                                   {{-14, 17.5f}, {-6, 17.5f}},
                                                                                   {{-9, 15}, {-5, 15}}}) {
            addPlank(context, "floor", from, to);
        }
        addPlank(context, "wall", {-17, 10}, {-17, 12.6f});
        addPlank(context, "wall", {-9, 15}, {-9, 12.5f});
        addPlank(context, "wall", {-14, 17.5f}, {-14, 20});
        addPlank(context, "ceiling", {-10, 15}, {-14, 15});
        addPlank(context, "ceiling", {-16, 19.6f}, {-21, 19.6f});
        addPlank(context, "ceiling", {12, 19}, {2, 19});
        addPlank(context, "slope", {-17, 15}, {-14, 17.5f});
        addPlank(context, "slope", {-21, 13.5f}, {-18, 11.5f});
        addCrate(context, {-10, 19});
        addCrate(context, {-7.5f, 11});
        // Balloons rise through floors, and stop under ceilings.
        for (const Vec2 start : {Vec2{-19.5f, 3}, Vec2{-11.3f, 1}, Vec2{9.3f, 1}}) {
            const Body balloon = context.world.add({.name = "balloon",
                                                    .type = BodyType::dynamic,
                                                    .position = start,
                                                    .linearDamping = 1,
                                                    .gravityScale = -0.4f,
                                                    .shapes = {{.geometry = circle(0.45f), .density = 0.3f}}});
            paint(balloon, palette::bouncy);
        }
    }

    void addMovers(SceneContext& context) {
        const auto addMover = [&](const char* name, Vec2 centre) {
            const Vec2 half{1.8f, 0};
            return paint(addPlank(context, name, centre - half, centre + half, BodyType::kinematic),
                         palette::kinematic);
        };
        lift_ = addMover("lift", liftBottom);
        shuttle_ = addMover("shuttle", shuttleStart);
        turner_ = addMover("turning floor", turnerCentre);
        addCrate(context, shuttleStart + Vec2{0, 0.5f});
    }

    void addDoor(SceneContext& context) {
        const Vec2 top{14.1f, 3};
        const Body door = addPlank(context, "door", {top.x, 0.2f}, top, BodyType::dynamic);
        sandbox::setAngularDamping(door, 2);
        hinge(context, context.world.find("pier"), paint(door, palette::wood), top);
    }

    void addCart(SceneContext& context) {
        const Vec2 centre{5, 0.55f};
        const Body cart = context.world.add({.name = "cart",
                                             .type = BodyType::dynamic,
                                             .position = centre,
                                             .linearDamping = 1.5f,
                                             .shapes = {{.geometry = box(4, 0.3f), .density = 2, .friction = 0.05f},
                                                        {slab({-2, 0.15f}, {-1.65f, 1.6f})},
                                                        {slab({1.65f, 0.15f}, {2, 1.6f})}}});
        makeOneWay(context, sandbox::shape(paint(cart, palette::wood), 1), {1, 0});
        makeOneWay(context, sandbox::shape(cart, 2), {-1, 0});
        for (const float side : {-1.3f, 1.3f}) {
            const Vec2 hub{centre.x + side, 0.3f};
            const Body wheel = context.world.add({.name = "cart's wheel",
                                                  .type = BodyType::dynamic,
                                                  .position = hub,
                                                  .shapes = {{.geometry = circle(0.3f), .density = 3}}});
            hinge(context, cart, paint(wheel, palette::steel), hub);
        }
    }

    static ScriptedRoute tour() {
        using enum Leg::Kind;
        const auto liftIsLow = [](const SceneContext& context) {
            return sandbox::position(context.world.find("lift")).y < 2;
        };
        const auto liftIsHigh = [](const SceneContext& context) {
            return sandbox::position(context.world.find("lift")).y > 12;
        };
        return ScriptedRoute{{{run, -14},
                              {jump, -14},
                              {jump, -14},
                              {jump, -14},
                              {run, 5},
                              {drop, 5},
                              {drop, 5},
                              {jump, 9},
                              {run, 18.5f},
                              {wait, 18.5f, liftIsLow},
                              {jump, 18.5f},
                              {wait, 18.5f, liftIsHigh},
                              {jump, 15.5f},
                              {run, flag.x}}};
    }

    int mode_ = 0;
    bool solidEnds_ = false;
    PlayerOptions gait_{};
    int recipeKind_ = 0;

    std::vector<Face> faces_;
    std::shared_ptr<recipes::OneWayRecipe> recipe_;
    std::vector<Shape> recipePlanks_;
    Player player_;
    ScriptedRoute route_ = tour();
    Body lift_{};
    Body shuttle_{};
    Body turner_{};
    int passes_ = 0;
    bool arrived_ = false;
};

const Registration platformsScene{{
    .name = "platforms",
    .summary = "One-way floors, walls and doors: solid from the bright side, open from behind.",
    .order = 1,
    .seconds = 18,
    .controls = {{"A D", "run"}, {"Space", "jump"}, {"S", "drop through"}},
    .make = makeScene<Platforms>,
}};

} // namespace
} // namespace testbed
