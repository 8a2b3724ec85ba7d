#include "projectiles/range.hpp"

#include <algorithm>

namespace trials::projectiles::range {
namespace {

using namespace sandbox;
using knack::levels::Chain;
using knack::levels::Edge;

constexpr std::size_t mostMissiles = 10;
constexpr int propCount = 7;

/// A wall from one point to another: an edge, two chains back to back, a plank or a row of tiles.
void addWall(Random& random, Vec2 from, Vec2 to, std::vector<ShapeDef>& shapes) {
    const Vec2 span = to - from;
    const int kind = random.integer(0, 3);
    if (kind == 0) {
        shapes.push_back({Edge{from, to}});
    } else if (kind == 1) {
        const Vec2 joint = from + random.uniform(0.2f, 0.8f) * span;
        shapes.push_back({Chain{.points = {from, joint, to}, .sides = knack::levels::Sides::both}});
    } else {
        const int tiles = kind == 2 ? 1 : 7;
        const float thickness = random.uniform(0.04f, 0.3f);
        for (int i = 0; i < tiles; ++i) {
            const Vec2 centre = from + ((static_cast<float>(i) + 0.5f) / static_cast<float>(tiles)) * span;
            shapes.push_back(
                {box(length(span) / static_cast<float>(tiles), thickness, centre, portable::atan2(span.y, span.x))});
        }
    }
}

std::vector<ShapeDef> wallShapes(Random& random) {
    const auto [x, y] = Range::halfSize;
    constexpr float overhang = 0.5f;
    std::vector<ShapeDef> shapes;
    for (const float side : {-1.0f, 1.0f}) {
        addWall(random, {-x - overhang, side * y}, {x + overhang, side * y}, shapes);
    }
    for (const float side : {-1.0f, 0.0f, 1.0f}) {
        addWall(random, {side * x, -y - overhang}, {side * x, y + overhang}, shapes);
    }
    return shapes;
}

ShapeDef propShape(Random& random) {
    const float size = random.uniform(0.8f, Range::largestProp);
    const int kind = random.integer(0, 2);
    ShapeDef shape{.geometry = circle(size / 2), .density = random.logUniform(1, 20)};
    if (kind > 0) {
        shape.geometry = box(size, kind == 1 ? size : random.uniform(0.08f, 0.3f));
    }
    return shape;
}

BodyType anyType(Random& random) {
    return random.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic, BodyType::dynamic});
}

} // namespace

Range::Range(Random& random, bool withKnack) : random_{random}, withKnack_{withKnack} {
    addWalls();
    for (int i = 0; i < propCount; ++i) {
        addProp();
    }
    if (random_.chance(0.3f)) {
        must(mechanics.projectiles().setSettings({.maxStuck = 4}));
    }
}

void Range::addWalls() {
    walls = world.add({.shapes = wallShapes(random_)});
    mark(walls);
}

void Range::mark(Body target) {
    const bool pierceable = !knack::same(target, walls) && random_.chance(0.3f);
    const float hardness = random_.pick({0.0f, 0.0f, toGame(2.0f), knack::impenetrable});
    must(mechanics.projectiles().addTarget(target, {.hardness = hardness, .pierceable = pierceable}));
}

std::optional<Vec2> Range::openSpot(float clearance) {
    const Vec2 reach{clearance, clearance};
    const Vec2 spot = position(walls) + random_.point(reach - halfSize, halfSize - reach);
    return world.shapesNear({spot - reach, spot + reach}).empty() ? std::optional{spot} : std::nullopt;
}

void Range::addProp() {
    if (const std::optional<Vec2> spot = openSpot(1.5f)) {
        BodyDef def{
            .type = anyType(random_), .position = *spot, .angle = random_.angle(), .shapes = {propShape(random_)}};
        def.angularVelocity = def.type == BodyType::fixed ? 0 : random_.uniform(-2, 2);
        props.push_back(world.add(def));
        mark(props.back());
    }
}

