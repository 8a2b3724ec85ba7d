#include "components/blast.hpp"
#include "components/props.hpp"
#include "recipes/blast.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

/// It is seen from above, so there is no gravity, and damping stands in for the floor's friction.
class Blasts : public CopyableScene<Blasts> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Weapon", Choice{&weapon_, {"circle", "cone", "beam", "polygon"}}},
                {"Radius", Slider{&radius_, 3, 25, "%.1f m"}},
                {"Impulse", Slider{&impulse_, -600, 600, "%.0f N·s"}},
                {"Falloff", Choice{&falloff_, {"constant", "linear", "inverse square"}}},
                {"Cover", Choice{&cover_, {"all", "static", "none"}}},
                {"Glass", Slider{&transmission_, 0, 1, "lets %.2f through"}},
                {"Usual recipe", Toggle{&recipe_}}};
    }

    void build(SceneContext& context) override {
        context.world.setGravity({0, 0});
        addRoom(context, inside);
        addWalls(context);
        for (const Vec2 at : std::initializer_list<Vec2>{{-5, 2.2f},
                                                         {-3.2f, -2.6f},
                                                         {-6.5f, -3},
                                                         {1, 3},
                                                         {2.4f, 4.6f},
                                                         {1.8f, -1.6f},
                                                         {8.2f, 2.4f},
                                                         {9, -1.2f},
                                                         {0.2f, -7.8f},
                                                         {-13, 7},
                                                         {-11, 8},
                                                         {-14, -6},
                                                         {15, -7},
                                                         {16.5f, -6}}) {
            context.world.add({.name = "crate",
                               .type = BodyType::dynamic,
                               .position = at,
                               .angle = at.x * at.y,
                               .linearDamping = floorDamping,
                               .angularDamping = floorDamping,
                               .shapes = {{box(1.2f, 1.2f)}}});
        }
        shooter_ = paint(addPerson(context, "shooter", {-12, 0}), palette::player);
        for (const auto& [name, at] : {std::pair{"rival in the open", Vec2{-4.5f, 5}},
                                       {"rival behind the slits", {7.2f, 0.4f}},
                                       {"rival behind glass", {-2.6f, -7.6f}},
                                       {"rival in the bunker", {16, 7}}}) {
            rivals_.push_back({paint(addPerson(context, name, at), palette::rival)});
        }
    }

    void configure(SceneContext& context) override {
        must(context.mechanics.setBlastTransmission(glass_, transmission_));
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        const Vec2 pointer = glide(clock, {{0, {-8, 0}},
                                           {1.5, {-1.2f, 0.2f}},
                                           {2.8, {-1.2f, 0.2f}},
                                           {3.6, {-3, -7}},
                                           {4.6, {-3, 4}},
                                           {5.6, {-3, 4}},
                                           {6.4, {0, -4}},
                                           {7.2, {9, 0.5f}},
                                           {8, {9, 0.5f}},
                                           {9.4, {12, -3}},
                                           {11, {12, -3}},
                                           {12, {10.5f, 6}}});
        return Input{pointer}
            .hold(Button::fire, clock.at(2) || clock.at(4.8) || clock.at(7.4) || clock.at(10))
            .hold(Button::next, clock.at(2.8) || clock.at(5.6) || clock.at(8) || clock.at(11))
            .hold(Button::right, clock.during(2.4, 3));
    }

    void beforeStep(SceneContext& context) override {
        constexpr float walkingSpeed = 7; // m/s.
        const Input& input = context.input;
        if (input.pointerMoved) {
            aim_ = input.pointer;
        }
        if (input.pressed(Button::next)) {
            weapon_ = (weapon_ + 1) % weaponCount;
        }
        if (const Vec2 wish{input.horizontal(), input.vertical()}; sandbox::length(wish) > 0) {
            sandbox::setVelocity(shooter_, walkingSpeed * sandbox::normalised(wish));
        }
        if (input.pressed(Button::fire) || input.pressed(Button::jump)) {
            fire(context);
        }
    }

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frameOfRoom(inside); }

    void drawBehind(const SceneContext& context, Canvas& canvas) const override {
        const Path polygon = customArea();
        {
            const Stopwatch watch = context.timeQuery();
            must(context.mechanics.queryBlast(options(polygon), *result_));
        }
        drawLit(canvas, litRegion(*result_), mixed(palette::blast, palette::belt, 0.3f), 0.42f);
        flashes_.draw(context, canvas);
        for (const recipes::RayPush& ray : castFan(context)) {
            canvas.line(ray.point - ray.distance * ray.direction, ray.point, {faded(palette::belt, 0.6f), 1});
        }
        drawLabels(canvas, {{{4.7f, 7.8f}, "slits"}, {{16, 10.3f}, "bunker"}});
        canvas.text({-8.6f, -5.4f}, "glass", {palette::glass});
    }

    void draw(const SceneContext& /*context*/, Canvas& canvas) const override {
        for (const Rival& rival : rivals_) {
            const Path bar = arc(sandbox::position(rival.body), 0.45f, 0, 2 * sandbox::pi * rival.health / fullHealth);
            canvas.polyline(bar, {palette::good, 3});
        }
        const Vec2 at = sandbox::position(shooter_);
        canvas.line(at, at + 1.1f * heading(), {palette::text, 4});
        drawBlastHits(canvas, *result_);
        canvas.dot(result_->origin(), 4, palette::belt);
    }

    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        std::string line = "rivals' health:";
        for (const Rival& rival : rivals_) {
            line += fmt::format("  {:.0f}", rival.health);
        }
        return line;
    }

