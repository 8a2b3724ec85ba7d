#include "mechanics/surfaces/system.hpp"

#include "base/scattered.hpp"
#include "mechanics/surfaces/outline_distance.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// One value of a shape's material when a surface's setting for it changes. Any value that the surface didn't put
/// there is the game's, even one set later, and is kept in `own` to be given back.
float layered(float present, std::optional<float> before, std::optional<float> after, float& own) {
    if (before != present) {
        own = present;
    }
    return after.value_or(own);
}

Status checkRegionIndex(std::string_view field, const Surface& surface, std::size_t index) {
    return Checks{}.that(index < surface.regions.size(), field, "is not the index of one of the regions").status();
}

void hashBelt(Hasher& hasher, const BeltMotion& belt) {
    hasher.add(belt.since, belt.distance, belt.speed, belt.target, belt.rate);
}

} // namespace

Result<SurfaceId> SurfaceSystem::add(Shapes shapes, const SurfaceOptions& options) {
    if (const Status status = Checks{}.also(context_.admitChange()).also(checkSurface(options)).status(); !status) {
        return status.error();
    }
    if (const Status status = context_.gather(shapes, gathered_); !status) {
        return status.error();
    }
    if (std::any_of(gathered_.begin(), gathered_.end(), [this](Shape shape) { return bool{find(shape)}; })) {
        return Error{ErrorCode::alreadyRegistered, "shapes", "has a surface already; change it with set()"};
    }

    const Ref<Surface> ref = tables.surfaces.insert({});
    Surface& surface = tables.surfaces[ref.slot];
    join(gathered_, ref.slot);
    surface.options = options;
    refresh(surface, {});
    return context_.handleOf<SurfaceId>(ref);
}

void SurfaceSystem::join(std::span<const Shape> shapes, Slot slot) {
    Registry& registry = context_.registry;
    Surface& surface = tables.surfaces[slot];
    const auto isGone = [&](ShapeRef ref) { return isNone(registry.shape(ref)); };
    auto place = std::find_if(surface.shapes.begin(), surface.shapes.end(), isGone);
    for (const Shape shape : shapes) {
        ShapeRecord& record = registry.track(shape);
        record.roles[ShapeRole::surface] = tables.shapes.insert({slot}).slot;
        place = surface.shapes.insert(place, record.self) + 1;
        ++surface.shapesLeft;
    }
    std::erase_if(surface.shapes, isGone);

    measured_.clear();
    std::uint32_t firstPart = 0;
    for (const ShapeRef ref : surface.shapes) {
        tables.shapes[registry.record(ref)->roles[ShapeRole::surface]].firstPart = firstPart;
        firstPart += static_cast<std::uint32_t>(port::childCount(measured_.emplace_back(registry.shape(ref))));
    }
    measureStarts(measured_, surface.starts);
}

void SurfaceSystem::adopt(std::span<const Shape> shapes, Slot surface) {
    join(shapes, surface);
    for (const Shape shape : shapes) {
        replaceOverride(context_.registry.find(shape)->self, {}, overrideOf(tables.surfaces[surface]));
    }
    updateContacts();
}

Slot SurfaceSystem::surfaceSlotOf(Shape shape) const {
    const Slot slot = context_.slotOf(shape, ShapeRole::surface);
    return slot != noSlot ? tables.shapes[slot].surface : noSlot;
}

Status SurfaceSystem::set(SurfaceId id, const SurfaceOptions& options) {
    const Status status = Checks{}.also(check(context_.admitChange(), id)).also(checkSurface(options)).status();
    if (status && tables.surfaces[id.index].options != options) {
        Surface& surface = tables.surfaces[id.index];
        const MaterialOverride before = overrideOf(surface);
        surface.options = options;
        refresh(surface, before);
    }
    return status;
}

