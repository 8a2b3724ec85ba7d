#include "scenes.hpp"

#include <knack/aim.hpp>
#include <knack/levels/mechanics.hpp>
#include <sandbox/must.hpp>

namespace trials::lookahead {

using namespace knack::levels;
using knack::Body;
using knack::Vec2;
using sandbox::must;
using sandbox::Random;

namespace {

Body addFloor(Scene& scene, float width) {
    return scene.world.add({.position = {0, -0.5f}, .shapes = {{box(width, 1)}}});
}

void addRoom(Scene& scene) {
    scene.world.add({.shapes = {{Chain{{{-15, -1}, {-15, 30}, {15, 30}, {15, -1}}, true}}}});
}

std::vector<Body> addHeap(Scene& scene, Random& random, float x, int count) {
    std::vector<Body> heap;
    heap.reserve(count);
    for (int i = 0; i < count; ++i) {
        const int row = i / 4;
        const float across = x + 1.3f * static_cast<float>(i % 4) + random.uniform(-0.1f, 0.1f);
        heap.push_back(scene.world.add(rubble(random, {across, 1.2f + 1.3f * static_cast<float>(row)})));
    }
    return heap;
}

/// A disabled ball, as a game keeps in its pool.
Body addPooledShot(Scene& scene, Random& random) {
    return scene.world.add({.type = BodyType::dynamic,
                            .bullet = random.chance(),
                            .enabled = false,
                            .shapes = {{.geometry = circle(0.3f), .density = 8, .restitution = 0.3f}}});
}

void launch(Body shot, Vec2 from, Vec2 velocity) {
    sandbox::setPose(shot, {from});
    sandbox::setEnabled(shot, true);
    sandbox::setVelocity(shot, velocity);
}

void followMovingBodies(Scene& scene) {
    for (const Body body : scene.world.bodies()) {
        if (sandbox::type(body) != BodyType::fixed) {
            scene.followed.push_back(body);
        }
    }
}

Body addArrow(Scene& scene, Random& random) {
    const Body arrow = scene.world.add({.type = BodyType::dynamic,
                                        .angularDamping = 3,
                                        .enabled = false,
                                        .shapes = {{Polygon{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}}}}});
    using knack::Attachment;
    must(scene.mechanics.projectiles().add(
        arrow, {.attachment = random.pick({Attachment::weld, Attachment::merge, Attachment::freeze}),
                .solid = random.chance(),
                .lifetime = random.uniform(2, 12)}));
    return arrow;
}

void shootAt(const LogicStep& now, Body arrow, Vec2 from, Vec2 target) {
    sandbox::setPose(arrow, {from});
    if (const auto shots = knack::aimWithSpeed(must(now.mechanics.flightOf(arrow)), target, 35)) {
        launch(arrow, from, shots->low.velocity);
    }
}

} // namespace

void Scene::step(int number) {
    logic({mechanics, nullptr, number});
    settle(1);
}

void Scene::settle(int steps) {
    for (int i = 0; i < steps; ++i) {
        must(mechanics.step(sandbox::defaultTimeStep));
    }
}

BodyDef rubble(Random& random, Vec2 position) {
    const Vec2 size = random.point({0.6f, 0.6f}, {1.1f, 1.1f});
    BodyDef body{.type = BodyType::dynamic, .position = position, .angularDamping = 0.5f};
    ShapeDef& shape = body.shapes.emplace_back();
    shape.friction = random.uniform(0.3f, 0.9f);
    if (random.chance()) {
        shape.geometry = box(size.x, size.y);
    } else if (random.chance()) {
        shape.geometry = circle(size.x / 2);
    } else {
        shape.geometry = Polygon{{{-0.5f, -0.4f}, {0.5f, -0.4f}, {0, size.y / 2}}};
    }
    return body;
}

BodyDef roughGround(Random& random, float height) {
    Chain chain;
    const int segments = random.integer(4, 40);
    for (int i = 0; i <= segments; ++i) {
        chain.points.push_back({15 - 30 * static_cast<float>(i) / segments, height + random.uniform(0, 0.5f)});
    }
    return {.shapes = {{chain}}};
}

