#include "components/aim_line.hpp"
#include "components/props.hpp"

#include <fmt/core.h>

#include <array>

namespace testbed {
namespace {

/// Two guns on planets, with a third planet and its moon between them.
class Artillery : public CopyableScene<Artillery> {
public:
    std::vector<SceneSetting> settings() override {
        return {{"Surface gravity", Slider{&gravity_, 0, 20, "%.0f m/s²"}},
                {"Preview", Slider{&previewSeconds_, 0.2f, 8, "%.1f s"}},
                {"Rival's error", Slider{&rivalError_, 0, 4, "%.1f m"}}};
    }

    void build(SceneContext& context) override {
        context.world.setGravity({0, 0});
        for (std::size_t i = 0; i < planets.size(); ++i) {
            const Planet& planet = planets[i];
            const Body body = context.world.add(
                {.name = "planet",
                 .position = planet.centre,
                 .shapes = {{circle(planet.radius)}, {.geometry = circle(4 * planet.radius), .sensor = true}}});
            wells_[i] = must(context.mechanics.fields().addRadial(body, {}));
        }
        const auto addGun = [&](const char* name, Vec2 at, Colour colour) {
            return Gun{paint(context.world.add({.name = name, .position = at, .shapes = {{circle(0.6f)}}}), colour)};
        };
        guns_ = {addGun("player", {-12, 0.4f}, palette::player), addGun("rival", {12, -0.2f}, palette::rival)};
        // It never flies, and stands for the next shell in previews.
        template_ = paint(addShell(context, {0, 0}), unseen);
        sandbox::setEnabled(template_, false);
    }

    void configure(SceneContext& context) override {
        for (std::size_t i = 0; i < planets.size(); ++i) {
            must(context.mechanics.fields().setRadial(wells_[i], {.acceleration = gravity_,
                                                                  .falloff = knack::RadialFalloff::inverseSquare,
                                                                  .radius = planets[i].radius}));
        }
    }

    Input script(const SceneContext& context) override {
        const Clock& clock = context.clock;
        if (clock.at(0)) {
            const auto shot = solve(context, guns_[0], sandbox::position(guns_[1].body), guns_[1].body);
            solution_ = muzzleOf(guns_[0]) + (1 / speedPerMetre) * shot.value_or(Vec2{5, 5});
        }
        Input input{.pointer = glide(clock, {{0, {-8, 1}}, {1, {-9.5f, 4}}, {2, solution_}})};
        return input.hold(Button::fire, clock.at(0.9) || clock.at(2.3));
    }

    void beforeStep(SceneContext& context) override {
        auto& [player, rival] = guns_;
        const Vec2 pull = speedPerMetre * (context.input.pointer - muzzleOf(player));
        player.launch = std::min(fastest, sandbox::length(pull)) * sandbox::normalised(pull);
        if (context.input.pressed(Button::fire)) {
            fire(context, player);
        }
        if (context.clock.time >= nextVolley_) {
            nextVolley_ += 3;
            const Vec2 error = rivalError_ * random_.point({-1, -1}, {1, 1});
            if (const auto launch = solve(
                    context, rival, sandbox::position(player.body) + Vec2{error.x, std::abs(error.y)}, player.body)) {
                rival.launch = *launch;
                fire(context, rival);
            }
        }
    }

    void afterStep(SceneContext& context) override {
        std::erase_if(shells_, [&](Shell& shell) {
            shell.trail.push_back(sandbox::position(shell.body));
            const std::vector<sandbox::Contact> touches = sandbox::contacts(shell.body);
            for (Gun& gun : guns_) {
                if (sandbox::touching(shell.body, gun.body)) {
                    ++gun.hitsTaken;
                    context.report("shot", shell.body, gun.body);
                }
            }
            if (touches.empty() && context.clock.time < shell.firedAt + longestFlight) {
                return false;
            }
            context.world.destroy(shell.body);
            lastBurst_ = {shell.trail.back(), context.clock.time};
            return true;
        });
    }

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return {{-19, -11}, {19, 11}}; }

