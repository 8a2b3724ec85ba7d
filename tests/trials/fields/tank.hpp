// A world whose fields are Knack's or the recipes', and the geometry that the trials judge by.
#pragma once

#include "harness/play.hpp"
#include "recipes/fields.hpp"

#include <sandbox/sandbox.hpp>

namespace trials::fields {

using namespace sandbox;

/// One sensor on a body of its own, and what it does. The options are in metres.
struct Zone {
    Body body{};
    knack::FieldKind kind = knack::FieldKind::uniform;
    knack::UniformField uniform{};
    knack::RadialField radial{};
    knack::Water water{};
    knack::FieldId id{};
};

class Tank {
public:
    /// It has 1, 4 or 8 sub-steps.
    Tank(Trial& trial, bool knackActs);

    Body addSensor(Vec2 at, const knack::levels::Geometry& geometry, float angle = 0);
    /// A box, a disc, a capsule, a triangle or three boxes in a row, of about a metre.
    Body addHull(Random& random, float density, Vec2 at);
    void add(Zone zone);
    void addWater(Bounds area, const knack::Water& water = {});
    /// Tells Knack of a zone's changed options.
    void update(const Zone& zone);
    void step();
    void run(float seconds, const std::function<void()>& watch = {});

    bool withKnack;
    World world;
    knack::Mechanics mechanics{world.native()};
    std::vector<Zone> zones;
    float timeStep = defaultTimeStep;

private:
    recipes::SensorForces recipe_;
};

/// The area of a body's shapes in a box, with each curve as many short lines.
double areaIn(Body body, Bounds area);
double shareIn(Body body, Bounds area);

} // namespace trials::fields
