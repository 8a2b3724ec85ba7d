#pragma once

// Sticky arrows as games write them today, after iforce2d's tutorial: drag is a force at the tail, and an arrow is
// welded after the step if the solver's impulse beat the target's hardness.

#include <knack/engine.hpp>

#include <memory>
#include <span>

namespace recipes {

struct ArrowWeld {
    knack::Body arrow{};
    knack::Body target{};
    knack::Joint joint{};
};

/// Takes over the user data of its shapes, and on Box2D 2.4 the world's contact listener.
class ArrowRecipe {
public:
    explicit ArrowRecipe(knack::World world);
    ~ArrowRecipe();
    ArrowRecipe(const ArrowRecipe&) = delete;
    ArrowRecipe& operator=(const ArrowRecipe&) = delete;

    /// The arrow points along its x axis, and its ends are in its own frame. The bullet flag is the caller's to set.
    void addArrow(knack::Body arrow, knack::Vec2 tip, knack::Vec2 tail, float drag);
    /// Call before destroying an arrow.
    void removeArrow(knack::Body arrow);
    /// Arrows stick only in these.
    void addTarget(knack::Shape target, float hardness);

    /// Call before each step.
    void applyDrag();
    /// Call after each step. Returns the welds that it made.
    std::span<const ArrowWeld> weldHits();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace recipes
