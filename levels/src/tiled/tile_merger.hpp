#pragma once

/// @file
/// Merges the shapes of many tiles into outlines, in time that grows with the number of tiles.
///
/// A general polygon union is quadratic on large maps. So each distinct tile is cut along the grid once, into
/// fragments. Where two cells are filled on both sides of their border, that stretch of border cancels, and the edges
/// that are left are linked into loops. Clipper only ever sees the inside of one cell.

#include "files/budget.hpp"
#include "geometry/point.hpp"

#include <array>
#include <map>
#include <span>

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// Coordinates here have y up, and are whole numbers of this many to a pixel, so that comparing them is exact.
inline constexpr double unitsPerPixel = 256;

/// In one tile. The time to merge a tile's own shapes grows with the square of their points, or worse.
inline constexpr std::size_t mostPointsMerged = 256;

/// An edge with solid on its left. Tiles with the same properties have the same kind.
struct DirectedEdge {
    Point from{};
    Point to{};
    std::uint32_t kind = 0;
};

/// Edges end to end. Around a solid it runs anticlockwise, and around a hole clockwise.
using Loop = std::vector<DirectedEdge>;

/// A fragment in a cell. Cell (x, y) has its bottom left corner at (x, y) times the cell's size.
struct PlacedFragment {
    int y = 0;
    int x = 0;
    std::uint32_t fragment = 0;

    friend auto operator<=>(const PlacedFragment&, const PlacedFragment&) = default;
};

class TileMerger {
public:
    TileMerger(Point cell, Budget& edges) : cell_{cell}, edges_{edges} {}

    /// Whether outlines are few and small enough for cut(). One that isn't is better left as it is.
    [[nodiscard]] bool canCut(const std::vector<Outline>& outlines) const;

    /// Cuts the union of anticlockwise outlines along the grid.
    [[nodiscard]] std::vector<PlacedFragment> cut(const std::vector<Outline>& outlines, std::uint32_t kind);

    /// The outlines of the union of fragments, which are sorted.
    [[nodiscard]] std::vector<Loop> trace(std::span<const PlacedFragment> placed);

private:
    struct Fragment {
        std::vector<Outline> outlines; ///< In the cell's frame.
        std::uint32_t kind;
    };

    /// A filled stretch of one side of a cell.
    struct Stretch {
        double low;
        double high;
        std::uint32_t kind;
    };

    /// The edges of all that is in one cell.
    struct CellEdges {
        std::vector<DirectedEdge> inner;
        std::array<std::vector<Stretch>, 4> sides; ///< Bottom, right, top, left; each sorted.
    };

    const CellEdges& cellEdgesOf(const std::vector<std::uint32_t>& fragments);
    void addEdge(CellEdges& cellEdges, const DirectedEdge& edge) const;
    void addOpenSide(std::vector<DirectedEdge>& edges, Point corner, std::size_t side, const CellEdges& own,
                     const CellEdges* neighbour) const;

    Point cell_;
    Budget& edges_;
    std::vector<Fragment> fragments_;
    std::map<std::vector<std::uint32_t>, CellEdges> cellEdges_;
};

/// Links edges into loops. Where loops touch at a corner, they stay apart. In edge_linking.cpp.
[[nodiscard]] std::vector<Loop> linkLoops(std::vector<DirectedEdge> edges);

/// Links edges of one kind, in either direction, into lines that end wherever other than two meet.
[[nodiscard]] std::vector<Outline> linkLines(std::vector<DirectedEdge> edges);

/// An open line without the points that lie on a straight stretch.
[[nodiscard]] Outline straightened(const Outline& line);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
