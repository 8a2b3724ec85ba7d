#pragma once

#include "harness/family.hpp"
#include "reference.hpp"

#include <knack/knack.hpp>

namespace trials::blast {

/// A world and one blast in it, described twice: for Knack, and for the reference.
struct Situation {
    sandbox::World world{{.workers = 1}};
    knack::Mechanics mechanics{world.native()};
    knack::BlastOptions options{.impulse = 1};
    RayScene rays{};
    std::vector<knack::Vec2> polygon;  ///< What an area's points live in.
    std::vector<double> transmissions; ///< For each body, if any is glass.

    /// Puts the origin at a random spot of a box that is clear of every shape.
    void placeOrigin(Trial& trial, knack::Vec2 lower, knack::Vec2 upper);
    void useDisc(float radius);
    /// Picks one of the falloffs. The area must have been given.
    void pickFalloff(Trial& trial);
};

using Arrange = void (*)(Trial&, Situation&);

enum class Recipes { beside, none };

/// A family in which Knack, and the recipes too unless told otherwise, meet what `arrange` sets up.
Family familyOf(const std::string& name, Arrange arrange, Recipes recipes = Recipes::beside);

} // namespace trials::blast
