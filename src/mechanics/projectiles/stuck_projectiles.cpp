#include "mechanics/projectiles/stuck_projectiles.hpp"

#include "base/scattered.hpp"
#include "engine/steering.hpp"
#include "mechanics/projectiles/attachment.hpp"
#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/shapes.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// With fewer stuck projectiles than this, each gets a full review in every step.
constexpr std::size_t sleepersReviewedPerStep = 128;

/// Whether the coming step may move or load a stuck projectile. `awake` is that of its own body.
bool needsWatching(const ProjectileRow& row, const StuckState& stuck, bool awake, Body host) {
    return row.options.breakForce || awake ||
           (stuck.attachment == Attachment::merge && (!stuck.anchored || port::isAwake(host)));
}

void notePlaces(StuckState& stuck, Body body, Body host) {
    stuck.bodyTransform = port::transformOf(body);
    stuck.hostTransform = port::transformOf(host);
    stuck.anchored = movableMassOf(host) <= 0;
}

void putInSeat(StuckState& stuck, Body body, Body host) {
    port::setTransform(body, toWorld(port::transformOf(host), stuck.seat));
    notePlaces(stuck, body, host);
}

bool hasLostCopy(const Registry& registry, const ProjectileRow& row) {
    return std::any_of(row.pieces.begin(), row.pieces.end(),
                       [&](const ProjectilePiece& piece) { return isNone(registry.shape(piece.copy)); });
}

bool touches(Body body, Part other) {
    const Convex convex = port::worldConvexOf(other);
    bool near = false;
    forEachSolidPart(
        body, [&](Part own) { near = near || separation(convex, port::worldConvexOf(own)).distance < contactGap; });
    return near;
}

// A weld may sag under load. But continuous collision stops a host at a wall and lets its projectiles fly on.
bool hasSlippedOut(const Registry& registry, const StuckState& stuck, Body body) {
    const Vec2 onProjectile = toWorld(stuck.bodyTransform, toLocal(stuck.seat, stuck.data.point));
    if (lengthSquared(onProjectile - toWorld(stuck.hostTransform, stuck.data.point)) < contactGap * contactGap) {
        return false;
    }
    const Shape shape = registry.shape(stuck.shape);
    return !isNone(shape) && !touches(body, {shape, stuck.child});
}

// The solver passes a load between a host's welds one at a time. With many arrows on a light host it falls so far
// behind that, on Box2D 2.4, its warm start feeds on the error and the whole thing explodes. Making them move as one
// body again keeps their momentum, and only ever takes energy out.
void steady(const Registry& registry, const ProjectileTables& tables, Body host, std::span<const Slot> attached) {
    constexpr float safeRatio = 2; // Of the whole's inertia or mass to the host's, up to which the solver copes.
    const auto forEachAttached = [&](auto&& visit) {
        for (const Slot slot : attached) {
            const ProjectileRow& row = tables.projectiles[slot];
            const Body body = registry.body(row.body);
            if (row.stuck->attachment == Attachment::weld && !isNone(body) && port::isAwake(body)) {
                visit(body);
            }
        }
    };
    const CombinedMass alone = combinedMassOf(host);
    CombinedMass whole = alone;
    forEachAttached([&](Body body) { whole = joined(whole, combinedMassOf(body), port::centreOf(body)); });
    if (whole.inertia > safeRatio * alone.inertia || whole.mass > safeRatio * alone.mass) {
        const auto follow = [&](Body body) {
            port::steer(body, whole.motion.at(port::centreOf(body)), whole.motion.spin);
        };
        follow(host);
        forEachAttached(follow);
    }
}

