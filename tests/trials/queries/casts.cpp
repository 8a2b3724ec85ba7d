// Casts and overlap tests among solids, sensors, filtered shapes and one-way platforms. The oracles are brute force
// with the trial's own geometry, and the real step. The baseline is the engine's own ray, from the shape's middle.

#include "harness/family.hpp"
#include "harness/geometry.hpp"

#include <knack/mechanics.hpp>

#include <algorithm>

namespace trials::queries {
namespace {

using namespace sandbox;

/// Nearer than this to a graze, in metres, either answer is right. Such shapes are left out of the level.
constexpr double grazing = 0.05;
constexpr double placeTolerance = 0.002;

struct Contact {
    Body body{};
    double fraction = 0;
    Vec2 normal{0, 0};
};

struct Cast {
    Piece piece; ///< At the origin.
    Vec2 from{0, 0};
    Vec2 to{0, 0};

    [[nodiscard]] double gapAt(double fraction, const Piece& other, Vec2 nudge = {0, 0}) const {
        return signedGap(moved(piece, from + static_cast<float>(fraction) * (to - from) + nudge), other);
    }

    /// The gap is convex along the way, so thirds find its least.
    [[nodiscard]] double nearestFraction(const Piece& other) const {
        double low = 0;
        double high = 1;
        while (high - low > 1e-4) {
            const double third = (high - low) / 3;
            gapAt(low + third, other) < gapAt(high - third, other) ? high -= third : low += third;
        }
        return low;
    }

    [[nodiscard]] Contact firstTouch(Body body, const Piece& other, double high) const {
        double low = 0;
        while (high - low > 1e-6) {
            (gapAt((low + high) / 2, other) > 1e-5 ? low : high) = (low + high) / 2;
        }
        const double before = low - 0.005 / distance(from, to);
        const auto slope = [&](Vec2 nudge) {
            return static_cast<float>(gapAt(before, other, nudge) - gapAt(before, other, -nudge));
        };
        return {body, low, normalised({slope({2e-4f, 0}), slope({0, 2e-4f})})};
    }

