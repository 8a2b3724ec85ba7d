#include "situation.hpp"

namespace trials::blast {
namespace {

using namespace sandbox;
using knack::levels::Capsule;
using knack::levels::Chain;
using knack::levels::Edge;
using knack::levels::Geometry;
using knack::levels::Polygon;

/// Corners at rising angles about a centre, each between two distances from it.
std::vector<Vec2> star(Trial& trial, int corners, float least, float most, Vec2 centre = {0, 0}) {
    std::vector<Vec2> points;
    for (int corner = 0; corner < corners; ++corner) {
        const float turns = (static_cast<float>(corner) + trial.uniform(0, 0.4f)) / static_cast<float>(corners);
        points.push_back(centre + trial.uniform(least, most) * direction(2 * pi * turns));
    }
    return points;
}

Geometry someGeometry(Trial& trial, float size, Vec2 centre = {0, 0}) {
    const Vec2 half = size * trial.direction();
    const int corners = trial.integer(3, 8);
    switch (trial.integer(0, 6)) {
    case 0:
    case 1: return circle(size, centre);
    case 2: return Capsule{centre - half, centre + half, 0.5f * size};
    case 3: return Polygon{star(trial, corners, size, size, centre)};
    case 4: return Polygon{star(trial, corners, size, size, centre), 0.3f * size};
    default: return box(2 * size, size * trial.uniform(0.3f, 2), centre, half.x);
    }
}

/// Bodies of one to three shapes, dropped anywhere in a square, so that many overlap.
void strew(Trial& trial, World& world, int count, float half, Vec2 centre = {0, 0}) {
    for (int i = 0; i < count; ++i) {
        BodyDef body{.type = trial.pick({BodyType::dynamic, BodyType::dynamic, BodyType::fixed, BodyType::kinematic}),
                     .position = centre + trial.point({-half, -half}, {half, half}),
                     .angle = trial.angle()};
        for (int shapes = trial.pick({1, 1, 1, 2, 3}); shapes > 0; --shapes) {
            const float size = trial.logUniform(0.1f, 0.8f);
            const Vec2 offset = trial.uniform(0, shapes > 1 ? 1.0f : 0.0f) * Vec2{1, 0.3f};
            body.shapes.push_back({someGeometry(trial, size, offset)});
        }
        world.add(body);
    }
}

void clutter(Trial& trial, Situation& situation) {
    strew(trial, situation.world, trial.integer(30, 130), 10);
    situation.placeOrigin(trial, {-2, -2}, {2, 2});
    situation.useDisc(trial.uniform(6, 11));
}

/// So many shapes that Knack searches the area a ring at a time.
void crowds(Trial& trial, Situation& situation) {
    strew(trial, situation.world, trial.integer(200, 400), 28);
    situation.placeOrigin(trial, {-2, -2}, {2, 2});
    situation.useDisc(trial.uniform(24, 30));
}

void restingPiles(Trial& trial, Situation& situation) {
    World& world = situation.world;
    world.add({.shapes = {{box(16, 1, {0, -0.5f})}, {box(1, 8, {-6, 4})}, {box(1, 8, {6, 4})}}});
    for (int column = -3; column <= 3; ++column) {
        const bool crates = trial.chance();
        for (int row = 0, rows = trial.integer(0, 5); row < rows; ++row) {
            const Vec2 place{1.5f * static_cast<float>(column) + trial.uniform(-0.1f, 0.1f),
                             0.5f + 1.02f * static_cast<float>(row)};
            world.add({.type = BodyType::dynamic,
                       .position = place,
                       .shapes = {{crates ? box(1, 1) : someGeometry(trial, 0.33f)}}});
        }
    }
    world.run(90);
    situation.placeOrigin(trial, {-5, 0}, {5, 2});
    situation.useDisc(trial.uniform(4, 10));
}

/// A wall of separate tiles, at any angle and up to 30 m from the world's origin, with a few slits of 1 mm to 20 cm.
void tiledWalls(Trial& trial, Situation& situation) {
    const Vec2 centre = trial.point({-20, -20}, {20, 20});
    const float angle = trial.chance() ? 0 : trial.angle();
    const float tile = trial.pick({0.32f, 0.5f, 0.7f, 1.0f});
    const int layers = trial.integer(1, 2);
    // Box2D 3.1 turns a body by slightly another angle than it is given, and the wall must line up with its tiles.
    const Body frame = situation.world.add({.position = centre, .angle = angle});
    for (float y = -7; y < 7; y += tile + (trial.chance(0.15f) ? trial.logUniform(0.001f, 0.2f) : 0)) {
        for (int layer = 0; layer < layers; ++layer) {
            const Vec2 place = worldPoint(frame, {2 + static_cast<float>(layer) * tile, y});
            situation.world.add({.position = place, .angle = angle, .shapes = {{box(tile, tile)}}});
        }
    }
    strew(trial, situation.world, 25, 2, worldPoint(frame, {7, 0}));
    // Half the blasts look straight down a seam.
    const Vec2 origin =
        worldPoint(frame, {trial.uniform(-1, 1),
                           trial.chance() ? -7 + 0.5f * tile + std::floor(7 / tile) * tile : trial.uniform(-2, 2)});
    situation.placeOrigin(trial, origin, origin);
    situation.useDisc(trial.uniform(7, 11));
}

/// Rolling ground that bodies have landed on, with loops and loose edges above it. Blasts go off on both sides of it.
void chains(Trial& trial, Situation& situation) {
    World& world = situation.world;
    Chain ground{.sides = trial.pick({knack::levels::Sides::right, knack::levels::Sides::both})};
    const float wave = trial.uniform(0.4f, 1.5f);
    for (float x = 12; x > -12; x -= trial.uniform(0.2f, 1)) {
        ground.points.push_back({x, 0.8f * portable::sin(wave * x)});
    }
    world.add({.shapes = {{ground}}});
    for (int i = 0; i < 4; ++i) {
        const Vec2 place = trial.point({-8, 4}, {8, 7});
        world.add({.position = place, .shapes = {{Chain{.points = star(trial, 9, 0.4f, 1.2f), .loop = true}}}});
        world.add({.position = trial.point({-8, 3}, {8, 7}), .shapes = {{Edge{{0, 0}, 1.5f * trial.direction()}}}});
    }
    for (int i = -7; i <= 7; ++i) {
        world.add({.type = BodyType::dynamic,
                   .position = {1.3f * static_cast<float>(i), 1.4f},
                   .shapes = {{someGeometry(trial, 0.3f)}}});
    }
    world.run(60);
    situation.placeOrigin(trial, {-4, -2}, {4, 4});
    situation.useDisc(trial.uniform(5, 11));
}

void cones(Trial& trial, Situation& situation) {
    clutter(trial, situation);
    const Vec2 aim = trial.direction();
    const float angle = trial.logUniform(0.05f, 6);
    situation.options.area = knack::cone(static_cast<float>(situation.rays.reach), aim, angle);
    situation.rays.heading = std::arg(spotOf(aim));
    situation.rays.spread = angle;
}

void beams(Trial& trial, Situation& situation) {
    cones(trial, situation);
    const Vec2 aim = trial.direction();
    const float width = trial.logUniform(0.1f, 6);
    situation.options.area = knack::beam(static_cast<float>(situation.rays.reach), aim, width);
    situation.rays.heading = std::arg(spotOf(aim));
    situation.rays.spread = width;
    situation.rays.parallel = true;
}

/// Concave polygons and the engine's shapes, around the origin or away from it.
void polygons(Trial& trial, Situation& situation) {
    clutter(trial, situation);
    RayScene& rays = situation.rays;
    const Pose pose{trial.point({-5, -5}, {5, 5}), trial.angle()};
    const auto placed = [&](Vec2 point) {
        return rays.origin + spotOf(pose.position) + std::polar(1.0, double{pose.angle}) * spotOf(point);
    };
    Lump outline;
    if (trial.chance(0.6f)) {
        situation.polygon = star(trial, trial.integer(3, 14), 1.5f, 8);
        situation.options.area = knack::areaOf(situation.polygon, pose);
        for (const Vec2 point : situation.polygon) {
            outline.points.push_back(placed(point));
        }
        rays.polygon = outline.points;
    } else {
        World workshop{{.workers = 1}};
        const Shape model = shape(workshop.add({.shapes = {{someGeometry(trial, trial.uniform(2, 5))}}}));
        situation.options.area = knack::areaOf(model, pose);
        const Piece piece = localPieces(model).front();
        for (const Vec2 point : piece.points()) {
            outline.points.push_back(placed(point));
        }
        outline.radius = piece.radius;
        rays.lump = outline;
    }
    rays.reach = 0;
    for (const Spot point : outline.points) {
        rays.reach = std::max(rays.reach, std::abs(point - rays.origin) + outline.radius);
    }
}

void glass(Trial& trial, Situation& situation) {
    strew(trial, situation.world, trial.integer(30, 100), 10);
    for (const Body body : situation.world.bodies()) {
        const float share = trial.pick({0.0f, 0.0f, 0.3f, 0.8f, 1.0f});
        must(situation.mechanics.setBlastTransmission(body, share));
        situation.transmissions.push_back(share);
    }
    situation.placeOrigin(trial, {-2, -2}, {2, 2});
    situation.useDisc(trial.uniform(6, 11));
}

const Registration families{[] {
    return std::vector{
        familyOf("clutter", clutter),        familyOf("crowds", crowds), familyOf("resting_piles", restingPiles),
        familyOf("tiled_walls", tiledWalls), familyOf("chains", chains), familyOf("cones", cones),
        familyOf("polygons", polygons),      familyOf("beams", beams),   familyOf("glass", glass, Recipes::none)};
}};

} // namespace
} // namespace trials::blast
