#include "query/slider.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Each round meets one more surface or climbs a little. A move that needs more is cut short.
constexpr int mostSlideRounds = 32;
constexpr int mostSettlings = 4;
/// Enough to get round the corner of the stair that a mover has just left.
constexpr int snapDeflections = 3;
/// How far a move may go into the resting gap. The corners of flush tiles then never stop it.
constexpr Metres overshoot{0.002f};
/// How far one climb goes forward. It is less than any tread, so that each step is judged by itself.
constexpr Metres climbStride{0.1f};
constexpr Metres crushDepth{0.02f};
/// A shorter move or overlap than this is rounding.
constexpr Metres leastShift{1e-4f};
/// The sine of the angle by which a wall may lean: 15°.
constexpr float mostLean = 0.26f;
/// How far a collider may come from, in one step, and still be met on its way.
constexpr Metres approachReach{0.1f};

float tangentOf(float cosine) {
    return std::sqrt(1 - cosine * cosine) / cosine;
}

} // namespace

void Slider::gather(Vec2 shift, const MoverFilter& filter) {
    const Footing& footing = colliders.footing();
    const float rise = footing.stepHeight + std::abs(cross(shift, footing.up)) * tangentOf(footing.floorCosine);
    const Box path = boxAround({0, 0}, shift);
    const Box vertical = boxAround(rise * footing.up, -rise * footing.up);
    gathered_ = grown({path.lower + vertical.lower, path.upper + vertical.upper}, approachReach);
    filter_ = filter;
    colliders.gather(gathered_, filter);
    lift_ = colliders.sortOutPlatforms();
    if (lengthSquared(lift_) > 0) {
        gathered_ = grown(gathered_, length(lift_));
        colliders.gather(gathered_, filter);
        lift_ = colliders.sortOutPlatforms();
    }
}

Vec2 Slider::follow(Body placed, Vec2 shift, std::span<const ShapeRef> ignored) {
    colliders.gather(boxAround({0, 0}, shift), {.dynamicsYield = true, .ignored = ignored});
    for (Collider& collider : colliders.all()) {
        collider.overrun = same(collider.body, placed);
    }
    return colliders.cast({}, shift, 0, overshoot) * shift;
}

bool Slider::hasHeadroom(float height, std::span<const ShapeRef> ignored) {
    const Vec2 rise = height * colliders.footing().up;
    colliders.gather(boxAround({0, 0}, rise), {.ignored = ignored});
    return colliders.cast({}, rise, 0, overshoot) == 1;
}

float Slider::clearShare(Vec2 from, Vec2 shift) {
    for (Collider& collider : colliders.all()) {
        collider.overrun = collider.dynamic;
    }
    return colliders.cast({from, 1}, shift, 0, overshoot);
}

std::optional<MoverContact> Slider::groundAtStart() {
    contacts_ = colliders.contactsAt({lift_}, groundReach, -colliders.footing().up);
    return bestFloor();
}

Vec2 Slider::carryOf(const MoverContact& ground) const {
    const Motion& motion = colliders.of(ground).motion;
    return motion.turn == 0 ? motion.shift : toWorld(motion.at(1), ground.point) - ground.point;
}

std::optional<MoverContact> Slider::bestFloor() const {
    const Vec2 up = colliders.footing().up;
    const MoverContact* best = nullptr;
    for (const MoverContact& contact : contacts_) {
        const bool touches = contact.clearance <= touchMargin;
        if (contact.floor &&
            (best == nullptr || std::pair{touches, dot(contact.normal, up)} >
                                    std::pair{best->clearance <= touchMargin, dot(best->normal, up)})) {
            best = &contact;
        }
    }
    return best != nullptr ? std::optional{*best} : wedge();
}

std::optional<MoverContact> Slider::wedge() const {
    constexpr float leastOpening = 0.1f; // The sine of the angle between the two slopes.
    const Vec2 up = colliders.footing().up;
    for (const MoverContact& left : contacts_) {
        for (const MoverContact& right : contacts_) {
            if (cross(left.normal, up) > 0 && cross(right.normal, up) < 0 &&
                cross(left.normal, right.normal) > leastOpening &&
                std::max(left.clearance, right.clearance) <= touchMargin) {
                MoverContact floor = dot(left.normal, up) > dot(right.normal, up) ? left : right;
                floor.surface = up;
                return floor;
            }
        }
    }
    return std::nullopt;
}

