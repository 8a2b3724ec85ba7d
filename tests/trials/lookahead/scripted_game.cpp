#include "lookahead/scripted_game.hpp"

#include <bit>

namespace trials::lookahead {
namespace {

using namespace sandbox;

constexpr std::size_t mostBodies = 22;

/// A slab, or a rough chain with few or many points. The engine keeps long chains outside its own pools.
ShapeDef ledgeShape(Random& dice) {
    if (dice.chance(0.6f)) {
        return {box(dice.uniform(2, 6), 0.3f)};
    }
    knack::levels::Chain chain;
    const int points = dice.pick({4, 30});
    for (int i = 0; i < points; ++i) {
        chain.points.push_back({3 - 6 * static_cast<float>(i) / static_cast<float>(points), dice.uniform(0, 0.05f)});
    }
    return {chain};
}

ShapeDef crateShape(Random& dice) {
    const float size = dice.uniform(0.4f, 1);
    return {dice.chance() ? knack::levels::Geometry{circle(size / 2)} : box(size, size)};
}

template <typename Event>
void foldPoints(std::span<const Event> events, std::uint64_t& hash) {
    constexpr std::uint64_t prime = 0x100000001b3;
    for (const Event& event : events) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(std::array{event.point.x, event.point.y})) * prime;
    }
    hash = (hash + 1) * prime;
}

} // namespace

ScriptedGame::ScriptedGame(std::uint64_t seed)
    : room{world.add({.shapes = {{box(22, 1, {0, -0.5f})},
                                 {box(22, 1, {0, 12.5f})},
                                 {box(1, 12, {-10.5f, 6})},
                                 {box(1, 12, {10.5f, 6})}}})} {
    Random dice{seed};
    for (int i = 0; i < 5; ++i) {
        addLedge(dice);
        addCrate(dice);
    }
    must(mechanics.projectiles().setSettings({.maxStuck = 6}));
}

Vec2 ScriptedGame::anySpot(Random& dice) const {
    return position(room) + dice.point({-8, 1}, {8, 10});
}

void ScriptedGame::furnish(Random& dice, Body ledge) {
    // A merged arrow's shapes are already a projectile's, and after a swap of shapes some may still be registered.
    if (dice.chance(0.7f)) {
        static_cast<void>(mechanics.oneWay().add(ledge));
    }
    if (dice.chance()) {
        static_cast<void>(mechanics.surfaces().add(ledge, {.speed = toGame(dice.uniform(-3, 3))}));
    }
    if (dice.chance(0.3f)) {
        static_cast<void>(
            mechanics.projectiles().addTarget(ledge, {.hardness = toGame(dice.uniform(0, 4)), .pierceable = true}));
        must(mechanics.setBlastTransmission(ledge, 0.5f));
    }
}

void ScriptedGame::addLedge(Random& dice) {
    BodyDef def{.position = anySpot(dice), .angle = dice.uniform(-0.3f, 0.3f), .shapes = {ledgeShape(dice)}};
    if (dice.chance(0.3f)) {
        def.type = BodyType::kinematic;
        def.velocity = 0.5f * dice.direction();
    }
    furnish(dice, world.add(def));
}

void ScriptedGame::addCrate(Random& dice) {
    world.add({.type = BodyType::dynamic,
               .position = anySpot(dice),
               .fixedRotation = dice.chance(0.3f),
               .shapes = {crateShape(dice)}});
}

void ScriptedGame::addArrow(Random& dice) {
    const float heading = dice.angle();
    const Body arrow = world.add({.type = BodyType::dynamic,
                                  .position = anySpot(dice),
                                  .angle = heading,
                                  .velocity = dice.uniform(10, 60) * direction(heading),
                                  .shapes = {{.geometry = box(0.8f, 0.05f), .density = 4}}});
    using knack::Attachment;
    must(mechanics.projectiles().add(
        arrow, {.attachment = dice.pick({Attachment::weld, Attachment::merge, Attachment::freeze}),
                .solid = dice.chance(0.2f),
                .breakForce = toGame(dice.logUniform(20, 5000)),
                .lifetime = dice.uniform(0.3f, 4),
                .disposal = dice.pick({knack::Disposal::drop, knack::Disposal::destroy})}));
}