/// Steadies each awake host of several of these stuck projectiles, and leaves them sorted by host.
void steadyHosts(const Registry& registry, const ProjectileTables& tables, std::vector<Slot>& slots) {
    const auto hostOf = [&](Slot slot) { return tables.projectiles[slot].stuck->host; };
    const auto before = [&](Slot a, Slot b) { return std::pair{hostOf(a).slot, a} < std::pair{hostOf(b).slot, b}; };
    if (!std::is_sorted(slots.begin(), slots.end(), before)) {
        std::sort(slots.begin(), slots.end(), before);
    }
    for (auto first = slots.begin(); first != slots.end();) {
        const auto last = std::find_if(first, slots.end(), [&](Slot slot) { return hostOf(slot) != hostOf(*first); });
        const Body host = last - first > 1 ? registry.body(hostOf(*first)) : Body{};
        if (!isNone(host) && port::isDynamic(host) && port::isAwake(host)) {
            steady(registry, tables, host, {first, last});
        }
        first = last;
    }
}

} // namespace

void StuckProjectiles::stick(Slot slot, const Approach& approach, const ImpactDecision& decision) {
    hold(slot, approach, decision, 0);
    eventQueue_.addStuck(slot, decision.data, *tables_.projectiles[slot].stuck);
}

void StuckProjectiles::hold(Slot slot, const Approach& approach, const ImpactDecision& decision, float age) {
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    const Body host = port::bodyOf(approach.target.shape);
    const Transform& frame = approach.targetTransform;
    KNACK_ASSERT(!row.stuck && !same(host, approach.body));
    readPieces(context_, slot, row);

    StuckState stuck{.host = registry.track(host).self,
                     .shape = registry.track(approach.target.shape).self,
                     .child = approach.target.child,
                     .attachment = attachmentFor(row, host),
                     .since = tables_.clock - age,
                     .seat = toLocal(frame, {approach.transform.p + decision.toSeat, approach.transform.q}),
                     .wayOut = unrotate(frame.q, -decision.data.depth * unit(approach.velocity)),
                     .data = decision.data};
    stuck.data.point = toLocal(frame, stuck.data.point);
    stuck.data.centre = toLocal(frame, stuck.data.centre);
    stuck.data.normal = unrotate(frame.q, stuck.data.normal);
    fasten(context_, tables_, slot, stuck);
    row.stuck = stuck;
    applySolidity(slot);

    isUntidy_ = true;
    tables_.stuck.push_back({slot, stuck.host, {.body = row.body}});
    if (needsWatching(row, stuck, stuck.attachment == Attachment::weld, host)) {
        watched_.push_back(slot);
    }
}

// Merging disables the projectile's body, which would strand whatever hangs from it or is stuck in it.
Attachment StuckProjectiles::attachmentFor(const ProjectileRow& row, Body host) const {
    const Attachment asked = row.options.attachment;
    if (asked == Attachment::freeze && port::kindOf(host) == BodyKind::fixed) {
        return Attachment::freeze;
    }
    // A character plans the move of its own body alone, and anything welded to it would hold it back.
    const bool isCharacter = context_.registry.slotOf(host, BodyRole::character) != noSlot;
    if (asked != Attachment::merge && !isCharacter && !isFullOfWelds(context_.registry, tables_, host)) {
        return Attachment::weld;
    }
    const Body body = context_.registry.body(row.body);
    bool canMerge = true;
    port::forEachJointed(body, [&](Body, bool) { canMerge = false; });
    port::forEachShape(body, [&](Shape shape) {
        const ShapeRecord* record = context_.registry.find(shape);
        canMerge = canMerge && !port::convexOf({shape, 0}).oneSided && (record == nullptr || !record->original);
    });
    return canMerge ? Attachment::merge : Attachment::weld;
}

// A solid projectile may have sunk into its host's neighbours too. It passes through those rather than shove them.
void StuckProjectiles::applySolidity(Slot slot) {
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    setTangible(registry, row, row.options.solid);
    setListening(registry, row, true);
    if (!row.options.solid) {
        row.passages.clear();
        return;
    }
    const Body body = registry.body(row.body);
    const Body host = registry.body(row.stuck->host);
    port::query(context_.world, boundsIn(port::transformOf(body), row.bounds), [&](Part part) {
        const Body other = port::bodyOf(part.shape);
        const bool collides = !port::isSensor(part.shape) && (!row.stuck->anchored || port::isDynamic(other));
        if (collides && !same(other, body) && !same(other, host) && touches(body, part)) {
            beginPassage(registry, row, part);
        }
        return true;
    });
}

