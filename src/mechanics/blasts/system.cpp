#include "mechanics/blasts/system.hpp"

#include "mechanics/blasts/workspace.hpp"
#include "mechanics/projectiles/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkBlast(const Context& context, const BlastOptions& options) {
    const bool hasFunction = options.falloff != Falloff::custom || options.customFalloff.strength != nullptr;
    return Checks{}
        .finite("origin", options.origin)
        .also(AreaAccess::check(options.area))
        .massive("impulse", options.impulse)
        .notNegative("damage", options.damage)
        .oneOf("falloff", options.falloff, Falloff::custom)
        .notNegative("innerRadius", options.innerRadius)
        .that(hasFunction, "customFalloff", "must have a function when the falloff is custom")
        .positive("maxSpeed", options.maxSpeed.value_or(1))
        .oneOf("cover", options.cover, Cover::none)
        .oneOf("oneWayCover", options.oneWayCover, OneWayCover::never)
        .notNegative("minCoverMass", options.minCoverMass)
        .also(context.admitRead())
        .status();
}

} // namespace

Status BlastSystem::query(const BlastOptions& options, BlastResult& result) const {
    if (const Status status = checkBlast(context_, options); !status) {
        return status;
    }
    if (!queried_.load(std::memory_order_relaxed)) {
        queried_.store(true, std::memory_order_relaxed);
    }
    if (!result.workspace_) {
        result.workspace_ = std::make_unique<BlastWorkspace>();
    }
    BlastWorkspace& workspace = *result.workspace_;
    const blast::BlastQuery query{context_, rule_, tables.panes, options};
    workspace.visibility.look(query);
    workspace.integrator.integrate(query, workspace.visibility);
    workspace.worldToken = context_.worldToken;
    workspace.destructions = tables.destructions;
    workspace.shot = options.shot;
    workspace.maxSpeed = options.maxSpeed;
    return {};
}

Result<std::span<const BlastHit>> BlastSystem::apply(const BlastResult& result) {
    if (const Status status = context_.admitChange(); !status) {
        return status.error();
    }
    const BlastWorkspace* workspace = result.workspace_.get();
    if (workspace == nullptr || workspace->worldToken != context_.worldToken) {
        return Error{ErrorCode::invalidArgument, "result", "was not filled by queryBlast() on this world"};
    }
    if (tables.pendingCount == tables.pending.size()) {
        tables.pending.emplace_back();
    }
    HitList& applied = tables.pending[tables.pendingCount++];
    applied.reset(workspace->integrator.shapeHits.size());
    applied.destructions = tables.destructions;
    copyLiving(workspace->integrator.hits, workspace->destructions, applied);
    findStrains(applied);
    if (!strains_.empty()) {
        for (const Strain& strain : strains_) {
            tearLoose(strain, workspace->maxSpeed);
        }
        // A merged projectile that comes out takes the copies of its shapes off its host.
        beforeTearing_ = applied;
        applied.reset(beforeTearing_.shapes.size());
        copyLiving(beforeTearing_.hits, tables.destructions, applied);
    }
    const Tag shot = workspace->shot != 0 ? workspace->shot : ++tables.lastShot;
    for (BlastHit& hit : applied.hits) {
        hit.shot = shot;
        if (lengthSquared(hit.impulse) > 0 || hit.torque != 0) {
            port::applyImpulse(hit.body, hit.impulse, hit.torque);
        }
    }
    return std::span<const BlastHit>{applied.hits};
}

void BlastSystem::findStrains(HitList& list) {
    strains_.clear();
    for (BlastHit& hit : list.hits) {
        const auto first = static_cast<std::ptrdiff_t>(strains_.size());
        for (const BlastShapeHit& detail : hit.shapes) {
            const ProjectileId stuck = projectiles_.findStuck(detail.shape);
            if (!stuck) {
                continue;
            }
            const auto isOnIt = [stuck](const Strain& strain) { return strain.projectile == stuck; };
            if (const auto known = std::find_if(strains_.begin() + first, strains_.end(), isOnIt);
                known != strains_.end()) {
                known->impulse += detail.impulse;
            } else {
                strains_.push_back({stuck, &hit, detail.impulse, detail.point});
            }
        }
    }
}

