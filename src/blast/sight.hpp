#pragma once

#include "blast/envelope.hpp"
#include "blast/footing.hpp"
#include "blast/nearest_first.hpp"
#include "blast/region.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// A part whose bounds reach into the area. Its geometry is read only if it may be seen.
struct Candidate {
    Part part;
    Box box;       ///< In the view's frame.
    float nearest; ///< No point of it has a smaller depth.
    Index piece;   ///< `noIndex` until it is read.
};

/// A part that has been read.
struct Piece {
    Part part;
    Body body{};
    Index firstFront = 0;
    Index endFront = 0;
    bool target = false;
    bool opaque = false;  ///< All its fronts are in the envelope, so it is lit only where it is the nearest there.
    bool engulfs = false; ///< The origin is inside it, so it has no front.
    bool seen = false;    ///< It is the nearest somewhere in the envelope.
};

/// A front that lets a share through.
struct Glass {
    Index front = 0;
    double logTransmission = 0;
    double highestKey = 0; ///< Of this one and all before it in the list.
};

/// What a blast sees: the parts in its area, and the cover that each ray meets.
class Sight {
public:
    void look(const Stage& stage);

    /// Reads a candidate's geometry, and returns its piece. Returns `noIndex` for what the blast passes unaware.
    Index read(const Stage& stage, Candidate& candidate, Role& role);
    [[nodiscard]] Solid solidOf(const Piece& piece) const;
    /// The keys of every ray that could meet a candidate.
    [[nodiscard]] Range keysOf(const Candidate& candidate) const;
    /// The first span that ends after a key.
    [[nodiscard]] Index spanAt(double key) const;
    /// How far apart two edges at a depth can be by rounding alone, in metres.
    [[nodiscard]] double seamAt(double depth) const { return seamAtOrigin_ + seamPerMetre * depth; }

    Footing footing;
    Region region;
    Scenery scenery;
    std::vector<Candidate> candidates;
    NearestFirst nearestFirst; ///< The order of `candidates`.
    std::vector<Piece> pieces;
    std::vector<Span> spans;  ///< The nearest opaque cover along every ray, in order.
    std::vector<Glass> glass; ///< In order of first key.
    double escaping = 1;      ///< The share of the blast that gets out of whatever the origin is inside.

private:
    /// Four roundings of a float: a vertex and its body's position, on each side of a seam.
    static constexpr double seamPerMetre = 4.8e-7;

    void gather(const Stage& stage);
    void sweep(const Stage& stage);
    void addCover(const Stage& stage, Index piece, const Role& role);
    void addShield(Index front, float transmission);
    void addSolidSide(const Stage& stage, const Front& front, Index curve, float transmission);
    void cutAtMuzzle(const Solid& solid, Index firstCurve);
    [[nodiscard]] Index seamAfter(Index span) const;
    void closeSeams();

    Envelope envelope_;
    double seamAtOrigin_ = 0;
    Curves spare_;
    Curves outline_;
    std::vector<double> cuts_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
