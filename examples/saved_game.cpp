// Saves Knack's registrations as plain data, and rebuilds them in a new world. Then it digs a crater.

#include "game.hpp"

#include <knack/knack.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace {

/// One of the game's things, as it would go into a file. Other things are named by their index.
struct Saved {
    Motion motion = Motion::fixed;
    knack::Vec2 size{1, 1};
    knack::Pose pose{};
    knack::Vec2 velocity{0, 0};
    std::optional<knack::OneWayOptions> platform{};
    std::optional<knack::SurfaceOptions> surface{};
    std::optional<knack::TargetOptions> target{};
    float transmission = 0;
    std::optional<knack::ProjectileOptions> projectile{};
    std::optional<std::size_t> shooter{};
    std::optional<std::size_t> host{};
    float age = 0;
};

template <typename T>
std::optional<T> ifAny(const knack::Result<T>& result) {
    return result ? std::optional{*result} : std::nullopt;
}

struct Level {
    Level(std::vector<Saved> saved, const knack::ProjectileSettings& settings) : things{std::move(saved)} {
        for (const Saved& thing : things) {
            bodies.push_back(game.addBox(thing.motion, thing.pose.position, thing.size.x, thing.size.y));
            shapes.push_back(Game::shapeOf(bodies.back()));
            Game::place(bodies.back(), thing.pose);
            Game::setVelocity(bodies.back(), thing.velocity);
        }
        ok = static_cast<bool>(mechanics.projectiles().setSettings(settings));
        for (std::size_t i = 0; i < things.size(); ++i) {
            load(things[i], bodies[i], shapes[i]);
        }
    }

    void load(Saved thing, knack::Body body, knack::Shape shape) {
        knack::Projectiles& projectiles = mechanics.projectiles();
        ok = ok && (!thing.platform || mechanics.oneWay().add(shape, *thing.platform));
        ok = ok && (!thing.surface || mechanics.surfaces().add(shape, *thing.surface));
        ok = ok && (!thing.target || projectiles.addTarget(shape, *thing.target));
        ok = ok && mechanics.setBlastTransmission(shape, thing.transmission);
        if (thing.projectile) {
            thing.projectile->shooter = thing.shooter ? bodies[*thing.shooter] : knack::Body{};
            // [stick]
            const auto arrow = projectiles.add(body, *thing.projectile);
            ok = ok && arrow && (!thing.host || projectiles.stick(*arrow, shapes[*thing.host], thing.pose, thing.age));
            // [/stick]
        }
    }

    [[nodiscard]] std::optional<std::size_t> indexOf(knack::Body body) const {
        const auto found = std::ranges::find_if(bodies, [body](knack::Body each) { return knack::same(each, body); });
        return found != bodies.end() ? std::optional<std::size_t>{found - bodies.begin()} : std::nullopt;
    }

    [[nodiscard]] std::vector<Saved> save() const {
        const knack::Projectiles& projectiles = mechanics.projectiles();
        std::vector<Saved> saved = things;
        for (std::size_t i = 0; i < saved.size(); ++i) {
            Saved& thing = saved[i];
            thing.pose = Game::poseOf(bodies[i]);
            thing.velocity = Game::velocityOf(bodies[i]);
            thing.platform = ifAny(mechanics.oneWay().get(mechanics.oneWay().find(shapes[i])));
            thing.surface = ifAny(mechanics.surfaces().get(mechanics.surfaces().find(shapes[i])));
            thing.target = ifAny(projectiles.get(projectiles.findTarget(shapes[i])));
            thing.transmission = *mechanics.blastTransmission(shapes[i]);
            thing.projectile = ifAny(projectiles.get(projectiles.find(bodies[i])));
            thing.shooter = thing.projectile ? indexOf(thing.projectile->shooter) : std::nullopt;
            const auto hit = projectiles.stuck(projectiles.find(bodies[i]));
            thing.host = hit ? indexOf(hit->target) : std::nullopt;
            thing.age = hit ? hit->age : 0;
        }
        return saved;
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            ok = ok && mechanics.step(1.0f / 60);
        }
    }

    [[nodiscard]] bool isStuck(std::size_t index) const {
        return mechanics.projectiles().stuck(mechanics.projectiles().find(bodies[index])).has_value();
    }

    std::vector<Saved> things;
    Game game;
    knack::Mechanics mechanics{game.world};
    std::vector<knack::Body> bodies;
    std::vector<knack::Shape> shapes;
    bool ok = true;
};

bool digCrater(Level& level) {
    knack::Mechanics& mechanics = level.mechanics;
    const knack::Body ground = level.bodies[0];
    const knack::Shape whole = level.shapes[0];
    // [crater]
    const knack::Shape left = Game::addBox(ground, {-5.5f, 0}, 9, 1);
    const knack::Shape right = Game::addBox(ground, {5.5f, 0}, 9, 1);
    const knack::Status replaced = mechanics.replaceShapes(whole, {left, right});
    Game::destroy(whole);
    // [/crater]
    return static_cast<bool>(replaced);
}

} // namespace

int main() {
    const auto arrow = [](float x) {
        return Saved{.motion = Motion::dynamic,
                     .size = {0.8f, 0.05f},
                     .pose = {{x, 3}, -1.5708f},
                     .velocity = {0, -30},
                     .projectile = knack::ProjectileOptions{.lifetime = 60.0f},
                     .shooter = 1};
    };
    Level first{{{.size = {20, 1},
                  .platform = knack::OneWayOptions{},
                  .surface = knack::SurfaceOptions{.speed = 1},
                  .target = knack::TargetOptions{.hardness = 0.1f},
                  .transmission = 0.5f},
                 {.motion = Motion::dynamic, .pose = {{4, 1.1f}}},
                 arrow(0),
                 arrow(-4)},
                {.maxStuck = 10}};
    first.run(60);
    Level second{first.save(), first.mechanics.projectiles().settings()};
    first.run(60);
    second.run(60);
    const bool alike = std::abs(Game::positionOf(first.bodies[1]).x - Game::positionOf(second.bodies[1]).x) < 0.01f;
    const bool loaded = second.isStuck(2) && second.isStuck(3);
    return first.ok && second.ok && alike && loaded && digCrater(second) && !second.isStuck(2) && second.isStuck(3) ? 0
                                                                                                                    : 1;
}
