// Ear clipping, shortest cut first so that pieces are plump, then Hertel and Mehlhorn's merging of neighbours.

#include "geometry/outline.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// A convex piece, as indices into the outline.
using Corners = std::vector<std::size_t>;

bool isConvex(const Outline& outline, const Corners& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = outline[corners[i]];
        const Point b = outline[corners[(i + 1) % corners.size()]];
        const Point c = outline[corners[(i + 2) % corners.size()]];
        if (cross(b - a, c - b) < 0) {
            return false;
        }
    }
    return true;
}

class EarClipper {
public:
    explicit EarClipper(const Outline& outline) : outline_{outline} {
        const std::size_t count = outline.size();
        for (std::size_t i = 0; i < count; ++i) {
            ring_.push_back({(i + count - 1) % count, (i + 1) % count});
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (turn(i) <= 0) {
                reflex_.push_back(i);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            cuts_.push_back(cutLength(i));
        }
    }

    /// Triangles (before, tip, after). Each one's side from `after` to `before` borders a later triangle.
    std::vector<Corners> triangles() {
        std::vector<Corners> result;
        while (result.size() + 2 < outline_.size()) {
            const auto tip = static_cast<std::size_t>(std::min_element(cuts_.begin(), cuts_.end()) - cuts_.begin());
            if (cuts_[tip] == noEar) {
                break; // What is left has no area.
            }
            const auto [before, after] = ring_[tip];
            result.push_back({before, tip, after});
            ring_[before].after = after;
            ring_[after].before = before;
            cuts_[tip] = noEar;
            std::erase_if(reflex_,
                          [&, a = before, b = after](std::size_t i) { return (i == a || i == b) && turn(i) > 0; });
            cuts_[before] = cutLength(before);
            cuts_[after] = cutLength(after);
        }
        return result;
    }

private:
    static constexpr double noEar = std::numeric_limits<double>::infinity();

    struct Link {
        std::size_t before;
        std::size_t after;
    };

    [[nodiscard]] double turn(std::size_t i) const {
        return cross(outline_[i] - outline_[ring_[i].before], outline_[ring_[i].after] - outline_[i]);
    }

    [[nodiscard]] double cutLength(std::size_t tip) const {
        const Link link = ring_[tip];
        const Point a = outline_[link.before];
        const Point b = outline_[tip];
        const Point c = outline_[link.after];
        const auto isInside = [&](std::size_t i) {
            const Point p = outline_[i];
            return i != link.before && i != link.after && cross(a - c, p - c) >= 0 && cross(b - a, p - a) >= 0 &&
                   cross(c - b, p - b) >= 0;
        };
        return turn(tip) <= 0 || std::any_of(reflex_.begin(), reflex_.end(), isInside) ? noEar : length(c - a);
    }

    const Outline& outline_;
    std::vector<Link> ring_;
    std::vector<std::size_t> reflex_;
    std::vector<double> cuts_;
};

/// Grows each triangle by the earlier pieces that border it, where the result is still convex and small enough.
std::vector<Corners> mergedPieces(const Outline& outline, std::vector<Corners> pieces, std::size_t mostCorners) {
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> behindCut;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Corners triangle = pieces[i];
        for (std::size_t side = 0; side < 3; ++side) {
            const auto found = behindCut.find({triangle[side], triangle[(side + 1) % 3]});
            if (found == behindCut.end()) {
                continue;
            }
            Corners& neighbour = pieces[found->second];
            Corners joined = pieces[i];
            joined.insert(std::find(joined.begin(), joined.end(), triangle[side]) + 1, neighbour.begin() + 1,
                          neighbour.end() - 1);
            if (joined.size() <= mostCorners && isConvex(outline, joined)) {
                pieces[i] = std::move(joined);
                neighbour.clear();
            }
        }
        behindCut[{triangle[0], triangle[2]}] = i;
    }
    return pieces;
}

} // namespace

std::vector<Outline> convexPieces(const Outline& outline, std::size_t mostCorners) {
    Corners all;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        all.push_back(i);
    }
    if (all.size() <= mostCorners && isConvex(outline, all)) {
        return {outline};
    }
    std::vector<Outline> result;
    for (const Corners& corners : mergedPieces(outline, EarClipper{outline}.triangles(), mostCorners)) {
        Outline piece;
        for (const std::size_t corner : corners) {
            piece.push_back(outline[corner]);
        }
        piece = simplified(piece);
        if (!piece.empty()) {
            result.push_back(std::move(piece));
        }
    }
    return result;
}

} // namespace knack::inline KNACK_PORT::levels::detail
