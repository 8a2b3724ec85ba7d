// Every mechanic in a line or two, and the two ways to step.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cstdio>

namespace {

bool stepItMyself(Game& game, knack::Mechanics& mechanics) {
    // [own-step]
    if (const knack::Status ready = mechanics.beforeStep(1.0f / 60); !ready) {
        std::puts(ready.error().message().c_str());
        return false;
    }
    game.step(1.0f / 60); // b2World::Step or b2World_Step, once.
    return static_cast<bool>(mechanics.afterStep());
    // [/own-step]
}

#if KNACK_BOX2D == 31
bool gamePreSolve(b2ShapeId /*a*/, b2ShapeId /*b*/, b2Manifold* /*manifold*/, void* /*game*/) {
    return true;
}

bool handOver(Game& game) {
    // [callbacks]
    knack::Mechanics mechanics{game.world, {.preSolve = gamePreSolve, .preSolveContext = &game}};
    // [/callbacks]
    return stepItMyself(game, mechanics);
}
#else
bool handOver(Game& game) {
    knack::Mechanics mechanics{game.world};
    return stepItMyself(game, mechanics);
}
#endif

} // namespace

int main() {
    Game game;
    auto& world = game.world;
    const knack::Body belt = game.addBox(Motion::fixed, {0, -0.5f}, 60, 1);
    const knack::Body ledge = game.addBox(Motion::fixed, {-20, 3}, 5, 0.5f);
    const knack::Body crate = game.addBox(Motion::dynamic, {8, 2}, 4, 4);
    const knack::Body arrow = game.addBox(Motion::dynamic, {-5, 2}, 2, 0.2f);
    if (!handOver(game)) {
        return 1;
    }

    // [tour]
    knack::Mechanics mechanics{world}; // Your own b2World, or b2WorldId.

    auto platform = mechanics.oneWay().add(ledge);
    auto conveyor = mechanics.surfaces().add(belt, {.speed = 2});
    auto wood = mechanics.projectiles().addTarget(crate, {.hardness = 5});
    auto sticky = mechanics.projectiles().add(arrow);

    auto shot = knack::aimWithSpeed(*mechanics.flightOf(arrow), {8, 2}, 30); // Or the reason it can't be hit.
    knack::Preview path;
    auto previewed = mechanics.preview(arrow, shot->low, path);
    auto hits = mechanics.blast({.origin = {12, 1}, .area = knack::disc(5), .impulse = 50});

    Game::setVelocity(arrow, shot->low.velocity);
    for (int i = 0; i < 60 && mechanics.step(1.0f / 60); ++i) {
        for (const auto& hit : mechanics.events().stuck) {
            std::printf("stuck %.2f m deep\n", hit.depth);
        }
    }
    // [/tour]
    const bool stuck = mechanics.projectiles().stuck(*sticky).has_value();
    return platform && conveyor && wood && shot && previewed && !hits->empty() && !path.hits().empty() && stuck ? 0 : 1;
}