private:
    enum Weapon { circleWeapon, coneWeapon, beamWeapon, polygonWeapon, weaponCount };

    static inline const Bounds inside{{-22, -11}, {22, 11}};
    static constexpr float floorDamping = 3;
    static constexpr float fullHealth = 100;
    static constexpr float coneAngle = 0.8f;
    static constexpr float beamWidth = 2.5f;

    struct Rival {
        Body body{};
        float health = fullHealth;
    };

    static Body addPerson(SceneContext& context, const char* name, Vec2 at) {
        return context.world.add({.name = name,
                                  .type = BodyType::dynamic,
                                  .position = at,
                                  .linearDamping = 2 * floorDamping,
                                  .fixedRotation = true,
                                  .shapes = {{circle(0.7f)}}});
    }

    void addWalls(SceneContext& context) {
        BodyDef slits{.name = "slitted wall"};
        for (int i = 0; i < 6; ++i) {
            const float bottom = -6.6f + 2.3f * i;
            slits.shapes.push_back({slab({4.5f, bottom}, {4.9f, bottom + 1.85f})});
        }
        context.world.add(slits);
        context.world.add(
            {.name = "bunker",
             .shapes = {{slab({13, 4}, {13.6f, 9.5f})}, {slab({13, 4}, {19, 4.6f})}, {slab({13, 8.9f}, {19, 9.5f})}}});
        context.world.add({.name = "wall", .position = {-9, 5}, .angle = 0.5f, .shapes = {{box(4.5f, 0.6f)}}});
        context.world.add({.name = "wall", .position = {-17, -3}, .shapes = {{box(0.6f, 6)}}});
        for (const Vec2 at : {Vec2{-1.6f, 6}, Vec2{11.5f, -7}}) {
            context.world.add({.name = "pillar", .position = at, .shapes = {{circle(1)}}});
        }
        glass_ = context.world.add({.name = "glass", .position = {-3.5f, -5.4f}, .shapes = {{box(8, 0.35f)}}});
    }

    [[nodiscard]] Vec2 heading() const {
        const Vec2 towards = aim_ - sandbox::position(shooter_);
        return sandbox::length(towards) > 0 ? sandbox::normalised(towards) : Vec2{1, 0};
    }

    [[nodiscard]] float reach() const {
        return radius_ * (weapon_ == coneWeapon ? 1.5f : weapon_ == beamWeapon ? 2.5f : 1);
    }

    /// A five-pointed star.
    [[nodiscard]] Path customArea() const {
        Path star;
        for (int i = 0; i < 10; ++i) {
            star.push_back((i % 2 == 0 ? radius_ : 0.42f * radius_) * sandbox::direction(i * sandbox::pi / 5));
        }
        return star;
    }

    /// The circle and the polygon go off at the pointer. The cone and the beam come from the shooter.
    [[nodiscard]] knack::BlastOptions options(const Path& polygon) const {
        knack::BlastOptions blast{.origin = aim_,
                                  .impulse = impulse_,
                                  .damage = 60,
                                  .falloff = knack::Falloff{falloff_},
                                  .innerRadius = 2,
                                  .maxSpeed = 18,
                                  .cover = knack::Cover{cover_}};
        const Vec2 ahead = heading();
        switch (weapon_) {
        case circleWeapon: blast.area = knack::disc(radius_); return blast;
        case polygonWeapon:
            blast.area = knack::areaOf(polygon, {.angle = sandbox::portable::atan2(ahead.y, ahead.x)});
            return blast;
        case coneWeapon: blast.area = knack::cone(reach(), ahead, coneAngle); break;
        default: blast.area = knack::beam(reach(), ahead, beamWidth);
        }
        // The impulse is shared among all the rays, and these two have far fewer than a circle.
        blast.impulse /= 6;
        blast.origin = sandbox::position(shooter_);
        blast.shooter = shooter_;
        return blast;
    }

    /// The rays that meet something, if the usual recipe is on. It has no polygon.
    [[nodiscard]] std::vector<recipes::RayPush> castFan(const SceneContext& context) const {
        constexpr int rays = 32;
        std::vector<recipes::RayPush> pushes;
        if (!recipe_ || weapon_ == polygonWeapon) {
            return pushes;
        }
        const knack::BlastOptions blast = options({});
        recipes::RayBlast fan{.origin = blast.origin,
                              .radius = reach(),
                              .heading = sandbox::portable::atan2(heading().y, heading().x),
                              .width = weapon_ == beamWeapon ? beamWidth : 0,
                              .impulse = blast.impulse,
                              .shooter = blast.shooter};
        fan.angle = weapon_ == coneWeapon ? coneAngle : fan.angle;
        recipes::castFan(context.world, fan, rays, pushes);
        return pushes;
    }

    void fire(SceneContext& context) {
        if (recipe_ && weapon_ != polygonWeapon) {
            recipes::applyPushes(castFan(context));
            return;
        }
        const Path polygon = customArea();
        detonate(context, options(polygon), *result_);
        flashes_.add(context, *result_);
        for (Rival& rival : rivals_) {
            if (const knack::BlastHit* hit = result_->find(rival.body)) {
                rival.health = std::max(0.0f, rival.health - hit->damage);
            }
        }
    }

    int weapon_ = circleWeapon;
    float radius_ = 12;
    float impulse_ = 300;
    int falloff_ = static_cast<int>(knack::Falloff::linear);
    int cover_ = static_cast<int>(knack::Cover::allBodies);
    float transmission_ = 0.5f;
    bool recipe_ = false;

    Body shooter_{};
    Body glass_{};
    std::vector<Rival> rivals_;
    Vec2 aim_{-1.2f, 0.2f};
    Flashes flashes_;
    Scratch<knack::BlastResult> result_;
};

const Registration blastsScene{{
    .name = "blasts",
    .summary = "Blasts of any shape, with exact cover. Each body shows its exposure and its push.",
    .order = 5,
    .seconds = 12,
    .controls = {{"Click", "fire"}, {"Q", "next weapon"}, {"W A S D", "walk"}},
    .make = makeScene<Blasts>,
}};

} // namespace
} // namespace testbed