/// A merged or frozen projectile that breaks free is a moving body only from now on, so its push is worked out anew.
void BlastSystem::tearLoose(const Strain& strain, std::optional<float> maxSpeed) {
    BlastHit& hit = *strain.hit;
    const bool wasDynamic = port::isDynamic(hit.body);
    const Body freed = projectiles_.strain(strain.projectile, strain.impulse);
    const bool leftHost = !same(freed, hit.body);
    if (isNone(freed) || !port::isDynamic(freed) || (!leftHost && wasDynamic)) {
        return;
    }
    const float most = maxSpeed.value_or(0) * port::massOf(freed);
    const Vec2 impulse = most > 0 && length(strain.impulse) > most ? most * unit(strain.impulse) : strain.impulse;
    const float torque = cross(strain.point - port::centreOf(freed), impulse);
    if (leftHost) {
        port::applyImpulse(freed, impulse, torque);
        hit.impulse -= strain.impulse;
        hit.torque -= cross(strain.point - port::centreOf(hit.body), strain.impulse);
    } else {
        hit.impulse = impulse;
        hit.torque = torque;
    }
}

Result<std::span<const BlastHit>> BlastSystem::fire(const BlastOptions& options) {
    if (const Status status = query(options, own_); !status) {
        return status.error();
    }
    return apply(own_);
}

HitList& HitList::operator=(const HitList& other) {
    if (this != &other) {
        hits = other.hits;
        shapes = other.shapes;
        destructions = other.destructions;
        std::span<const BlastShapeHit> rest = shapes;
        for (BlastHit& hit : hits) {
            hit.shapes = rest.first(hit.shapes.size());
            rest = rest.subspan(hit.shapes.size());
        }
    }
    return *this;
}

void HitList::reset(std::size_t shapeCount) {
    hits.clear();
    shapes.clear();
    shapes.reserve(shapeCount);
}

void BlastSystem::copyLiving(std::span<const BlastHit> hits, std::uint64_t destructions, HitList& to) const {
    for (const BlastHit& hit : hits) {
        const Slot destroyed =
            destructions == tables.destructions ? noSlot : tables.destroyedBodies.find(port::keyOf(hit.body));
        if ((destroyed != noSlot && tables.destroyedAt[destroyed] > destructions) ||
            !port::isValid(context_.world, hit.body)) {
            continue;
        }
        const std::size_t first = to.shapes.size();
        for (const BlastShapeHit& detail : hit.shapes) {
            if (port::isStillOn(hit.body, detail.shape)) {
                KNACK_ASSERT(to.shapes.size() < to.shapes.capacity()); // Earlier hits point into it.
                to.shapes.push_back(detail);
            }
        }
        to.hits.push_back(hit);
        to.hits.back().shapes = std::span{to.shapes}.subspan(first);
    }
}

void BlastSystem::afterStep() {
    const auto lists = std::span{tables.pending}.first(tables.pendingCount);
    std::size_t shapeCount = 0;
    for (const HitList& list : lists) {
        shapeCount += list.shapes.size();
    }
    tables.published.reset(shapeCount);
    for (const HitList& list : lists) {
        copyLiving(list.hits, list.destructions, tables.published);
    }
    tables.pendingCount = 0;
}

void BlastSystem::onDestroyed(Body body) {
    if (!queried_.load(std::memory_order_relaxed)) {
        return;
    }
    Slot destroyed = tables.destroyedBodies.find(port::keyOf(body));
    if (destroyed == noSlot) {
        destroyed = static_cast<Slot>(tables.destroyedAt.size());
        tables.destroyedBodies.insert(port::keyOf(body), destroyed);
        tables.destroyedAt.push_back(0);
    }
    tables.destroyedAt[destroyed] = ++tables.destructions;
}

Status BlastSystem::setTransmission(const Shapes& shapes, float share) {
    Status status = Checks{}.also(context_.admitChange()).share("share", share).status();
    status = status ? context_.gather(shapes, gathered_) : status;
    if (!status) {
        return status;
    }
    ++tables.lastPane;
    for (const Shape shape : gathered_) {
        Slot& slot = context_.registry.track(shape).roles[ShapeRole::cover];
        if (slot == noSlot) {
            slot = tables.panes.insert({}).slot;
        }
        tables.panes[slot] = {share, tables.lastPane};
    }
    return {};
}

Result<float> BlastSystem::transmissionOf(Shape shape) const {
    if (const Status status = context_.admitRead("shape", shape); !status) {
        return status.error();
    }
    const Slot slot = context_.registry.slotOf(shape, ShapeRole::cover);
    return slot != noSlot ? tables.panes[slot].transmission : 0.0f;
}

void BlastSystem::onGone(const ShapeRecord& record) {
    if (record.roles.has(ShapeRole::cover)) {
        tables.panes.erase(record.roles[ShapeRole::cover]);
    }
}

} // namespace knack::inline KNACK_PORT::detail
