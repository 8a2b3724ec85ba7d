// Seats that no impact chose: those that the game gives, and those in shapes that it has replaced.

#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/shapes.hpp"
#include "mechanics/projectiles/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

struct Seat {
    Part part{};
    Separation between{.distance = largestValue}; ///< From the part to the projectile.
    bool buried = false;                          ///< The projectile is behind a chain, in the ground that it outlines.

    /// Takes a part, if it is nearer to a projectile at some pose.
    void consider(Part other, Body projectile, const Transform& pose) {
        const Convex convex = port::worldConvexOf(other);
        forEachSolidPart(projectile, [&](Part own) {
            const Convex piece = transformed(port::convexOf(own), pose);
            if (const Separation found = separation(convex, piece); found.distance < between.distance) {
                *this = {other, found, isBehindChain(convex, middleOf(piece))};
            }
        });
    }

    [[nodiscard]] bool holds() const { return between.distance <= contactGap || buried; }
};

/// The touch that a projectile would have made on its way to a pose, and how far it has gone in since.
std::pair<Separation, float> entryAlong(Vec2 path, const Seat& seat, const ProjectileRow& row, Body body,
                                        const Transform& pose) {
    const float run = length(row.bounds.upper - row.bounds.lower);
    const Convex host = port::worldConvexOf(seat.part);
    Touch first{1, seat.between};
    forEachSolidPart(body, [&](Part own) {
        const auto touch =
            timeOfImpact(host, {}, port::convexOf(own), {.start = {pose.p - run * path, pose.q}, .shift = run * path});
        first = touch && touch->fraction < first.fraction ? *touch : first;
    });
    return {first.between, run * (1 - first.fraction)};
}

} // namespace

Status ProjectileSystem::stick(ProjectileId projectile, Shape host, Pose pose, float age) {
    const Result<Slot> slot = slotOf(projectile, context_.admitChange("host", host));
    if (!slot) {
        return slot.error();
    }
    const ProjectileRow& row = tables.projectiles[*slot];
    const Body body = context_.registry.body(row.body);
    const Body hostBody = port::bodyOf(host);
    Checks checks;
    checks.finite("pose", pose.position)
        .finite("pose", pose.angle)
        .notNegative("age", age)
        .that(!row.stuck, "projectile", "is stuck already")
        .that(isSimulated(body), "projectile", "must be dynamic and enabled")
        .that(!port::isSensor(host) && !find(host) && !find(hostBody) && port::isEnabled(hostBody), "host",
              "must be a solid shape of an enabled body, and no projectile");
    const Transform transform{pose.position, rotationBy(pose.angle)};
    Seat seat;
    if (checks.status()) {
        port::forEachPart(host, [&](Part part) { seat.consider(part, body, transform); });
    }
    if (const Status status = checks.that(seat.holds(), "pose", "doesn't touch the host").status(); !status) {
        return status;
    }
    const Vec2 path = row.options.sticking == Sticking::tipFirst
                          ? rotate(transform.q, unit(row.options.tip - row.options.tail))
                          : -seat.between.normal;
    const auto [entry, depth] = entryAlong(path, seat, row, body, transform);
    port::setTransform(body, transform);
    setRigidMotion(body, rigidMotionOf(hostBody));
    const ImpactData data{.point = entry.point,
                          .normal = entry.normal,
                          .depth = depth,
                          .targetTag = targets.optionsOf(host).tag,
                          .centre = port::centreOf(body) - depth * path};
    stuck_.hold(*slot, {body, transform, seat.part, port::transformOf(hostBody), entry, path}, {Outcome::stick, data},
                age);
    stuck_.tidyLists();
    return {};
}

void ProjectileSystem::reseat(Body host, std::span<const Shape> old, std::span<const Shape> replacements) {
    Registry& registry = context_.registry;
    const auto isAmong = [](std::span<const Shape> list, Shape shape) {
        return std::any_of(list.begin(), list.end(), [shape](Shape each) { return same(each, shape); });
    };
    for (const StuckEntry& entry : tables.stuck) {
        ProjectileRow& row = tables.projectiles[entry.projectile];
        const Body body = registry.body(row.body);
        // The old shapes have been forgotten by now.
        if (isNone(body) || !same(registry.body(entry.host), host) || !isNone(registry.shape(row.stuck->shape))) {
            continue;
        }
        const Transform pose = toWorld(port::transformOf(host), row.stuck->seat);
        Seat seat;
        for (const Shape shape : replacements) {
            port::forEachPart(shape, [&](Part part) { seat.consider(part, body, pose); });
        }
        port::query(context_.world, boundsIn(pose, row.bounds), [&](Part part) {
            if (same(port::bodyOf(part.shape), host) && !port::isSensor(part.shape) && !find(part.shape) &&
                !isAmong(old, part.shape)) {
                seat.consider(part, body, pose);
            }
            return true;
        });
        if (seat.holds()) {
            row.stuck->shape = registry.track(seat.part.shape).self;
            row.stuck->child = seat.part.child;
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
