// Casts, an overlap test and a rifle shot, in a level with a one-way ledge.

#include "game.hpp"

#include <knack/knack.hpp>

#include <array>
#include <cstdio>

int main() {
    Game game;
    knack::Mechanics mechanics{game.world};
    const knack::Body player = game.addBox(Motion::dynamic, {0, 1}, 0.6f, 1.8f);
    const knack::Body ledge = game.addBox(Motion::fixed, {0, 3}, 4, 0.2f);
    const knack::Body fence = game.addBox(Motion::fixed, {5, 1}, 0.1f, 2);
    game.addBox(Motion::dynamic, {8, 1}, 1, 1);
    game.addBox(Motion::fixed, {0, 6}, 20, 1);
    if (!mechanics.oneWay().add(ledge) ||
        !mechanics.projectiles().addTarget(fence, {.hardness = 1, .pierceable = true})) {
        return 1;
    }

    // [casts]
    const knack::Queries& queries = mechanics.queries();
    const auto hook = queries.castRay({0, 1}, {0, 10}, {.body = player}); // It goes up through the ledge.
    if (hook) {
        std::printf("the hook catches at y = %.1f\n", hook->point.y);
    }

    const auto dash = queries.castShape(player, Game::poseOf(player), {10, 1});

    std::array<knack::QueryHit, 8> found;
    const auto near = queries.overlap(knack::QueryShape::circle(2), {{6.5f, 1}}, found);
    // [/casts]

    // [hitscan]
    std::array<knack::HitscanHit, 8> buffer;
    const auto hits = mechanics.hitscan({0, 1}, {100, 1}, buffer, {.filter = {.body = player}});
    for (const knack::HitscanHit& hit : *hits) {
        std::printf("%s at %.0f m/s\n", hit.pierced ? "pierced" : "stopped", hit.speed);
    }
    // [/hitscan]

    return hook->point.y > 5 && knack::same(dash->body, fence) && near->size() == 2 && hits->size() == 2 ? 0 : 1;
}
