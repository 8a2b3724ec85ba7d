#pragma once

#include "one_way/group.hpp"
#include "one_way/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Read-only look-ups in the one-way tables, safe from any thread during the step.
class Ledger {
public:
    Ledger(const Context& world, const OneWayTables& state) : context{world}, tables{state} {}

    /// The platform that a shape belongs to, or null.
    [[nodiscard]] const Platform* platformOf(const ShapeRecord* record) const {
        const Slot slot = record != nullptr ? record->roles[ShapeRole::oneWay] : noSlot;
        return slot != noSlot ? &tables.platforms[slot] : nullptr;
    }

    /// The record must be a platform's.
    [[nodiscard]] PlatformPart partOf(const ShapeRecord& record, int child) const {
        return {tables.platforms.refAt(record.roles[ShapeRole::oneWay]), record.self, child};
    }

    /// The part that a pair is about. Its shape is none if it has been destroyed or is no longer that platform.
    [[nodiscard]] Part nativeOf(const PlatformPart& part) const {
        return {tables.platforms.contains(part.platform) ? context.registry.shape(part.shape) : Shape{}, part.child};
    }

    [[nodiscard]] Slot findPair(Body rider, const PlatformPart& part) const {
        Slot slot = context.registry.slotOf(rider, BodyRole::rider);
        while (slot != noSlot && tables.pairs[slot].part != part) {
            slot = tables.pairs[slot].next;
        }
        return slot;
    }

    /// Whether a pair still says something true: the platform has not been removed, or switched or turned away from
    /// under its rider, and a sleeping rider has not been carried off unseen. `riderAt()` gives its position.
    template <typename Position>
    [[nodiscard]] bool holds(const Pair& pair, Position&& riderAt) const {
        constexpr float stayedPut = 0.05f; // Metres.
        const Platform* platform = tables.platforms.find(pair.part.platform);
        if (platform == nullptr || pair.state != PairState::solid) {
            return platform != nullptr;
        }
        return !pair.overruled && platform->options.mode == OneWayMode::oneWay &&
               platform->arc.isSolid(pair.front.normal) &&
               (!pair.dormant || length(riderAt() - pair.restingAt) < stayedPut);
    }

    /// The first pair of any body in a group for which `matches(pair)` is true, or null. Reads no body's pose.
    template <typename Matches>
    const Pair* findPair(const Group& group, Matches&& matches) const {
        for (const Body body : group) {
            for (Slot slot = context.registry.slotOf(body, BodyRole::rider); slot != noSlot;
                 slot = tables.pairs[slot].next) {
                const Pair& pair = tables.pairs[slot];
                if (holds(pair, [&] { return pair.restingAt; }) && matches(pair)) {
                    return &pair;
                }
            }
        }
        return nullptr;
    }

    /// Whether a shape of a rider would collide with a platform's shape if that were an ordinary solid.
    [[nodiscard]] bool wouldCollide(Shape rider, Shape platform) const {
        return !port::isSensor(rider) && !same(port::bodyOf(rider), port::bodyOf(platform)) &&
               port::kindsCollide(rider, platform) && context.hook.filtersPass(platform, rider);
    }

    /// Calls `visit(part)` for each part of a body that would collide with a platform's shape.
    template <typename Visit>
    void forEachRiderPart(Body rider, Shape platform, Visit&& visit) const {
        port::forEachShape(rider, [&](Shape shape) {
            if (wouldCollide(shape, platform)) {
                port::forEachPart(shape, visit);
            }
        });
    }

    const Context& context;
    const OneWayTables& tables;
};

} // namespace knack::inline KNACK_PORT::detail