std::optional<MoverContact> Slider::wall() const {
    const auto found = std::find_if(contacts_.begin(), contacts_.end(), [&](const MoverContact& contact) {
        return !contact.floor && std::abs(dot(contact.normal, colliders.footing().up)) < mostLean;
    });
    return found != contacts_.end() ? std::optional{*found} : std::nullopt;
}

bool Slider::isSteepTowards(Vec2 direction) const {
    return std::any_of(contacts_.begin(), contacts_.end(), [&](const MoverContact& contact) {
        return !contact.floor && contact.onFace && dot(contact.normal, colliders.footing().up) >= mostLean &&
               dot(contact.normal, direction) < 0;
    });
}

bool Slider::isPushing(Vec2 direction) const {
    constexpr float leastFacing = 0.5f; // The cosine of 60°.
    return std::any_of(colliders.yielding().begin(), colliders.yielding().end(), [&](const MoverContact& contact) {
        return dot(contact.normal, unit(direction)) < -leastFacing;
    });
}

// A dynamic body blocks the mover and holds it up, but never pushes it aside. That is left to the engine's solver.
void Slider::settle(MoverPlace& place, Vec2 heading) {
    for (int round = 0;; ++round) {
        contacts_ = colliders.contactsAt(place, touchMargin, heading);
        ContactPlanes planes{colliders.footing()};
        float deepest = 0;
        for (const MoverContact& contact : contacts_) {
            const Collider& collider = colliders.of(contact);
            if ((contact.floor && !collider.yields) || !collider.dynamic) {
                planes.add(contact, -contact.clearance, !collider.moves && !collider.dynamic);
                deepest = std::max(deepest, -contact.clearance);
            }
        }
        if (deepest <= 2 * leastShift || round == mostSettlings) {
            return;
        }
        const Vec2 push = planes.solve({0, 0}).move;
        place.offset += (length(push) > insideDepth ? colliders.cast(place, push, 0, overshoot) : 1) * push;
    }
}

ContactPlanes::Solution Slider::allowed(Vec2 shift) const {
    ContactPlanes planes{colliders.footing()};
    for (const MoverContact& contact : contacts_) {
        const Collider& collider = colliders.of(contact);
        const float least = dot(contact.shift, contact.normal);
        planes.add(contact, collider.dynamic && !contact.floor ? std::min(0.0f, least) : least,
                   !collider.moves && !collider.dynamic);
    }
    return planes.solve(shift);
}

Vec2 Slider::clipped(Vec2 velocity, float timeStep) const {
    return (1 / timeStep) * allowed(timeStep * velocity).move;
}

void Slider::markOverrun(Vec2 move) {
    for (Collider& collider : colliders.all()) {
        collider.overrun = false;
    }
    for (const MoverContact& contact : contacts_) {
        Collider& collider = colliders.all()[contact.collider];
        collider.overrun =
            collider.overrun || (collider.moves && dot(contact.shift - move, contact.normal) > leastShift);
    }
}

std::optional<MoverContact> Slider::blocker(Vec2 wanted, Vec2 move) const {
    const Footing& footing = colliders.footing();
    const Vec2 lost = cross(footing.up, move - wanted) * leftOf(footing.up);
    std::optional<MoverContact> found;
    for (const MoverContact& contact :
         length(lost) > leastShift && dot(lost, wanted) < 0 ? contacts_ : std::span<const MoverContact>{}) {
        if (dot(contact.normal, footing.up) < footing.floorCosine &&
            (!found || dot(contact.normal, lost) > dot(found->normal, lost))) {
            found = contact;
        }
    }
    return found;
}

