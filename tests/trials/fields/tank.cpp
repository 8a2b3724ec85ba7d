#include "fields/tank.hpp"

#include <algorithm>

namespace trials::fields {
namespace {

using Point = std::array<double, 2>;

std::vector<Point> fineOutlineOf(const Piece& piece) {
    constexpr int directions = 360;
    std::vector<Point> outline;
    for (int i = 0; i < (piece.radius > 0 ? directions : piece.count); ++i) {
        const Vec2 way = direction(2 * pi * static_cast<float>(i) / directions);
        const Vec2 corner = piece.radius > 0
                                ? std::ranges::max(piece.points(), {}, [&](Vec2 each) { return dot(each, way); })
                                : piece.points()[i];
        outline.push_back({double{corner.x} + piece.radius * way.x, double{corner.y} + piece.radius * way.y});
    }
    return outline;
}

std::vector<Point> keptWhere(const std::vector<Point>& outline, int axis, double sign, double limit) {
    std::vector<Point> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point& from = outline[i];
        const Point& to = outline[(i + 1) % outline.size()];
        if (sign * (from[axis] - limit) >= 0) {
            kept.push_back(from);
        }
        if ((sign * (from[axis] - limit) >= 0) != (sign * (to[axis] - limit) >= 0)) {
            const double share = (limit - from[axis]) / (to[axis] - from[axis]);
            kept.push_back({from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])});
        }
    }
    return kept;
}

Zone inGameUnits(Zone zone) {
    zone.uniform.acceleration = toGame(zone.uniform.acceleration);
    zone.radial.acceleration = toGame(zone.radial.acceleration);
    zone.water.density = fromGame(fromGame(zone.water.density));
    zone.water.current = toGame(zone.water.current);
    return zone;
}

} // namespace

Tank::Tank(Trial& trial, bool knackActs) : withKnack{knackActs} {
    must(mechanics.setStepping({.subSteps = trial.pick({1, 4, 8})}));
}

Body Tank::addSensor(Vec2 at, const knack::levels::Geometry& geometry, float angle) {
    return world.add({.position = at, .angle = angle, .shapes = {{.geometry = geometry, .sensor = true}}});
}

void Tank::add(Zone zone) {
    if (withKnack) {
        const Zone own = inGameUnits(zone);
        knack::Fields& fields = mechanics.fields();
        zone.id = must(zone.kind == knack::FieldKind::uniform  ? fields.addUniform(zone.body, own.uniform)
                       : zone.kind == knack::FieldKind::radial ? fields.addRadial(zone.body, own.radial)
                                                               : fields.addWater(zone.body, own.water));
    }
    zones.push_back(zone);
}

void Tank::addWater(Bounds area, const knack::Water& water) {
    const Vec2 size = area.upper - area.lower;
    add({.body = addSensor(area.lower + 0.5f * size, box(size.x, size.y)),
         .kind = knack::FieldKind::water,
         .water = water});
}

void Tank::update(const Zone& zone) {
    if (withKnack) {
        const Zone own = inGameUnits(zone);
        knack::Fields& fields = mechanics.fields();
        must(zone.kind == knack::FieldKind::uniform  ? fields.setUniform(zone.id, own.uniform)
             : zone.kind == knack::FieldKind::radial ? fields.setRadial(zone.id, own.radial)
                                                     : fields.setWater(zone.id, own.water));
    }
}

void Tank::step() {
    for (const Zone& zone : withKnack ? std::span<const Zone>{} : zones) {
        switch (zone.kind) {
        case knack::FieldKind::uniform: recipe_.push(shape(zone.body), zone.uniform); break;
        case knack::FieldKind::radial: recipe_.pull(shape(zone.body), zone.radial); break;
        case knack::FieldKind::water: recipe_.buoy(shape(zone.body), zone.water, world.gravity()); break;
        }
    }
    must(mechanics.step(timeStep));
}

void Tank::run(float seconds, const std::function<void()>& watch) {
    for (long left = std::lround(seconds / timeStep); left > 0; --left) {
        step();
        if (watch) {
            watch();
        }
    }
}

// On Box2D 2.4 a capsule is a box and two circles, and a game gives each the whole's density.
Body Tank::addHull(Random& random, float density, Vec2 at) {
    const float turn = random.angle();
    const float x = random.uniform(0.15f, 1);
    const float y = random.uniform(0.15f, 0.6f);
    std::vector<ShapeDef> hull(1);
    switch (random.integer(0, 4)) {
    case 0: hull[0].geometry = box(2 * x, 2 * y); break;
    case 1: hull[0].geometry = circle(y); break;
    case 2: hull[0].geometry = knack::levels::Capsule{{-x, 0}, {x, 0}, y / 2}; break;
    case 3: hull[0].geometry = knack::levels::Polygon{{{-x, 0}, {x, 0}, {x / 3, 2 * y}}}; break;
    default:
        hull.resize(3);
        for (int i = 0; i < 3; ++i) {
            hull[i].geometry = box(x, y, {x * static_cast<float>(i), 0});
        }
    }
    const Body body = world.add({.type = BodyType::dynamic, .position = at, .angle = turn, .shapes = hull});
    for (const Shape each : shapes(body)) {
        setDensity(each, density);
    }
    return body;
}

double areaIn(Body body, Bounds area) {
    double sum = 0;
    for (const Shape each : shapes(body)) {
        std::vector<Point> kept = fineOutlineOf(pieces(each).front());
        kept = keptWhere(keptWhere(kept, 0, 1, area.lower.x), 0, -1, area.upper.x);
        kept = keptWhere(keptWhere(kept, 1, 1, area.lower.y), 1, -1, area.upper.y);
        for (std::size_t i = 0; i < kept.size(); ++i) {
            const Point& next = kept[(i + 1) % kept.size()];
            sum += (kept[i][0] * next[1] - kept[i][1] * next[0]) / 2;
        }
    }
    return sum;
}

double shareIn(Body body, Bounds area) {
    return areaIn(body, area) / areaIn(body, {{-1e6f, -1e6f}, {1e6f, 1e6f}});
}

} // namespace trials::fields