void buildPile(Scene& scene, Random& random) {
    addRoom(scene);
    scene.world.add(roughGround(random, 0));
    scene.world.add({.position = {6, 2}, .shapes = {{.geometry = box(4, 4), .sensor = true}}});
    addHeap(scene, random, 0, random.integer(12, 24));
    const Body shot = addPooledShot(scene, random);
    scene.settle(random.integer(0, 300));
    followMovingBodies(scene);
    scene.logic = [shot, velocity = random.point({15, -2}, {50, 4})](const LogicStep& now) {
        if (now.step == 0) {
            launch(now(shot), {-12, 2.5f}, velocity);
        }
    };
}

void buildMachines(Scene& scene, Random& random) {
    addRoom(scene);
    Level level{.bodies = {{}}};
    const auto hang = [&](const JointKind& kind, std::size_t from, Vec2 at) {
        level.bodies.push_back(rubble(random, at));
        level.bodies.back().angularVelocity = random.uniform(-3, 3);
        level.joints.push_back({.kind = kind,
                                .bodyA = from,
                                .bodyB = level.bodies.size() - 1,
                                .anchorA = at + Vec2{0, 0.3f} - level.bodies[from].position,
                                .anchorB = {0, 0.3f}});
        return level.bodies.size() - 1;
    };
    const std::size_t wheel = hang(RevoluteJoint{.motor = {2, 200}}, 0, {-12, 6});
    const std::size_t rack = hang(PrismaticJoint{.axis = {1, 0.2f}, .limit = {-2, 2}}, 0, {-8, 6});
    level.joints.push_back({.kind = GearJoint{0, 1, random.uniform(1, 3)}, .bodyA = wheel, .bodyB = rack});
    hang(DistanceJoint{1.5f, {2, 0.1f}}, rack, {-8, 4});
    hang(WeldJoint{0, {3, 0.2f}}, hang(WheelJoint{.motor = {5, 10}}, 0, {-4, 5}), {-3, 5});
    hang(RopeJoint{2}, hang(MotorJoint{{0, 6}, 1, 100, 20}, 0, {0, 4}), {1, 3});
    hang(MouseJoint{random.point({-5, 2}, {5, 8}), 40}, 0, {3, 8});
    const std::size_t weight = hang(FrictionJoint{3, 1}, 0, {5, 6});
    hang(PulleyJoint{{5, 10}, {8, 10}, 4, 3.7f, 1.5f}, weight, {8, 6});
    level.joints.back().anchorA = {0, 0};
    std::size_t link = 0;
    for (int i = 0, links = random.integer(3, 8); i < links; ++i) {
        link = hang(RevoluteJoint{.limit = {-1, 1}}, link, {13 - 1.2f * static_cast<float>(i), 12});
    }
    const knack::Joint motor = scene.world.addLevel(level).joints[0];
    scene.settle(random.integer(0, 120));
    followMovingBodies(scene);
    scene.logic = [motor, period = random.integer(30, 120)](const LogicStep& now) {
        sandbox::setMotor(now(motor), {now.step / period % 2 == 0 ? -2.0f : 2.0f, 200});
    };
}

