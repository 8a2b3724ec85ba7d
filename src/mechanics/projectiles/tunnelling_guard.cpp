#include "mechanics/projectiles/tunnelling_guard.hpp"

#include "mechanics/projectiles/shapes.hpp"

namespace knack::inline KNACK_PORT::detail {

TunnellingFix tunnellingFixFor(World world, const Motion& motion, const PredictedTouch& touch) {
    const port::Catching catching = port::catchingBy(world, port::bodyOf(touch.approach.target.shape));
    if (catching == port::Catching::always) {
        return TunnellingFix::bulletFlag; // For whatever the ricochet meets in the rest of the step.
    }
    const Convex mover = port::convexOf(touch.mover);
    const Convex target = transformed(port::convexOf(touch.approach.target), touch.targetMotion.at(1));
    const Vec2 normal = touch.approach.between.normal;

    // A shallow overlap at the end of the step is pushed back out the way it came.
    constexpr float sameWay = 0.9f;
    const Separation end = separation(target, transformed(mover, motion.at(1)));
    const float halfThickness = (extent(target, normal) + extent(target, -normal)) / 2;
    if (end.distance < contactGap && -end.distance < halfThickness && dot(end.normal, normal) > sameWay) {
        return TunnellingFix::none;
    }
    const Convex targetAtStart = transformed(port::convexOf(touch.approach.target), touch.targetMotion.start);
    const bool inContact = separation(targetAtStart, transformed(mover, motion.start)).distance < contactGap;
    if (!inContact && catching == port::Catching::never) {
        return TunnellingFix::placing;
    }
    if (inContact || port::solvesImpactsAtOnce) {
        return TunnellingFix::bulletFlag;
    }
    // Box2D 3 sweeps a bullet against where its target ends the step.
    const std::optional<Touch> caught = timeOfImpact(target, {}, mover, motion, contactGap / 2);
    return caught && caught->fraction > 0 ? TunnellingFix::bulletFlag : TunnellingFix::placing;
}

Transform placeOfTouch(const Approach& approach) {
    const Transform now = frameOf(approach.target);
    return toWorld(now, toLocal(approach.targetTransform, approach.transform));
}

// What can be shoved aside is left to the engine.
std::optional<Transform> TunnellingGuard::blockedAt(Body body, const Transform& from, const Transform& place,
                                                    Part target) const {
    const Registry& registry = context_.registry;
    const Slot slot = registry.slotOf(body, BodyRole::projectile);
    if (slot == noSlot) {
        return std::nullopt;
    }
    const ProjectileRow& row = tables_.projectiles[slot];
    const Motion motion = motionBetween(from, place, port::localCentreOf(body));
    const float timeStep = context_.stepping.timeStep;
    float share = 1;
    port::query(context_.world, merged(boundsIn(from, row.bounds), boundsIn(place, row.bounds)), [&](Part wall) {
        const Body owner = port::bodyOf(wall.shape);
        if (port::isDynamic(owner) || samePart(wall, target) || isShooter(registry, row, owner) ||
            findPassage(row, registry.find(wall.shape), wall.child) != nullptr) {
            return true;
        }
        forEachSolidPart(body, [&](Part own) {
            const std::optional<PredictedTouch> touch =
                rule_.canMeet(own.shape, wall.shape)
                    ? predictTouches(rule_, {own, port::convexOf(own)}, motion, {wall, port::convexOf(wall)},
                                     {port::transformOf(owner)}, {timeStep})
                    : std::nullopt;
            // A move along a wall that it lies against isn't stopped by it.
            if (touch && touch->closing * timeStep > contactGap / 4) {
                share = std::clamp(touch->order, 0.0f, share);
            }
        });
        return true;
    });
    return share < 1 ? std::optional{motion.at(share)} : std::nullopt;
}

void TunnellingGuard::prepare(const Motion& motion, const PredictedTouch& touch) {
    const Approach& approach = touch.approach;
    const TunnellingFix fix = tunnellingFixFor(context_.world, motion, touch);
    if (fix == TunnellingFix::placing) {
        const Transform place = placeOfTouch(approach);
        port::setTransform(approach.body,
                           blockedAt(approach.body, motion.start, place, approach.target).value_or(place));
    }
    if (fix != TunnellingFix::none && !port::isBullet(approach.body)) {
        port::setBullet(approach.body, true);
        lentBullets_.push_back(approach.body);
    }
}

void TunnellingGuard::watch(Body body, std::span<const Part> parts) {
    for (const Part part : parts) {
        const Vec2 centre = port::centreOf(body);
        watches_.push_back({body, part, toLocal(frameOf(part), centre), centre});
    }
}

void TunnellingGuard::noteRicochet(Body body) {
    ricochets_.push_back({body, port::centreOf(body)});
}

void TunnellingGuard::finish() {
    for (const Body body : lentBullets_) {
        if (port::isValid(context_.world, body)) {
            port::setBullet(body, false);
        }
    }
    lentBullets_.clear();
    stopRicochetsAtWalls();
    for (auto first = watches_.begin(); first != watches_.end();) {
        const Body body = first->body;
        const auto last =
            std::find_if(first, watches_.end(), [&](const Watch& next) { return !same(next.body, body); });
        if (port::isValid(context_.world, body)) {
            pushBack({first, last});
        }
        first = last;
    }
    watches_.clear();
}

// Box2D 2.4 can miss a wall that a spinning ricochet meets in the rest of the step, and then makes no contact with it.
// The projectile is put back before the wall with its velocity, so the next step has the hit.
void TunnellingGuard::stopRicochetsAtWalls() {
    for (auto turn = ricochets_.begin(); turn != ricochets_.end(); ++turn) {
        const Body body = turn->body;
        if (isNone(body) || !port::isValid(context_.world, body)) {
            continue;
        }
        const auto isSameBody = [body](const Ricochet& other) { return same(other.body, body); };
        const auto next = std::find_if(turn + 1, ricochets_.end(), isSameBody);
        if (stopAtWall(body, turn->centre, next != ricochets_.end() ? next->centre : port::centreOf(body))) {
            std::replace_if(next, ricochets_.end(), isSameBody, Ricochet{});
        }
    }
    ricochets_.clear();
}

bool TunnellingGuard::stopAtWall(Body body, Vec2 from, Vec2 to) const {
    const Convex path = segment(from, to);
    bool crossed = false;
    port::query(context_.world, boundsOf(path), [&](Part wall) {
        crossed = crossed || (port::kindOf(port::bodyOf(wall.shape)) == BodyKind::fixed &&
                              separation(port::worldConvexOf(wall), path).distance <= 0);
        return !crossed;
    });
    const Transform now = port::transformOf(body);
    const auto placeAt = [&](Vec2 centre) { return Transform{now.p + (centre - port::centreOf(body)), now.q}; };
    const std::optional<Transform> stop = crossed ? blockedAt(body, placeAt(from), placeAt(to), {}) : std::nullopt;
    if (stop) {
        port::setTransform(body, *stop);
    }
    return stop.has_value();
}

// A contact holds only the point that touched first, and the rest of a long projectile can swing through a thin target
// within the step. One whose centre has entered a part is put back on the side from which it came. Without a solid
// contact, it went through by the game's wish.
void TunnellingGuard::pushBack(std::span<Watch> watches) const {
    const Body body = watches.front().body;
    Part entered;
    Touch entry{.fraction = largestValue, .between = {}};
    const auto keyOf = [](Part part) { return std::pair{port::keyOf(part.shape), part.child}; };
    const auto keyOfWatch = [&](const Watch& watch) { return keyOf(watch.target); };
    std::ranges::sort(watches, {}, keyOfWatch);
    port::forEachTouching(body, [&](const Touching& touching) {
        const auto found = std::ranges::lower_bound(watches, keyOf(touching.other), {}, keyOfWatch);
        if (found != watches.end() && samePart(found->target, touching.other)) {
            const Watch& seen = *found;
            const Vec2 centre = toLocal(frameOf(seen.target), port::centreOf(body));
            const Convex target = port::convexOf(seen.target);
            const std::optional<Touch> touch =
                timeOfImpact(target, {}, disc(seen.centre), {.shift = centre - seen.centre});
            if (touch && touch->fraction > 0 && touch->fraction < entry.fraction) {
                entered = seen.target;
                entry = *touch;
                // A line has no inside, so the side is told from where the centre began.
                if (dot(seen.centre - entry.between.point, entry.between.normal) < 0) {
                    entry.between.normal = -entry.between.normal;
                }
            }
        }
    });
    if (isNone(entered.shape)) {
        return;
    }
    const Vec2 normal = rotate(frameOf(entered).q, entry.between.normal);
    const Convex target = port::worldConvexOf(entered);
    float gap = 0;
    forEachSolidPart(body,
                     [&](Part part) { gap = std::min(gap, gapAlong(target, port::worldConvexOf(part), normal)); });
    const Transform now = port::transformOf(body);
    const Transform from{now.p + watches.front().worldCentre - port::centreOf(body), now.q};
    const Transform place{now.p - gap * normal, now.q};
    port::setTransform(body, blockedAt(body, from, place, entered).value_or(place));
}

} // namespace knack::inline KNACK_PORT::detail
