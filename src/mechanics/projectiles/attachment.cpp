#include "mechanics/projectiles/attachment.hpp"

#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/shapes.hpp"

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
port::MassData seatedMass(Body body, const StuckState& stuck) {
    const port::MassData own = port::massDataOf(body);
    return {own.mass, toWorld(stuck.seat, own.centre), own.inertia};
}

/// Calls `visit(body)` for each projectile that is welded into a host, if the host can be moved.
template <typename Visit>
void forEachWelded(const Registry& registry, const ProjectileTables& tables, Body host, Visit&& visit) {
    if (movableMassOf(host) <= 0) {
        return;
    }
    port::forEachJointed(host, [&](Body other, bool /*collide*/) {
        const Slot slot = registry.slotOf(other, BodyRole::projectile);
        if (slot == noSlot) {
            return;
        }
        const std::optional<StuckState>& stuck = tables.projectiles[slot].stuck;
        if (stuck && same(registry.body(stuck->host), host)) {
            visit(other);
        }
    });
}

CombinedMass combinedMassWithWelded(const Registry& registry, const ProjectileTables& tables, Body host) {
    CombinedMass total = combinedMassOf(host);
    forEachWelded(registry, tables, host,
                  [&](Body other) { total = joined(total, combinedMassOf(other), port::centreOf(other)); });
    return total;
}

void mergeInto(Registry& registry, Slot slot, ProjectileRow& row, const StuckState& stuck) {
    const Body host = registry.body(stuck.host);
    const port::MassData wanted = combined(port::massDataOf(host), stuck.addedMass);
    for (ProjectilePiece& piece : row.pieces) {
        ShapeRecord& record = registry.track(port::copyShape(registry.shape(piece.shape), host, stuck.seat));
        record.roles[ShapeRole::projectile] = slot;
        record.original = piece.shape;
        piece.copy = record.self;
    }
    settleMass(host, wanted);
}

void unmerge(Registry& registry, ProjectileRow& row, const StuckState& stuck) {
    const Body host = registry.body(stuck.host);
    if (isNone(host)) {
        std::for_each(row.pieces.begin(), row.pieces.end(), [](ProjectilePiece& piece) { piece.copy = {}; });
        return;
    }
    const RigidMotion motion = rigidMotionOf(host);
    const port::MassData& added = stuck.addedMass;
    const port::MassData without = combined(port::massDataOf(host), {-added.mass, added.centre, -added.inertia});
    bool whole = true;
    for (ProjectilePiece& piece : row.pieces) {
        const Shape copy = registry.shape(std::exchange(piece.copy, {}));
        whole = whole && !isNone(copy);
        if (!isNone(copy)) {
            registry.markDestroyed(copy);
            port::destroy(copy);
        }
    }
    if (whole) { // Otherwise the engine has already taken some of the mass away.
        settleMass(host, without);
    }
    setRigidMotion(host, motion);
}

} // namespace

bool isFullOfWelds(const Registry& registry, const ProjectileTables& tables, Body host) {
    // The most that the whole's inertia or mass may be, in units of the host's, with few welds and with many.
    constexpr float ratioWithFew = 50;
    constexpr float ratioWithMany = 2;
    constexpr int many = 20;
    int welds = 0;
    forEachWelded(registry, tables, host, [&](Body) { ++welds; });
    const float mostRatio = welds < many ? ratioWithFew : ratioWithMany;
    const CombinedMass alone = combinedMassOf(host);
    const CombinedMass whole = combinedMassWithWelded(registry, tables, host);
    return whole.inertia > mostRatio * alone.inertia || whole.mass > mostRatio * alone.mass;
}