Status SurfaceSystem::setSpeed(SurfaceId id, float speed) {
    const Status status = Checks{}.also(check(context_.admitChange(), id)).finite("speed", speed).status();
    if (status && tables.surfaces[id.index].options.speed != speed) {
        Surface& surface = tables.surfaces[id.index];
        const MaterialOverride before = overrideOf(surface);
        const bool ran = std::exchange(surface.options.speed, speed) != 0;
        if (ran && speed != 0 && surface.shapes.size() > 1) {
            changePace(surface, before);
        } else {
            refresh(surface, before);
        }
    }
    return status;
}

Status SurfaceSystem::setRegion(SurfaceId id, std::size_t index, const SurfaceRegion& region) {
    if (const Status status = check(context_.admitChange(), id); !status) {
        return status;
    }
    Surface& surface = tables.surfaces[id.index];
    const Status status = Checks{}.also(checkRegionIndex("index", surface, index)).also(checkRegion(region)).status();
    if (status && surface.options.regions[index] != region) {
        const MaterialOverride before = overrideOf(surface);
        surface.options.regions[index] = region;
        refresh(surface, before);
    }
    return status;
}

Result<SurfaceOptions> SurfaceSystem::get(SurfaceId id) const {
    if (const Status status = check(context_.admitRead(), id); !status) {
        return status.error();
    }
    return tables.surfaces[id.index].options;
}

Status SurfaceSystem::remove(SurfaceId id) {
    if (const Status status = check(context_.admitChange(), id); !status) {
        return status;
    }
    Surface& surface = tables.surfaces[id.index];
    for (const ShapeRef ref : surface.shapes) {
        replaceOverride(ref, overrideOf(surface), {});
        if (ShapeRecord* record = context_.registry.record(ref)) {
            onGone(*record);
            record->roles[ShapeRole::surface] = noSlot;
        }
    }
    updateContacts();
    // The row outlives this call if a shape is marked destroyed already, until onGone() hears of that one.
    surface.shapes.clear();
    return {};
}

SurfaceId SurfaceSystem::find(Shape shape) const {
    return context_.handleAt<SurfaceId>(tables.surfaces, surfaceSlotOf(shape));
}

Result<double> SurfaceSystem::distance(SurfaceId id, std::optional<std::size_t> region) const {
    if (const Status status = check(context_.admitRead(), id); !status) {
        return status.error();
    }
    const Surface& surface = tables.surfaces[id.index];
    if (!region) {
        return surface.belt.distanceAt(tables.time);
    }
    if (const Status status = checkRegionIndex("region", surface, *region); !status) {
        return status.error();
    }
    return surface.regions[*region].belt.distanceAt(tables.time);
}

void SurfaceSystem::release(Shape shape) {
    if (const ShapeRecord* record = context_.registry.find(shape)) {
        if (const Surface* surface = surfaceOf(record->roles[ShapeRole::surface])) {
            replaceOverride(record->self, overrideOf(*surface), {});
            updateContacts();
        }
    }
}

void SurfaceSystem::onGone(const ShapeRecord& record) {
    if (const Slot slot = record.roles[ShapeRole::surface]; slot != noSlot) {
        const Slot surface = tables.shapes[slot].surface;
        tables.shapes.erase(slot);
        KNACK_ASSERT(tables.surfaces[surface].shapesLeft > 0);
        if (--tables.surfaces[surface].shapesLeft == 0) {
            tables.surfaces.erase(surface);
        }
    }
}

void SurfaceSystem::detach() {
    sleepGuard_.letGo();
    tables.surfaces.forEach([this](Slot, const Surface& surface) {
        for (const ShapeRef ref : surface.shapes) {
            replaceOverride(ref, overrideOf(surface), {});
        }
        updateContacts();
    });
}

