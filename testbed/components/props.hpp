#pragma once

// Small things that many scenes are furnished with.

#include "draw/body_colours.hpp"
#include "scene/scene.hpp"

namespace testbed {

/// A box with these corners.
knack::levels::Polygon slab(Vec2 lower, Vec2 upper);

/// A floor, two walls and a ceiling around an area, as the body "room".
Body addRoom(SceneContext& context, Bounds inside);
/// The frame that shows such a room.
Bounds frameOfRoom(Bounds inside);

Body addCrate(SceneContext& context, Vec2 centre, float size = 0.8f);
/// Pins a body to another, at a point in the world.
knack::Joint hinge(SceneContext& context, Body a, Body b, Vec2 point, const knack::levels::RevoluteJoint& kind = {});

/// Moves a body to a point, upright and awake.
void putAt(Body body, Vec2 point, Vec2 velocity = {0, 0});
/// Gives a kinematic body the velocity that takes it to a pose in the coming step.
void steer(const SceneContext& context, Body body, knack::Pose to);
/// Goes smoothly from 0 to 1 and back once in each period. This is its value at the end of the coming step.
float toAndFro(const SceneContext& context, float period);

struct Waypoint {
    double time = 0;
    Vec2 point{0, 0};
};

/// A scripted pointer: it eases from each waypoint to the next.
Vec2 glide(const Clock& clock, std::initializer_list<Waypoint> waypoints);

/// A member for a query's buffer. A copy of the scene gets a buffer of its own, and const functions may fill it.
template <typename Buffer>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch& operator=(const Scratch& /*other*/) { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

    Buffer& operator*() const { return buffer_; }
    Buffer* operator->() const { return &buffer_; }

private:
    mutable Buffer buffer_;
};

struct Label {
    Vec2 at{0, 0};
    const char* text = "";
};

void drawLabels(Canvas& canvas, std::initializer_list<Label> labels);
/// A flag whose pole stands at a point.
void drawFlag(Canvas& canvas, Vec2 foot, Colour colour);

} // namespace testbed
