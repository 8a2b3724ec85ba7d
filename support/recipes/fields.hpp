#pragma once

#include <knack/fields.hpp>
#include <sandbox/world.hpp>

namespace recipes {

/// The usual recipes, in metres. Before each step, one of these gives a force to each dynamic shape that a sensor
/// reported in the last. They read only the options that the tutorials have.
class SensorForces {
public:
    void push(knack::Shape sensor, const knack::UniformField& field);
    /// Towards the sensor's body.
    void pull(knack::Shape sensor, const knack::RadialField& field);
    /// Clips each shape by the sensor, with curves as 16 sides. Buoyancy acts at the centroid, and drag on each leading
    /// edge.
    void buoy(knack::Shape sensor, const knack::Water& water, knack::Vec2 gravity);

private:
    const std::vector<knack::Shape>& sensedBy(knack::Shape sensor);
    void clipBy(const std::vector<knack::Vec2>& region);

    std::vector<knack::Shape> sensed_;
    std::vector<knack::Vec2> region_;
    std::vector<knack::Vec2> wet_;
    std::vector<knack::Vec2> kept_;
};

} // namespace recipes