void SurfaceSystem::hash(Hasher& hasher) const {
    tables.surfaces.forEach([&](Slot slot, const Surface& surface) {
        hasher.add(slot, surface.options.speed);
        for (std::size_t i = 0; i < surface.regions.size(); ++i) {
            const SurfaceRegion& region = surface.options.regions[i];
            hasher.add(region.where.kind, region.where.from, region.where.to, region.friction.value_or(-1),
                       region.restitution.value_or(-1), region.coasting);
            hashBelt(hasher, surface.regions[i].belt);
        }
        for (const ProfilePoint& point : surface.options.profile) {
            hasher.add(point.place, point.scale);
        }
        hashBelt(hasher, surface.belt);
    });
}

SurfaceSystem::MaterialOverride SurfaceSystem::overrideOf(const Surface& surface) {
    return {ySign() * surface.options.speed, surface.options.friction, surface.options.restitution, surface.traits};
}

void SurfaceSystem::replaceOverride(ShapeRef ref, const MaterialOverride& before, const MaterialOverride& after) {
    Registry& registry = context_.registry;
    const Shape shape = registry.shape(ref);
    if (isNone(shape)) {
        return;
    }
    context_.wakeAround(shape);

    Material& own = tables.shapes[registry.record(ref)->roles[ShapeRole::surface]].own;
    const Material present = port::materialOf(shape);
    const Material next{layered(present.speed, before.speed, after.speed, own.speed),
                        layered(present.friction, before.friction, after.friction, own.friction),
                        layered(present.restitution, before.restitution, after.restitution, own.restitution)};
    port::setMaterial(shape, next);
    if (before.traits.hasMaterials || next.friction != present.friction || next.restitution != present.restitution) {
        toRemix_.push_back(shape);
    }
    if (!after.speed || (before.traits.runs && !after.traits.runs)) {
        toStop_.push_back(shape);
    }

    if (after.speed && !before.speed) {
        registry.keepUpdated(ref);
    } else if (before.speed && !after.speed) {
        registry.stopUpdating(ref);
    }
    if (after.traits.varies && !before.traits.varies) {
        registry.listen(ref);
    } else if (before.traits.varies && !after.traits.varies) {
        registry.stopListening(ref);
    }
}

void SurfaceSystem::refresh(Surface& surface, const MaterialOverride& before) {
    surface.follow(tables.time);
    tables.started |= surface.traits.runs && !before.traits.runs;
    forEachScattered(surface.shapes.size(),
                     [&](std::size_t i) { replaceOverride(surface.shapes[i], before, overrideOf(surface)); });
    updateContacts();
}

void SurfaceSystem::updateContacts() {
    port::remixContacts(toRemix_);
    port::stopContacts(toStop_);
    toRemix_.clear();
    toStop_.clear();
}

// Whatever a running belt carries is awake already. Only a body whose own surface ran along with it can be asleep.
void SurfaceSystem::changePace(Surface& surface, const MaterialOverride& before) {
    Registry& registry = context_.registry;
    surface.follow(tables.time);
    Body body{};
    for (const ShapeRef ref : surface.shapes) {
        const Shape shape = registry.shape(ref);
        if (isNone(shape)) {
            continue;
        }
        const ShapeRecord& record = *registry.record(ref);
        body = record.body;
        if (!port::shapesHaveSpeed) {
            break;
        }
        const float present = port::exchangeSpeed(shape, ySign() * surface.options.speed);
        if (present != before.speed) {
            tables.shapes[record.roles[ShapeRole::surface]].own.speed = present;
        }
    }
    if (isNone(body)) {
        return;
    }
    port::wake(body);
    port::forEachTouching(body, [&](const Touching& touching) {
        if (surfaceOf(registry.slotOf(touching.own.shape, ShapeRole::surface)) == &surface) {
            port::wake(port::bodyOf(touching.other.shape));
        }
    });
}

Status SurfaceSystem::check(const Status& admitted, SurfaceId id) const {
    const Result<Slot> slot = context_.slotOf(tables.surfaces, id, "surface", admitted);
    return slot ? Status{} : slot.error();
}

} // namespace knack::inline KNACK_PORT::detail
