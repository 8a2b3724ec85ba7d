#include "mechanics/projectiles/hurtboxes.hpp"

#include "mechanics/projectiles/penetration.hpp"
#include "mechanics/projectiles/shapes.hpp"

namespace knack::inline KNACK_PORT::detail {

std::optional<HurtboxSweep::Entry> HurtboxSweep::entryInto(Part hurtbox, Body body, const PathLeg& leg) const {
    const Body owner = port::bodyOf(hurtbox.shape);
    const float timeStep = context_.stepping.timeStep;
    const Motion whole{port::transformOf(owner), port::localCentreOf(owner), timeStep * port::velocityOf(owner),
                       timeStep * port::spinOf(owner)};
    const float duration = leg.end - leg.begin;
    const Motion ownerMotion{whole.at(leg.begin), whole.localCentre, duration * whole.shift, duration * whole.turn};
    const Motion motion = motionBetween(leg.from, leg.to, port::localCentreOf(body));
    const Convex convex = port::convexOf(hurtbox);
    std::optional<Entry> first;
    bool stays = false;
    forEachSolidPart(body, [&](Part own) {
        const Convex piece = port::convexOf(own);
        const auto touch = context_.hook.filtersPass(hurtbox.shape, own.shape)
                               ? timeOfImpact(convex, ownerMotion, piece, motion, 2 * touchTolerance)
                               : std::nullopt;
        stays = stays ||
                separation(transformed(convex, ownerMotion.at(1)), transformed(piece, leg.to)).distance < contactGap;
        if (touch && (!first || touch->fraction < first->fraction)) {
            const Vec2 velocity = duration > 0 ? (1 / (duration * timeStep)) * motion.shift : port::velocityOf(body);
            first = {touch->fraction,
                     {body, motion.at(touch->fraction), hurtbox, ownerMotion.at(touch->fraction), touch->between,
                      velocity - port::velocityOf(owner)}};
        }
    });
    if (first) {
        first->stays = stays;
    }
    return first;
}

void HurtboxSweep::sweep(Slot slot, Body body, const PathLeg& leg) {
    ProjectileRow& row = tables_.projectiles[slot];
    const Box path = merged(boundsIn(leg.from, row.bounds), boundsIn(leg.to, row.bounds));
    entries_.clear();
    port::query(context_.world, grown(path, leg.targetReach), [&](Part part) {
        const Body owner = port::bodyOf(part.shape);
        if (port::isSensor(part.shape) && context_.registry.slotOf(part.shape, ShapeRole::target) != noSlot &&
            !same(owner, body) && !isShooter(context_.registry, row, owner)) {
            if (const std::optional<Entry> entry = entryInto(part, body, leg)) {
                const auto isLater = [&](const Entry& other) { return other.fraction > entry->fraction; };
                entries_.insert(std::find_if(entries_.begin(), entries_.end(), isLater), *entry);
            }
        }
        return true;
    });
    const auto refOf = [this](const Entry& entry) { return context_.registry.find(entry.approach.target.shape)->self; };
    for (const Entry& entry : entries_) {
        if (std::find(row.hurtboxes.begin(), row.hurtboxes.end(), refOf(entry)) == row.hurtboxes.end()) {
            ImpactData data = measureImpact(entry.approach).data;
            data.targetTag = targets_.optionsOf(entry.approach.target.shape).tag;
            eventQueue_.addHurtboxHit(slot, data, entry.approach);
        }
    }
    row.hurtboxes.clear();
    for (const Entry& entry : entries_) {
        if (entry.stays) {
            row.hurtboxes.push_back(refOf(entry));
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
