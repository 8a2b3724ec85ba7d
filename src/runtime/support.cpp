#include "math/surface_point.hpp"
#include "math/sweep.hpp"
#include "runtime/core.hpp"
#include "world/forces.hpp"
#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT {
namespace detail {
namespace {

/// A body that isn't pressed into the ground and leaves it faster than this, in m/s, has jumped.
constexpr MetresPerSecond takeOffSpeed{1.0f};

/// Looks for the ground under a body, by where things are now.
class SupportFinder {
public:
    SupportFinder(const Core& core, Body body, const SupportOptions& options)
        : core_{core}, group_{body}, jointed_{options.jointed}, up_{upFor(core.context, body, options.up)},
          leastLevel_{portable::cos(options.maxSlope) - 1e-5f} {}

    // The engine's contacts date from the start of the last step, and the body may have run on to other ground since.
    // The game's pre-solve may refuse that ground, so where there is one it counts only straight after a contact.
    [[nodiscard]] std::optional<Support> find() {
        const std::span<const Body> feet{group_.begin(), jointed_ ? group_.end() : group_.begin() + 1};
        bool stood = false;
        for (const Body foot : feet) {
            port::forEachTouching(foot, [&](const Touching& touching) {
                if (isOutside(touching.other) && dot(touching.normal, up_) > leastLevel_) {
                    stood = true;
                    considerContact(touching);
                }
            });
        }
        const bool lookAround = !best_ && (stood || !core_.context.hook.hasGamePreSolve());
        for (const Body foot : feet) {
            if (isKinematic(foot) ? port::isEnabled(foot) && !best_ : lookAround && isSimulated(foot)) {
                forEachPartOf(foot, [this](Part own) { considerAround(own); });
            }
        }
        return best_;
    }

private:
    /// Such a body has no contacts with the level, so only geometry tells.
    static bool isKinematic(Body body) { return port::kindOf(body) == BodyKind::kinematic; }

    [[nodiscard]] bool isOutside(Part other) const { return !jointed_ || !group_.contains(port::bodyOf(other.shape)); }

    void considerContact(const Touching& touching) {
        const Convex own = port::worldConvexOf(touching.own);
        const Convex ground = port::worldConvexOf(touching.other);
        const Separation between = separation(ground, own);
        const float level = dot(touching.normal, up_);
        // A body that has left the end of its ground is near it still, but no longer over it.
        const bool over = dot(between.normal, up_) > leastLevel_ || between.distance < touchTolerance;
        if (over && between.distance <= touchingGap && (!best_ || level > dot(best_->normal, up_)) &&
            !core_.oneWay.isPassing(port::bodyOf(touching.own.shape), touching.other)) {
            offer(touching.own, own, touching.other, ground, between, touching.normal);
        }
    }

    void considerAround(Part part) {
        const Convex own = port::worldConvexOf(part);
        port::query(core_.context.world, grown(boundsOf(own), touchingGap), [&](Part other) {
            if (!isOutside(other) || !core_.rule.canMeet(part.shape, other.shape)) {
                return true;
            }
            const Convex ground = port::worldConvexOf(other);
            const Separation between = separation(ground, own);
            const Body body = port::bodyOf(other.shape);
            if (between.distance < nearest_ && dot(between.normal, up_) > leastLevel_ &&
                !same(core_.projectiles.shooterOf(port::bodyOf(part.shape)), body) &&
                !same(core_.projectiles.shooterOf(body), port::bodyOf(part.shape)) &&
                core_.rule.stops({.mover = part,
                                  .moverConvex = own,
                                  .target = other,
                                  .targetConvex = ground,
                                  .targetTransform = port::transformOf(body),
                                  .between = between,
                                  .velocity = relativeVelocity(part, other, between.point),
                                  .imminent = true,
                                  .present = !isKinematic(port::bodyOf(part.shape))}) &&
                offer(part, own, other, ground, between, between.normal)) {
                nearest_ = between.distance;
            }
            return true;
        });
    }

    static Vec2 relativeVelocity(Part own, Part other, Vec2 point) {
        const Body body = port::bodyOf(own.shape);
        // A kinematic body's velocity may be none, as the game places it, or that of a climb up a step.
        return isKinematic(body) ? Vec2{0, 0}
                                 : port::velocityAt(body, point) - port::velocityAt(port::bodyOf(other.shape), point);
    }

    /// Takes some ground as the best so far, unless the body is leaving it.
    bool offer(Part part, const Convex& own, Part other, const Convex& ground, const Separation& between, Vec2 normal) {
        if (dot(relativeVelocity(part, other, between.point), normal) > takeOffSpeed) {
            return false;
        }
        const Body body = port::bodyOf(other.shape);
        const Vec2 point = surfacePoint(ground, {}, footprintMiddle(ground, own, between), between.normal);
        const Vec2 belt = core_.surfaces.at(other, port::transformOf(body), point, normal).velocity;
        best_ = Support{other.shape, body, onNearSide(core_.context.world, middleOf(own), point), normal,
                        port::velocityAt(body, point) + belt};
        return true;
    }

    /// The middle of where two faces lie together, or else the nearest point. It is on the ground's outline.
    static Vec2 footprintMiddle(const Convex& ground, const Convex& own, const Separation& between) {
        const int face = faceTowards(ground, between.normal);
        const bool flat = face >= 0 && dot(ground.normals[face], between.normal) >= sameDirection;
        const Manifold manifold = flat ? manifoldOnFace(ground, face, own) : Manifold{};
        if (manifold.count < 2) {
            return between.point;
        }
        const Vec2 middle = midpointOf(manifold);
        return middle - dot(middle - between.point, manifold.normal) * manifold.normal;
    }

    const Core& core_;
    Group group_;
    bool jointed_;
    Vec2 up_;
    float leastLevel_;
    float nearest_ = touchingGap;
    std::optional<Support> best_;
};

} // namespace
} // namespace detail

Result<Support> Mechanics::supportOf(Body body, const SupportOptions& options) const {
    using namespace detail;
    const Context& context = core_->context;
    const Status status = Checks{}
                              .also(context.admitRead("body", body))
                              .finite("up", options.up)
                              .notNegative("maxSlope", options.maxSlope)
                              .that(options.maxSlope <= pi, "maxSlope", "must be at most pi; it is in radians")
                              .status();
    if (!status) {
        return status.error();
    }

    const std::optional<Support> best = SupportFinder{*core_, body, options}.find();
    return best ? Result{*best} : Error{ErrorCode::airborne, "body", "stands on nothing"};
}

} // namespace knack::inline KNACK_PORT
