#pragma once

#include "base/key_map.hpp"
#include "mechanics/blasts/ray_integral.hpp"
#include "mechanics/blasts/visibility.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// Works out the hits from what a blast sees.
///
/// A ray strikes a body once, at the first point that is both in the body and in the area. Summing those strikes
/// gives what the body would get alone. Summing the ones that no cover stops gives what it does get.
class ExposureIntegrator {
public:
    void integrate(const BlastQuery& query, Visibility& visibility);

    std::vector<BlastHit> hits;
    std::vector<BlastShapeHit> shapeHits;

private:
    /// A piece of the body at hand.
    struct Member {
        Index shape; ///< The first member of the same shape.
        Index piece;
        Index firstStrike; ///< Among the fronts of `strikes_`.
        Index endStrike;
        Vec2d push; ///< Its part of the body's.
    };

    /// Whose cover doesn't count against a piece.
    enum class Self { piece, body };

    /// Rays that cross one piece of a pane.
    struct Shadow {
        const TranslucentFront* translucent;
        Range keys;
    };

    /// A key at which a pane's shadow begins or ends.
    struct ShadeEdge {
        double key;
        double logTransmission;
        int panes;
    };

    // exposure_rays.cpp
    void addStrike(const Piece& piece, Self self, const Curve& curve, Range range, Sums& sums);
    void addLit(const Front& front, Self self, const Curve& curve, Range range, const RayIntegral& alone,
                RayIntegral& lit);
    void findLit(const Front& front, Self self, Range range);
    void addShaded(const Front& front, const Curve& curve, Range range, RayIntegral& lit);
    void findShadows(const Front& front, Range range);
    void clipToArea(const Front& front, Curves& out);
    void traceStrikes(Index piece);

    // exposure_integrator.cpp
    void integrateSingle(const Piece& piece);
    void integrateGroups();
    void enlist(Index firstCandidate);
    Sums sumUp(std::span<Member> credited, Self self);
    void integrateGroup(Index firstCandidate);
    [[nodiscard]] bool isStruck(const Sums& sums) const;
    void addShapeHit(Shape shape, const Sums& sums, Vec2d push);
    void addHit(Body body, const Sums& sums, Index firstShapeHit);
    [[nodiscard]] Sums sumsWithin(const Piece& piece) const;
    [[nodiscard]] Vec2 pointOf(const Sums& sums) const;
    [[nodiscard]] Vec2d impulseOf(Vec2d push) const;
    void finish();

    const BlastQuery* query_ = nullptr;
    Visibility* visibility_ = nullptr;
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
    OccluderSet strikes_;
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
