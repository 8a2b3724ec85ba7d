#pragma once

#include "engine/port.hpp"

#include <array>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// What a shape can be to the mechanics. Each role has a slot in that mechanic's own table.
enum class ShapeRole { oneWay, seam, surface, target, projectile, cover, character, ladder, fieldRegion, count };
enum class BodyRole { rider, projectile, character, fieldMember, count };

template <typename Role>
class RoleSlots {
public:
    RoleSlots() { slots_.fill(noSlot); }
    Slot& operator[](Role role) { return slots_[static_cast<std::size_t>(role)]; }
    Slot operator[](Role role) const { return slots_[static_cast<std::size_t>(role)]; }
    [[nodiscard]] bool has(Role role) const { return (*this)[role] != noSlot; }

private:
    std::array<Slot, static_cast<std::size_t>(Role::count)> slots_{};
};

struct BodyRecord;
struct ShapeRecord;
using BodyRef = Ref<BodyRecord>;
using ShapeRef = Ref<ShapeRecord>;

struct BodyRecord {
    Body body{};
    BodyRef self{};
    RoleSlots<BodyRole> roles{};
};

struct ShapeRecord {
    Shape shape{};
    std::uint64_t identity = 0;
    ShapeRef self{};
    Body body{};
    RoleSlots<ShapeRole> roles{};
    ShapeRef original{};           ///< The projectile's own shape, if this is its copy on a host.
    std::uint16_t listeners = 0;   ///< How many registrations need this shape's contacts.
    std::uint16_t updaters = 0;    ///< How many need them updated in every step, as each listener does.
    bool holdsRecycling = false;   ///< For that, its body has contact recycling turned off.
    bool reportedForKnack = false; ///< The engine reports its contacts only because Knack asked.
    bool intangible = false;       ///< Part of a stuck projectile that collides with nothing.
};

/// The game's shapes and bodies that any mechanic cares about.
///
/// It is the only table that holds the engine's own identities. Mechanics hold a ShapeRef or BodyRef, which can't
/// dangle, so their tables stay plain data that can be copied, hashed, or moved to a copy of the world.
/// Nothing polls every record: a destroyed thing is noticed when it is asked for, or by collect() a few at a time.
class Registry {
public:
    explicit Registry(World world) : world_{world} {}

    /// The record of a live shape or body, or null. Safe from any thread during the step.
    [[nodiscard]] const ShapeRecord* find(Shape shape) const {
        const Slot slot = shapeSlots_.find(port::keyOf(shape));
        return slot != noSlot && shapes_[slot].identity == port::identityOf(shape) ? &shapes_[slot] : nullptr;
    }

    [[nodiscard]] const BodyRecord* find(Body body) const {
        const Slot slot = bodySlots_.find(port::keyOf(body));
        return slot != noSlot && same(bodies_[slot].body, body) ? &bodies_[slot] : nullptr;
    }

    /// The slot of a live shape or body in a role's table, or `noSlot`.
    template <typename Native, typename Role>
    [[nodiscard]] Slot slotOf(Native native, Role role) const {
        const auto* record = find(native);
        return record != nullptr ? record->roles[role] : noSlot;
    }

    /// The record of a live shape or body, made if it has none. The reference lasts until the next track().
    ShapeRecord& track(Shape shape);
    BodyRecord& track(Body body);

    /// The shape or body, or none if it has been destroyed or forgotten.
    [[nodiscard]] Shape shape(ShapeRef ref) const;
    [[nodiscard]] Body body(BodyRef ref) const;
    /// The record, or null once it is marked destroyed. Its shape or body may be gone all the same.
    [[nodiscard]] ShapeRecord* record(ShapeRef ref) { return shapes_.find(ref); }
    [[nodiscard]] BodyRecord* record(BodyRef ref) { return bodies_.find(ref); }
    [[nodiscard]] const ShapeRecord* record(ShapeRef ref) const { return shapes_.find(ref); }
    [[nodiscard]] const BodyRecord* record(BodyRef ref) const { return bodies_.find(ref); }

    /// Keeps the record of a shape whose geometry Knack has just edited.
    void reidentify(ShapeRef ref) { shapes_[ref.slot].identity = port::identityOf(shapes_[ref.slot].shape); }

    /// Counts one more, or one fewer, registration that needs a shape's contacts to reach Knack's pre-solve.
    void listen(ShapeRef ref);
    void stopListening(ShapeRef ref);
    /// The same for one that needs them to take up a change of the shape's material at once.
    void keepUpdated(ShapeRef ref);
    void stopUpdating(ShapeRef ref);

    /// Ends a record, if there is one. The mechanics hear of it through takeDestroyed(), before the next step.
    void markDestroyed(Shape shape);
    void markDestroyed(Body body);
    /// Ends a few records whose shape or body is gone: more than have been made since the last call.
    void collect();
    /// Ends all of them.
    void validate();

    /// Calls `visit(record)` for each destroyed ShapeRecord and then each BodyRecord, once.
    template <typename Visit>
    void takeDestroyed(Visit&& visit) {
        // A mechanic may end more records in answer, so each record is copied out first.
        for (std::size_t i = 0; i < destroyedShapes_.size(); ++i) { // NOLINT(modernize-loop-convert)
            visit(ShapeRecord{destroyedShapes_[i]});
        }
        destroyedShapes_.clear();
        for (std::size_t i = 0; i < destroyedBodies_.size(); ++i) { // NOLINT(modernize-loop-convert)
            visit(BodyRecord{destroyedBodies_[i]});
        }
        destroyedBodies_.clear();
    }

    /// Undoes what listen() and keepUpdated() did to the game's shapes and bodies.
    void detach();

    /// Calls `visit(body)` for each live body that has a record, or a shape with one. It may come more than once.
    template <typename Visit>
    void forEachBody(Visit&& visit) const {
        const auto visitLive = [&](Slot, const auto& record) {
            if (isAlive(record)) {
                visit(record.body);
            }
        };
        shapes_.forEach(visitLive);
        bodies_.forEach(visitLive);
    }

    /// For a copy of the world. Each record keeps its roles, and has no shape or body until bind() gives it the copy's.
    void moveTo(World copy);
    void bind(ShapeRef ref, Shape counterpart);
    void bind(BodyRef ref, Body counterpart);

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(shapes_, bodies_, shapeSlots_, bodySlots_, recycling_, destroyedShapes_, destroyedBodies_);
    }

private:
    [[nodiscard]] static bool isAlive(const ShapeRecord& record);
    [[nodiscard]] bool isAlive(const BodyRecord& record) const { return port::isValid(world_, record.body); }
    void allowRecycling(ShapeRecord& record);
    void markShapeDestroyed(Slot slot);
    void markBodyDestroyed(Slot slot);
    void examine(Slot slot);

    World world_;
    SlotTable<ShapeRecord> shapes_;
    SlotTable<BodyRecord> bodies_;
    port::IdMap shapeSlots_;
    port::IdMap bodySlots_;
    port::RecyclingGuard recycling_;
    std::vector<ShapeRecord> destroyedShapes_;
    std::vector<BodyRecord> destroyedBodies_;
    Slot nextToExamine_ = 0;
    std::uint32_t madeSinceCollect_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