bool Slider::snapDown(MoverPlace& place, float depth, int deflections) {
    const Vec2 up = colliders.footing().up;
    MoverPlace lowered = place;
    Vec2 move = -depth * up;
    for (int round = 0; round <= deflections; ++round) {
        const float share = colliders.cast(lowered, move, 0, 0);
        if (share == 1) {
            break;
        }
        lowered.offset += share * move;
        settle(lowered, move);
        if (bestFloor()) {
            place = lowered;
            return true;
        }
        move = allowed(-std::max(0.0f, depth + dot(lowered.offset - place.offset, up)) * up).move;
    }
    return false;
}

// Up, forward and down again. It counts if it ends on a floor that is no higher than a step above the last one.
bool Slider::climbStep(MoverPlace& place, const SlideRequest& request, float floorLevel) {
    const Footing& footing = colliders.footing();
    const Vec2 up = footing.up;
    const Vec2 own = cross(up, request.shift - request.groundShift) * leftOf(up);
    if (footing.stepHeight <= 0 || length(own) <= leastShift) {
        return false;
    }
    const Vec2 rise = (footing.stepHeight + 2 * overshoot) * up;
    const Vec2 risen = colliders.cast(place, rise, 0, 0) * rise;
    const float duration = std::min(1 - place.time, climbStride / length(own));
    const Vec2 forward = duration * (own + request.groundShift);
    const float share = colliders.cast({place.offset + risen, place.time}, forward, duration, overshoot);
    MoverPlace next{place.offset + risen + share * forward, place.time + share * duration};
    if ((share < 1 && share * duration * length(own) < 4 * overshoot) ||
        !snapDown(next, length(risen) + footing.stepHeight, 0)) {
        return false;
    }
    const float highest = floorLevel + next.time * dot(request.groundShift, up) + footing.stepHeight + touchMargin;
    const auto isLowFloor = [&](const MoverContact& contact) {
        return contact.floor && dot(contact.point, up) <= highest;
    };
    const auto isInside = [&](const MoverContact& contact) {
        return contact.clearance < -touchMargin && !colliders.of(contact).dynamic;
    };
    if (std::none_of(contacts_.begin(), contacts_.end(), isLowFloor) ||
        std::any_of(contacts_.begin(), contacts_.end(), isInside)) {
        return false;
    }
    place = next;
    return true;
}

bool Slider::isUnderCeiling(const SlideRequest& request, Vec2 move) const {
    const Vec2 up = colliders.footing().up;
    return !request.grounded && dot(request.shift, up) > 0 && dot(request.shift - move, up) > leastShift;
}

bool Slider::roundCorner(MoverPlace& place, const SlideRequest& request) {
    const Vec2 up = colliders.footing().up;
    const auto isOverhead = [&](const MoverContact& contact) {
        return dot(contact.normal, up) < 0 && dot(request.shift - contact.shift, contact.normal) < -leastShift;
    };
    const auto overhead = std::find_if(contacts_.begin(), contacts_.end(), isOverhead);
    if (request.cornerCorrection <= 0 || dot(request.shift, up) <= 0 || overhead == contacts_.end()) {
        return false;
    }
    const Collider& ceiling = colliders.of(*overhead);
    const Convex convex = transformed(ceiling.convex, ceiling.motion.at(place.time));
    const Vec2 onward = std::max<float>(insideDepth, (1 - place.time) * dot(request.shift, up)) * up;
    for (const Vec2 side : {leftOf(up), rightOf(up)}) {
        const float overlap = extent(convex, side) + colliders.reachAlong(-side) - dot(place.offset, side);
        const Vec2 aside = (overlap + 2 * convex.skin + overshoot * 2) * side;
        if (overlap <= request.cornerCorrection && dot(request.shift - request.groundShift, side) > -leastShift &&
            colliders.cast(place, aside, 0, overshoot) == 1 &&
            colliders.cast({place.offset + aside, place.time}, onward, 0, overshoot) == 1) {
            place.offset += aside;
            return true;
        }
    }
    return false;
}

bool Slider::isOverlapping() const {
    return std::any_of(contacts_.begin(), contacts_.end(), [&](const MoverContact& contact) {
        return contact.clearance < -insideDepth && !colliders.of(contact).dynamic;
    });
}

