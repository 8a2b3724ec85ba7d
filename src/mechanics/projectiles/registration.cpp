// The game's calls on projectiles.

#include "mechanics/projectiles/shapes.hpp"
#include "mechanics/projectiles/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkProjectile(const Context& context, const ProjectileOptions& options) {
    const bool automatic = options.tip == Vec2{0, 0} && options.tail == Vec2{0, 0};
    return Checks{}
        .finite("tip", options.tip)
        .finite("tail", options.tail)
        .that(automatic || lengthSquared(unit(options.tip - options.tail)) > 0, "tip", "must differ from the tail")
        .notNegative("drag", options.drag)
        .oneOf("sticking", options.sticking, Sticking::never)
        .notNegative("maxAngle", options.maxAngle)
        .that(options.maxAngle <= pi / 2, "maxAngle", "must be at most pi / 2 radians")
        .share("maxDepth", options.maxDepth)
        .oneOf("attachment", options.attachment, Attachment::freeze)
        .massive("breakForce", options.breakForce.value_or(1))
        .that(options.breakForce.value_or(1) > 0, "breakForce", "must be above 0")
        .positive("lifetime", options.lifetime.value_or(1))
        .oneOf("disposal", options.disposal, Disposal::destroy)
        .also(isNone(options.shooter) ? Status{} : context.check("shooter", options.shooter))
        .status();
}

/// The options, with the tip and tail at the ends of the bounds if the game gave none.
ProjectileOptions withEnds(ProjectileOptions options, const Box& bounds) {
    if (options.tip == options.tail) {
        const float y = (bounds.lower.y + bounds.upper.y) / 2;
        options.tip = {std::max(bounds.upper.x, bounds.lower.x + contactGap), y};
        options.tail = {bounds.lower.x, y};
    }
    return options;
}

} // namespace

Result<ProjectileId> ProjectileSystem::add(Body body, const ProjectileOptions& options) {
    if (const Status status = context_.admitChange("body", body); !status) {
        return status.error();
    }
    const Status status = Checks{}
                              .that(solidBoundsOf(body).has_value(), "body", "has no solid shape")
                              .that(!port::isDynamic(body) || port::massOf(body) > 0, "body", "has no mass")
                              .also(checkProjectile(context_, options))
                              .status();
    if (!status) {
        return status.error();
    }
    if (find(body)) {
        return Error{ErrorCode::alreadyRegistered, "body", "is a projectile already"};
    }
    BodyRecord& record = context_.registry.track(body);
    const Slot slot = tables.projectiles.insert({.body = record.self}).slot;
    record.roles[BodyRole::projectile] = slot;
    tables.loose.push_back(slot);

    ProjectileRow& row = tables.projectiles[slot];
    readPieces(context_, slot, row);
    storeOptions(row, options);
    row.passages.reserve(usualPassages);
    row.hurtboxes.reserve(tables.hasHurtboxes ? usualPassages : 0);
    return handleAt(slot);
}

Status ProjectileSystem::set(ProjectileId projectile, const ProjectileOptions& options) {
    const Result<Slot> slot = slotOf(projectile, context_.admitChange());
    const Status status = slot ? checkProjectile(context_, options) : slot.error();
    if (!status) {
        return status;
    }
    ProjectileRow& row = tables.projectiles[*slot];
    if (!row.stuck) {
        readPieces(context_, *slot, row);
        row.readiness = Readiness::fresh;
        row.rebound = {};
    }
    const bool collidesAsBefore = options.solid == row.options.solid && options.sensed == row.options.sensed;
    storeOptions(row, options);
    tables.optionsChanged = tables.optionsChanged || row.stuck;
    if (row.stuck && !collidesAsBefore) {
        setTangible(context_.registry, row, true);
        wakeAroundPieces(context_, row);
        stuck_.applySolidity(*slot);
    }
    return {};
}

void ProjectileSystem::storeOptions(ProjectileRow& row, const ProjectileOptions& options) {
    row.options = withEnds(options, row.bounds);
    row.options.shooter = {};
    row.shooter = isNone(options.shooter) ? BodyRef{} : context_.registry.track(options.shooter).self;
    setListening(context_.registry, row, row.needsListening());
}

Result<ProjectileOptions> ProjectileSystem::get(ProjectileId projectile) const {
    const Result<Slot> slot = slotOf(projectile, context_.admitRead());
    if (!slot) {
        return slot.error();
    }
    ProjectileOptions options = tables.projectiles[*slot].options;
    options.shooter = context_.registry.body(tables.projectiles[*slot].shooter);
    return options;
}

Status ProjectileSystem::remove(ProjectileId projectile) {
    const Result<Slot> slot = slotOf(projectile, context_.admitChange());
    if (!slot) {
        return slot.error();
    }
    if (tables.projectiles[*slot].stuck) {
        pullOut(*slot);
    }
    stuck_.erase(*slot);
    stuck_.tidyLists();
    return {};
}

Status ProjectileSystem::release(ProjectileId projectile) {
    const Result<Slot> slot = slotOf(projectile, context_.admitChange());
    if (!slot) {
        return slot.error();
    }
    if (!tables.projectiles[*slot].stuck) {
        return Error{ErrorCode::invalidArgument, "projectile", "is not stuck"};
    }
    pullOut(*slot);
    return {};
}

void ProjectileSystem::pullOut(Slot slot) {
    stuck_.release(slot, stuck_.isHeld(slot) ? ReleaseCause::pulled : ReleaseCause::hostGone);
    stuck_.tidyLists();
}

ProjectileId ProjectileSystem::find(Body body) const {
    return handleAt(context_.slotOf(body, BodyRole::projectile));
}

ProjectileId ProjectileSystem::find(Shape shape) const {
    return handleAt(context_.slotOf(shape, ShapeRole::projectile));
}

std::optional<StuckEvent> ProjectileSystem::stuck(ProjectileId projectile) const {
    const Result<Slot> slot = slotOf(projectile, context_.admitRead());
    if (!slot || !stuck_.isHeld(*slot)) {
        return std::nullopt;
    }
    return eventQueue_.describeStuck(*slot, *tables.projectiles[*slot].stuck);
}

Status ProjectileSystem::stuckIn(Body host, std::vector<ProjectileId>& out) const {
    if (const Status status = context_.admitRead("host", host); !status) {
        return status;
    }
    out.clear();
    if (const BodyRecord* record = context_.registry.find(host)) {
        for (const StuckEntry& entry : tables.stuck) {
            if (entry.host == record->self && stuck_.isHeld(entry.projectile)) {
                out.push_back(handleAt(entry.projectile));
            }
        }
    }
    return {};
}

Status ProjectileSystem::setVeto(Veto veto) {
    const Status status = context_.admitChange();
    if (status) {
        impacts_.veto = std::move(veto);
    }
    return status;
}

Result<Slot> ProjectileSystem::slotOf(ProjectileId projectile, const Status& admitted) const {
    if (!admitted) {
        return admitted.error();
    }
    const ProjectileRow* row = tables.projectiles.find(context_.refOf<ProjectileRow>(projectile));
    if (row == nullptr || isNone(context_.registry.body(row->body))) {
        return staleHandle("projectile");
    }
    return projectile.index;
}

} // namespace knack::inline KNACK_PORT::detail
