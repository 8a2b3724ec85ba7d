#include "tiled/tile_merger.hpp"

#include <polyclipping/clipper.hpp>

#include <algorithm>
#include <tuple>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

namespace clipper = ClipperLib;

/// Cells that a tile may reach from its own.
constexpr double farthestReach = 32;

clipper::Paths toPaths(const std::vector<Outline>& outlines, Point shift = {}) {
    clipper::Paths paths;
    for (const Outline& outline : outlines) {
        clipper::Path& path = paths.emplace_back();
        for (const Point p : outline) {
            path.emplace_back(std::llround(p.x + shift.x), std::llround(p.y + shift.y));
        }
    }
    return paths;
}

std::vector<Outline> combined(const clipper::Paths& subject, clipper::ClipType operation, const clipper::Paths& other) {
    clipper::Clipper engine;
    engine.AddPaths(subject, clipper::ptSubject, true);
    engine.AddPaths(other, clipper::ptClip, true);
    clipper::Paths paths;
    engine.Execute(operation, paths, clipper::pftNonZero, clipper::pftNonZero);
    std::vector<Outline> outlines;
    for (const clipper::Path& path : paths) {
        Outline& outline = outlines.emplace_back();
        for (const clipper::IntPoint& p : path) {
            outline.push_back({static_cast<double>(p.X), static_cast<double>(p.Y)});
        }
    }
    return outlines;
}

} // namespace

bool TileMerger::canCut(const std::vector<Outline>& outlines) const {
    std::size_t points = 0;
    for (const Outline& outline : outlines) {
        points += outline.size();
        for (const Point p : outline) {
            if (std::abs(p.x) > farthestReach * cell_.x || std::abs(p.y) > farthestReach * cell_.y) {
                return false;
            }
        }
    }
    return points <= mostPointsMerged;
}

std::vector<PlacedFragment> TileMerger::cut(const std::vector<Outline>& outlines, std::uint32_t kind) {
    Point low = farthestReach * cell_;
    Point high = -1 * low;
    for (const Outline& outline : outlines) {
        for (const Point p : outline) {
            low = {std::min(low.x, p.x), std::min(low.y, p.y)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y)};
        }
    }
    const clipper::Paths window = toPaths({{{}, {cell_.x, 0}, cell_, {0, cell_.y}}});
    std::vector<PlacedFragment> placed;
    for (auto y = static_cast<int>(std::floor(low.y / cell_.y)); y * cell_.y < high.y; ++y) {
        for (auto x = static_cast<int>(std::floor(low.x / cell_.x)); x * cell_.x < high.x; ++x) {
            edges_.spend(outlines.size());
            auto inside = combined(toPaths(outlines, {-x * cell_.x, -y * cell_.y}), clipper::ctIntersection, window);
            if (!inside.empty()) {
                placed.push_back({y, x, static_cast<std::uint32_t>(fragments_.size())});
                fragments_.push_back({std::move(inside), kind});
            }
        }
    }
    return placed;
}

const TileMerger::CellEdges& TileMerger::cellEdgesOf(const std::vector<std::uint32_t>& fragments) {
    const auto [entry, isNew] = cellEdges_.try_emplace(fragments);
    CellEdges& cellEdges = entry->second;
    if (!isNew) {
        return cellEdges;
    }
    std::map<std::uint32_t, clipper::Paths> byKind;
    for (const std::uint32_t index : fragments) {
        for (clipper::Path& path : toPaths(fragments_[index].outlines)) {
            edges_.spend(1 + path.size() / 4);
            byKind[fragments_[index].kind].push_back(std::move(path));
        }
    }
    // Where kinds overlap, the earlier one has the place.
    clipper::Paths taken;
    for (const auto& [kind, paths] : byKind) {
        edges_.spend(taken.size());
        for (const Outline& outline : combined(paths, clipper::ctDifference, taken)) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                addEdge(cellEdges, {outline[i], outline[(i + 1) % outline.size()], kind});
            }
        }
        taken.insert(taken.end(), paths.begin(), paths.end());
    }
    for (auto& side : cellEdges.sides) {
        std::sort(side.begin(), side.end(), [](const Stretch& a, const Stretch& b) {
            return std::tie(a.low, a.high, a.kind) < std::tie(b.low, b.high, b.kind);
        });
    }
    return cellEdges;
}

