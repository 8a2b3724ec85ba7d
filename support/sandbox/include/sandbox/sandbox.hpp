#pragma once

// One way to make, step and inspect a world on either engine. It calls Box2D directly and knows nothing of Knack's
// mechanics, so it can be their oracle.
//
//     sandbox::World world;
//     const knack::Body crate = world.add({.type = BodyType::dynamic, .position = {0, 2}, .shapes = {{box(1, 1)}}});
//     world.run(60);
//     const float height = sandbox::position(crate).y;

#include <sandbox/bodies.hpp>
#include <sandbox/maths.hpp>
#include <sandbox/must.hpp>
#include <sandbox/random.hpp>
#include <sandbox/shapes.hpp>
#include <sandbox/world.hpp>
