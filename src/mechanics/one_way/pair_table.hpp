#pragma once

#include "mechanics/one_way/jointed_group.hpp"
#include "mechanics/one_way/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Read-only look-ups in the one-way tables, safe from any thread during the step.
class PairTable {
public:
    PairTable(const Context& world, const OneWayTables& state) : context{world}, tables{state} {}

    /// The platform that a shape belongs to, or null.
    [[nodiscard]] const Platform* platformOf(const ShapeRecord* record) const {
        const Slot slot = record != nullptr ? record->roles[ShapeRole::oneWay] : noSlot;
        return slot != noSlot ? &tables.platforms[slot] : nullptr;
    }

    /// The same, but null if it is an ordinary solid to this rider. A rider with no shape may pass any platform.
    [[nodiscard]] const Platform* platformFor(const ShapeRecord* record, Shape rider) const {
        const Platform* platform = platformOf(record);
        return platform != nullptr && (isNone(rider) || platform->admits(rider)) ? platform : nullptr;
    }

    [[nodiscard]] std::span<const SeamLink> linksOf(const ShapeRecord& record) const {
        const Slot node = record.roles[ShapeRole::seam];
        return node != noSlot ? std::span{tables.seams[node].links} : std::span<const SeamLink>{};
    }

    /// The record must be a platform's.
    [[nodiscard]] PlatformPart partOf(const ShapeRecord& record, int child) const {
        KNACK_ASSERT(record.roles.has(ShapeRole::oneWay));
        return {tables.platforms.refAt(record.roles[ShapeRole::oneWay]), record.self, child};
    }

    [[nodiscard]] const SolidArc& arcOf(const PlatformPart& part) const {
        return tables.platforms[part.platform.slot].arc;
    }

    /// The part that a pair is about. Its shape is none if it has been destroyed or is no longer that platform.
    [[nodiscard]] Part nativeOf(const PlatformPart& part) const {
        return {tables.platforms.contains(part.platform) ? context.registry.shape(part.shape) : Shape{}, part.child};
    }

    [[nodiscard]] Slot slotOfPair(Body rider, const PlatformPart& part) const {
        Slot slot = context.registry.slotOf(rider, BodyRole::rider);
        while (slot != noSlot && tables.pairs[slot].part != part) {
            slot = tables.pairs[slot].next;
        }
        return slot;
    }

    /// Whether a pair still says something true: the platform has not been removed, or switched or turned away from
    /// under its rider.
    [[nodiscard]] bool holds(const Pair& pair) const {
        const Platform* platform = tables.platforms.find(pair.part.platform);
        if (platform == nullptr || pair.state != PairState::solid) {
            return platform != nullptr;
        }
        return !pair.overruled && platform->options.mode == OneWayMode::oneWay &&
               platform->arc.isSolid(pair.front.normal);
    }

    /// The first pair of a body for which `matches(pair)` is true, or null. Reads no body's pose.
    template <typename Matches>
    const Pair* findPair(Body body, Matches&& matches) const {
        for (Slot slot = context.registry.slotOf(body, BodyRole::rider); slot != noSlot;
             slot = tables.pairs[slot].next) {
            if (holds(tables.pairs[slot]) && matches(tables.pairs[slot])) {
                return &tables.pairs[slot];
            }
        }
        return nullptr;
    }

    template <typename Matches>
    const Pair* findPair(const Group& group, Matches&& matches) const {
        for (const Body body : group) {
            if (const Pair* pair = findPair(body, matches)) {
                return pair;
            }
        }
        return nullptr;
    }

    /// Calls `visit(pair)` for each pair of a body or a group.
    template <typename Riders, typename Visit>
    void forEachPair(const Riders& riders, Visit&& visit) const {
        findPair(riders, [&](const Pair& pair) {
            visit(pair);
            return false;
        });
    }

    /// Whether a group is on its way through a part.
    [[nodiscard]] bool isPassing(const Group& group, const PlatformPart& part) const {
        return findPair(group, [&](const Pair& pair) { return pair.part == part && pair.isPass(); }) != nullptr;
    }

    /// Whether a live shape is in the way of a rider, which may have no shape.
    [[nodiscard]] bool isThereFor(Shape rider, Shape ground) const {
        return !port::isSensor(ground) && port::isEnabled(port::bodyOf(ground)) &&
               (isNone(rider) || wouldCollide(rider, ground));
    }

    /// Whether a shape of a rider would collide with a platform's shape if that were an ordinary solid.
    [[nodiscard]] bool wouldCollide(Shape rider, Shape platform) const {
        return !port::isSensor(rider) && !same(port::bodyOf(rider), port::bodyOf(platform)) &&
               port::kindsCollide(rider, platform) && context.hook.filtersPass(platform, rider);
    }

    /// Calls `visit(part)` for each part of a body that would collide with a platform's shape.
    template <typename Visit>
    void forEachRiderPart(Body rider, Shape platform, Visit&& visit) const {
        forEachRiderPart(rider, platform, {}, visit);
    }

    template <typename Visit>
    void forEachRiderPart(Body rider, Shape platform, Shape except, Visit&& visit) const {
        port::forEachShape(rider, [&](Shape shape) {
            if (!same(shape, except) && wouldCollide(shape, platform)) {
                port::forEachPart(shape, visit);
            }
        });
    }

    const Context& context;
    const OneWayTables& tables;
};

} // namespace knack::inline KNACK_PORT::detail