    void draw(const SceneContext& context, Canvas& canvas) const override {
        const Stopwatch stopwatch = context.timeQuery();
        knack::Flight flight = flightFrom(context, guns_[0]);
        flight.velocity = guns_[0].launch;
        const knack::PreviewOptions options{.steps = static_cast<int>(previewSeconds_ / context.clock.timeStep)};
        must(context.mechanics.preview(template_, flight, *preview_, options));
        drawAimLine(canvas, *preview_, Body{}, palette::player);
        for (const Shell& shell : shells_) {
            canvas.polyline(shell.trail, {faded(palette::blast, 0.6f), 1.5f});
        }
        for (const Gun& gun : guns_) {
            drawLauncher(canvas, muzzleOf(gun), sandbox::portable::atan2(gun.launch.y, gun.launch.x),
                         *paintOf(gun.body));
        }
        if (const auto age = static_cast<float>(context.clock.time - lastBurst_.second); age < 0.5f) {
            canvas.fill(ring(lastBurst_.first, 0.3f + 2 * age), faded(palette::blast, 1 - 2 * age));
        }
    }

    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        return fmt::format("You {}, rival {}", guns_[1].hitsTaken, guns_[0].hitsTaken);
    }

private:
    struct Planet {
        Vec2 centre{0, 0};
        float radius = 0;
    };

    struct Gun {
        Body body{};
        Vec2 launch{-1, 1};
        int hitsTaken = 0;
    };

    struct Shell {
        Body body{};
        double firedAt = 0;
        Path trail{};
    };

    static inline const std::array<Planet, 4> planets{
        {{{-12, -2}, 2}, {{12, -2.6f}, 2}, {{0, 0.5f}, 3}, {{5, 7.5f}, 1}}};
    static constexpr float fastest = 14;
    static constexpr float speedPerMetre = 2; ///< Of the pointer's distance from the gun.
    static constexpr float longestFlight = 10;

    static Vec2 muzzleOf(const Gun& gun) { return sandbox::position(gun.body) + Vec2{0, 0.9f}; }

    static Body addShell(SceneContext& context, Vec2 at) {
        return context.world.add({.name = "shell",
                                  .type = BodyType::dynamic,
                                  .position = at,
                                  .bullet = true,
                                  .shapes = {{.geometry = circle(0.15f), .filter = {.group = -1}}}});
    }

    [[nodiscard]] knack::Flight flightFrom(const SceneContext& context, const Gun& gun) const {
        knack::Flight flight = must(context.mechanics.flightOf(template_));
        flight.position = muzzleOf(gun);
        return flight;
    }

    [[nodiscard]] std::optional<Vec2> solve(const SceneContext& context, const Gun& gun, Vec2 target,
                                            Body enemy) const {
        const Stopwatch stopwatch = context.timeQuery();
        const auto shot =
            context.mechanics.findClearShot(template_, flightFrom(context, gun), target, fastest, *preview_,
                                            {.aim = {.maxTime = 5}, .targetBody = enemy, .attempts = 48});
        return shot ? std::optional{shot->velocity} : std::nullopt;
    }

    void fire(SceneContext& context, const Gun& gun) {
        shells_.push_back({paint(addShell(context, muzzleOf(gun)), palette::projectile), context.clock.time});
        sandbox::setVelocity(shells_.back().body, gun.launch);
    }

    float gravity_ = 8;
    float previewSeconds_ = 5;
    float rivalError_ = 1;
    std::array<knack::FieldId, 4> wells_{};
    std::array<Gun, 2> guns_{};
    Body template_{};
    std::vector<Shell> shells_;
    std::pair<Vec2, double> lastBurst_{{0, 0}, -1};
    double nextVolley_ = 1.5;
    Vec2 solution_{0, 0};
    sandbox::Random random_{1};
    Scratch<knack::Preview> preview_;
};

const Registration artilleryScene{{
    .name = "artillery",
    .summary = "A duel among planets. Your aim line and your rival both see through their gravity.",
    .order = 9,
    .seconds = 8,
    .controls = {{"Pointer", "aim"}, {"Click", "fire"}},
    .make = makeScene<Artillery>,
}};

} // namespace
} // namespace testbed