void buildArena(Scene& scene, Random& random) {
    knack::Mechanics& mechanics = scene.mechanics;
    addRoom(scene);
    const knack::SurfaceId belt = must(mechanics.surfaces().add(addFloor(scene, 30), {.speed = random.uniform(-2, 2)}));
    const Body lift = scene.world.add({.type = BodyType::kinematic, .position = {-7, 2}, .shapes = {{box(4, 0.5f)}}});
    must(mechanics.oneWay().add(lift));
    must(mechanics.oneWay().add(scene.world.add({.position = {-7, 4.5f}, .shapes = {{box(5, 0.5f)}}})));
    const Body jumper = scene.world.add(
        {.type = BodyType::dynamic, .position = {-7, 0.8f}, .fixedRotation = true, .shapes = {{box(1, 1.5f)}}});
    for (const Body target : addHeap(scene, random, 2, 8)) {
        must(mechanics.projectiles().addTarget(target, {.hardness = random.pick({0.0f, 2.0f, 100.0f})}));
    }
    const std::array arrows{addArrow(scene, random), addArrow(scene, random), addArrow(scene, random),
                            addArrow(scene, random)};
    // One arrow is stuck, or still in flight, when the look-ahead begins.
    shootAt({mechanics}, arrows[3], {-3, 8}, random.point({2, 0}, {6, 2}));
    scene.settle(random.integer(5, 90));
    followMovingBodies(scene);

    scene.logic = [=, seed = random.bits()](const LogicStep& now) {
        Random dice{seed + static_cast<std::uint64_t>(now.step)};
        sandbox::setVelocity(now(lift), {0, now.step / 60 % 2 == 0 ? 0.5f : -0.5f});
        if (now.step % 45 == 0 && now.mechanics.supportOf(now(jumper)) &&
            !now.mechanics.oneWay().dropThrough(now(jumper))) {
            sandbox::setVelocity(now(jumper), {0, dice.uniform(6, 11)});
        }
        if (now.step % 100 == 0 && now.step < 300) {
            shootAt(now, now(arrows[now.step / 100]), {-3, 8}, dice.point({0, 0}, {14, 3}));
        }
        if (now.step % 150 == 70) {
            must(now.mechanics.blast(
                {.origin = dice.point({-8, 0.2f}, {10, 2}), .area = knack::disc(6), .impulse = 60, .maxSpeed = 15}));
            must(now.mechanics.surfaces().setSpeed(belt, dice.uniform(-2, 2)));
        }
    };
}

void buildWideLevel(Scene& scene, Random& random, int ledges) {
    addFloor(scene, 600);
    for (int i = 0; i < ledges; ++i) {
        // They fill the level above and below the ground that the heaps lie on.
        const Vec2 at{random.uniform(-300, 300), random.chance() ? random.uniform(-60, -3) : random.uniform(40, 100)};
        scene.world.add({.position = at, .shapes = {{box(random.uniform(1, 5), 0.5f)}}});
    }
    for (const float x : {-150.0f, -90.0f, 0.0f, 25.0f, 90.0f, 150.0f}) {
        addHeap(scene, random, x, 12);
    }
    scene.settle(random.integer(60, 240));
    // Rubble that keeps the far heaps busy, and bodies that arrive at the near one while the shot plays out.
    for (const float x : {-150.0f, -90.0f, 90.0f, 150.0f}) {
        scene.world.add(rubble(random, random.point({x, 7}, {x + 4, 20})));
    }
    for (int i = 0, count = random.integer(1, 3); i < count; ++i) {
        const float time = random.uniform(0.8f, 2.5f);
        const Vec2 from{random.sign() * random.uniform(30, 80), random.uniform(6, 30)};
        BodyDef visitor = rubble(random, from);
        visitor.velocity = (1 / time) * (random.point({-2, 1}, {5, 3}) - from) + Vec2{0, 5 * time};
        scene.world.add(visitor);
    }
    scene.settle(random.integer(1, 10));
    const Body shot = addPooledShot(scene, random);
    scene.followed = {shot};
    scene.vicinity = knack::Vicinity{{-15, -1}, {15, 12}};
    scene.logic = [shot, velocity = random.point({8, 0}, {25, 8})](const LogicStep& now) {
        if (now.step == 0) {
            launch(now(shot), {-12, 2.5f}, velocity);
        }
    };
}

void buildFromLevel(Scene& scene, Random& random, const Level& level) {
    scene.world.setGravity(level.gravity);
    for (const BuiltBody& built : must(build(scene.mechanics, level)).bodies) {
        scene.world.adopt(built.body);
    }
    scene.settle(random.integer(0, 90));
    followMovingBodies(scene);
    if (!scene.followed.empty()) {
        const Body shoved = scene.followed[random.integer(0, static_cast<int>(scene.followed.size()) - 1)];
        scene.logic = [shoved, velocity = 5 * random.direction()](const LogicStep& now) {
            if (now.step == 0) {
                sandbox::setVelocity(now(shoved), velocity);
            }
        };
    }
}

} // namespace trials::lookahead
