#pragma once

#include "mechanics/blasts/outline_curves.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// How far a body may sink into an edge that it rests on, in metres: twice the engines' linear slop.
inline constexpr Metres restingDepth{0.01f};

/// A run of one piece's curves, each beginning at the key where the last ends.
struct Front {
    Range keys;
    Index firstCurve = 0;
    Index lastCurve = 0;
    Index piece = 0;
    Index firstSpan = noIndex; ///< The first of the blast's spans in which it is the nearest cover.
    float nearest = 0;         ///< No curve has a smaller depth.
    float furthest = 0;        ///< No curve has a greater depth.
    bool thin = false;         ///< An edge or a chain's segment.
    Vec2d middle{0, 0};        ///< A point well inside its piece.
};

/// The curves and fronts of one blast.
struct OccluderSet {
    View view;
    Curves curves;
    std::vector<Front> fronts;

    /// The curve of a front at a key, or the nearest to it.
    [[nodiscard]] Index curveAt(const Front& front, double key) const {
        Index curve = front.firstCurve;
        while (curve < front.lastCurve && curves[curve].keys.end <= key) {
            ++curve;
        }
        return curve;
    }

    /// Calls `visit(curve, range)` for the curves of a front in a range. The first and last stretch to cover it.
    template <typename Visit>
    void forEachCurve(const Front& front, Range range, Visit&& visit) const {
        for (Index curve = curveAt(front, range.begin); !range.empty(); ++curve) {
            const double end = curve < front.lastCurve ? std::min(range.end, curves[curve].keys.end) : range.end;
            visit(curves[curve], Range{range.begin, end});
            range.begin = end;
        }
    }

    /// Whether a front belongs to something that rests against the far side of a thin one, and barely pokes through.
    [[nodiscard]] bool restsBehind(const Front& front, const Front& wall) const;

    /// Calls `visit(range)` for each part of `range` in which `first` hides `second`.
    template <typename Visit>
    void whereHiding(const Front& first, const Front& second, Range range, Visit&& visit) const {
        if (first.nearest >= second.furthest || (second.thin && restsBehind(first, second))) {
            return;
        }
        if (first.furthest < second.nearest || (first.thin && restsBehind(second, first))) {
            visit(range);
            return;
        }
        forEachCurve(first, range, [&](const Curve& mine, Range outer) {
            forEachCurve(second, outer,
                         [&](const Curve& other, Range inner) { whereNearer(view, mine, other, inner, visit); });
        });
    }
};

/// The rays of a range, and the front that they meet first.
struct Span {
    static constexpr Index open = noIndex;        ///< They meet nothing.
    static constexpr Index outside = noIndex - 1; ///< They aren't the blast's.

    Range keys;
    Index front = open;

    [[nodiscard]] bool hasFront() const { return front < outside; }
};

/// The nearest front along every ray. Fronts may come in any order, but nearest first is quickest.
///
/// It is a linked list of spans, which are split but never removed. A table of evenly spaced keys points into it, so
/// that finding a key takes a few steps however many spans there are.
class Envelope {
public:
    /// Starts with the rays of `directions` open as far as `reach`. `expected` is roughly how many fronts will come.
    void reset(Range keys, std::span<const Range> directions, double reach, std::size_t expected);
    /// Keeps keys quick to find when many more fronts come than were expected.
    void expect(std::size_t fronts);
    void insert(const OccluderSet& occluders, Index front);

    /// Whether every ray of a range has stopped before a depth.
    [[nodiscard]] bool hides(Range range, float depth) const;
    /// Replaces `out` with the spans in order, neighbours of one front joined.
    void list(std::vector<Span>& out) const;

    /// Calls `visit(range)` for each span whose rays may pass a depth, in order.
    template <typename Visit>
    void forEachBeyond(float depth, Visit&& visit) const {
        for (Index node = 0; nodes_[node].next != node; node = nodes_[node].next) {
            if (nodes_[node].furthest > depth) {
                visit(Range{nodes_[node].begin, nodes_[nodes_[node].next].begin});
            }
        }
    }

private:
    struct Node {
        double begin;
        Index next;
        Index front;
        float furthest; ///< No ray of the span goes further.
    };

    [[nodiscard]] Index cellOf(double key) const { return static_cast<Index>((key - keys_.begin) * cellsPerKey_); }
    void pointCellsAt(Index node);
    /// The node that holds a key, which must be below the last.
    [[nodiscard]] Index find(double key) const;
    /// Ends a node at a key inside it, and returns the node that takes the rest.
    Index split(Index node, double key);
    /// Gives part of a node to a front, and returns the last node of that part.
    Index claim(Index node, Range range, Index front, float furthest);

    static constexpr std::size_t mostCells = 8192; ///< Beyond this, keeping them up costs more than they save.

    Range keys_;
    double cellsPerKey_ = 0;
    std::vector<Node> nodes_;
    std::vector<Index> cells_; ///< For each cell, the last node that begins in an earlier one.
};

} // namespace knack::inline KNACK_PORT::detail::blast
