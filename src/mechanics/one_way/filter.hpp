#pragma once

#include "mechanics/one_way/rider_facts.hpp"

namespace knack::inline KNACK_PORT::detail {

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

/// Decides what a platform does to one contact, from entryOf() and the RiderFacts. It only reads.
class OneWayFilter {
public:
    /// The local pair's ground must be a platform. `memory` is for a contact of the step under way.
    OneWayFilter(const PairTable& pairTable, const LocalPair& localPair, StepMemory* memory = nullptr);

    /// At the start of a step, or between steps.
    [[nodiscard]] SideDecision decideDiscrete() const;
    /// In continuous collision.
    [[nodiscard]] SideDecision decideContinuous() const;
    /// Whether the game has just taken the rider out of this part, which it had entered from behind.
    [[nodiscard]] bool wasPassingBeforeTeleport() const;

private:
    /// What the platform's mode, or a pass that is under way, decides without any geometry.
    [[nodiscard]] std::optional<SideDecision> decideAtOnce() const;
    [[nodiscard]] SideDecision decideFirstContact(const FaceStrip& strip, const RiderApproach& rider,
                                                  const std::optional<Front>& front, const RiderSample& now) const;
    [[nodiscard]] SideDecision decideCandidate(RiderApproach rider) const;
    [[nodiscard]] SideDecision keepHolding(const RiderSample& now, const Pair& pair) const;

    const PairTable& pairTable_;
    const LocalPair& localPair_;
    const Platform& platform_;
    RiderFacts facts_;
};

/// Whether a predicted touch with a platform that is not open is solid.
bool isFrontTouch(const PairTable& pairTable, const LocalPair& localPair, const TouchQuery& query);

} // namespace knack::inline KNACK_PORT::detail
