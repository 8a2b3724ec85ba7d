#include "components/props.hpp"

namespace testbed {

knack::levels::Polygon slab(Vec2 lower, Vec2 upper) {
    return box(upper.x - lower.x, upper.y - lower.y, 0.5f * (lower + upper));
}

Body addRoom(SceneContext& context, Bounds inside) {
    // The walls reach far out, so that a window of any shape sees only rock around the room.
    constexpr float reach = 40;
    const auto [low, high] = inside;
    const auto [farLow, farHigh] = grown(inside, reach);
    return context.world.add({.name = "room",
                              .shapes = {{slab(farLow, {farHigh.x, low.y})},
                                         {slab({farLow.x, high.y}, farHigh)},
                                         {slab(farLow, {low.x, farHigh.y})},
                                         {slab({high.x, farLow.y}, farHigh)}}});
}

Bounds frameOfRoom(Bounds inside) {
    return grown(inside, 0.015f * (inside.upper.x - inside.lower.x));
}

Body addCrate(SceneContext& context, Vec2 centre, float size) {
    return context.world.add(
        {.name = "crate", .type = BodyType::dynamic, .position = centre, .shapes = {{box(size, size)}}});
}

knack::Joint hinge(SceneContext& context, Body a, Body b, Vec2 point, const knack::levels::RevoluteJoint& kind) {
    return context.world.addJoint(
        a, b, {.kind = kind, .anchorA = sandbox::localPoint(a, point), .anchorB = sandbox::localPoint(b, point)});
}

void putAt(Body body, Vec2 point, Vec2 velocity) {
    sandbox::setPose(body, {point});
    sandbox::setAwake(body, true);
    sandbox::setVelocity(body, velocity);
    sandbox::setAngularVelocity(body, 0);
}

void steer(const SceneContext& context, Body body, knack::Pose to) {
    const float rate = 1 / context.clock.timeStep;
    sandbox::setVelocity(body, rate * (to.position - sandbox::position(body)));
    sandbox::setAngularVelocity(body, rate * sandbox::wrapped(to.angle - sandbox::angle(body)));
}

float toAndFro(const SceneContext& context, float period) {
    const auto phase = static_cast<float>(std::fmod(context.clock.time + context.clock.timeStep, period) / period);
    return (1 - sandbox::portable::cos(2 * sandbox::pi * phase)) / 2;
}

Vec2 glide(const Clock& clock, std::initializer_list<Waypoint> waypoints) {
    Waypoint last = *waypoints.begin();
    for (const Waypoint& next : waypoints) {
        if (clock.time < next.time && next.time > last.time) {
            const auto share = static_cast<float>((clock.time - last.time) / (next.time - last.time));
            return last.point + share * share * (3 - 2 * share) * (next.point - last.point);
        }
        last = next;
    }
    return last.point;
}

void drawLabels(Canvas& canvas, std::initializer_list<Label> labels) {
    for (const Label& label : labels) {
        canvas.text(label.at, label.text);
    }
}

void drawFlag(Canvas& canvas, Vec2 foot, Colour colour) {
    canvas.fill(placed({{0, 1.1f}, {0.9f, 1.45f}, {0, 1.8f}}, {foot}), colour);
    canvas.line(foot, foot + Vec2{0, 1.8f}, {palette::joint, 2});
}

} // namespace testbed
