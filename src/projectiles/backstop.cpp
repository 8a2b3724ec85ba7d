#include "projectiles/backstop.hpp"

#include "projectiles/attachment.hpp"
#include "projectiles/pieces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// What the engine needs in order to see a bounce.
enum class Help { none, bulletFlag, placing };

Help helpNeeded(World world, const Motion& motion, const Foreseen& touch) {
    const port::Catching catching = port::catchingBy(world, port::bodyOf(touch.approach.target.shape));
    if (catching == port::Catching::always) {
        return Help::bulletFlag; // For whatever the ricochet meets in the rest of the step.
    }
    const Convex mover = port::convexOf(touch.mover);
    const Convex target = transformed(port::convexOf(touch.approach.target), touch.targetMotion.at(1));
    const Vec2 normal = touch.approach.between.normal;

    // A shallow overlap at the end of the step is pushed back out the way it came.
    constexpr float sameWay = 0.9f;
    const Separation end = separation(target, transformed(mover, motion.at(1)));
    const float halfThickness = (extent(target, normal) + extent(target, -normal)) / 2;
    if (end.distance < contactGap && -end.distance < halfThickness && dot(end.normal, normal) > sameWay) {
        return Help::none;
    }
    const bool inContact =
        separation(port::worldConvexOf(touch.approach.target), port::worldConvexOf(touch.mover)).distance < contactGap;
    if (!inContact && catching == port::Catching::never) {
        return Help::placing;
    }
    if (inContact || port::solvesImpactsAtOnce) {
        return Help::bulletFlag;
    }
    // Box2D 3 sweeps a bullet against where its target ends the step.
    const std::optional<Touch> caught = firstTouch(target, {}, mover, motion, contactGap / 2);
    return caught && caught->fraction > 0 ? Help::bulletFlag : Help::placing;
}

} // namespace

void placeAtTouch(const Approach& approach) {
    const Transform now = port::transformOf(port::bodyOf(approach.target.shape));
    port::setTransform(approach.body, placedIn(now, toLocal(approach.targetTransform, approach.transform)));
}

void Backstop::prepare(const Motion& motion, const Foreseen& touch) {
    const Approach& approach = touch.approach;
    const Help help = helpNeeded(world_, motion, touch);
    if (help == Help::placing) {
        placeAtTouch(approach);
    }
    if (help != Help::none && !port::isBullet(approach.body)) {
        port::setBullet(approach.body, true);
        lentBullets_.push_back(approach.body);
    }
}

void Backstop::watch(Body body, std::span<const Part> parts) {
    for (const Part part : parts) {
        watches_.push_back({body, part, toLocal(port::transformOf(port::bodyOf(part.shape)), port::centreOf(body))});
    }
}

void Backstop::finish() {
    for (const Body body : lentBullets_) {
        if (port::isValid(world_, body)) {
            port::setBullet(body, false);
        }
    }
    lentBullets_.clear();
    for (auto first = watches_.begin(); first != watches_.end();) {
        const Body body = first->body;
        const auto last =
            std::find_if(first, watches_.end(), [&](const Watch& next) { return !same(next.body, body); });
        if (port::isValid(world_, body)) {
            pushBack({first, last});
        }
        first = last;
    }
    watches_.clear();
}

// A contact holds only the point that touched first, and the rest of a long projectile can swing through a thin target
// within the step. One whose centre has entered a part is put back on the side from which it came. Without a solid
// contact, it went through by the game's wish.
void Backstop::pushBack(std::span<const Watch> watches) {
    const Body body = watches.front().body;
    Part entered;
    Touch entry{.fraction = largestValue, .between = {}};
    port::forEachTouching(body, [&](const Touching& touching) {
        for (const Watch& seen : watches) {
            if (!same(seen.target.shape, touching.other.shape) || seen.target.child != touching.other.child) {
                continue;
            }
            const Vec2 centre = toLocal(port::transformOf(port::bodyOf(seen.target.shape)), port::centreOf(body));
            const Convex target = port::convexOf(seen.target);
            const std::optional<Touch> touch =
                firstTouch(target, {}, disc(seen.centre), {.shift = centre - seen.centre});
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
    const Vec2 normal = rotate(port::transformOf(port::bodyOf(entered.shape)).q, entry.between.normal);
    const Convex target = port::worldConvexOf(entered);
    float gap = 0;
    forEachSolidPart(body,
                     [&](Part part) { gap = std::min(gap, gapAlong(target, port::worldConvexOf(part), normal)); });
    const Transform now = port::transformOf(body);
    port::setTransform(body, {now.p - gap * normal, now.q});
}

} // namespace knack::inline KNACK_PORT::detail
