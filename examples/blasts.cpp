// The code of docs/blasts.md: a crate in the open, and another behind a window.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cstdio>

namespace {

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

bool play(Game& game) {
    knack::Mechanics mechanics{game.world};
    const knack::Body window = game.addBox(Motion::fixed, {2, 0}, 1, 1);
    const knack::Body enemy = game.addBox(Motion::dynamic, {4, 0}, 1, 1);
    static_cast<void>(game.addBox(Motion::dynamic, {-3, 0}, 1, 1));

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
    Game game;
    return play(game) ? 0 : 1;
}
