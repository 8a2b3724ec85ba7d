#pragma once

#include "base/step_cache.hpp"
#include "mechanics/one_way/local_pair.hpp"
#include "world/body_extents.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A change to a pair, to be made after the step.
struct PairCommand {
    PlatformPart part{};
    Body rider{};
    std::optional<PairState> state{}; ///< None ends the pair.
    Front front{};
    Vec2 point{0, 0}; ///< In the world.
    Vec2 normal{0, 0};
    float speed = 0;
    bool reported = true; ///< It comes from a contact of the engine's, and not from a look at the geometry.

    [[nodiscard]] std::uint64_t subject() const { return port::keyOf(rider); }
};

/// A question about all the shapes of a body, or of its group, beside one part of a platform.
struct BodyQuestion {
    std::uint64_t rider = 0; ///< The key of the body whose contact asks.
    std::uint64_t body = 0;  ///< The key of the body that is asked about.
    PlatformPart part{};
    std::uint64_t strip = 0; ///< A hash of the strip, which can differ with the filter of the shape that asks.
    Occasion occasion = Occasion::discrete;
    Transform riderPose{};
    Transform askedPose{};

    friend bool operator==(const BodyQuestion&, const BodyQuestion&) = default;
};

/// What RiderApproach needs of a body as a whole.
struct BodyPast {
    bool wasOnOrdinary = false;
    Vec2 middle{0, 0};
    float growth = 0; ///< How much further it reaches towards the strip than before the game changed its shapes.
};

/// The shapes of a group that are in a strip, or just under it, and didn't come from the front.
struct ShapesBehind {
    Shape first{};
    bool several = false;
};

/// What the contacts of the step under way leave for each other. With the caches, a body of many shapes is looked over
/// once, and not once for each of its contacts.
struct StepMemory {
    CommandQueue<PairCommand> commands;
    StepCache<BodyQuestion, Box> reaches;
    StepCache<BodyQuestion, BodyPast> pasts;
    StepCache<BodyQuestion, ShapesBehind> shapesBehind;
};

} // namespace knack::inline KNACK_PORT::detail
