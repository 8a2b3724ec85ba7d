// What the game does to its own world.

#include "stress/random_game.hpp"

#include <limits>

namespace stress {
namespace {

constexpr float arenaSize = 6;
constexpr std::size_t mostBodies = 40;

bool hasEnd(Joint joint, BodyType end) {
    return type(ends(joint).bodyA) == end || type(ends(joint).bodyB) == end;
}

} // namespace

float RandomGame::value(float low, float high) {
    using Limits = std::numeric_limits<float>;
    return random_.chance(0.015f) ? random_.pick({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                                                  Limits::max(), -1.0f, 0.0f, 1e-30f, 1e9f, -1e9f})
                                  : random_.uniform(low, high);
}

Body RandomGame::anyBody() {
    const std::vector<Body> bodies = world_.bodies();
    const int index = random_.integer(0, static_cast<int>(bodies.size()));
    return index > 0 ? bodies[static_cast<std::size_t>(index - 1)] : Body{};
}

Shape RandomGame::anyShape() {
    const Body body = anyBody();
    const std::vector<Shape> all = knack::same(body, Body{}) ? std::vector<Shape>{} : shapes(body);
    return all.empty() ? Shape{} : all[static_cast<std::size_t>(random_.integer(0, static_cast<int>(all.size()) - 1))];
}

ShapeDef RandomGame::anyShapeDef() {
    const Vec2 centre = random_.point({-0.5f, -0.5f}, {0.5f, 0.5f});
    const Vec2 size = random_.point({0.1f, 0.1f}, {4, 1});
    ShapeDef shape{box(size.x, size.y, centre)};
    switch (random_.integer(0, 9)) {
    case 0: shape.geometry = circle(size.y, centre); break;
    case 1: shape.geometry = knack::levels::Capsule{centre, centre + Vec2{size.x, 0}, size.y / 2}; break;
    case 2: shape.geometry = knack::levels::Edge{centre, centre + size}; break;
    case 3: shape.geometry = knack::levels::Chain{.points = {centre + size, centre, centre - Vec2{2, 0}}}; break;
    case 4: shape.sensor = true; break;
    default: break;
    }
    shape.restitution = random_.chance(0.2f) ? 0.7f : 0;
    shape.filter.category = random_.pick({1U, 1U, 2U});
    return shape;
}

void RandomGame::addBody() {
    if (world_.bodies().size() >= mostBodies) {
        return;
    }
    BodyDef body{.type = random_.pick({BodyType::fixed, BodyType::fixed, BodyType::kinematic, BodyType::dynamic,
                                       BodyType::dynamic, BodyType::dynamic}),
                 .position = random_.point({-arenaSize, -arenaSize}, {arenaSize, arenaSize}),
                 .angle = random_.chance() ? 0 : random_.angle(),
                 .bullet = random_.chance(0.1f)};
    const float speed = random_.logUniform(0.1f, body.type == BodyType::dynamic ? 80 : 2);
    body.velocity = body.type == BodyType::fixed ? Vec2{0, 0} : speed * direction(body.angle);
    for (int count = random_.integer(1, 2); count > 0; --count) {
        body.shapes.push_back(anyShapeDef());
    }
    const Body made = world_.add(body);
    if (random_.chance(0.4f)) {
        const knack::ProjectileOptions options = anyProjectile();
        keep(projectiles_, [&] { return mechanics_.projectiles().add(made, options); });
    }
}

void RandomGame::addJoint() {
    const Body a = anyBody();
    const Body b = anyBody();
    const auto canJoin = [](Body body) {
        return !knack::same(body, Body{}) && isEnabled(body) && joints(body).size() < 2;
    };
    if (canJoin(a) && canJoin(b) && !knack::same(a, b) && distance(position(a), position(b)) < 3) {
        setAwake(a, true); // Box2D 3.1.1 fails its own validation on joining a sleeping body to one that is awake.
        setAwake(b, true);
        world_.addJoint(a, b, {.kind = knack::levels::RevoluteJoint{}, .anchorA = localPoint(a, position(b))});
    }
}

// Box2D 3 puts a joint in the wrong set if one end is enabled or retyped while the other is asleep.
void RandomGame::wakeJointed(Body body) {
    for (const Joint joint : engine::misplacesJointsOfSleepers ? joints(body) : std::vector<Joint>{}) {
        setAwake(ends(joint).bodyA, true);
        setAwake(ends(joint).bodyB, true);
    }
}

// Box2D 3.2 fails an assertion on a joint that has no dynamic end, here and when a body is disabled.
void RandomGame::enable(Body body) {
    for (const Joint joint : engine::misplacesIdleJoints && !isEnabled(body) ? joints(body) : std::vector<Joint>{}) {
        if (hasEnd(joint, BodyType::kinematic) && !hasEnd(joint, BodyType::dynamic)) {
            world_.destroy(joint);
        }
    }
    wakeJointed(body);
    setEnabled(body, true);
}

// Box2D 3.1.1 frees the island of a body that is alone in it before it unlinks that body's joints to static ones.
void RandomGame::disable(Body body) {
    for (const Joint joint : type(body) != BodyType::fixed ? joints(body) : std::vector<Joint>{}) {
        if ((engine::misplacesJoints && hasEnd(joint, BodyType::fixed)) ||
            (engine::misplacesIdleJoints && !hasEnd(joint, BodyType::dynamic))) {
            world_.destroy(joint);
        }
    }
    setEnabled(body, false);
}

// Box2D 3.1.1 writes to a stale move event if a body is put to sleep before its first step since it was enabled. A
// brief step of the engine's own renews them.
void RandomGame::putToSleep(Body body) {
    if (engine::keepsStaleMoveIndex) {
        world_.step(1e-6f);
    }
    setAwake(body, false);
}

// Box2D 3.1.1 can leave two joints of a body that stops being static in one colour of its constraint graph.
void RandomGame::changeType(Body body, BodyType to) {
    while (engine::misplacesJoints && type(body) == BodyType::fixed && joints(body).size() > 1) {
        world_.destroy(joints(body).front());
    }
    wakeJointed(body);
    setType(body, to);
}

void RandomGame::changeBody(Body body) {
    switch (random_.integer(0, 9)) {
    case 0:
    case 1: world_.destroy(body); break;
    case 2: setPose(body, {position(body) + random_.point({-1, -1}, {1, 1}), random_.angle()}); break;
    case 3: setVelocity(body, random_.point({-20, -20}, {20, 20})); break;
    case 4: changeType(body, random_.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic})); break;
    case 5: random_.chance(0.7f) ? enable(body) : disable(body); break;
    case 6: random_.chance() ? setAwake(body, true) : putToSleep(body); break;
    case 7:
        if (shapes(body).size() < 6) {
            world_.addShape(body, anyShapeDef());
        }
        break;
    case 8:
        if (!joints(body).empty()) {
            world_.destroy(joints(body).front());
        }
        break;
    default: call([&] { return mechanics_.forget(body); }); break;
    }
}