// The host's other projectiles take their share at once. Left to their welds, the jolt would make a light host shake.
void fasten(Context& context, ProjectileTables& tables, Slot slot, StuckState& stuck) {
    Registry& registry = context.registry;
    ProjectileRow& row = tables.projectiles[slot];
    const Body body = registry.body(row.body);
    const Body host = registry.body(stuck.host);
    stuck.free = freeStateOf(body);
    stuck.hostTransform = port::transformOf(host);
    stuck.anchored = movableMassOf(host) <= 0;
    makePassive(body, stuck.free);

    const Transform seat = toWorld(stuck.hostTransform, stuck.seat);
    const Vec2 centre = toWorld(seat, port::localCentreOf(body));
    const RigidMotion together =
        joined(combinedMassWithWelded(registry, tables, host), combinedMassOf(body), centre).motion;
    int welds = 0;
    forEachWelded(registry, tables, host, [&](Body other) {
        setRigidMotion(other, together);
        ++welds;
    });
    stuck.velocity = together.at(centre);
    stuck.spin = together.spin;

    setListening(registry, row, false);
    if (stuck.attachment == Attachment::merge) {
        port::setEnabled(body, false);
        stuck.addedMass = seatedMass(body, stuck);
        mergeInto(registry, slot, row, stuck);
    }
    port::setTransform(body, seat);
    if (stuck.attachment == Attachment::weld) {
        setRigidMotion(body, together);
        stuck.weldAnchor = port::weld(context.world, host, body, bestWeldAnchor(host, body, welds));
    } else if (stuck.attachment == Attachment::freeze) {
        port::setKind(body, BodyKind::fixed);
    }
    setRigidMotion(host, together);
    stuck.bodyTransform = port::transformOf(body);
}

bool isReclaimed(const Context& context, const StuckState& stuck, Body body) {
    if (port::isEnabled(body) == (stuck.attachment == Attachment::merge)) {
        return true;
    }
    if (stuck.attachment == Attachment::merge) {
        return false;
    }
    if (stuck.attachment == Attachment::freeze && port::kindOf(body) != BodyKind::fixed) {
        return true;
    }
    constexpr Metres elsewhere{0.5f}; // Metres: more than a weld gives.
    const Vec2 position = port::transformOf(body).p;
    // If it is near where it was, then it is the host that the game has moved, if anything.
    if (lengthSquared(position - stuck.bodyTransform.p) <= elsewhere * elsewhere) {
        return false;
    }
    const Body host = context.registry.body(stuck.host);
    return !isNone(host) && length(position - toWorld(port::transformOf(host), stuck.seat.p)) > elsewhere;
}

void unfasten(Context& context, ProjectileRow& row, const StuckState& stuck, Placer placer) {
    Registry& registry = context.registry;
    if (row.options.solid) {
        wakeAroundPieces(context, row);
    }
    setTangible(registry, row, true);
    setListening(registry, row, false);
    if (stuck.attachment == Attachment::merge) {
        unmerge(registry, row, stuck);
    }
    const Body body = registry.body(row.body);
    if (isNone(body)) {
        return;
    }
    const Body host = registry.body(stuck.host);
    RigidMotion motion = rigidMotionOf(body);
    if (stuck.attachment == Attachment::merge && placer == Placer::knack) {
        if (!isNone(host)) {
            port::setTransform(body, toWorld(port::transformOf(host), stuck.seat));
        }
        port::setEnabled(body, true);
        motion = isNone(host) ? RigidMotion{motion.centre, stuck.velocity, stuck.spin} : rigidMotionOf(host);
    } else if (stuck.attachment == Attachment::freeze) {
        port::setKind(body, BodyKind::dynamic);
        settleMass(body, stuck.free.mass);
    } else if (const Joint weld = port::findWeld(body, stuck.weldAnchor); !isNone(weld)) {
        port::destroy(context.world, weld);
    }
    makeActive(body, stuck.free);
    setRigidMotion(body,
                   {port::centreOf(body), motion.at(port::centreOf(body)), stuck.free.fixedRotation ? 0 : motion.spin});
}

} // namespace knack::inline KNACK_PORT::detail
