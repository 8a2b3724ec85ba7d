#pragma once

#include "mechanics/one_way/entry_side.hpp"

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
};

/// What a platform's part does to a part of a rider.
struct SideDecision {
    enum class Kind {
        ordinary, ///< It is solid from every side.
        hold,
        ignore, ///< Nothing, and nothing need be remembered.
        pass,
        drop,
    };
    Kind kind = Kind::ignore;
    int face = -1; ///< Hold: the face to put the rider on if the engine would push it another way, or -1.

    [[nodiscard]] bool isSolid() const { return kind == Kind::ordinary || kind == Kind::hold; }
};

/// Brings what is known of a real rider to entryOf(): its pairs, its past, and the rest of its shapes and joints.
/// It only reads.
class OneWayFilter {
public:
    /// The local pair's ground must be a platform.
    OneWayFilter(const PairTable& pairTable, const LocalPair& localPair);

    /// At the start of a step, or between steps.
    [[nodiscard]] SideDecision decideDiscrete() const;
    /// In continuous collision. `commands` are those of the step under way.
    [[nodiscard]] SideDecision decideContinuous(const CommandQueue<PairCommand>& commands) const;
    /// Whether the game has just taken the rider out of this part, which it had entered from behind.
    [[nodiscard]] bool wasPassingBeforeTeleport() const;

private:
    /// What the platform's mode, or a pass that is under way, decides without any geometry.
    [[nodiscard]] std::optional<SideDecision> decideAtOnce() const;
    [[nodiscard]] SideDecision decideFirstContact(const FaceStrip& strip, const RiderApproach& rider,
                                                  const RiderSample& now) const;
    [[nodiscard]] bool isCandidateSolid(const FaceStrip& strip, RiderApproach rider) const;
    [[nodiscard]] SideDecision keepHolding(const RiderSample& now, const Pair& pair) const;

    [[nodiscard]] const Pair* ownHeldPair() const;
    [[nodiscard]] FaceStrip stripFor(const RiderApproach& rider) const;
    /// Returns how this step's commands leave the pair's own part.
    FaceState markThisStep(FaceStrip& strip, const CommandQueue<PairCommand>& commands) const;
    /// Fills in what the rest of a body of the group, and its pairs, say about one of its parts.
    void addPast(const FaceStrip& strip, Body body, RiderApproach& rider) const;
    void addLifts(const FaceStrip& strip, Body body, RiderApproach& rider) const;
    [[nodiscard]] bool wouldSolidKeepBody(const FaceStrip& strip, const RiderApproach& rider) const;
    /// Whether the game has just taken the group out of this platform, or one level with it, as a wrap does.
    [[nodiscard]] bool wasPassingOnLevel(const RiderApproach& rider, Vec2 up) const;
    /// Whether some body of the group stands on the strip.
    [[nodiscard]] bool hasGroupLanded(const FaceStrip& strip) const;
    /// Whether another part of the group is in the strip, or just under it, and didn't come from the front.
    [[nodiscard]] bool isRestBehind(const FaceStrip& strip, const Transform& pose) const;
    /// Calls `visit(part, convex)` for the group's other parts, as far as they may be read on this occasion.
    /// `pose` is that of the rider's own body.
    template <typename Visit>
    void forEachOtherPart(const Transform& pose, Visit&& visit) const;

    const PairTable& pairTable_;
    const LocalPair& localPair_;
    const Platform& platform_;
    PlatformPart part_;
    Group group_;
};

/// Whether a predicted touch with a platform that is not open is solid.
bool isFrontTouch(const PairTable& pairTable, const LocalPair& localPair, const TouchQuery& query);

} // namespace knack::inline KNACK_PORT::detail
