// Riders that run over tiles. With no friction, one that neither snags nor falls keeps its speed and its height.

#include "one_way/arena.hpp"

namespace trials::one_way {
namespace {

enum class Tiles { oneWay, mixedWithSolid, smoothedSolid };

constexpr float runLength = 8;

/// Lays tiles from before the start to past the finish, and returns one of them.
Body layTiles(Arena& arena, Tiles tiles) {
    Trial& trial = arena.trial;
    const float width = trial.uniform(0.4f, 2);
    const float thickness = trial.uniform(0.1f, 1);
    const bool edges = tiles != Tiles::smoothedSolid && trial.chance(0.25f);
    const int count = static_cast<int>((runLength + 6) / width) + 1;
    Body last{};
    for (int i = 0; i < count; ++i) {
        const bool ground = tiles == Tiles::mixedWithSolid && i % 2 == 0;
        BodyDef tile{.position = {width * static_cast<float>(i) - runLength / 2 - 3, 0},
                     .shapes = {{box(width, ground ? 2 : thickness, {0, ground ? -1 : -thickness / 2})}}};
        if (edges && !ground) {
            tile.shapes = {{knack::levels::Edge{{-width / 2, 0}, {width / 2, 0}}}};
        }
        last = tiles == Tiles::smoothedSolid ? arena.addSmoothed(tile)
                                             : (ground ? arena.add(tile) : arena.addPlatform(tile));
    }
    return last;
}

bool runsAcross(Trial& trial, Way way, Tiles tiles) {
    Arena arena{trial, way};
    const Body tile = layTiles(arena, tiles);
    const Vec2 size = trial.point({0.4f, 0.4f}, {1.2f, 1.8f});
    BodyDef rider = trial.chance(0.7f) ? boxRider(size.x, size.y) : anyRider(trial);
    const float speed = trial.sign() * trial.logUniform(2, 20);
    // Half of them come down from a jump while running, and so cross seams while the engine has them sunk in.
    const float height =
        trial.chance() ? trial.uniform(0, 0.02f) : trial.uniform(0, std::min(1.5f, 150 / (speed * speed)));
    rider.shapes[0].friction = 0;
    rider.position = {(speed > 0 ? -1.0f : 1.0f) * runLength / 2 + trial.uniform(-1, 1), height};
    rider.velocity = {speed, 0};
    const Body runner = arena.add(rider);

    bool landed = false;
    for (int i = static_cast<int>(runLength / std::abs(speed) / defaultTimeStep); i > 0; --i) {
        arena.step();
        const float feet = feetAbove(tile, {runner});
        const bool keptSpeed = std::abs(arena.velocityOf(runner).x - speed) <= 0.01f * std::abs(speed);
        if (!keptSpeed || feet < -0.15f || (landed && feet > sureClearance)) {
            return false;
        }
        landed = landed || feet < allowedError;
    }
    return true;
}

const Registration seams{+[] {
    return std::vector{
        familyOf("tile_seams", [](Trial& trial, Way way) { return runsAcross(trial, way, Tiles::oneWay); }),
        familyOf("seams_with_ground",
                 [](Trial& trial, Way way) { return runsAcross(trial, way, Tiles::mixedWithSolid); }),
        familyOf("smoothed_solids", [](Trial& trial, Way way) { return runsAcross(trial, way, Tiles::smoothedSolid); }),
    };
}};

} // namespace
} // namespace trials::one_way
