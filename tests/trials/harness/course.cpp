#include "harness/course.hpp"

#include <algorithm>

namespace trials {

using namespace sandbox;

namespace {

constexpr float highestTerrain = 3.5f;
constexpr float lowestFloor = -1;

} // namespace

Course::Course(Random& random, World& world, knack::Mechanics& mechanics) {
    solids.push_back(world.add({.name = "room",
                                .shapes = {{box(2 * halfWidth + 2, 1, {0, ceiling + 0.5f})},
                                           {box(1, ceiling + 2, {-halfWidth - 0.5f, ceiling / 2})},
                                           {box(1, ceiling + 2, {halfWidth + 0.5f, ceiling / 2})}}}));
    drawTerrain(random);
    buildTerrain(random, world, mechanics);
    for (int i = random.integer(1, 3); i > 0; --i) {
        const float size = random.uniform(0.6f, 2);
        const ShapeDef block = random.chance(0.2f) ? ShapeDef{circle(size / 2)} : ShapeDef{box(size, 0.6f)};
        solids.push_back(world.add({.position = random.point({-12, 2}, {12, 4.5f}),
                                    .angle = random.pick({0.0f, random.angle()}),
                                    .shapes = {block}}));
    }
    for (int i = random.integer(3, 6); i > 0; --i) {
        addLedge(random, world, mechanics);
    }
    solids.push_back(world.add({.position = random.point({-9, 8.5f}, {9, 9.5f}), .shapes = {{box(3, 0.4f)}}}));
    addLift(random, solids.back(), {{-9, 8.5f}, {9, 9.5f}});
    for (const Body solid : solids) {
        outlines_.emplace_back();
        for (const Shape each : shapes(solid)) {
            for (const Piece& placed : pieces(each)) {
                const Piece piece = moved(placed, -position(solid));
                const Vec2 margin{piece.radius, piece.radius};
                Bounds box{piece.storage[0], piece.storage[0]};
                for (const Vec2 point : piece.points()) {
                    box = {b2Min(box.lower, point - margin), b2Max(box.upper, point + margin)};
                }
                outlines_.back().emplace_back(piece, box);
            }
        }
    }
}

void Course::drawTerrain(Random& random) {
    terrain_.push_back({-halfWidth - 1, random.uniform(0, 2)});
    const auto goOn = [&](float run, float rise) {
        const Vec2 next{terrain_.back().x + run, std::clamp(terrain_.back().y + rise, 0.0f, highestTerrain)};
        if (distance(next, terrain_.back()) > 0.02f) {
            terrain_.push_back(next);
        }
    };
    while (terrain_.back().x < halfWidth + 1) {
        const float way = random.sign();
        const float run = random.uniform(0.5f, 2.5f);
        const float riser = random.uniform(0.05f, 0.28f);
        const int kind = random.integer(0, 9);
        for (int i = kind < 5 ? random.integer(2, 6) : 0; i > 0; --i) {
            goOn(0, kind < 2 ? way * riser : 0);
            goOn(0.5f, 0);
        }
        if (kind == 5) {
            goOn(0, way * random.uniform(0.35f, 1.5f));
        }
        goOn(run, kind < 6
                      ? 0
                      : way * run * portable::tan(radians(kind == 6 ? random.uniform(55, 70) : random.uniform(5, 45))));
    }
}

void Course::buildTerrain(Random& random, World& world, knack::Mechanics& mechanics) {
    if (random.chance(0.3f)) {
        solids.push_back(
            world.add({.shapes = {{knack::levels::Chain{.points = {terrain_.rbegin(), terrain_.rend()}}}}}));
        return;
    }
    solids.push_back(world.add({}));
    for (std::size_t i = 0; i + 1 < terrain_.size(); ++i) {
        const Vec2 from = terrain_[i];
        const Vec2 to = terrain_[i + 1];
        if (to.x > from.x) {
            const Shape column = world.addShape(
                solids.back(), {knack::levels::Polygon{{from, {from.x, lowestFloor}, {to.x, lowestFloor}, to}}});
            if (random.chance(0.15f)) {
                must(
                    mechanics.surfaces().add(column, {.speed = toGame(random.uniform(-fastestGround, fastestGround))}));
            }
        }
    }
}

void Course::addLedge(Random& random, World& world, knack::Mechanics& mechanics) {
    const int tiles = random.integer(3, 8);
    const float half = 0.25f * static_cast<float>(tiles);
    const float thickness = random.logUniform(0.08f, 0.6f);
    const Bounds range{{-11, 1}, {11, 6.2f}};
    BodyDef def{.position = random.point(range.lower, range.upper)};
    const std::array<ShapeDef, 3> wholes{{{box(2 * half, thickness, {0, -thickness / 2})},
                                          {knack::levels::Edge{{-half, 0}, {half, 0}}},
                                          {knack::levels::Chain{.points = {{half, 0}, {0, 0}, {-half, 0}}}}}};
    const auto kind = static_cast<std::size_t>(random.integer(0, 3));
    def.shapes.resize(kind < wholes.size() ? 1 : static_cast<std::size_t>(tiles), wholes[kind % wholes.size()]);
    for (int i = 0; kind == wholes.size() && i < tiles; ++i) {
        def.shapes[i].geometry = box(0.5f, thickness, {0.5f * static_cast<float>(i) + 0.25f - half, -thickness / 2});
    }
    const Body body = world.add(def);
    must(mechanics.oneWay().add(body));
    ledges.push_back({body, half});
    if (random.chance(0.4f)) {
        addLift(random, body, range);
    }
}

void Course::addLift(Random& random, Body body, Bounds range) {
    lifts_.push_back({body, position(body), random.point(range.lower, range.upper), random.uniform(0.5f, fastestGround),
                      random.chance(0.3f)});
    setType(body, lifts_.back().placed ? BodyType::fixed : BodyType::kinematic);
}

void Course::drive(float timeStep) {
    for (Lift& lift : lifts_) {
        if (distance(position(lift.body), origin() + lift.to) < lift.speed * timeStep) {
            std::swap(lift.from, lift.to);
        }
        const Vec2 speed = lift.speed * normalised(origin() + lift.to - position(lift.body));
        if (lift.placed) {
            setPose(lift.body, {position(lift.body) + timeStep * speed, 0});
        } else {
            setVelocity(lift.body, speed);
        }
    }
}

std::vector<ShapeDef> Course::anyFigure(Random& random) {
    const float r = random.uniform(0.2f, 0.45f);
    const float height = random.uniform(2 * r + 0.1f, tallestHero);
    switch (random.integer(0, 4)) {
    case 0: return {{.geometry = circle(r, {0, r}), .density = 60}};
    case 1:
    case 2: return {{.geometry = box(2 * r, height, {0, height / 2}), .density = 60}};
    default: return {{.geometry = knack::levels::Capsule{{0, r}, {0, height - r}, r}, .density = 60}};
    }
}

Vec2 Course::anyOpenSpot(Random& random) const {
    Piece room{
        .kind = Piece::Kind::capsule, .storage = {{{0, 0.3f}, {0, tallestHero - 0.3f}}}, .count = 2, .radius = 0.7f};
    for (;;) {
        const Vec2 spot =
            origin() + random.point({-halfWidth + 1, highestTerrain + 0.1f}, {halfWidth - 1, ceiling - 2});
        const auto isNear = [&](Body body) {
            return std::ranges::any_of(
                shapes(body), [&](Shape each) { return signedGap(moved(room, spot), pieces(each).front()) < 0; });
        };
        if (std::ranges::none_of(solids, isNear)) {
            return spot;
        }
    }
}

double Course::gapToSolids(Body hero, Vec2 shift) const {
    const std::vector<Shape> own = shapes(hero);
    const Bounds area = bounds(hero);
    double least = farGap;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        const Vec2 offset = position(solids[i]) - shift;
        for (const auto& [piece, box] : outlines_[i]) {
            const Vec2 apart = b2Max(box.lower + offset - area.upper, area.lower - box.upper - offset);
            for (std::size_t k = 0; std::max(apart.x, apart.y) < least && k < own.size(); ++k) {
                least = std::min(least, signedGap(pieces(own[k]).front(), moved(piece, offset)));
            }
        }
    }
    return least;
}

