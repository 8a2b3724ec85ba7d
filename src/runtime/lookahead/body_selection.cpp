#include "runtime/lookahead/body_selection.hpp"

#include "engine/world_copy.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Around everywhere that a body can get to in a time, by its own speed v and gravity g, whatever it bounces off.
///
/// It can't rise more than v²/2g or fall more than vt + gt²/2. Sideways, the best that gravity can do is a slide down
/// the cycloid that ends level, which covers gt²/π. Motors, belts, fields and blasts can do more, and aren't counted.
Box reachOf(Body body, Vec2 worldGravity, float time) {
    const Box bounds = port::quickBoundsOf(body);
    if (!port::isAwake(body)) {
        return bounds;
    }
    const float speed = fastestSpeedOf(body, bounds);
    const Vec2 gravity = (port::isDynamic(body) ? port::gravityScaleOf(body) : 0) * worldGravity;
    const float g = length(gravity);
    const float coast = speed * time;
    if (g == 0) {
        return grown(bounds, coast);
    }
    const Vec2 down = unit(gravity);
    const Vec2 side = (coast + g * time * time / pi) * leftOf(down);
    Box reach = bounds;
    for (const float drop : {-std::min(coast, speed * speed / (2 * g)), coast + g * time * time / 2}) {
        for (const Vec2 shift : {drop * down + side, drop * down - side}) {
            reach = merged(reach, {bounds.lower + shift, bounds.upper + shift});
        }
    }
    return reach;
}

} // namespace

float fastestSpeedOf(Body body, const Box& bounds) {
    return length(port::velocityOf(body)) + std::abs(port::spinOf(body)) * length(bounds.upper - bounds.lower) / 2;
}

void chooseBodies(const Context& context, const LookAheadOptions& options, std::vector<Body>& out) {
    if (options.vicinity) {
        port::listAwakeOrIn(context.world, {options.vicinity->lower, options.vicinity->upper}, out);
    } else {
        port::listBodies(context.world, out);
    }
    context.registry.forEachBody([&](Body body) {
        if (!port::isEnabled(body)) {
            out.push_back(body);
        }
    });
    if (options.vicinity) {
        const Box vicinity{options.vicinity->lower, options.vicinity->upper};
        const Vec2 gravity = port::gravityOf(context.world);
        const float time = static_cast<float>(options.steps) * context.predictedStepping().timeStep;
        std::erase_if(out, [&](Body body) {
            return port::kindOf(body) == BodyKind::fixed || !overlap(reachOf(body, gravity, time), vicinity);
        });
    }
    out.insert(out.end(), options.follow.begin(), options.follow.end());
}

} // namespace knack::inline KNACK_PORT::detail
