#include "mechanics/projectiles/system.hpp"

#include "engine/world_copy.hpp"
#include "mechanics/projectiles/shapes.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

void hashRow(Hasher& hasher, const ProjectileRow& row) {
    const ProjectileOptions& options = row.options;
    hasher.add(options.tip, options.tail, options.drag, options.sticking, options.maxAngle, options.maxDepth,
               options.attachment, options.solid, options.breakForce.value_or(0), options.lifetime.value_or(0),
               options.disposal, options.hitsShooterOnceClear, options.sensed, row.hurtboxes.size());
    hasher.add(row.shooter.slot, row.readiness, row.rebound.point, row.rebound.normal, row.rebound.until,
               row.stuck.has_value());
    for (const Passage& passage : row.passages) {
        hasher.add(passage.shape.slot, passage.child, passage.entry);
    }
    if (const std::optional<StuckState>& stuck = row.stuck) {
        hasher.add(stuck->shape.slot, stuck->attachment, stuck->since, stuck->seat.p, stuck->wayOut, stuck->velocity);
    }
}

const StuckState* stuckStateOf(const ProjectileRow& row) {
    return row.stuck ? &*row.stuck : nullptr;
}

void hashTarget(Hasher& hasher, const TargetOptions& options) {
    hasher.add(options.hardness, options.minSpeed, options.pierceable);
}

} // namespace

void ProjectileSystem::beforeStep() {
    stuck_.review();
    loose_.advance();
    stuck_.tidyLists();
    stuck_.enforceCap();
    KNACK_ASSERT(tables.loose.size() + tables.stuck.size() == tables.projectiles.size());
}

void ProjectileSystem::afterStep() {
    loose_.finish(); // First, as an attachment that breaks destroys shapes that its commands may name.
    stuck_.tidyLists();
    stuck_.follow();
    tables.clock += context_.stepping.timeStep;
    eventQueue_.publish();
}

bool ProjectileSystem::allows(const PreSolveContext& call) const {
    return allowsFrom(call, Side::a) && allowsFrom(call, Side::b);
}

// A stuck projectile is part of its host: it doesn't collide with the host's other projectiles, nor, unless the host
// is dynamic, with anything that isn't.
bool ProjectileSystem::allowsFrom(const PreSolveContext& call, Side side) const {
    const Slot slot = call.slot(side, ShapeRole::projectile);
    if (slot == noSlot) {
        return true;
    }
    const ProjectileRow& row = tables.projectiles[slot];
    const Side other = opposite(side);
    if (findPassage(row, call.record(other), call.part(other).child) != nullptr) {
        return false;
    }
    if (!row.stuck) {
        return !row.shooter || !isShooter(context_.registry, row, call.body(other));
    }
    const Slot otherSlot = call.slot(other, ShapeRole::projectile);
    const StuckState* otherStuck = otherSlot != noSlot ? stuckStateOf(tables.projectiles[otherSlot]) : nullptr;
    if (otherStuck != nullptr && otherStuck->host == row.stuck->host) {
        return false;
    }
    const bool otherAnchored = otherStuck != nullptr ? otherStuck->anchored : !port::isDynamic(call.body(other));
    return row.options.solid && !(row.stuck->anchored && otherAnchored);
}

void ProjectileSystem::detach() {
    tables.projectiles.forEach([this](Slot slot, const ProjectileRow&) { stuck_.erase(slot); });
    stuck_.tidyLists();
}

void ProjectileSystem::hash(Hasher& hasher) const {
    hasher.add(tables.clock, tables.settings.maxStuck.value_or(0));
    hashTarget(hasher, tables.settings.unmarked);
    tables.targets.forEach([&](Slot, const TargetRow& row) { hashTarget(hasher, row.options); });
    for (const Slot slot : tables.loose) {
        hashRow(hasher, tables.projectiles[slot]);
    }
    for (const StuckEntry& entry : tables.stuck) {
        hashRow(hasher, tables.projectiles[entry.projectile]);
    }
}

TailDrag ProjectileSystem::dragOf(Body body) const {
    const ProjectileRow* row = rowOf(body);
    return row != nullptr ? tailDragOf(row->options) : TailDrag{};
}

bool ProjectileSystem::isOwn(Shape shape) const {
    const ShapeRecord* record = context_.registry.find(shape);
    if (record == nullptr || !record->roles.has(ShapeRole::projectile)) {
        return false;
    }
    const std::vector<ProjectilePiece>& pieces = tables.projectiles[record->roles[ShapeRole::projectile]].pieces;
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const ProjectilePiece& piece) { return piece.copy == record->self; });
}

bool ProjectileSystem::isOwn(Joint joint) const {
    const Body attached = port::bodiesOf(joint)[1];
    const ProjectileRow* row = rowOf(attached);
    return row != nullptr && row->stuck && same(port::findWeld(attached, row->stuck->weldAnchor), joint);
}

ProjectileId ProjectileSystem::findStuck(Shape shape) const {
    const Slot slot = context_.registry.slotOf(shape, ShapeRole::projectile);
    return slot != noSlot && tables.projectiles[slot].stuck ? handleAt(slot) : ProjectileId{};
}

Body ProjectileSystem::strain(ProjectileId projectile, Vec2 impulse) {
    const Result<Slot> slot = slotOf(projectile, {});
    if (!slot) {
        return {};
    }
    const ProjectileRow& row = tables.projectiles[*slot];
    const std::optional<float> limit = row.options.breakForce;
    if (row.stuck && isNone(context_.registry.shape(row.stuck->shape))) {
        stuck_.release(*slot, ReleaseCause::hostGone);
    } else if (row.stuck && limit && length(impulse) > *limit * context_.stepping.timeStep) {
        stuck_.release(*slot, ReleaseCause::broken);
    }
    stuck_.tidyLists();
    return context_.registry.body(row.stuck && row.stuck->attachment != Attachment::weld ? row.stuck->host : row.body);
}

} // namespace knack::inline KNACK_PORT::detail