void RandomGame::changeWorld() {
    const int choice = random_.integer(0, 9);
    const Shape shape = anyShape();
    const Body body = anyBody();
    if (choice < 4) {
        addBody();
    } else if (choice == 4) {
        addJoint();
    } else if (choice == 5 && !knack::same(shape, Shape{})) {
        if (random_.chance()) {
            world_.destroy(shape);
        } else {
            setFilter(shape, {.category = random_.pick({1U, 2U}), .mask = random_.pick({0xFFFFU, 1U, 0U})});
        }
    } else if (!knack::same(body, Body{})) {
        changeBody(body);
    }
}

void RandomGame::readEvents() {
    const knack::Events events = mechanics_.events();
    // Whatever an event names is alive when the step ends.
    const auto isLive = [&](Body body) { return knack::same(body, Body{}) || world_.exists(body); };
    for (const knack::LandedEvent& event : events.landed) {
        EXPECT_TRUE(isLive(event.body) && isFinite(event.point) && std::isfinite(event.speed));
    }
    for (const knack::ReleasedEvent& event : events.released) {
        EXPECT_TRUE(isLive(event.body) && isLive(event.target) && isFinite(event.point));
    }
    for (const knack::BlastHit& hit : events.blastHits) {
        EXPECT_TRUE(isLive(hit.body) && isFinite(hit.impulse) && std::isfinite(hit.torque));
    }
    for (const knack::StuckEvent& event : events.stuck) {
        EXPECT_TRUE(isLive(event.body) && isLive(event.target) && std::isfinite(event.depth));
    }
    for (const knack::StuckEvent& event : events.stuck) {
        ++eventsRead_;
        const Body doomed = random_.chance() ? event.body : event.target;
        if (random_.chance(0.1f) && world_.exists(doomed)) {
            world_.destroy(doomed);
        }
        useProjectiles();
    }
    for (const knack::PassEvent& event : events.beganPassing) {
        ++eventsRead_;
        if (random_.chance(0.1f) && world_.exists(event.body)) {
            world_.destroy(event.body);
        }
        useOneWay();
    }
}

void RandomGame::step() {
    const float timeStep = random_.chance(0.9f) ? defaultTimeStep : value(0.002f, 0.05f);
    if (!attempt([&] { return mechanics_.step(timeStep); })) {
        return;
    }
    readEvents();
    for (const Body body : world_.bodies()) {
        ASSERT_TRUE(isFinite(position(body)) && isFinite(velocity(body)) && std::isfinite(angularVelocity(body)));
        if (length(position(body)) > 3 * arenaSize) {
            world_.destroy(body);
        }
    }
}

} // namespace stress
