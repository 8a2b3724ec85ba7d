#pragma once

#include "base/key_map.hpp"
#include "mechanics/blasts/candidates.hpp"
#include "mechanics/blasts/envelope.hpp"
#include "mechanics/blasts/origin_depenetration.hpp"
#include "mechanics/blasts/region.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// A part that has been read.
struct Piece {
    Part part;
    Body body{};
    Index firstFront = 0;
    Index endFront = 0;
    bool target = false;
    bool opaque = false;  ///< It is lit only where it is the nearest in the envelope.
    bool engulfs = false; ///< The origin is inside it, so it has no front.
    bool seen = false;    ///< It is the nearest somewhere in the envelope.
    bool isLine = false;
};

/// A front that lets a share through.
struct TranslucentFront {
    Index front = 0;
    std::uint32_t pane = 0;
    double logTransmission = 0;
    double highestKey = 0; ///< Of this one and all before it in the list.
};

/// What a blast sees: the parts in its area, and the cover that each ray meets.
class Visibility {
public:
    void look(const BlastQuery& query);

    /// Reads a candidate's geometry, and returns its piece. Returns `noIndex` for what the blast passes unaware.
    Index read(const BlastQuery& query, const Candidate& candidate, Role& role);
    [[nodiscard]] Solid solidOf(const Piece& piece) const;
    /// Every part in range of the bodies that `isWanted` lists, hidden or not, nearest first. Call it at most once.
    std::span<const Candidate> gatherBodies(World world, const KeyMap& isWanted, std::span<const Body> bodies);
    /// The piece that look() made of a part, or `noIndex`. It can be asked after gatherBodies().
    [[nodiscard]] Index pieceOf(Part part) const { return pieceOfPart_.find(keyOf(part)); }
    /// The first span that ends after a key.
    [[nodiscard]] Index spanAt(double key) const;
    /// How far apart two edges at a depth can be by rounding alone, in metres.
    [[nodiscard]] double seamAt(double depth) const { return seamAtOrigin_ + seamPerMetre * depth; }

    OriginDepenetration depenetration;
    Region region;
    OccluderSet occluders;
    std::vector<Piece> pieces;
    std::vector<Span> spans;                   ///< The nearest opaque cover along every ray, in order.
    std::vector<TranslucentFront> translucent; ///< In order of first key.
    double escaping = 1;   ///< The share of the blast that gets out of whatever the origin is inside.
    bool hasLines = false; ///< Some piece is an edge or part of a chain.

private:
    /// Four roundings of a float: a vertex and its body's position, on each side of a seam.
    static constexpr double seamPerMetre = 4.8e-7;

    /// Mixes in the child by a large odd factor, so that the parts of nearby fixtures don't share keys.
    static std::uint64_t keyOf(Part part) { return port::keyOf(part.shape) + 0x9E3779B97F4A7C15 * part.child; }

    // visibility_search.cpp
    void sweep(const BlastQuery& query);
    double gatherNearest(World world);
    void gatherSquare(World world, double radius);
    void gatherRing(World world, double inner, double outer);
    void readCandidates(const BlastQuery& query);

    // visibility.cpp
    void addCover(const BlastQuery& query, Index piece, const Role& role);
    void addShield(Index front, const Role& role);
    void addSolidSide(const BlastQuery& query, const Front& front, Index curve, const Role& role);
    void cutAtMuzzle(const Solid& solid, Index firstCurve);
    [[nodiscard]] Index seamAfter(Index span) const;
    void closeSeams();

    Envelope envelope_;
    Candidates candidates_;
    bool inRings_ = false; ///< Whether the engine may hand over a part more than once.
    KeyMap pieceOfPart_;
    double seamAtOrigin_ = 0;
    Curves spare_;
    Curves outline_;
    std::vector<double> cuts_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
