#pragma once

#include "world/body_extents.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// What Knack itself saw of a body. The game can overwrite a body's pose, velocity and shapes, but not this.
struct PoseRecord {
    Body body{};
    Transform end{};                     ///< Where the step `seenAt` left it.
    std::uint32_t seenAt = 0;            ///< The last step after which its pose was read.
    std::uint32_t movedAt = 0;           ///< The last step that moved it, or after which the game was seen to have.
    std::uint32_t polledAt = 0;          ///< The last step before which its pose was read.
    std::uint32_t absentAt = 0;          ///< The step in which it became absent.
    std::uint32_t absentUntil = 0;       ///< The last step in which it was.
    Transform polled{};                  ///< Where that step found it.
    Transform start{};                   ///< Where the step `movedAt` found it.
    std::optional<Transform> restedAt{}; ///< Where it lay, if the game placed it from rest just before that step.
    Vec2 velocity{0, 0};                 ///< Of its centre of mass, after the step `movedAt`.
    BodyExtents outline{};               ///< After that step, or a later one.
    bool isAbsent = false;               ///< It is in PoseHistory::absent().
    bool isGround = false; ///< It is a platform's, so it is followed even when the engine doesn't move it.

    /// Where it was before the last step in which it was seen.
    [[nodiscard]] const Transform& previous() const { return movedAt == seenAt ? start : end; }
};

/// Where bodies were in the last step. It follows platforms, and every body that has been dynamic.
/// A body at rest costs one comparison a step, and a sleeping or static one nothing.
class PoseHistory {
public:
    /// Null for a body that no step has yet left anywhere. Safe from any thread during the step.
    [[nodiscard]] const PoseRecord* find(Body body) const {
        const Slot slot = slots_.find(port::keyOf(body));
        return slot != noSlot && same(records_[slot].body, body) ? &records_[slot] : nullptr;
    }
    /// The bodies that the last step moved.
    [[nodiscard]] std::span<const Body> moved() const { return moved_; }

    /// The ground that the game was last seen to be moving by placing it.
    [[nodiscard]] std::span<const Body> placed() const { return placed_; }
    /// During a step: the riders that are moving, or lately were, and that the engine won't collide in it. They are
    /// disabled, or no longer dynamic, or were placed in their sleep. One that is back stays for a step more, in which
    /// Box2D 2.4 has no contacts for it yet.
    [[nodiscard]] std::span<const Body> absent() const { return absent_; }

    /// Follows a body of any type.
    void trackGround(Body body, std::uint32_t step);
    void forget(Body body);
    void clear();
    /// Gives a body of a copied world the past of its original.
    void adopt(Body copy, const PoseRecord& original);

    /// Reads where the game has left the bodies that are in motion.
    void beforeStep(World world, std::uint32_t step);
    void afterStep(World world, std::uint32_t step, float timeStep);

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(records_, slots_, lastOrder_, moved_, placed_, absent_, toFollow_);
    }

private:
    /// The record of a body that is still in the world, or null.
    PoseRecord* findLive(World world, Body body);
    Slot insert(const PoseRecord& record);
    void recordMove(Body body, const Transform& end, std::uint32_t step, float timeStep);
    /// Reads the pose of a ground body that the engine didn't move, and returns whether the game has.
    bool refreshGround(PoseRecord& record, std::uint32_t step);
    void markAbsent(PoseRecord& record, std::uint32_t step);
    void followAbsent(World world, std::uint32_t step);
    /// Looks at a body that the engine didn't move, and returns whether the game has done something to it.
    bool refresh(World world, PoseRecord& record, std::uint32_t step);
    void refreshUnstepped(World world, std::uint32_t step);

    SlotTable<PoseRecord> records_;
    port::IdMap slots_;
    std::vector<Slot> lastOrder_; ///< The engine lists bodies in much the same order each step, which saves look-ups.
    std::vector<Body> moved_;
    std::vector<Body> placed_;
    std::vector<Body> absent_;
    std::vector<Body> toFollow_; ///< Riders at rest that have been found to be absent.
    Slot nextToRefresh_ = 0;
    std::uint32_t insertedSinceRefresh_ = 0;
    std::uint32_t outlinedAt_ = 0; ///< Reading an outline is slow, so a step reads that of only one body at rest.
};

} // namespace knack::inline KNACK_PORT::detail