bool StuckProjectiles::isHeld(Slot slot) const {
    const ProjectileRow& row = tables_.projectiles[slot];
    return row.stuck && !isNone(context_.registry.body(row.body)) && !isNone(context_.registry.shape(row.stuck->shape));
}

void StuckProjectiles::release(Slot slot, ReleaseCause cause) {
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    KNACK_ASSERT(row.stuck.has_value());
    const bool over = cause == ReleaseCause::expired || cause == ReleaseCause::crowded;
    const Disposal disposal = over ? row.options.disposal : Disposal::drop;
    eventQueue_.addReleased(slot, *row.stuck, cause, disposal);
    if (disposal == Disposal::drop) {
        loosen(slot);
        row.readiness = over ? Readiness::spent : Readiness::released;
        return;
    }
    const Body body = registry.body(row.body);
    erase(slot);
    port::forEachShape(body, [&](Shape shape) { registry.markDestroyed(shape); });
    registry.markDestroyed(body);
    port::destroy(context_.world, body);
}

void StuckProjectiles::loosen(Slot slot) {
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    const StuckState stuck = *std::exchange(row.stuck, std::nullopt);
    const Body body = registry.body(row.body);
    const Placer placer = !isNone(body) && isReclaimed(context_, stuck, body) ? Placer::game : Placer::knack;
    unfasten(context_, row, stuck, placer);
    const Shape shape = registry.shape(stuck.shape);
    if (placer == Placer::knack && !isNone(body) && !isNone(shape) && port::isEnabled(port::bodyOf(shape))) {
        const Transform now = port::transformOf(body);
        port::setTransform(body, {now.p + rotate(now.q, unrotate(stuck.seat.q, stuck.wayOut)), now.q});
    }
    row.passages.clear(); // Otherwise it would fall through a floor that it had sunk into along with its host.
    setListening(registry, row, row.needsListening());
    isUntidy_ = true;
    tables_.loose.push_back(slot);
}

void StuckProjectiles::erase(Slot slot) {
    ProjectileRow& row = tables_.projectiles[slot];
    if (row.stuck) {
        loosen(slot);
    }
    dropPieces(context_.registry, row);
    if (BodyRecord* record = context_.registry.record(row.body)) {
        record->roles[BodyRole::projectile] = noSlot;
    }
    isUntidy_ = true;
    tables_.projectiles.erase(slot);
}

void StuckProjectiles::tidyLists() {
    if (std::exchange(isUntidy_, false)) {
        const auto& rows = tables_.projectiles;
        std::erase_if(tables_.loose, [&](Slot slot) { return !rows.isUsed(slot) || rows[slot].stuck; });
        std::erase_if(tables_.stuck, [&](const StuckEntry& entry) {
            return !rows.isUsed(entry.projectile) || !rows[entry.projectile].stuck;
        });
    }
}