void Range::fire() {
    const std::optional<Vec2> spot = openSpot(0.6f);
    if (!spot) {
        return;
    }
    if (missiles.size() == mostMissiles) {
        world.destroy(missiles.front().body);
        missiles.erase(missiles.begin());
    }
    const bool aimed = !props.empty() && random_.chance(0.6f);
    const Vec2 way = aimed ? position(props[random_.bits() % props.size()]) - *spot : random_.direction();
    const float heading = portable::atan2(way.y, way.x);
    const bool star = random_.chance(0.25f);
    const ShapeDef shape{.geometry = star ? box(0.3f, 0.3f) : box(0.8f, 0.05f), .density = star ? 2.0f : 4.0f};
    const Body body = world.add({.type = BodyType::dynamic,
                                 .position = *spot,
                                 .angle = heading,
                                 .velocity = random_.logUniform(8, 100) * direction(heading),
                                 .angularVelocity = star ? random_.uniform(-15, 15) : 0,
                                 .angularDamping = star ? 0.0f : 3.0f,
                                 .bullet = !withKnack_,
                                 .shapes = {shape}});
    using knack::Attachment;
    knack::ProjectileOptions options{.drag = star ? 0 : knack::ProjectileOptions{}.drag,
                                     .sticking = star ? knack::Sticking::anyPart : knack::Sticking::tipFirst,
                                     .attachment =
                                         random_.pick({Attachment::weld, Attachment::merge, Attachment::freeze}),
                                     .solid = random_.chance(0.15f)};
    options.breakForce = random_.chance(0.2f) ? std::optional{toGame(random_.logUniform(20, 2000))} : std::nullopt;
    options.lifetime = random_.chance(0.2f) ? std::optional{random_.uniform(0.1f, 2)} : std::nullopt;
    missiles.push_back(
        {body, withKnack_ ? must(mechanics.projectiles().add(body, options)) : knack::ProjectileId{}, shape});
}

void Range::noteLossOf(Body host) {
    for (Missile& missile : missiles) {
        missile.hostLost = missile.hostLost || knack::same(missile.host, host);
    }
}

// Merged copies are Knack's, so the game leaves them alone.
void Range::replaceShapes(Body body, const std::vector<ShapeDef>& replacements) {
    noteLossOf(body);
    const auto isGames = [&](Shape each) { return !mechanics.projectiles().find(each); };
    for (std::vector<Shape> left = shapes(body); std::ranges::any_of(left, isGames); left = shapes(body)) {
        world.destroy(*std::ranges::find_if(left, isGames));
    }
    std::vector<Shape> made;
    for (const ShapeDef& shape : replacements) {
        world.addShape(body, shape);
    }
    std::ranges::copy_if(shapes(body), std::back_inserter(made), isGames);
    const float hardness = random_.pick({0.0f, knack::impenetrable});
    must(mechanics.projectiles().addTarget(made, {.hardness = hardness}));
}

void Range::meddleWithWorld() {
    const int choice = random_.integer(0, 9);
    if (choice < 3) {
        timeStep = 1 / random_.logUniform(15, 240);
    } else if (choice < 6) {
        const Vec2 home = random_.logUniformVector(0.01f, 500);
        world.shiftOrigin(random_.chance() ? position(walls) - home : 0.01f * home);
    } else if (choice == 6) {
        replaceShapes(walls, wallShapes(random_));
        for (Missile& missile : missiles) {
            missile.handled = true;
        }
    } else if (choice == 7 && props.size() < propCount) {
        addProp();
    } else if (const std::optional<Vec2> spot = openSpot(0.1f)) {
        must(mechanics.blast(
            {.origin = toGame(*spot), .area = knack::disc(toGame(6)), .impulse = toGame(200), .maxSpeed = toGame(20)}));
        for (Missile& missile : missiles) {
            missile.untouched = false;
        }
    }
}

