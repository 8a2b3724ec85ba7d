// Loads a Tiled map, puts a player at its spawn point, and jumps up through a one-way ledge.

#include <knack/levels/load.hpp>
#include <knack/levels/mechanics.hpp>

#include <cstdio>

namespace {

namespace levels = knack::levels;

int report(const levels::LevelError& error) {
    std::fprintf(stderr, "%s\n", error.message().c_str());
    return 1;
}

int play(knack::World world, const levels::Level& level) {
    // [build]
    knack::Mechanics mechanics{world};
    const auto built = levels::build(mechanics, level);
    if (!built) {
        return report(built.error());
    }
    for (const levels::Note& note : built->notes) {
        std::puts(note.message().c_str());
    }
    // [/build]

    // [find]
    const knack::Body ledge = built->findBody("ledge");
    const auto coins = levels::numberProperty(level.findBody("crate")->properties, "coins");
    const knack::Vec2 spawn = level.findMarker("spawn")->position;
    // [/find]

    // [describe]
    const auto player = levels::buildBody(world, {.type = levels::BodyType::dynamic,
                                                  .position = spawn,
                                                  .velocity = {0, 8},
                                                  .fixedRotation = true,
                                                  .shapes = {{.geometry = levels::box(0.6f, 0.9f), .friction = 0.2f}}});
    // [/describe]
    if (!player) {
        return report(player.error());
    }

    for (int step = 0; step < 120; ++step) {
        if (!mechanics.step(1.0f / 60)) {
            return 1;
        }
    }
    const auto support = mechanics.supportOf(player->body);
    const bool onLedge = support && knack::same(support->body, ledge);
    std::printf("The player is %s the ledge, and the crate holds %g coins.\n", onLedge ? "on" : "off",
                coins.value_or(0));
    return onLedge && coins == 3 ? 0 : 1;
}

} // namespace

int main() {
    // [load]
    const auto level = levels::load("levels/tower.tmx");
    if (!level) {
        return report(level.error());
    }
    // [/load]

#if KNACK_BOX2D == 24
    b2World world{level->gravity};
    return play(&world, *level);
#else
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = level->gravity;
    const b2WorldId world = b2CreateWorld(&def);
    const int status = play(world, *level);
    b2DestroyWorld(world);
    return status;
#endif
}
