#pragma once

#include "base/key_map.hpp"
#include "blast/sight.hpp"
#include "blast/tally.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// Works out the hits from what a blast sees.
///
/// A ray strikes a body once, at the first point that is both in the body and in the area. Summing those strikes
/// gives what the body would get alone. Summing the ones that no cover stops gives what it does get.
class Reckoner {
public:
    void reckon(const Stage& stage, Sight& sight);

    std::vector<BlastHit> hits;
    std::vector<BlastShapeHit> shapeHits;

private:
    /// A piece of the body at hand.
    struct Member {
        Index shape; ///< The first member of the same shape.
        Index piece;
        Index firstStrike; ///< Among the fronts of `strikes_`.
        Index endStrike;
        Point push; ///< Its part of the body's.
    };

    /// Whose cover doesn't count against a piece.
    enum class Self { piece, body };

    /// Rays that cross one piece of a pane.
    struct Shadow {
        const Glass* glass;
        Range keys;
    };

    /// A key at which a pane's shadow begins or ends.
    struct ShadeEdge {
        double key;
        double logTransmission;
        int panes;
    };

    // light.cpp
    void addStrike(const Piece& piece, Self self, const Curve& curve, Range range, Sums& sums);
    void addLit(const Front& front, Self self, const Curve& curve, Range range, const Tally& alone, Tally& lit);
    void findLit(const Front& front, Self self, Range range);
    void addShaded(const Front& front, const Curve& curve, Range range, Tally& lit);
    void findShadows(const Front& front, Range range);
    void clipToArea(const Front& front, Curves& out);
    void traceStrikes(Index piece);

    // reckoner.cpp
    void reckonLone(const Piece& piece);
    void reckonGroups();
    void enlist(Index firstCandidate);
    Sums sumUp(std::span<Member> credited, Self self);
    void reckonGroup(Index firstCandidate);
    [[nodiscard]] bool isStruck(const Sums& sums) const;
    void addShapeHit(Shape shape, const Sums& sums, Point push);
    void addHit(Body body, const Sums& sums, Index firstShapeHit);
    [[nodiscard]] Sums sumsWithin(const Piece& piece) const;
    [[nodiscard]] Vec2 pointOf(const Sums& sums) const;
    [[nodiscard]] Point impulseOf(Point push) const;
    void finish();

    const Stage* stage_ = nullptr;
    Sight* sight_ = nullptr;
    Strength strength_;
    double impulsePerSpread_ = 0;

    std::vector<BlastHit> unsorted_;
    std::vector<Index> firstShapeHits_; ///< For each of `unsorted_`, and then the end.
    NearestFirst nearestFirst_;

    KeyMap groupOfBody_;
    std::vector<Body> groupedBodies_; ///< Those that aren't one convex piece in a plain area.
    std::vector<Index> groups_;       ///< The first candidate of each.
    std::span<const Candidate> candidates_;
    std::vector<Index> nextInGroup_; ///< For each candidate.
    KeyMap memberOfShape_;
    std::vector<Member> members_;
    Scenery strikes_;
    Envelope own_;
    std::vector<Span> ownSpans_;
    std::vector<Member> ofShape_;

    Curves clipped_;
    Curves outline_;
    std::vector<double> cuts_;
    std::vector<Range> lit_;
    std::vector<Shadow> shadows_;
    std::vector<ShadeEdge> shades_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
