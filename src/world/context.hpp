#pragma once

#include "world/checks.hpp"
#include "world/field_source.hpp"
#include "world/pose_history.hpp"
#include "world/registry.hpp"

#include <knack/stepping.hpp>

namespace knack::inline KNACK_PORT::detail {

enum class Phase {
    idle,
    before, ///< Knack is preparing a step, and may be calling a veto of the game's.
    during, ///< Between beforeStep() and afterStep(). The tables are frozen.
    after,
};

/// Where the shapes of a list may be.
enum class Spread { oneBody, anyBodies };

/// Which shapes a call takes.
enum class ShapeKinds { solid, sensors, all };

/// What every mechanic shares, and a snapshot copies.
struct ContextTables {
    Registry registry;
    Stepping stepping{};
    /// The number of the step under way, or else of the last one. The first is 1.
    std::uint32_t step = 0;
    std::optional<float> predictionStep{};

    /// How predictions take the world to be stepped.
    [[nodiscard]] Stepping predictedStepping() const {
        Stepping predicted = stepping;
        predicted.timeStep = predictionStep.value_or(stepping.timeStep);
        return predicted;
    }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(registry); }
};

/// One contact during the step, with what Knack knows of its two shapes.
struct PreSolveContext {
    port::Contact& contact;
    std::array<const ShapeRecord*, 2> records;

    /// Null for a shape that no mechanic knows.
    [[nodiscard]] const ShapeRecord* record(Side side) const { return records[static_cast<std::size_t>(side)]; }
    [[nodiscard]] Slot slot(Side side, ShapeRole role) const {
        return record(side) != nullptr ? record(side)->roles[role] : noSlot;
    }
    [[nodiscard]] bool involves(ShapeRole role) const {
        return slot(Side::a, role) != noSlot || slot(Side::b, role) != noSlot;
    }
    /// The game's shape on one side.
    [[nodiscard]] Part part(Side side) const {
        const Part reported = contact.part(side);
        return {record(side) != nullptr ? record(side)->shape : reported.shape, reported.child};
    }
    [[nodiscard]] Body body(Side side) const {
        return record(side) != nullptr ? record(side)->body : port::bodyOf(contact.part(side).shape);
    }
};

inline Error staleHandle(std::string_view field) {
    return {ErrorCode::staleHandle, field, "is null, was removed or destroyed, or belongs to another world"};
}

/// The world that the mechanics work in, and the checks that begin each public call.
struct Context : ContextTables {
    Context(World native, const Callbacks& callbacks, const port::Receiver& receiver)
        : ContextTables{Registry{native}}, world{native}, hook{native, callbacks, receiver} {}

    World world;
    port::Hook hook;
    PoseHistory history;                 ///< Kept while there are one-way platforms. A snapshot copies it too.
    const FieldSource* fields = nullptr; ///< Never null once the systems are made.
    Phase phase = Phase::idle;
    bool playedByCopy = false; ///< A look-ahead is running on a copy of this world.

    /// The number of the last step that the engine has finished.
    [[nodiscard]] std::uint32_t lastStep() const {
        return phase == Phase::before || phase == Phase::during ? step - 1 : step;
    }

    /// Whether a call that only reads may go ahead.
    Status admitRead() const;
    /// Whether a call that changes something may go ahead.
    Status admitChange();

    /// Whether an argument is a live body or shape of this world.
    Status check(std::string_view field, Body body) const;
    Status check(std::string_view field, Shape shape) const;
    /// admitRead() or admitChange(), and then check(), for a call about one body or shape.
    template <typename Native>
    Status admitRead(std::string_view field, Native native) const {
        const Status status = admitRead();
        return status ? check(field, native) : status;
    }
    template <typename Native>
    Status admitChange(std::string_view field, Native native) {
        const Status status = admitChange();
        return status ? check(field, native) : status;
    }

    /// Whether anything that the game passes is a live body or shape of this world.
    template <typename Native>
    [[nodiscard]] bool isAlive(Native native) const {
        return hook.isAttached() && port::isValid(world, native);
    }
    /// Its slot in a role's table, or `noSlot`.
    template <typename Native, typename Role>
    [[nodiscard]] Slot slotOf(Native native, Role role) const {
        return isAlive(native) ? registry.slotOf(native, role) : noSlot;
    }
    /// The slot that a handle names in a table of groups of shapes, if `admitted` is a success and a shape is left.
    template <typename T, typename Kind>
    Result<Slot> slotOf(const SlotTable<T>& table, Handle<Kind> handle, std::string_view field,
                        const Status& admitted) const {
        const T* row = admitted ? table.find(refOf<T>(handle)) : nullptr;
        const auto exists = [this](ShapeRef shape) { return !isNone(registry.shape(shape)); };
        if (row == nullptr || std::none_of(row->shapes.begin(), row->shapes.end(), exists)) {
            return admitted ? staleHandle(field) : admitted.error();
        }
        return handle.index;
    }

    /// Admits a change, and replaces `out` with the shapes that the game means, or says why there are none.
    Status gather(const Shapes& shapes, std::vector<Shape>& out, Spread spread = Spread::oneBody,
                  ShapeKinds kinds = ShapeKinds::solid);

    /// Wakes every body that touches a shape, or nearly does, and the shape's own.
    void wakeAround(Shape shape) const;

    template <typename Id, typename T>
    [[nodiscard]] Id handleOf(Ref<T> ref) const {
        return {ref.slot, ref.generation, worldToken};
    }

    /// The handle of a table's row, or a null one for `noSlot`.
    template <typename Id, typename T>
    [[nodiscard]] Id handleAt(const SlotTable<T>& table, Slot slot) const {
        return slot != noSlot ? handleOf<Id>(table.refAt(slot)) : Id{};
    }

    /// The row that a handle names, which is null if the handle is another world's.
    template <typename T, typename Kind>
    [[nodiscard]] Ref<T> refOf(Handle<Kind> handle) const {
        return handle.world == worldToken ? Ref<T>{handle.index, handle.generation} : Ref<T>{};
    }

    /// Tells this world's handles from another's. It may come from an address, so it must never be hashed.
    std::uint32_t worldToken = static_cast<std::uint32_t>(port::keyOf(world) ^ (port::keyOf(world) >> 32));
};

} // namespace knack::inline KNACK_PORT::detail
