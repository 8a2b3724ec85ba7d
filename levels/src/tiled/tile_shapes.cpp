#include "tiled/tile_shapes.hpp"

#include "geometry/outline.hpp"
#include "known_properties.hpp"
#include "text.hpp"
#include "tiled/conventions.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Units. A shape drawn freehand to within half a pixel of its tile's border was meant to reach it.
constexpr double snapDistance = unitsPerPixel / 2;

/// Equal for parts with the same name and properties, in whatever order those are written.
std::string signatureOf(const TilePart& part) {
    std::map<std::string, std::string> values;
    for (const Property& property : part.properties) {
        const Properties one{property};
        const auto number = numberProperty(one, property.name);
        const auto flag = boolProperty(one, property.name);
        values.emplace(folded(property.name), flag     ? numberText(*flag ? 1 : 0)
                                              : number ? numberText(*number)
                                                       : textProperty(one, property.name).value_or(""));
    }
    std::string signature = part.name;
    for (const auto& [name, value] : values) {
        signature.append(1, '\0').append(name).append(1, '\0').append(value);
    }
    return signature;
}

/// A loop starts at its lowest, leftmost point, which is a true corner.
Outline cornersOf(const Loop& loop) {
    Outline line{loop.front().from};
    for (const DirectedEdge& edge : loop) {
        line.push_back(edge.to);
    }
    line = straightened(line);
    line.pop_back();
    return line;
}

} // namespace

TileShapes::TileShapes(BodyDef& body, Point cell, double metresPerUnit, ReadContext& reading)
    : body_{body}, cell_{cell}, toMetres_{Affine::scale(metresPerUnit, metresPerUnit)}, reading_{reading},
      merger_{cell, reading.tileEdges} {}

std::uint32_t TileShapes::groupOf(const ShapeDef& shape, const Properties& nearestFirst) {
    const KnownProperties known{nearestFirst};
    const auto next = static_cast<std::uint32_t>(groups_.size());
    if (known.flag("one_way") && !shape.sensor) {
        groups_.push_back({Merging::rows, {}});
    } else if (shape.sensor || body_.type == BodyType::dynamic || known.number("blast_transmission", 0, 0, 1) > 0) {
        groups_.push_back({Merging::filled, {}});
    } else {
        const auto [entry, isNew] =
            groupByFilter_.try_emplace({shape.filter.category, shape.filter.mask, shape.filter.group}, next);
        if (!isNew) {
            return entry->second;
        }
        groups_.push_back({Merging::outline, {}});
    }
    return next;
}

std::uint32_t TileShapes::kindOf(TilePart& part) {
    const auto [entry, isNew] = kindByProperties_.try_emplace(signatureOf(part), kinds_.size());
    if (isNew) {
        Properties nearestFirst = part.properties;
        reading_.inherit(nearestFirst, body_.properties);
        ShapeDef shape = materialFrom(nearestFirst);
        shape.name = std::move(part.name);
        shape.properties = std::move(part.properties);
        const std::uint32_t group = groupOf(shape, nearestFirst);
        kinds_.push_back({std::move(shape), group, {}});
    }
    return entry->second;
}

Point TileShapes::snapped(Point p) const {
    const auto snap = [](double value, double size) {
        const double line = std::round(value / size) * size;
        return std::abs(value - line) <= std::min(snapDistance, size / 16) ? line : std::round(value);
    };
    return {snap(p.x, cell_.x), snap(p.y, cell_.y)};
}

PreparedTile TileShapes::prepare(std::vector<TilePart> parts, const std::string& place) {
    PreparedTile prepared;
    std::map<std::uint32_t, std::vector<Outline>> areas;
    for (TilePart& part : parts) {
        const std::uint32_t kind = kindOf(part);
        if (part.raw.isFaceted) {
            reading_.note(NoteKind::approximated, place, std::string{facetedText});
        }
        Outline points = part.raw.points;
        std::transform(points.begin(), points.end(), points.begin(), [&](Point p) { return snapped(p); });
        const bool isLine = part.raw.kind == RawShape::Kind::line;
        if (isLine && prepared.lines.size() + points.size() <= mostPointsMerged) {
            for (std::size_t i = 1; i < points.size(); ++i) {
                prepared.lines.push_back({points[i - 1], points[i], kind});
            }
        } else if (points = simplified(points);
                   !isLine && !points.empty() && merger_.canCut({points}) && !meetsItself(points)) {
            areas[kind].push_back(std::move(points));
        } else {
            prepared.unmerged.emplace_back(std::move(part.raw), kind);
        }
    }
    for (const auto& [kind, outlines] : areas) {
        if (!merger_.canCut(outlines)) {
            for (const Outline& outline : outlines) {
                prepared.unmerged.emplace_back(RawShape{.points = outline}, kind);
            }
            continue;
        }
        for (const PlacedFragment& fragment : merger_.cut(outlines, kind)) {
            prepared.fragments.push_back(fragment);
            prepared.groups.push_back(kinds_[kind].group);
        }
    }
    return prepared;
}

