#pragma once

#include "helpers/checks.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

namespace one_way_tests {

using namespace sandbox;
using knack::ErrorCode;
using knack::OneWayMode;
using knack::OneWayOptions;

/// A world for platforms. A platform's origin is on its face, and a player's is at its feet.
class PlatformWorld : public testing::Test {
protected:
    static BodyDef slab(Vec2 at, float width = 5, float thickness = 0.5f) {
        return {.position = at, .shapes = {{box(width, thickness, {0, -thickness / 2})}}};
    }

    static BodyDef playerAt(Vec2 at, Vec2 velocity = {0, 0}) {
        return {.type = BodyType::dynamic,
                .position = at,
                .velocity = velocity,
                .fixedRotation = true,
                .shapes = {{box(1, 1.5f, {0, 0.75f})}}};
    }

    Body addPlatform(const BodyDef& body, const OneWayOptions& options = {}) {
        const Body made = world.add(body);
        must(mechanics.oneWay().add(made, options));
        return made;
    }

    /// A box on a wheel that is narrower than it. Returns the box.
    Body addWheeledPlayer(Vec2 at) {
        const Body torso = world.add(
            {.type = BodyType::dynamic, .position = at, .fixedRotation = true, .shapes = {{box(1, 1, {0, 0.9f})}}});
        const Body wheel =
            world.add({.type = BodyType::dynamic, .position = at + Vec2{0, 0.3f}, .shapes = {{circle(0.3f)}}});
        world.addJoint(torso, wheel,
                       {.kind = knack::levels::RevoluteJoint{.motor = {.maxForce = 100}}, .anchorA = {0, 0.3f}});
        return torso;
    }

    [[nodiscard]] knack::OneWayId idOf(Body platform) const { return mechanics.oneWay().find(shape(platform)); }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(defaultTimeStep));
            const knack::Events events = mechanics.events();
            landings.insert(landings.end(), events.landed.begin(), events.landed.end());
            passesBegun += static_cast<int>(events.beganPassing.size());
            passesEnded += static_cast<int>(events.endedPassing.size());
        }
    }

    /// Steps, and checks that a body moves just as a twin that collides with nothing.
    void expectFreeFlight(BodyDef def, int steps) {
        const Body body = world.add(def);
        def.shapes[0].filter.mask = 0;
        const Body twin = world.add(def);
        for (int i = 0; i < steps; ++i) {
            run(1);
            ASSERT_VEC_NEAR(position(body), position(twin), 1e-4) << "at step " << i;
        }
        world.destroy(body);
        world.destroy(twin);
    }

    /// Box2D 2.4 rests a box 1.5 cm up, on its skin.
    static constexpr double resting = 0.021;

    World world;
    knack::Mechanics mechanics{world.native()};
    std::vector<knack::LandedEvent> landings;
    int passesBegun = 0;
    int passesEnded = 0;
};

} // namespace one_way_tests
