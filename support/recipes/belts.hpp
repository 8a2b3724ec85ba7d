#pragma once

#include <knack/engine.hpp>

#include <deque>
#include <memory>
#include <numbers>
#include <optional>
#include <vector>

namespace recipes {

/// Where the local normal's angle is between two limits, both from -pi to pi, a shape has this speed and material.
struct AngleRange {
    float minAngle = -std::numbers::pi_v<float>;
    float maxAngle = std::numbers::pi_v<float>;
    float speed = 0;
    std::optional<float> friction{};
    std::optional<float> restitution{};
};

/// The usual conveyor recipe. On Box2D 2.4 it is the world's contact listener, finds a belt by its fixture's user
/// data, and sets each contact's tangent speed in pre-solve. Box2D 3 has materials only for whole shapes, so there a
/// shape with several ranges takes, before each step, that of a contact that it had in the last one.
/// A range that covers the whole shape needs no angle on either engine.
class AngleRangeBelts {
public:
    explicit AngleRangeBelts(knack::World world);
    ~AngleRangeBelts();
    AngleRangeBelts(const AngleRangeBelts&) = delete;
    AngleRangeBelts& operator=(const AngleRangeBelts&) = delete;

    /// Adds a range to a shape. Where ranges overlap, the first counts.
    void add(knack::Shape shape, const AngleRange& range);
    /// Changes the speed of one of a shape's ranges.
    void setSpeed(knack::Shape shape, float speed, std::size_t range = 0);
    void beforeStep();

private:
    struct Belt {
        knack::Shape shape{};
        float friction = 0;
        float restitution = 0;
        std::vector<AngleRange> ranges{};

        [[nodiscard]] bool isWhole() const;
        /// The range for an outward normal in the world, or one that does nothing.
        [[nodiscard]] AngleRange rangeFor(knack::Vec2 normal) const;
    };
    struct Engine;

    std::deque<Belt> belts_;
    std::unique_ptr<Engine> engine_;
};

} // namespace recipes
