#pragma once

#include "mechanics/blasts/outline_curves.hpp"

#include <knack/blast.hpp>

namespace knack::inline KNACK_PORT::detail {

namespace blast {

/// A blast's area in the view's frame.
struct Region {
    /// In rising order of first key. Where it runs through the origin, or along a ray, it has no curve.
    Curves outline;
    std::vector<Range> directions; ///< The keys of the rays that pass through it, in rising order.
    Range keys;                    ///< Every key that a ray could have.
    double spread = 0;             ///< The angle of all its rays, or their width if they are parallel.
    double reach = 0;              ///< The depth of its furthest point.
    double clearDepth = 0;         ///< Everything nearer than this is inside, whatever its key.
    bool starShaped = true;        ///< Whether each of its rays starts inside it and leaves it once.
    bool holdsOrigin = true;       ///< Whether any ray starts inside it.
    Box bounds;                    ///< In the world, around it and the origin.

    [[nodiscard]] bool isAllRound() const { return directions.size() == 1 && directions[0].width() == keys.width(); }
};

} // namespace blast

/// Makes and reads a BlastArea.
struct AreaAccess {
    using Kind = BlastArea::Kind;

    static BlastArea make(Kind kind, float reach, Vec2 direction, float spread);
    static BlastArea make(std::span<const Vec2> polygon, Pose pose);

    static Status check(const BlastArea& area);
    static blast::View viewOf(const BlastArea& area, Vec2 origin);
    /// The area must have passed check().
    static void place(const BlastArea& area, const blast::View& view, blast::Region& region);

private:
    static std::span<const Vec2> pointsOf(const BlastArea& area);
    static void traceCone(const BlastArea& area, const blast::View& view, blast::Region& region);
    static void traceShape(const BlastArea& area, const blast::View& view, blast::Region& region);
};

} // namespace knack::inline KNACK_PORT::detail