// Neither engine gives notice of all that a game can destroy, so a sleeping projectile still costs a few reads a step.
// The rest of its review comes in turn.
void StuckProjectiles::review() {
    watched_.clear();
    sleeping_.clear();
    orphaned_.clear();
    const std::size_t turns = std::bit_ceil(1 + tables_.stuck.size() / sleepersReviewedPerStep);
    const std::size_t turnMask = std::exchange(tables_.optionsChanged, false) ? 0 : turns - 1;
    const StuckEntry* onRestingHost = nullptr;
    const auto isAsleep = [&](const StuckEntry& entry, Body body) {
        const Repose& repose = entry.repose;
        if (tables_.clock >= repose.until || port::isEnabled(body) == repose.merged ||
            (!repose.merged && port::isAwake(body))) {
            return false;
        }
        const bool known = onRestingHost != nullptr && onRestingHost->repose.hostShape == repose.hostShape &&
                           onRestingHost->repose.hostTransform == repose.hostTransform;
        onRestingHost = known || isHostAtRest(entry) ? &entry : nullptr;
        return onRestingHost != nullptr;
    };
    for (std::size_t index = 0; index < tables_.stuck.size(); ++index) {
        StuckEntry& entry = tables_.stuck[index];
        const Slot slot = entry.projectile;
        const Body body = context_.registry.body(entry.repose.body);
        if (!isNone(body) && ((index + context_.step) & turnMask) != 0 && isAsleep(entry, body)) {
            if (!entry.repose.merged || entry.repose.hostMoves) {
                sleeping_.emplace_back(slot, entry.repose.merged ? context_.registry.record(entry.host)->body : body);
            }
            continue;
        }
        onRestingHost = nullptr;
        if (isNone(body)) {
            erase(slot);
        } else if (const std::optional<ReleaseCause> cause = reviewStuck(entry, body);
                   cause == ReleaseCause::hostGone) {
            orphaned_.push_back(slot);
        } else if (cause) {
            release(slot, *cause);
        }
    }
    forEachScattered(orphaned_.size(), [this](std::size_t i) { release(orphaned_[i], ReleaseCause::hostGone); });
    tidyLists();
}

bool StuckProjectiles::isHostAtRest(const StuckEntry& entry) const {
    const BodyRecord* host = context_.registry.record(entry.host);
    return host != nullptr && !isNone(context_.registry.shape(entry.repose.hostShape)) && port::isEnabled(host->body) &&
           !port::isAwake(host->body) && port::transformOf(host->body) == entry.repose.hostTransform;
}

std::optional<ReleaseCause> StuckProjectiles::reviewStuck(StuckEntry& entry, Body body) {
    const Slot slot = entry.projectile;
    KNACK_ASSERT(tables_.projectiles[slot].stuck && tables_.projectiles[slot].stuck->host == entry.host);
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    StuckState& stuck = *row.stuck;
    const BodyRecord* hostRecord = registry.record(stuck.host);
    if (hostRecord == nullptr || isNone(registry.shape(stuck.shape)) || !port::isEnabled(hostRecord->body)) {
        return ReleaseCause::hostGone;
    }
    if (isReclaimed(context_, stuck, body)) {
        return ReleaseCause::pulled;
    }
    const Body host = hostRecord->body;
    // Destroying a joint wakes its bodies, so a sleeping projectile still has its weld.
    const bool awake = stuck.attachment == Attachment::weld && port::isAwake(body);
    if ((stuck.attachment == Attachment::merge && hasLostCopy(registry, row)) ||
        (awake && isNone(port::findWeld(body, stuck.weldAnchor)))) {
        return ReleaseCause::broken;
    }
    if (row.options.lifetime && tables_.clock - stuck.since >= *row.options.lifetime) {
        return ReleaseCause::expired;
    }
    if (awake) {
        stuck.velocity = port::velocityOf(body);
    }
    if (stuck.attachment != Attachment::merge && hasLostPiece(registry, row)) {
        setTangible(registry, row, true);
        readPieces(context_, slot, row);
        applySolidity(slot);
    }
    keepSeated(slot, body, host);
    if (!row.passages.empty() && (awake || port::isAwake(host) || stuck.anchored)) {
        endClearPassages(registry, row, [body](Part part) { return touches(body, part); });
    }
    if (needsWatching(row, stuck, awake, host)) {
        watched_.push_back(slot);
    } else if (stuck.attachment == Attachment::weld) {
        sleeping_.emplace_back(slot, body);
    }
    const bool mayRest = !awake && !row.options.breakForce && !row.options.solid && !port::isAwake(host);
    const double expiry = stuck.since + row.options.lifetime.value_or(largestValue) - context_.stepping.timeStep;
    entry.repose = {row.body,
                    stuck.shape,
                    stuck.hostTransform,
                    stuck.attachment == Attachment::merge,
                    port::kindOf(host) != BodyKind::fixed,
                    mayRest ? expiry : 0};
    return std::nullopt;
}

