#pragma once

#include "recipes/belts.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/box2d3.hpp>

#include <algorithm>

namespace recipes {

struct AngleRangeBelts::Engine {
    explicit Engine(b2WorldId /*world*/) {}

    void update(const Belt& belt) {
        sandbox::stopRecycling(b2Shape_GetBody(belt.shape));
        if (belt.isWhole()) {
            apply(belt, belt.ranges[0]);
        } else if (std::find(watched.begin(), watched.end(), &belt) == watched.end()) {
            watched.push_back(&belt);
        }
    }

    void beforeStep() {
        for (const Belt* belt : watched) {
            b2ContactData contact;
            if (b2Shape_IsValid(belt->shape) && b2Shape_GetContactData(belt->shape, &contact, 1) == 1) {
                const float outwards = knack::same(contact.shapeIdA, belt->shape) ? 1 : -1;
                apply(*belt, belt->rangeFor(outwards * contact.manifold.normal));
            }
        }
    }

    static void apply(const Belt& belt, const AngleRange& range) {
        b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(belt.shape);
        material.tangentSpeed = sandbox::gameTurn(sandbox::toGame(range.speed));
        material.friction = range.friction.value_or(belt.friction);
        material.restitution = range.restitution.value_or(belt.restitution);
        sandbox::box2d3::setMaterial(belt.shape, material);
    }

    std::vector<const Belt*> watched;
};

} // namespace recipes