void Range::meddleWithProp(Body prop) {
    const int choice = random_.integer(0, 7);
    const std::optional<Vec2> spot = openSpot(1.5f);
    if (choice == 0 && type(prop) == BodyType::dynamic) {
        setVelocity(prop, random_.uniformVector(0, 12));
    } else if (choice == 1 && spot) {
        setPose(prop, {*spot, random_.angle()});
    } else if (choice == 2) {
        const Vec2 nudge = random_.logUniformVector(0.01f, 0.4f);
        setPose(prop, {position(prop) + nudge, angle(prop) + random_.uniform(-0.3f, 0.3f)});
    } else if (choice == 3) {
        setType(prop, anyType(random_));
        setVelocity(prop, {0, 0});
    } else if (choice == 4) {
        replaceShapes(prop, {propShape(random_)});
    } else if (choice == 5 || !isEnabled(prop)) {
        setEnabled(prop, !isEnabled(prop));
    } else if (choice == 6) {
        noteLossOf(prop);
        world.destroy(prop);
        std::erase_if(props, [prop](Body each) { return knack::same(each, prop); });
    }
}

void Range::release(Missile& missile) {
    must(mechanics.projectiles().release(missile.id));
    missile.freed = true;
}

void Range::meddleWithMissile(Missile& missile) {
    const int choice = random_.integer(0, 7);
    const std::optional<Vec2> spot = openSpot(0.6f);
    const Body body = missile.body;
    const bool stuck = !knack::same(missile.host, {}) && !missile.freed;
    if (choice == 0) {
        setVelocity(body, random_.logUniformVector(1, 60));
    } else if (choice == 1 && spot) {
        setPose(body, {*spot, random_.angle()});
    } else if (choice == 2) {
        setPose(body, {position(body) + random_.logUniformVector(0.01f, 0.45f), angle(body)});
    } else if (choice == 3 && stuck) {
        release(missile);
    } else if (choice == 4 && (missile.disabled || isEnabled(body))) {
        // Box2D 3.1.1 fails an assertion when any body that is jointed to a static one is disabled.
        if (sandbox::engine::misplacesJoints && stuck && !joints(body).empty() &&
            type(ends(joints(body)[0]).bodyA) == BodyType::fixed) {
            release(missile);
        }
        missile.disabled = !missile.disabled;
        setEnabled(body, !missile.disabled);
    } else if (choice == 5) {
        const Shape old = shape(body);
        world.addShape(body, missile.shape);
        world.destroy(old);
    } else if (choice == 6) {
        setType(body, BodyType::dynamic);
    } else {
        return;
    }
    missile.handled = true;
    missile.untouched = false;
}

void Range::meddle() {
    const knack::Events events = mechanics.events();
    std::vector<knack::Impact> hits{events.stuck.begin(), events.stuck.end()};
    hits.insert(hits.end(), events.bounced.begin(), events.bounced.end());
    hits.insert(hits.end(), events.pierced.begin(), events.pierced.end());
    if (!hits.empty() && random_.chance(0.3f)) {
        const knack::Impact& hit = hits.front();
        const auto missile = std::ranges::find(missiles, hit.projectile, &Missile::id);
        const bool onProp = std::ranges::any_of(props, [&](Body prop) { return knack::same(prop, hit.target); });
        const int choice = random_.integer(0, 2);
        if (choice == 0 && onProp) {
            meddleWithProp(hit.target);
        } else if (choice == 1 && missile != missiles.end()) {
            meddleWithMissile(*missile);
        } else {
            meddleWithWorld();
        }
    }
    if (random_.chance(0.02f)) {
        meddleWithWorld();
    }
    if (!props.empty() && random_.chance(0.04f)) {
        meddleWithProp(props[random_.bits() % props.size()]);
    }
    if (!missiles.empty() && random_.chance(0.04f)) {
        meddleWithMissile(missiles[random_.bits() % missiles.size()]);
    }
    if (random_.chance(0.1f)) {
        fire();
    }
}

} // namespace trials::projectiles::range