void TileShapes::place(const PreparedTile& prepared, int x, int y) {
    reading_.tiles.spend(std::max<std::size_t>(prepared.fragments.size(), 1) - 1);
    for (std::size_t i = 0; i < prepared.fragments.size(); ++i) {
        const PlacedFragment& fragment = prepared.fragments[i];
        groups_[prepared.groups[i]].placed.push_back({y + fragment.y, x + fragment.x, fragment.fragment});
    }
    const Point corner{x * cell_.x, y * cell_.y};
    reading_.tileEdges.spend(prepared.lines.size());
    for (const DirectedEdge& edge : prepared.lines) {
        kinds_[edge.kind].lines.push_back({corner + edge.from, corner + edge.to, edge.kind});
    }
    for (const auto& [raw, kind] : prepared.unmerged) {
        add(kind, raw.mapped(toMetres_ * Affine::move(corner)).geometry());
    }
}

void TileShapes::add(std::uint32_t kind, Geometry geometry) {
    ShapeDef shape = kinds_[kind].shape;
    reading_.spendOn(shape.properties);
    reading_.textBytes.spend(shape.name.size());
    shape.geometry = std::move(geometry);
    reading_.addShape(body_, std::move(shape));
}

/// A loop of several kinds becomes a chain for each run of one kind, which knows where its neighbours go on.
void TileShapes::addLoop(Loop loop) {
    const auto differ = [](const DirectedEdge& a, const DirectedEdge& b) { return a.kind != b.kind; };
    const auto change = std::adjacent_find(loop.begin(), loop.end(), differ);
    if (change == loop.end()) {
        add(loop.front().kind, Chain{.points = toVecs(toMetres_(cornersOf(loop))), .loop = true});
        return;
    }
    std::rotate(loop.begin(), change + 1, loop.end());
    for (std::size_t first = 0, last = 0; first < loop.size(); first = last) {
        Outline line{loop[first].from};
        for (; last < loop.size() && loop[last].kind == loop[first].kind; ++last) {
            line.push_back(loop[last].to);
        }
        add(loop[first].kind, Chain{.points = toVecs(toMetres_(straightened(line))),
                                    .before = toVec(toMetres_(loop[(first + loop.size() - 1) % loop.size()].from)),
                                    .after = toVec(toMetres_(loop[last % loop.size()].to))});
    }
}

/// Adds nothing, and returns false, if there is a hole or an outline that can't be filled.
bool TileShapes::addFilled(const std::vector<Loop>& loops) {
    std::vector<Outline> outlines;
    for (const Loop& loop : loops) {
        const Outline& outline = outlines.emplace_back(cornersOf(loop));
        if (momentsOf(outline).area < 0 || outline.size() > maxPolygonPoints || meetsItself(outline)) {
            return false;
        }
    }
    for (std::size_t i = 0; i < loops.size(); ++i) {
        add(loops[i].front().kind, Polygon{toVecs(toMetres_(outlines[i]))});
    }
    return true;
}

void TileShapes::addRows(std::span<const PlacedFragment> placed) {
    for (auto first = placed.begin(), last = first; first != placed.end(); first = last) {
        last = std::find_if(first, placed.end(), [&](const PlacedFragment& other) { return other.y != first->y; });
        if (const auto loops = merger_.trace({first, last}); !addFilled(loops)) {
            reading_.note(NoteKind::approximated, body_.place + ", row " + std::to_string(-1 - first->y),
                          "its tiles can't be merged into filled polygons, so they are hollow loops");
            for (const Loop& loop : loops) {
                addLoop(loop);
            }
        }
    }
}

void TileShapes::finish() {
    for (Group& group : groups_) {
        std::sort(group.placed.begin(), group.placed.end());
        group.placed.erase(std::unique(group.placed.begin(), group.placed.end()), group.placed.end());
        if (group.merging == Merging::outline) {
            for (Loop& loop : merger_.trace(group.placed)) {
                addLoop(std::move(loop));
            }
        } else if (group.merging == Merging::rows || !addFilled(merger_.trace(group.placed))) {
            addRows(group.placed);
        }
    }
    for (std::uint32_t kind = 0; kind < kinds_.size(); ++kind) {
        for (const Outline& line : linkLines(std::move(kinds_[kind].lines))) {
            add(kind, Chain{.points = toVecs(toMetres_(line)), .sides = Sides::both});
        }
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