Violation Course::checkOutsideSolids(Body hero, double allowed) const {
    const Vec2 centre = 0.5f * (bounds(hero).lower + bounds(hero).upper) - origin();
    const auto right =
        std::partition_point(terrain_.begin() + 1, terrain_.end() - 1, [&](Vec2 point) { return point.x < centre.x; });
    if (std::abs(centre.x) > halfWidth || centre.y > ceiling || cross(*right - right[-1], centre - right[-1]) < 0) {
        return "the hero went through a solid";
    }
    return gapToSolids(hero) < -allowed ? Violation{"the hero is in a solid"} : Violation{};
}

std::vector<std::optional<float>> Course::heightsOverLedges(Body hero) const {
    std::vector<std::optional<float>> heights;
    for (const Ledge& ledge : ledges) {
        const Vec2 feet = position(hero) - position(ledge.body);
        heights.push_back(std::abs(feet.x) < ledge.halfWidth - 0.02f ? std::optional{feet.y} : std::nullopt);
    }
    return heights;
}

// A lift that brings the hero up against a solid can't hold it.
Violation Course::checkLedges(Body hero, const std::vector<std::optional<float>>& before) const {
    const std::vector<std::optional<float>> after = heightsOverLedges(hero);
    for (std::size_t i = 0; i < ledges.size(); ++i) {
        if (before[i] && after[i] && *before[i] > -0.004f && *after[i] < -deepestSink &&
            gapToSolids(hero, {0, -*after[i]}) > 0.03) {
            return "the hero fell through a one-way ledge";
        }
    }
    return std::nullopt;
}

} // namespace trials