    [[nodiscard]] knack::QueryShape shape() const { return knack::QueryShape::polygon(piece.points(), piece.radius); }
};

Piece anyPiece(Random& random) {
    const float x = random.uniform(0.15f, 0.5f);
    const float y = random.uniform(0.15f, 0.5f);
    return random.chance() ? Piece{Piece::Kind::circle, {{{0, 0}}}, 1, x}
                           : Piece{Piece::Kind::polygon, {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, 4};
}

ShapeDef anyObstacle(Random& random) {
    const float size = random.uniform(1, 4);
    const std::array<knack::levels::Geometry, 5> kinds{circle(size / 3), knack::levels::Edge{{-size, 0}, {size, 0}},
                                                       knack::levels::Chain{.points = {{size, 0}, {-size, 0}}},
                                                       box(2 * size, 0.3f), box(size, size / 2)};
    return {.geometry = kinds[static_cast<std::size_t>(random.integer(0, 4))],
            .sensor = random.chance(0.1f),
            .filter = {.category = random.pick<knack::Categories>({1, 1, 1, 2}),
                       .mask = random.chance(0.1f) ? 2 : knack::allCategories}};
}

/// A level round a cast, with what stops the cast in it. Queries have the mask 1.
struct Range {
    Range(Random& random, const Piece& piece) : cast{piece, random.point({-8, -8}, {8, 8})} {
        cast.to = cast.from + random.uniformVector(4, 16);
        for (int i = 0; i < 12; ++i) {
            const Vec2 near = cast.from + random.uniform(0, 1) * (cast.to - cast.from);
            const ShapeDef def = anyObstacle(random);
            const Body body = world.add(
                {.position = near + random.point({-3, -3}, {3, 3}), .angle = random.angle(), .shapes = {def}});
            if (!keep(random, body, def)) {
                world.destroy(body);
            }
        }
        std::ranges::sort(expected, {}, &Contact::fraction);
    }

    // A platform counts as stopping what meets its face squarely, and as passing what comes from well behind.
    bool keep(Random& random, Body body, const ShapeDef& def) {
        const Piece other = pieces(shape(body)).front();
        const double nearest = cast.nearestFraction(other);
        const double least = cast.gapAt(nearest, other);
        const bool crossesLine =
            cast.piece.count == 1 && other.count == 2 && least < 0.005 &&
            distance(cast.from + static_cast<float>(nearest) * (cast.to - cast.from), position(body)) < 0.9f;
        if (cast.gapAt(0, other) < grazing || std::abs(cast.gapAt(1, other)) < grazing ||
            (std::abs(least) < grazing && !crossesLine)) {
            return false;
        }
        const bool oneWay = !def.sensor && random.chance(0.4f);
        const knack::OneWayMode mode = random.pick(
            {knack::OneWayMode::oneWay, knack::OneWayMode::oneWay, knack::OneWayMode::solid, knack::OneWayMode::open});
        if (oneWay) {
            must(mechanics.oneWay().add(body, {.mode = mode}));
        }
        if (least > grazing || def.sensor || def.filter.category != 1 || def.filter.mask == 2 ||
            (oneWay && mode == knack::OneWayMode::open)) {
            return true;
        }
        double inside = nearest;
        if (crossesLine && cast.piece.radius == 0) {
            const Vec2 up = worldVector(body, {0, 1});
            inside = dot(position(body) - cast.from, up) / dot(cast.to - cast.from, up);
        }
        const Contact contact = cast.firstTouch(body, other, inside);
        const float facing = dot(contact.normal, worldVector(body, {0, 1}));
        const bool sided = other.kind == Piece::Kind::chainSegment || (oneWay && mode == knack::OneWayMode::oneWay);
        if (sided && facing > -0.99f && facing < 0.999f) {
            return false;
        }
        if (!sided || facing > 0) {
            expected.push_back(contact);
        } else if (other.kind == Piece::Kind::chainSegment) {
            chainsPassed.push_back(body);
        }
        return true;
    }

    [[nodiscard]] bool matches(std::span<const knack::QueryHit> hits, std::size_t most) const {
        const auto agree = [&](const knack::QueryHit& hit, const Contact& contact) {
            const double along = std::abs(hit.fraction - contact.fraction) * distance(cast.from, cast.to);
            return along * std::abs(dot(hit.normal, normalised(cast.to - cast.from))) < placeTolerance;
        };
        const auto wanted = std::span{expected}.first(std::min(most, expected.size()));
        return std::ranges::equal(hits, wanted, agree) && std::ranges::all_of(hits, [&](const knack::QueryHit& hit) {
                   return std::ranges::any_of(expected, [&](const Contact& contact) {
                       return knack::same(hit.body, contact.body) && agree(hit, contact);
                   });
               });
    }

    [[nodiscard]] std::vector<knack::QueryHit> engineHits() const {
        const std::optional<RayHit> hit = world.castRay(cast.from, cast.to);
        return hit ? std::vector<knack::QueryHit>{{hit->shape,
                                                   bodyOf(hit->shape),
                                                   {},
                                                   hit->point,
                                                   hit->normal,
                                                   hit->fraction}}
                   : std::vector<knack::QueryHit>{};
    }

    World world{{.gravity = {0, 0}}};
    knack::Mechanics mechanics{world.native()};
    Cast cast;
    std::vector<Contact> expected;
    std::vector<Body> chainsPassed;
};

enum class Probe { ray, shape };

bool castAgrees(Trial& trial, Probe probe, std::size_t most, bool withKnack) {
    const Range range{trial, probe == Probe::ray ? Piece{Piece::Kind::circle, {{{0, 0}}}, 1} : anyPiece(trial)};
    const Cast& cast = range.cast;
    std::vector<knack::QueryHit> out(most);
    const knack::Queries& queries = range.mechanics.queries();
    if (!withKnack) {
        return range.matches(range.engineHits(), most);
    }
    return range.matches(must(probe == Probe::ray
                                  ? queries.castRayAll(cast.from, cast.to, out, {.mask = 1})
                                  : queries.castShapeAll(cast.shape(), {cast.from}, cast.to, out, {.mask = 1})),
                         most);
}

bool overlapAgrees(Trial& trial) {
    World world;
    const knack::Mechanics mechanics{world.native()};
    const Cast probe{anyPiece(trial), trial.point({-50, -50}, {50, 50})};
    std::vector<double> depths;
    for (int i = 0; i < 12; ++i) {
        const ShapeDef def = anyObstacle(trial);
        const Body body = world.add(
            {.position = probe.from + trial.point({-2, -2}, {2, 2}), .angle = trial.angle(), .shapes = {def}});
        const double gap = probe.gapAt(0, pieces(shape(body)).front());
        if (std::abs(gap) < placeTolerance) {
            world.destroy(body);
        } else if (gap < 0 && def.filter.category == 1 && def.filter.mask != 2) {
            depths.push_back(-gap);
        }
    }
    std::ranges::sort(depths, std::greater{});
    std::array<knack::QueryHit, 12> out;
    const auto hits = must(mechanics.queries().overlap(probe.shape(), {probe.from}, out, {.mask = 1, .sensors = true}));
    return std::ranges::equal(hits, depths, [](const knack::QueryHit& hit, double depth) {
        return std::abs(hit.depth - depth) < placeTolerance;
    });
}

/// A real body flies the cast's way. What first turns it must be what the cast of that body hits, and there.
bool stepAgrees(Trial& trial, bool withKnack) {
    const Piece piece = anyPiece(trial);
    Range range{trial, piece};
    const Cast& cast = range.cast;
    const float speed = trial.uniform(2, 8);
    const Vec2 launch = speed * normalised(cast.to - cast.from);
    const knack::levels::Geometry geometry = piece.count == 1 ? knack::levels::Geometry{circle(piece.radius)}
                                                              : box(2 * piece.storage[2].x, 2 * piece.storage[2].y);
    // The engines throw a body that has come half through a chain from behind out at the front, which is no hit.
    for (const Body chain : range.chainsPassed) {
        range.world.destroy(chain);
    }
    const std::vector<knack::QueryHit> byEngine = range.engineHits();
    const Body body = range.world.add({.type = BodyType::dynamic,
                                       .position = cast.from,
                                       .velocity = launch,
                                       .fixedRotation = true,
                                       .shapes = {{.geometry = geometry, .filter = {.mask = 1}}}});
    const auto hit = range.mechanics.queries().castShape(body, pose(body), cast.to);
    const float fraction = withKnack ? (hit ? hit->fraction : 1) : (byEngine.empty() ? 1 : byEngine.front().fraction);
    const float whole = distance(cast.from, cast.to);
    float flown = 0;
    while (flown < whole && distance(velocity(body), launch) < 1e-3f &&
           distance(position(body), cast.from) > flown - 1e-3f) {
        must(range.mechanics.step(1.0f / 240));
        flown += speed / 240;
    }
    // The engines act within 2 cm of a touch, which at a shallow angle is far along the way.
    const float steepness = withKnack && hit ? -dot(hit->normal, normalised(launch)) : 1;
    return std::abs(std::min(flown, whole) - fraction * whole) < 2 * speed / 240 + 0.035f / steepness;
}

const Registration families{+[] {
    const auto casting = [](const char* name, Probe probe, std::size_t most) {
        return Family{"queries",
                      name,
                      {{"knack", [=](Trial& trial) { return castAgrees(trial, probe, most, true); }},
                       {"engine_ray", [=](Trial& trial) { return castAgrees(trial, probe, most, false); }}}};
    };
    return std::vector{casting("nearest_ray", Probe::ray, 1),
                       casting("all_rays", Probe::ray, 12),
                       casting("nearest_shape", Probe::shape, 1),
                       casting("all_shapes", Probe::shape, 12),
                       Family{"queries", "overlap", {{"knack", overlapAgrees}}},
                       Family{"queries",
                              "real_step",
                              {{"knack", [](Trial& trial) { return stepAgrees(trial, true); }},
                               {"engine_ray", [](Trial& trial) { return stepAgrees(trial, false); }}}}};
}};

} // namespace
} // namespace trials::queries