void TileMerger::addEdge(CellEdges& cellEdges, const DirectedEdge& edge) const {
    const auto [a, b, kind] = edge;
    if (a.y == 0 && b.y == 0 && a.x < b.x) {
        cellEdges.sides[0].push_back({a.x, b.x, kind});
    } else if (a.x == cell_.x && b.x == cell_.x && a.y < b.y) {
        cellEdges.sides[1].push_back({a.y, b.y, kind});
    } else if (a.y == cell_.y && b.y == cell_.y && a.x > b.x) {
        cellEdges.sides[2].push_back({b.x, a.x, kind});
    } else if (a.x == 0 && b.x == 0 && a.y > b.y) {
        cellEdges.sides[3].push_back({b.y, a.y, kind});
    } else {
        cellEdges.inner.push_back(edge);
    }
}

/// Adds the stretches of one side of a cell that its neighbour doesn't cover.
void TileMerger::addOpenSide(std::vector<DirectedEdge>& edges, Point corner, std::size_t side, const CellEdges& own,
                             const CellEdges* neighbour) const {
    const auto along = [&](double t) {
        return corner + (side % 2 == 0 ? Point{t, side == 0 ? 0 : cell_.y} : Point{side == 1 ? cell_.x : 0, t});
    };
    const auto covers = neighbour != nullptr ? std::span{neighbour->sides[(side + 2) % 4]} : std::span<const Stretch>{};
    for (const Stretch& stretch : own.sides[side]) {
        const auto add = [&](double low, double high) {
            if (low < high) {
                edges.push_back({along(side < 2 ? low : high), along(side < 2 ? high : low), stretch.kind});
            }
        };
        double reached = stretch.low;
        for (const Stretch& cover : covers) {
            add(reached, std::min(cover.low, stretch.high));
            reached = std::max(reached, cover.high);
        }
        add(reached, stretch.high);
    }
}

std::vector<Loop> TileMerger::trace(std::span<const PlacedFragment> placed) {
    using Cell = std::pair<int, int>; // y, x
    std::vector<std::pair<Cell, const CellEdges*>> cells;
    std::vector<std::uint32_t> fragments;
    for (std::size_t i = 0; i < placed.size(); ++i) {
        fragments.push_back(placed[i].fragment);
        if (i + 1 == placed.size() || placed[i + 1].y != placed[i].y || placed[i + 1].x != placed[i].x) {
            cells.push_back({{placed[i].y, placed[i].x}, &cellEdgesOf(fragments)});
            fragments.clear();
        }
    }

    // As the cells go by in order, so do their neighbours on each side.
    constexpr std::array<Cell, 4> steps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    std::array<std::size_t, 4> cursors{};
    std::vector<DirectedEdge> edges;
    for (const auto& [cell, cellEdges] : cells) {
        const std::size_t before = edges.size();
        const Point corner{cell.second * cell_.x, cell.first * cell_.y};
        for (const DirectedEdge& edge : cellEdges->inner) {
            edges.push_back({corner + edge.from, corner + edge.to, edge.kind});
        }
        for (std::size_t side = 0; side < 4; ++side) {
            const Cell next{cell.first + steps[side].first, cell.second + steps[side].second};
            std::size_t& cursor = cursors[side];
            while (cursor + 1 < cells.size() && cells[cursor].first < next) {
                ++cursor;
            }
            addOpenSide(edges, corner, side, *cellEdges, cells[cursor].first == next ? cells[cursor].second : nullptr);
        }
        edges_.spend(edges.size() - before);
    }
    return linkLoops(std::move(edges));
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
