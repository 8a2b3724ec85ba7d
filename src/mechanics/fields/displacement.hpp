#pragma once

// The water that a body displaces.

#include "mechanics/fields/fluid_drag.hpp"
#include "mechanics/fields/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Points are from the centre of mass. Where a body's shapes overlap they count twice, as they do in its mass.
struct Displacement {
    float area = 0;
    float mass = 0;
    Vec2 massMoment{0, 0};
    Vec2 current{0, 0}; ///< The mean over the area, as is the damping.
    float damping = 0;
    Waterline waterline{}; ///< For a gravity of 1.
};

/// Cuts a body's pieces by the waters round it, from the topmost down, so that no point is in two.
class WaterClipper {
public:
    struct Dip {
        Slot region = noSlot;
        Vec2 point{0, 0}; ///< The centroid of some of what is in it.
    };

    /// `regions` has the topmost water's first. The pieces are from the centre of mass, at the subject's delay.
    Displacement displace(const FieldTables& tables, std::span<const Slot> regions, std::span<const Convex> pieces,
                          const FieldSubject& subject, Vec2 up);
    /// Of the last call.
    [[nodiscard]] std::span<const WettedEdge> edges() const { return edges_; }
    [[nodiscard]] std::span<const Dip> dips() const { return dips_; }

private:
    /// A region that may meet the piece, and its borders that cross it.
    struct Basin {
        Slot region = noSlot;
        std::size_t firstBorder = 0;
        std::size_t endBorder = 0;
    };

    /// Some of a piece that is in none of the basins before `basin`.
    struct Remainder {
        std::size_t firstEdge = 0;
        std::size_t basin = 0;
    };

    /// The piece is within `reach` of the centre of mass.
    void addBasin(Slot slot, const FieldRegion& region, const Convex& piece, float reach, const FieldSubject& subject);
    /// Leaves in `wet_` what of `whole_` is in a basin, and keeps the rest for the next. If nothing is, it returns
    /// false.
    bool cutBy(std::size_t basin);
    void takeRemainder(std::size_t& basin);

    ScratchList<Basin> basins_;
    ScratchList<HalfPlane> borders_;
    std::vector<Remainder> remainders_;
    std::vector<OutlineEdge> remainderEdges_;
    Outline whole_;
    Outline wet_;
    Outline clipped_;
    ScratchList<WettedEdge> edges_;
    ScratchList<Dip> dips_;
};

} // namespace knack::inline KNACK_PORT::detail
