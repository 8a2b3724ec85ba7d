// The level and its rules are all in playground.tmx. This adds a scripted track that plays it to the end.

#include "components/scripted_route.hpp"
#include "game/level_scene.hpp"
#include "playground_map.hpp"

#include <knack/levels/load.hpp>

namespace testbed {
namespace {

auto timesLogged(const SceneContext& context, std::string_view type) {
    return std::count_if(context.log.begin(), context.log.end(),
                         [&](const LogEntry& entry) { return entry.type == type; });
}

class Playground : public LevelScene {
public:
    Playground()
        : LevelScene{std::make_shared<const Level>(must(knack::levels::loadText(playgroundMap, "playground.tmx")))} {}

    [[nodiscard]] std::unique_ptr<Scene> clone() const override { return std::make_unique<Playground>(*this); }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override {
        return {{0.2f, -23.8f}, {43.8f, -0.2f}};
    }

    Input script(const SceneContext& context) override {
        const std::size_t leg = route_.progress();
        Input input = route_.follow(context, hero().player());
        Vec2 wanted{leg < firstLegUpstairs ? 3.0f : -3.0f, -1};
        if (leg == shootingLeg && lastFired_ != leg) {
            wanted = 3 * bowDirection(context);
        } else if (leg == shootingLeg) {
            wanted = aim_;
        } else if (leg == throwingLeg) {
            wanted = sandbox::position(context.world.find("barricade")) - hero().hand();
        }

        constexpr float aimingLag = 0.2f; // Seconds.
        constexpr float steady = 0.01f;   // Metres from the wanted aim.
        aim_ = aim_ + (1 - sandbox::portable::exp(-context.clock.timeStep / aimingLag)) * (wanted - aim_);
        input.pointer = hero().hand() + aim_;
        const bool armed = leg == shootingLeg || leg == throwingLeg;
        if (armed && leg != lastFired_ && sandbox::distance(aim_, wanted) < steady) {
            lastFired_ = leg;
            input.hold(Button::fire);
        }
        const Weapon weapon = leg == throwingLeg ? Weapon::grenade : Weapon::bow;
        return input.hold(Button::next, hero().weapon() != weapon && !context.input.held(Button::next));
    }

private:
    using Kind = Leg::Kind;

    /// The way to shoot at the target. It is worked out again only when the player has moved.
    Vec2 bowDirection(const SceneContext& context) {
        constexpr float moved = 0.05f; // Metres.
        if (sandbox::distance(aimedFrom_, hero().hand()) > moved) {
            aimedFrom_ = hero().hand();
            const Vec2 target = sandbox::position(context.world.find("target"));
            const std::optional<knack::Shot> shot = hero().bow().aimAt(context, aimedFrom_, target);
            bowDirection_ = sandbox::normalised(shot ? shot->velocity : target - aimedFrom_);
        }
        return bowDirection_;
    }

    // Places in the route.
    static constexpr std::size_t shootingLeg = 0;
    static constexpr std::size_t throwingLeg = 3;
    static constexpr std::size_t firstLegUpstairs = 8;

    ScriptedRoute route_{{
        {Kind::wait, 3.5f, [](const SceneContext& context) { return timesLogged(context, "switched") > 0; }},
        {Kind::run, 14},
        {Kind::jump, 26},
        {Kind::wait, 26, [](const SceneContext& context) { return timesLogged(context, "broken") > 0; }},
        {Kind::run, 39},
        {Kind::jump, 41},
        {Kind::jump, 39},
        {Kind::jump, 41},
        {Kind::jump, 38.5f},
        {Kind::wait, 24, [](const SceneContext& context) { return timesLogged(context, "volley") > 0; }},
        {Kind::wait, 12, [](const SceneContext& context) { return timesLogged(context, "volley") > 1; }},
        {Kind::run, 3},
    }};
    Vec2 aim_{3, 0}; ///< From the hand to the pointer.
    Vec2 aimedFrom_{0, 0};
    Vec2 bowDirection_{1, 0};
    std::optional<std::size_t> lastFired_;
};

const Registration playgroundScene{{
    .name = "playground",
    .summary = "A short level, from a Tiled map, that takes all five mechanics to finish.",
    .order = 0,
    .seconds = 20,
    .controls = heroControls(),
    .make = makeScene<Playground>,
}};

} // namespace
} // namespace testbed
