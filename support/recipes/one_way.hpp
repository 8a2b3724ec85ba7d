#pragma once

// One-way platforms as games write them today, after iforce2d's tutorial and Box2D's own samples.

#include <knack/engine.hpp>

#include <memory>

namespace recipes {

enum class OneWayKind {
    beginContact, ///< Decides once, from the contact points' speed and height when the contact begins.
    normal,       ///< Solid while the contact's normal is within 60° of the face.
    feet,         ///< Solid unless the shape's lowest point is more than 1.5 cm below the face.
};

/// Takes over the world's contact listener or pre-solve, and the user data of its platforms.
class OneWayRecipe {
public:
    OneWayRecipe(knack::World world, OneWayKind kind);
    ~OneWayRecipe();
    OneWayRecipe(const OneWayRecipe&) = delete;
    OneWayRecipe& operator=(const OneWayRecipe&) = delete;

    /// The solid face is at `faceHeight` on the body's y axis. Add platforms before anything touches them.
    void add(knack::Shape platform, float faceHeight);
    /// Call after each step.
    void afterStep();

private:
    struct Callbacks;
    std::unique_ptr<Callbacks> callbacks_;
};

} // namespace recipes