bool Slider::isCrushed() const {
    constexpr float opposed = -0.5f; // The cosine of 120°.
    return std::any_of(contacts_.begin(), contacts_.end(), [&](const MoverContact& deep) {
        return deep.clearance < -crushDepth && !colliders.of(deep).dynamic &&
               std::any_of(
                   contacts_.begin(), contacts_.end(),
                   [&](const MoverContact& other) { return dot(deep.normal, other.normal) < opposed; });
    });
}

std::optional<MoverContact> Slider::finishOnGround(MoverPlace& place, const SlideRequest& request) {
    const Footing& footing = colliders.footing();
    settle(place, request.shift);
    std::optional<MoverContact> ground = bestFloor();
    if (request.grounded && !ground) {
        const Vec2 own = place.offset - lift_ - request.groundShift;
        const float depth = std::max<float>(footing.stepHeight, groundReach) + std::max(0.0f, dot(own, footing.up)) +
                            std::abs(cross(own, footing.up)) * tangentOf(footing.floorCosine) + touchMargin;
        if (!snapDown(place, depth, snapDeflections)) {
            settle(place, request.shift);
        }
        ground = bestFloor();
    }
    const auto goesAlong = [&](Vec2 way) { return dot(request.shift - ground->shift, way) > leastShift; };
    const bool leaves = ground && !request.grounded && goesAlong(ground->surface) &&
                        (goesAlong(footing.up) || (ground->floor && goesAlong(ground->normal)));
    return leaves ? std::nullopt : ground;
}

SlideOutcome Slider::slide(const SlideRequest& request) {
    const Vec2 up = colliders.footing().up;
    if (!contains(gathered_, boxAround(request.groundShift, request.shift))) {
        gather(request.shift, filter_);
    }
    const auto hitsCeiling = [&](Vec2 move) {
        return isUnderCeiling(request, move) && dot(move, up) < dot(request.shift, up) / 2;
    };
    SlideOutcome outcome;
    MoverPlace place{lengthSquared(lift_) > 0 ? colliders.cast({}, lift_, 0, overshoot) * lift_ : lift_};
    outcome.climbed = dot(place.offset, up);
    float floorLevel = dot(place.offset, up) - colliders.reachAlong(-up); // At the start of the step.
    for (int round = 0; round < mostSlideRounds && place.time < 1; ++round) {
        settle(place, request.shift);
        const std::optional<MoverContact> floor = bestFloor();
        floorLevel = floor ? dot(floor->point - place.time * request.groundShift, up) : floorLevel;
        const bool standing = request.grounded || (floor && dot(request.shift - floor->shift, floor->surface) <= 0);
        const Vec2 move = allowed(request.shift).move;
        outcome.wall = blocker(request.shift, move);
        outcome.blocked = request.shift - move;
        markOverrun(move);
        const Vec2 before = place.offset;
        const bool obstructed = outcome.wall || isPushing(request.shift - request.groundShift);
        if (((standing || request.afloat) && obstructed && climbStep(place, request, floorLevel)) ||
            (isUnderCeiling(request, move) && roundCorner(place, request))) {
            outcome.wall.reset();
            outcome.climbed += dot(place.offset - before, up);
            continue;
        }
        outcome.hitCeiling = outcome.hitCeiling || hitsCeiling(move);
        const float duration = 1 - place.time;
        const float share = colliders.cast(place, duration * move, duration, overshoot);
        place = {place.offset + (share * duration) * move, share < 1 ? place.time + share * duration : 1};
    }
    place.time = 1;
    outcome.ground = finishOnGround(place, request);
    if (!request.grounded && !contacts_.empty()) { // It may have reached a ceiling just as the step ends.
        if (isUnderCeiling(request, allowed(request.shift).move) && roundCorner(place, request)) {
            settle(place, request.shift);
        }
        outcome.hitCeiling = outcome.hitCeiling || hitsCeiling(allowed(request.shift).move);
    }
    outcome.shift = place.offset;
    outcome.crushed = isCrushed();
    return outcome;
}

} // namespace knack::inline KNACK_PORT::detail
