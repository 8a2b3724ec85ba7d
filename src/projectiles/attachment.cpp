#include "projectiles/attachment.hpp"

#include "projectiles/impact.hpp"
#include "projectiles/momentum.hpp"
#include "projectiles/pieces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

FreeState freeStateOf(Body body) {
    return {port::massDataOf(body), port::linearDampingOf(body), port::angularDampingOf(body), port::isBullet(body),
            port::hasFixedRotation(body)};
}

/// A welded body is part of its host, so it must not brake it or stop it from turning.
void makePassive(Body body, const FreeState& free) {
    port::setBullet(body, false);
    port::setDamping(body, 0, 0);
    if (free.fixedRotation) {
        port::setFixedRotation(body, false);
        const port::MassData shapes = port::massDataOf(body);
        const float gyration = shapes.mass > 0 ? shapes.inertia / shapes.mass : contactGap * contactGap;
        settleMass(body, {free.mass.mass, free.mass.centre, free.mass.mass * gyration});
    }
}

void makeActive(Body body, const FreeState& free) {
    port::setBullet(body, free.bullet);
    port::setDamping(body, free.linearDamping, free.angularDamping);
    if (free.fixedRotation) {
        port::setFixedRotation(body, true);
        settleMass(body, free.mass);
    }
}

/// The projectile's mass in the host's frame.
port::MassData seatedMass(Body body, const Grip& grip) {
    const port::MassData own = port::massDataOf(body);
    return {own.mass, toWorld(grip.seat, own.centre), own.inertia};
}

/// Calls `visit(body)` for each projectile that is welded into a dynamic host.
template <typename Visit>
void forEachWelded(const Registry& registry, const ProjectileTables& tables, const Grip& grip, Visit&& visit) {
    if (grip.anchored) {
        return;
    }
    port::forEachJointed(registry.body(grip.host), [&](Body other, bool /*collide*/) {
        const Slot slot = registry.slotOf(other, BodyRole::projectile);
        if (slot != noSlot && tables.projectiles[slot].grip && tables.projectiles[slot].grip->host == grip.host) {
            visit(other);
        }
    });
}

void mergeInto(Registry& registry, Slot slot, ProjectileRow& row, const Grip& grip) {
    const Body host = registry.body(grip.host);
    const port::MassData wanted = combined(port::massDataOf(host), grip.addedMass);
    for (ProjectilePiece& piece : row.pieces) {
        ShapeRecord& record = registry.track(port::copyShape(registry.shape(piece.shape), host, grip.seat));
        record.roles[ShapeRole::projectile] = slot;
        piece.copy = record.self;
    }
    settleMass(host, wanted);
}

void unmerge(Registry& registry, ProjectileRow& row, const Grip& grip) {
    const Body host = registry.body(grip.host);
    if (isNone(host)) {
        std::for_each(row.pieces.begin(), row.pieces.end(), [](ProjectilePiece& piece) { piece.copy = {}; });
        return;
    }
    const RigidMotion motion = rigidMotionOf(host);
    const port::MassData& added = grip.addedMass;
    const port::MassData without = combined(port::massDataOf(host), {-added.mass, added.centre, -added.inertia});
    bool whole = true;
    for (ProjectilePiece& piece : row.pieces) {
        const Shape copy = registry.shape(std::exchange(piece.copy, {}));
        whole = whole && !isNone(copy);
        if (!isNone(copy)) {
            registry.bury(copy);
            port::destroy(copy);
        }
    }
    if (whole) { // Otherwise the engine has already taken some of the mass away.
        settleMass(host, without);
    }
    setRigidMotion(host, motion);
}

} // namespace

// The host's other projectiles take their share at once. Left to their welds, the jolt would make a light host shake.
void fasten(Context& context, ProjectileTables& tables, Slot slot, Grip& grip) {
    Registry& registry = context.registry;
    ProjectileRow& row = tables.projectiles[slot];
    const Body body = registry.body(row.body);
    const Body host = registry.body(grip.host);
    grip.free = freeStateOf(body);
    grip.hostTransform = port::transformOf(host);
    grip.anchored = movableMassOf(host) <= 0;
    makePassive(body, grip.free);

    const Transform seat = placedIn(grip.hostTransform, grip.seat);
    const Vec2 centre = toWorld(seat, port::localCentreOf(body));
    Lump lump = lumpOf(host);
    forEachWelded(registry, tables, grip,
                  [&](Body other) { lump = joined(lump, lumpOf(other), port::centreOf(other)); });
    const RigidMotion together = joined(lump, lumpOf(body), centre).motion;
    forEachWelded(registry, tables, grip, [&](Body other) { setRigidMotion(other, together); });
    grip.velocity = together.at(centre);
    grip.spin = together.spin;

    setListening(registry, row, false);
    if (grip.attachment == Attachment::merge) {
        port::setEnabled(body, false);
        grip.addedMass = seatedMass(body, grip);
        mergeInto(registry, slot, row, grip);
    }
    port::setTransform(body, seat);
    if (grip.attachment == Attachment::weld) {
        setRigidMotion(body, together);
        grip.weldAnchor = port::weld(context.world, host, body, bestWeldAnchor(host, body));
    } else if (grip.attachment == Attachment::freeze) {
        port::setKind(body, BodyKind::fixed);
    }
    setRigidMotion(host, together);
}

void unfasten(Context& context, ProjectileRow& row, const Grip& grip) {
    Registry& registry = context.registry;
    if (row.options.solid) {
        wakeAroundPieces(context, row);
    }
    setTangible(registry, row, true);
    setListening(registry, row, false);
    if (grip.attachment == Attachment::merge) {
        unmerge(registry, row, grip);
    }
    const Body body = registry.body(row.body);
    if (isNone(body)) {
        return;
    }
    const Body host = registry.body(grip.host);
    RigidMotion motion = rigidMotionOf(body);
    if (grip.attachment == Attachment::merge) {
        if (!isNone(host)) {
            port::setTransform(body, placedIn(port::transformOf(host), grip.seat));
        }
        port::setEnabled(body, true);
        motion = isNone(host) ? RigidMotion{motion.centre, grip.velocity, grip.spin} : rigidMotionOf(host);
    } else if (grip.attachment == Attachment::freeze) {
        port::setKind(body, BodyKind::dynamic);
        settleMass(body, grip.free.mass);
    } else if (const Joint weld = port::findWeld(body, grip.weldAnchor); !isNone(weld)) {
        port::destroy(context.world, weld);
    }
    makeActive(body, grip.free);
    setRigidMotion(body,
                   {port::centreOf(body), motion.at(port::centreOf(body)), grip.free.fixedRotation ? 0 : motion.spin});
}

} // namespace knack::inline KNACK_PORT::detail
