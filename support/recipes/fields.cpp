#include "recipes/fields.hpp"

#include <sandbox/sandbox.hpp>

namespace recipes {

using namespace sandbox;

namespace {

void traceAsPolygon(const Piece& piece, std::vector<Vec2>& out) {
    constexpr int sides = 16;
    static const auto directions = [] {
        std::array<Vec2, sides> all{};
        for (int i = 0; i < sides; ++i) {
            all[i] = direction(2 * pi * static_cast<float>(i) / sides);
        }
        return all;
    }();
    out.assign(piece.points().begin(), piece.points().end());
    if (piece.radius > 0) {
        out.clear();
        for (const Vec2 way : directions) {
            const bool isFirst = dot(way, piece.points().front() - piece.points().back()) >= 0;
            out.push_back((isFirst ? piece.points().front() : piece.points().back()) + piece.radius * way);
        }
    }
}

} // namespace

const std::vector<Shape>& SensorForces::sensedBy(Shape sensor) {
    listSensed(sensor, sensed_);
    std::erase_if(sensed_, [](Shape shape) { return type(bodyOf(shape)) != BodyType::dynamic; });
    return sensed_;
}

void SensorForces::push(Shape sensor, const knack::UniformField& field) {
    for (const Shape shape : sensedBy(sensor)) {
        const Body body = bodyOf(shape);
        const Vec2 friction = field.groundFriction > 0 ? field.groundFriction * normalised(velocity(body)) : Vec2{0, 0};
        applyForce(body, mass(body) * (field.acceleration - friction));
    }
}

void SensorForces::pull(Shape sensor, const knack::RadialField& field) {
    for (const Shape shape : sensedBy(sensor)) {
        const Body body = bodyOf(shape);
        const Vec2 inwards = position(bodyOf(sensor)) - centreOfMass(body);
        const float falloff = field.falloff == knack::RadialFalloff::inverseSquare ? 1 / dot(inwards, inwards) : 1;
        applyForce(body, mass(body) * field.acceleration * falloff * normalised(inwards));
    }
}

void SensorForces::clipBy(const std::vector<Vec2>& region) {
    for (std::size_t i = 0; i < region.size(); ++i) {
        const Vec2 side = region[(i + 1) % region.size()] - region[i];
        kept_.clear();
        for (std::size_t j = 0; j < wet_.size(); ++j) {
            const Vec2 from = wet_[j];
            const Vec2 to = wet_[j + 1 < wet_.size() ? j + 1 : 0];
            const float before = cross(side, from - region[i]);
            const float after = cross(side, to - region[i]);
            if (before >= 0) {
                kept_.push_back(from);
            }
            if ((before >= 0) != (after >= 0)) {
                kept_.push_back(from + before / (before - after) * (to - from));
            }
        }
        wet_.swap(kept_);
    }
}

void SensorForces::buoy(Shape sensor, const knack::Water& water, Vec2 gravity) {
    traceAsPolygon(pieces(sensor).front(), region_);
    for (const Shape shape : sensedBy(sensor)) {
        const Body body = bodyOf(shape);
        traceAsPolygon(pieces(shape).front(), wet_);
        clipBy(region_);
        float area = 0;
        Vec2 moment{0, 0};
        for (std::size_t i = 0; i < wet_.size(); ++i) {
            const Vec2 from = wet_[i];
            const Vec2 to = wet_[i + 1 < wet_.size() ? i + 1 : 0];
            const float triangle = cross(from - wet_[0], to - wet_[0]) / 2;
            area += triangle;
            moment += triangle / 3 * (wet_[0] + from + to);
            const Vec2 flow = velocityAt(body, 0.5f * (from + to)) - water.current;
            if (const float swept = cross(flow, to - from); swept > 0) {
                applyForce(body, -0.5f * water.drag * water.density * swept * flow, 0.5f * (from + to));
            }
        }
        if (area > 1e-9f) {
            applyForce(body, -water.density * area * gravity, 1 / area * moment);
            applyForce(body, -water.damping * mass(body) * (velocity(body) - water.current));
            applyTorque(body, -water.damping * inertia(body) * angularVelocity(body));
        }
    }
}

} // namespace recipes
