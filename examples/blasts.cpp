// The code of docs/blasts.md: a crate in the open, and another behind a window.

#include <knack/knack.hpp>

#include <cstdio>

namespace {

#if KNACK_BOX2D == 24
knack::Body addBox(knack::World world, b2BodyType type, knack::Vec2 position) {
    b2BodyDef def;
    def.type = type;
    def.position = position;
    b2PolygonShape box;
    box.SetAsBox(0.5f, 0.5f);
    knack::Body body = world->CreateBody(&def);
    body->CreateFixture(&box, 1);
    return body;
}
#else
knack::Body addBox(knack::World world, b2BodyType type, knack::Vec2 position) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type;
    def.position = position;
    const b2ShapeDef material = b2DefaultShapeDef();
    const b2Polygon box = b2MakeBox(0.5f, 0.5f);
    const knack::Body body = b2CreateBody(world, &def);
    b2CreatePolygonShape(body, &material, &box);
    return body;
}
#endif

void drawPolygon(std::span<const knack::Vec2> points) {
    std::printf("a lit polygon of %zu points\n", points.size());
}

bool weighAShot(knack::Mechanics& mechanics, knack::Body enemy) {
    const knack::Vec2 muzzle{0, 0};
    const knack::Vec2 aim{1, 0};
    // [ask]
    knack::BlastResult result; // Keep it, and later queries allocate nothing.
    const knack::BlastOptions shotgun{.origin = muzzle, .area = knack::cone(8, aim, 0.6f), .impulse = 20, .damage = 60};
    if (!mechanics.queryBlast(shotgun, result)) {
        return false;
    }
    const knack::BlastHit* hit = result.find(enemy);
    const bool fired = hit != nullptr && hit->damage > 10 && mechanics.applyBlast(result);
    // [/ask]

    // [outline]
    for (const std::span<const knack::Vec2> polygon : result.outline()) {
        drawPolygon(polygon);
    }
    // [/outline]
    return fired;
}

bool play(knack::World world) {
    knack::Mechanics mechanics{world};
    const knack::Body window = addBox(world, b2_staticBody, {2, 0});
    const knack::Body enemy = addBox(world, b2_dynamicBody, {4, 0});
    addBox(world, b2_dynamicBody, {-3, 0});

    // [glass]
    const knack::Status glazed = mechanics.setBlastTransmission(window, 0.6f);
    // [/glass]

    const knack::Vec2 grenade{0, 0};
    // [blast]
    const auto hits = mechanics.blast({.origin = grenade, .area = knack::disc(6), .impulse = 200, .damage = 100});
    for (const knack::BlastHit& hit : *hits) {
        std::printf("%.0f%% exposed, %.0f damage\n", 100 * hit.exposure, hit.damage);
    }
    // [/blast]

    return glazed && hits->size() == 3 && weighAShot(mechanics, enemy);
}

} // namespace

int main() {
#if KNACK_BOX2D == 24
    b2World world{{0, -10}};
    return play(&world) ? 0 : 1;
#else
    const b2WorldDef def = b2DefaultWorldDef();
    const b2WorldId world = b2CreateWorld(&def);
    const bool played = play(world);
    b2DestroyWorld(world);
    return played ? 0 : 1;
#endif
}
