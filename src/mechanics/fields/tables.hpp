#pragma once

#include "base/event_list.hpp"
#include "engine/body_state.hpp"
#include "math/box_tree.hpp"
#include "world/registry.hpp"

#include <knack/fields.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The options of any kind of field. Only those of its own kind are set.
struct FieldOptions {
    FieldOptions() = default;
    FieldOptions(const UniformField& own)
        : blend{own.blend}, priority{own.priority}, categories{own.categories}, uniform{own} {}
    FieldOptions(const RadialField& own)
        : kind{FieldKind::radial}, blend{own.blend}, priority{own.priority}, categories{own.categories}, radial{own} {}
    FieldOptions(const Water& own)
        : kind{FieldKind::water}, priority{own.priority}, categories{own.categories}, water{own} {}

    FieldKind kind = FieldKind::uniform;
    FieldBlend blend = FieldBlend::add;
    int priority = 0;
    Categories categories = allCategories;
    UniformField uniform{};
    RadialField radial{};
    Water water{};
};

struct Field : FieldOptions {
    std::uint32_t serial = 0; ///< Newer fields have higher ones.
    float radius = 0;         ///< Of a radial field's falloff, with its default worked out.
    std::vector<Slot> regions{};

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(regions); }
};

/// One sensor of one field, or the whole world, as it was last seen. Previews and the step read only this.
struct FieldRegion {
    Slot field = noSlot;
    ShapeRef shape{}; ///< Null for the whole world.
    BodyRef body{};
    Slot nextOnShape = noSlot; ///< The region of an older field that the same sensor serves.
    Slot leaf = noSlot;
    std::uint32_t seenAt = 0; ///< The last step before which the sensor was read.
    bool isActive = false;    ///< Its sensor exists, and is enabled.
    bool isWatched = false;   ///< It is in FieldTables::watched.
    Transform frame{};
    Convex convex{};     ///< In the world.
    Vec2 velocity{0, 0}; ///< Of the frame's origin.
    float spin = 0;
    Vec2 fieldCentre{0, 0}; ///< Of a radial field, in the frame.

    [[nodiscard]] bool isWholeWorld() const { return !shape; }
    [[nodiscard]] Vec2 velocityAt(Vec2 point) const { return velocity + spin * leftOf(point - frame.p); }
};

/// That a body is in one field.
struct FieldPresence {
    Ref<Field> field{};
    Slot next = noSlot; ///< The same body's next.
};

/// A body that is in any field.
struct FieldMember {
    BodyRef body{};
    Slot firstPresence = noSlot;
    Load load{};
    std::uint32_t loadedAt = 0; ///< The last step for which it was given its load.
    bool isWet = false;
};

struct FieldTables {
    SlotTable<Field> fields;
    SlotTable<FieldRegion> regions;
    BoxTree tree;                          ///< Of the regions that are sensors.
    std::vector<Slot> everywhere;          ///< The other regions.
    std::vector<Ref<FieldRegion>> watched; ///< The regions that can move, or lately have. They are read in every step.
    Slot nextToRead = 0;                   ///< The rest take turns.
    std::uint32_t fieldsMade = 0;
    std::uint32_t waterCount = 0;
    SlotTable<FieldMember> members;
    SlotTable<FieldPresence> presences;
    EventList<FieldEvent> events;

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(fields, regions, tree, everywhere, watched, members, presences, events);
    }
};

} // namespace knack::inline KNACK_PORT::detail