// Knack refuses some of these calls, as when the body stands on no platform. It must do so alike in every timeline.
void ScriptedGame::meddle(Random& dice, Body body) {
    const bool isArrow = static_cast<bool>(mechanics.projectiles().find(body));
    const bool moves = type(body) == BodyType::dynamic;
    const int choice = dice.integer(0, 11);
    if (choice < 3 && moves) {
        setVelocity(body, dice.point({-6, -2}, {6, 12}));
    } else if (choice == 3) {
        setPose(body, {dice.chance() ? anySpot(dice) : position(body) + 0.1f * dice.direction(), angle(body)});
    } else if (choice == 4 && !isArrow) {
        const Shape old = shape(body);
        const bool isLedge = !moves && mass(body) == 0 && !hasFixedRotation(body);
        world.destroy(old);
        world.addShape(body, isLedge ? ledgeShape(dice) : crateShape(dice));
        if (isLedge) {
            furnish(dice, body);
        }
    } else if (choice == 5 && !isArrow && !moves) {
        setType(body, type(body) == BodyType::fixed ? BodyType::kinematic : BodyType::fixed);
    } else if (choice == 6) {
        // Box2D 3.1.1 fails an assertion when any body that is jointed to a static one is disabled.
        if (sandbox::engine::misplacesJoints && isArrow) {
            static_cast<void>(mechanics.projectiles().release(mechanics.projectiles().find(body)));
        }
        setEnabled(body, !isEnabled(body));
    } else if (choice == 7) {
        world.destroy(body);
    } else if (choice == 8 && isArrow) {
        static_cast<void>(mechanics.projectiles().release(mechanics.projectiles().find(body)));
    } else {
        static_cast<void>(mechanics.oneWay().dropThrough(body));
    }
}

void ScriptedGame::act(std::uint64_t seed) {
    Random dice{seed};
    const std::vector<Body> bodies = world.bodies();
    if (bodies.size() > 1 && dice.chance(0.25f)) {
        meddle(dice, bodies[dice.integer(1, static_cast<int>(bodies.size()) - 1)]);
    }
    const int choice = dice.integer(0, 99);
    const bool hasRoom = bodies.size() < mostBodies;
    if (choice < 7 && hasRoom) {
        addArrow(dice);
    } else if (choice == 7 && hasRoom) {
        addCrate(dice);
    } else if (choice == 8 && hasRoom) {
        addLedge(dice);
    } else if (choice == 9 || choice == 10) {
        must(mechanics.blast({.origin = toGame(anySpot(dice)),
                              .area = knack::disc(toGame(6)),
                              .impulse = toGame(60),
                              .maxSpeed = toGame(15)}));
    } else if (choice == 11) {
        world.shiftOrigin(position(room) - dice.logUniformVector(0.01f, 500));
    } else if (choice == 12) {
        must(mechanics.setStepping({.timeStep = 1 / dice.logUniform(15, 240)}));
    }
}

ScriptedGame::Hashes ScriptedGame::hashes() const {
    const knack::Events events = mechanics.events();
    std::uint64_t ofEvents = std::uint64_t{events.beganPassing.size()} << 32 | events.endedPassing.size();
    foldPoints(events.landed, ofEvents);
    foldPoints(events.stuck, ofEvents);
    foldPoints(events.bounced, ofEvents);
    foldPoints(events.pierced, ofEvents);
    foldPoints(events.released, ofEvents);
    foldPoints(events.blastHits, ofEvents);
    return {world.hash(), must(mechanics.stateHash()), ofEvents};
}

} // namespace trials::lookahead
