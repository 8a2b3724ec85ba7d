#pragma once

#include "base/command_queue.hpp"
#include "base/event_list.hpp"
#include "mechanics/one_way/front.hpp"
#include "world/registry.hpp"

#include <knack/one_way.hpp>

#include <vector>

namespace knack::inline KNACK_PORT::detail {

struct Platform {
    OneWayOptions options{};
    SolidArc arc{};
    std::vector<ShapeRef> shapes{};
    std::uint32_t destroyedCount = 0; ///< How many of `shapes` are known to be gone.

    /// Whether a shape may pass at all.
    [[nodiscard]] bool admits(Shape rider) const {
        return options.categories == allCategories || (port::filterOf(rider).category & options.categories) != 0;
    }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(shapes); }
};

/// One convex piece of a platform.
struct PlatformPart {
    Ref<Platform> platform{};
    ShapeRef shape{};
    int child = 0;

    friend bool operator==(const PlatformPart&, const PlatformPart&) = default;
};

enum class PairState : std::uint8_t {
    solid,    ///< It came from the front, and is held however deep it is pressed.
    passing,  ///< It is inside, and is left alone until it is clear.
    dropping, ///< It was told to drop, and has not yet sunk far enough to be plainly inside.
    cleared,  ///< It was passing until the game took it out. The pair ends with the step.
};

/// What has been decided between a body and a part. A body's pairs are a list that starts at its BodyRole::rider.
struct Pair {
    PlatformPart part{};
    BodyRef rider{};
    Slot next = noSlot;
    PairState state = PairState::solid;
    bool announced = false;   ///< Passing: whether its beginning has been published.
    bool dormant = false;     ///< Solid: the rider sleeps or is disabled, so the pair is off the active list.
    bool overruled = false;   ///< Solid: the game refused the contact, so the pair is about to end.
    bool beganAsDrop = false; ///< Passing: the rider's latest drop has sunk too far to be cancelled.
    bool awaited = false;     ///< Solid: the engine has yet to report a contact, so the rider has not landed.
    StepMark seen{};          ///< The last step in which a contact was left solid, or a dropping rider was near.
    Front front{};            ///< Solid: the last contact, in the platform's frame.
    float dropDepth = 0;      ///< Dropping: how deep it stood when it was told to, in metres.
    float heldUpFor = 0;      ///< Dropping: for how many seconds other ground has held it up.

    [[nodiscard]] bool isPass() const { return state == PairState::passing || state == PairState::dropping; }
};

/// A shape that touches another, so that the outline between them is not a real surface.
struct SeamLink {
    int child = 0;
    ShapeRef neighbour{};
    int neighbourChild = 0;
    std::uint32_t coveredFaces = 0; ///< Bit i: the neighbour reaches out past face i.
    Box junction{};                 ///< Around where they meet, in this shape's body's frame.
    bool chained = false;           ///< They follow each other in a chain, whose joints the engine smooths by itself.
    Transform pose{};               ///< Of the neighbour's body in that frame, for when it may not be read.
};

struct SeamNode {
    static constexpr int everyChild = -1;

    ShapeRef shape{};
    std::vector<SeamLink> links{};
    bool smoothed = false;       ///< The game asked for it. Otherwise the shape is one-way, or beside such a shape.
    bool waiting = false;        ///< It is in `OneWayTables::toScan`.
    std::uint32_t scannedAt = 0; ///< The step in which its neighbours were last looked for.
    int scanAround = everyChild; ///< The child around which they were, or are to be.

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(links); }
};

struct ExpectedPass {
    PlatformPart part{};
    BodyRef rider{};
};

struct OneWayTables {
    SlotTable<Platform> platforms;
    SlotTable<Pair> pairs;
    std::vector<Slot> activePairs;
    std::vector<Ref<Pair>> passes;      ///< The pairs that the last step left passing or dropping.
    std::vector<ExpectedPass> expected; ///< Those that begin with the end of the coming step.
    Slot nextDormantToCheck = 0;
    bool hasChains = false; ///< Some platform is, or was, a chain.

    SlotTable<SeamNode> seams;
    std::vector<Ref<SeamNode>> toScan;

    EventList<LandedEvent> landed;
    EventList<PassEvent> beganPassing;
    EventList<PassEvent> endedPassing;

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(platforms, pairs, activePairs, passes, expected, seams, toScan, landed, beganPassing,
                           endedPassing);
    }
};

} // namespace knack::inline KNACK_PORT::detail