void StuckProjectiles::keepSeated(Slot slot, Body body, Body host) {
    ProjectileRow& row = tables_.projectiles[slot];
    StuckState& stuck = *row.stuck;
    if (port::transformOf(host) != stuck.hostTransform || port::transformOf(body) != stuck.bodyTransform) {
        putInSeat(stuck, body, host);
    }
    if (stuck.attachment == Attachment::freeze && port::kindOf(host) != BodyKind::fixed) {
        unfasten(context_, row, stuck);
        setRigidMotion(body, rigidMotionOf(host));
        stuck.attachment = Attachment::weld;
        fasten(context_, tables_, slot, stuck);
        applySolidity(slot);
    }
}

void StuckProjectiles::enforceCap() {
    const std::optional<int> most = tables_.settings.maxStuck;
    for (std::size_t oldest = 0; most && oldest + static_cast<std::size_t>(*most) < tables_.stuck.size(); ++oldest) {
        release(tables_.stuck[oldest].projectile, ReleaseCause::crowded);
    }
    tidyLists();
}

void StuckProjectiles::follow() {
    Body asked{};
    bool woke = false;
    for (const auto& [slot, body] : sleeping_) {
        if (!same(std::exchange(asked, body), body)) {
            woke = port::isValid(context_.world, body) && port::isAwake(body);
        }
        if (woke) {
            watched_.push_back(slot);
        }
    }
    std::erase_if(watched_, [this](Slot slot) { return !tables_.projectiles[slot].stuck; });
    steadyHosts(context_.registry, tables_, watched_);
    for (const Slot slot : watched_) {
        ProjectileRow& row = tables_.projectiles[slot];
        StuckState& stuck = *row.stuck;
        const Body body = context_.registry.body(row.body);
        const Body host = context_.registry.body(stuck.host);
        if (isNone(body) || isNone(host)) {
            continue;
        }
        if (stuck.attachment == Attachment::merge) {
            keepSeated(slot, body, host);
        } else {
            notePlaces(stuck, body, host);
            if (hasSlippedOut(context_.registry, stuck, body)) {
                putInSeat(stuck, body, host);
            }
        }
        if (stuck.attachment == Attachment::weld && !row.options.breakForce) {
            continue;
        }
        const RigidMotion motion = rigidMotionOf(stuck.attachment == Attachment::weld ? body : host);
        const Vec2 velocity = motion.at(port::centreOf(body));
        if (row.options.breakForce && loadOn(row, stuck, velocity) > *row.options.breakForce) {
            release(slot, ReleaseCause::broken);
        } else {
            stuck.velocity = velocity;
            stuck.spin = motion.spin;
        }
    }
    watched_.clear();
    tidyLists();
}

// The host supplies whatever force gravity and contacts don't explain of the projectile's acceleration. A weld also
// feels the game's own forces and joints, but on Box2D 3 it tells only of the last sub-step.
float StuckProjectiles::loadOn(const ProjectileRow& row, const StuckState& stuck, Vec2 velocity) const {
    const Registry& registry = context_.registry;
    const Stepping& stepping = context_.stepping;
    const Body body = registry.body(row.body);
    const Vec2 acceleration = (1 / stepping.timeStep) * (velocity - stuck.velocity);
    Vec2 force = stuck.free.mass.mass * (acceleration - context_.fields->gravityOn(body));
    for (const ProjectilePiece& piece : row.pieces) {
        if (const Shape shape = registry.shape(piece.active()); row.options.solid && !isNone(shape)) {
            force -= port::contactForceOn(shape, stepping);
        }
    }
    const Joint weld = stuck.attachment == Attachment::weld ? port::findWeld(body, stuck.weldAnchor) : Joint{};
    return std::max(length(force), isNone(weld) ? 0 : length(port::forceOf(weld, stepping)));
}

} // namespace knack::inline KNACK_PORT::detail
