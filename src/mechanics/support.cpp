#include "mechanics/core.hpp"

namespace knack::inline KNACK_PORT {
namespace detail {
namespace {

/// A body further than this from the ground, in metres, is off it. Box2D 2.4 rests polygons up to 2 cm apart.
constexpr float supportGap = 0.025f;
/// A body that isn't pressed into the ground and leaves it faster than this, in m/s, has jumped.
constexpr float takeOffSpeed = 1.0f;

Vec2 upFor(const Context& context, Body body, Vec2 asked) {
    for (const Vec2 choice : {asked, -port::gravityScaleOf(body) * port::gravityOf(context.world)}) {
        if (lengthSquared(unit(choice)) > 0) {
            return unit(choice);
        }
    }
    return {0, 1};
}

/// The engine's contacts date from the start of the last step, so each is checked against where things are now.
std::optional<Support> supportFrom(const Core& core, const Touching& touching) {
    const Body body = port::bodyOf(touching.own.shape);
    const Body ground = port::bodyOf(touching.other.shape);
    const Convex own = port::worldConvexOf(touching.own);
    const Separation between = separation(port::worldConvexOf(touching.other), own);
    if (between.distance > supportGap || core.oneWay.isPassing(body, touching.other)) {
        return std::nullopt;
    }
    const Vec2 normal = touching.normal;
    const Vec2 point = touching.point;
    const Vec2 velocity = port::velocityAt(ground, point);
    // The engine's point may be a step behind a rolling wheel, where its rim is rising. The nearest point isn't.
    const Vec2 relative = port::velocityAt(body, between.point) - port::velocityAt(ground, between.point);
    if (dot(relative, normal) > takeOffSpeed) {
        return std::nullopt;
    }
    const Vec2 belt = core.surfaces.at(touching.other, port::transformOf(ground), point, normal).velocity;
    return Support{touching.other.shape, ground, point, normal, velocity + belt};
}

} // namespace
} // namespace detail

Result<Support> Mechanics::supportOf(Body body, const SupportOptions& options) const {
    using namespace detail;
    const Context& context = core_->context;
    if (const Status status = context.admitRead(); !status) {
        return status.error();
    }
    const Status status = Checks{}
                              .also(context.check("body", body))
                              .finite("up", options.up)
                              .notNegative("maxSlope", options.maxSlope)
                              .that(options.maxSlope <= pi, "maxSlope", "must be at most pi; it is in radians")
                              .status();
    if (!status) {
        return status.error();
    }

    const Vec2 up = upFor(context, body, options.up);
    const Group group{body};
    const std::span<const Body> feet{group.begin(), options.jointed ? group.end() : group.begin() + 1};
    std::optional<Support> best;
    float bestLevel = std::cos(options.maxSlope) - 1e-5f;
    for (const Body member : feet) {
        port::forEachTouching(member, [&](const Touching& touching) {
            const float level = dot(touching.normal, up);
            if (level > bestLevel && !(options.jointed && group.contains(port::bodyOf(touching.other.shape)))) {
                if (const auto support = supportFrom(*core_, touching)) {
                    best = support;
                    bestLevel = level;
                }
            }
        });
    }
    return best ? Result{*best} : Error{ErrorCode::airborne, "body", "stands on nothing"};
}

} // namespace knack::inline KNACK_PORT
