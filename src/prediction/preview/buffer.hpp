#pragma once

#include "mechanics/projectiles/sweep.hpp"
#include "prediction/preview/surroundings.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What came of one arc of findClearShot().
struct TriedArc {
    double time = 0;
    bool tooFast = false;
    Part obstacle{};
    Vec2 normal{0, 0};
};

/// What a Preview holds: the answer, and the memory that working it out needs.
struct PreviewBuffer {
    /// Makes the buffer on first use, and again after a move.
    static PreviewBuffer& of(Preview& preview);
    static Body bodyOf(const Flyer& flyer) { return flyer.body_; }
    /// Null if the flyer is a body.
    static const Ball* ballOf(const Flyer& flyer) { return flyer.isBall_ ? &flyer.ball_ : nullptr; }

    /// A surface that pushed on the flyer lately.
    struct RecentPush {
        Vec2 normal{0, 0};
        int step = 0;
    };

    std::vector<FlightState> path;
    std::vector<PreviewHit> hits;

    std::vector<Rotation> rotations; ///< Those of `path`, until its angles are filled in.
    Part firstStruck{};              ///< That of the first of `hits`.
    std::vector<TriedArc> triedArcs;
    std::vector<FlyingPiece> pieces;
    std::vector<Push> pushes;
    std::vector<RecentPush> recentPushes;
    std::vector<Passing> passing;
    std::vector<PredictedTouch> touches;
    Surroundings surroundings;
    port::SingleBodySolver solver;
};

} // namespace knack::inline KNACK_PORT::detail
