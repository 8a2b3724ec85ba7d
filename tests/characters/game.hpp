#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <algorithm>
#include <functional>

namespace characters_test {

using namespace sandbox;
using knack::CharacterEventKind;
using knack::CharacterInput;
using knack::CharacterOptions;
using knack::ErrorCode;

enum class Figure { capsule, box };

/// A hero of 0.6 × 1.8 m and 70 kg, with its origin at its feet.
struct Game : testing::TestWithParam<Figure> {
    Body addSlab(Vec2 lower, Vec2 upper, BodyType type = BodyType::fixed, float density = 1) {
        const ShapeDef slab{
            .geometry = box(upper.x - lower.x, upper.y - lower.y), .density = density, .friction = 0.5f};
        return world.add({.type = type, .position = 0.5f * (lower + upper), .shapes = {slab}});
    }

    Body addFloor() { return addSlab({-100, -1}, {100, 0}); }

    Body addPolygon(std::vector<Vec2> points) {
        const ShapeDef outline{knack::levels::Polygon{std::move(points)}};
        return world.add({.shapes = {outline}});
    }

    /// It is left to settle.
    void spawn(Vec2 feet, const CharacterOptions& options = {}) {
        const ShapeDef capsule{knack::levels::Capsule{{0, 0.3f}, {0, 1.5f}, 0.3f}};
        const ShapeDef block{box(0.6f, 1.8f, {0, 0.9f})};
        body = world.add({.type = BodyType::dynamic,
                          .position = feet + Vec2{0, 0.03f},
                          .fixedRotation = true,
                          .mass = {{.mass = 70, .centre = {0, 0.9f}}},
                          .shapes = {GetParam() == Figure::capsule ? capsule : block}});
        hero = must(characters.add(body, options));
        hold({}, 20);
        events.clear();
    }

    /// Calls `watch()` after each step.
    void hold(const CharacterInput& input, int steps, const std::function<void()>& watch = {}) {
        must(characters.control(hero, input));
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(defaultTimeStep));
            events.insert(events.end(), mechanics.events().characters.begin(), mechanics.events().characters.end());
            if (watch) {
                watch();
            }
        }
    }

    /// The greatest height that the feet reach.
    float peak(const CharacterInput& input, int steps) {
        float top = feet().y;
        hold(input, steps, [&] { top = std::max(top, feet().y); });
        return top;
    }

    [[nodiscard]] Vec2 feet() const { return position(body); }
    [[nodiscard]] float height() const { return bounds(body).upper.y - bounds(body).lower.y; }
    [[nodiscard]] knack::CharacterState state() const { return must(characters.state(hero)); }
    [[nodiscard]] auto count(CharacterEventKind kind) const {
        return std::ranges::count(events, kind, &knack::CharacterEvent::kind);
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    knack::Characters& characters = mechanics.characters();
    Body body{};
    knack::CharacterId hero{};
    std::vector<knack::CharacterEvent> events;
};

inline const auto bothFigures = testing::Values(Figure::capsule, Figure::box);

} // namespace characters_test
