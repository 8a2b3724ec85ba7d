// The game's calls: adding, changing and removing platforms.

#include "base/scattered.hpp"
#include "mechanics/one_way/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkOptions(const OneWayOptions& options) {
    return Checks{}
        .direction("facing", options.facing)
        .positive("solidArc", options.solidArc)
        .that(options.solidArc <= 2 * pi, "solidArc", "must be at most 2 pi; it is in radians")
        .oneOf("mode", options.mode, OneWayMode::open)
        .status();
}

SolidArc arcOf(const OneWayOptions& options) {
    return SolidArc::of(options.facing, options.solidArc, options.solidEnds);
}

bool areEqual(const OneWayOptions& a, const OneWayOptions& b) {
    return a.facing == b.facing && a.solidArc == b.solidArc && a.solidEnds == b.solidEnds &&
           a.categories == b.categories && a.mode == b.mode;
}

} // namespace

void OneWaySystem::wakeRiders(const Platform& platform) const {
    for (const ShapeRef ref : platform.shapes) {
        if (const Shape shape = context_.registry.shape(ref); !isNone(shape)) {
            context_.wakeAround(shape);
        }
    }
}

void OneWaySystem::adopt(Shape shape, Slot platform, bool smoothed) {
    if (platform != noSlot) {
        ShapeRecord& record = context_.registry.track(shape);
        record.roles[ShapeRole::oneWay] = platform;
        tables.platforms[platform].shapes.push_back(record.self);
        tables.hasChains = tables.hasChains || port::convexOf({shape, 0}).oneSided;
        seams_.watch(shape); // This also has the engine report the shape's contacts.
    }
    if (smoothed) {
        seams_.setSmoothed(shape, true);
    }
}

bool OneWaySystem::isSmoothed(Shape shape) const {
    const Slot node = context_.registry.slotOf(shape, ShapeRole::seam);
    return node != noSlot && tables.seams[node].smoothed;
}

Result<OneWayId> OneWaySystem::add(const Shapes& shapes, const OneWayOptions& options) {
    if (const Status status = Checks{}.also(context_.gather(shapes, gathered_)).also(checkOptions(options)).status();
        !status) {
        return status.error();
    }
    for (const Shape shape : gathered_) {
        if (context_.registry.slotOf(shape, ShapeRole::oneWay) != noSlot) {
            return Error{ErrorCode::alreadyRegistered, "shapes", "is one-way already; use set() to change it"};
        }
    }
    const Ref<Platform> ref = tables.platforms.insert({options, arcOf(options)});
    forEachScattered(gathered_.size(), [&](std::size_t i) { adopt(gathered_[i], ref.slot, isSmoothed(gathered_[i])); });
    context_.history.trackGround(port::bodyOf(gathered_.front()), context_.step);
    wakeRiders(tables.platforms[ref.slot]);
    return context_.handleOf<OneWayId>(ref);
}

Status OneWaySystem::set(OneWayId id, const OneWayOptions& options) {
    const Result<Slot> slot = slotOf(id, context_.admitChange());
    const Status status = slot ? checkOptions(options) : slot.error();
    if (status && !areEqual(options, tables.platforms[*slot].options)) {
        Platform& platform = tables.platforms[*slot];
        platform.options = options;
        platform.arc = arcOf(options);
        wakeRiders(platform);
    }
    return status;
}

Result<OneWayOptions> OneWaySystem::get(OneWayId id) const {
    const Result<Slot> slot = slotOf(id, context_.admitRead());
    return slot ? Result{tables.platforms[*slot].options} : slot.error();
}

Status OneWaySystem::remove(OneWayId id) {
    const Result<Slot> slot = slotOf(id, context_.admitChange());
    if (!slot) {
        return slot.error();
    }
    wakeRiders(tables.platforms[*slot]);
    for (const ShapeRef ref : tables.platforms[*slot].shapes) {
        if (ShapeRecord* record = context_.registry.record(ref)) {
            record->roles[ShapeRole::oneWay] = noSlot;
            seams_.release(ref);
        }
    }
    tables.platforms.erase(id.index);
    return {};
}

OneWayId OneWaySystem::find(Shape shape) const {
    return context_.handleAt<OneWayId>(tables.platforms, context_.slotOf(shape, ShapeRole::oneWay));
}

Status OneWaySystem::dropThrough(Body body) {
    if (const Status status = context_.admitChange("body", body); !status) {
        return status;
    }
    if (port::kindOf(body) == BodyKind::fixed || !port::isEnabled(body)) {
        return Error{ErrorCode::invalidArgument, "body", "must be dynamic or kinematic, and enabled"};
    }
    if (!pairs_.dropThrough(body)) {
        return Error{ErrorCode::airborne, "body", "stands on no one-way platform"};
    }
    return {};
}

Status OneWaySystem::cancelDrop(Body body) {
    const Status status = context_.admitChange("body", body);
    if (status) {
        pairs_.cancelDrop(body);
    }
    return status;
}

bool OneWaySystem::isPassing(Body body) const {
    const auto isLivePass = [this](const Pair& pair) {
        return pair.isPass() && !isNone(pairTable_.nativeOf(pair.part).shape);
    };
    return context_.isAlive(body) && pairTable_.findPair(Group{body}, isLivePass) != nullptr;
}

Status OneWaySystem::smoothSeams(const Shapes& shapes, bool smooth) {
    if (const Status status = context_.gather(shapes, gathered_, Spread::anyBodies); !status) {
        return status;
    }
    forEachScattered(gathered_.size(), [&](std::size_t i) { seams_.setSmoothed(gathered_[i], smooth); });
    return {};
}

void OneWaySystem::onGone(const ShapeRecord& record) {
    seams_.onGone(record);
    // The slot may be another platform's by now, if this one was removed after the shape was marked destroyed.
    const Slot slot = record.roles[ShapeRole::oneWay];
    if (tables.platforms.isUsed(slot)) {
        Platform& platform = tables.platforms[slot];
        if (2 * ++platform.destroyedCount >= platform.shapes.size()) {
            std::erase_if(platform.shapes,
                          [this](ShapeRef shape) { return context_.registry.record(shape) == nullptr; });
            platform.destroyedCount = 0;
        }
        if (platform.shapes.empty()) {
            tables.platforms.erase(slot);
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
