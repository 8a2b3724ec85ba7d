#include "mechanics/fields/displacement.hpp"

#include "math/separation.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A round region's border is taken as this many tangents on each side of the one nearest to the piece.
constexpr int tangentsASide = 8;

/// Calls `visit(normal)` for tangents that are spread over the arc that a piece can reach.
template <typename Visit>
void forEachTangent(const Convex& region, Vec2 middle, float reach, Visit&& visit) {
    Convex core = region;
    core.radius = 0;
    const Separation between = separation(core, disc(middle));
    if (between.distance + reach <= region.radius) {
        return;
    }
    constexpr float widest = 2 * pi / (2 * tangentsASide + 1);
    const Rotation turn =
        rotationBy(between.distance > reach ? pi / (2 * tangentsASide) * reach / between.distance : widest);
    Vec2 left = between.normal;
    Vec2 right = between.normal;
    visit(between.normal);
    for (int i = 0; i < tangentsASide; ++i) {
        visit(left = rotate(turn, left));
        visit(right = unrotate(turn, right));
    }
}

// The waterline closes the wetted outline, so the sums along it are those along the wetted edges.
void addToWaterline(const Outline& wet, float density, Waterline& line) {
    forEachEdge(wet, [&](const OutlineEdge& edge, Vec2 end) {
        const float from = cross(edge.from, line.up);
        const float to = cross(end, line.up);
        const float weight = edge.isCut ? 0 : density * (to - from);
        line.heave += weight;
        line.coupling += weight * (from + to) / 2;
        line.pitch += weight * (from * from + from * to + to * to) * (1.0f / 3);
    });
}

/// Only the part of the stiffness that pushes back can make a step unstable. A sunken body also swings as a pendulum.
void keepRestoring(Waterline& line, Vec2 massMoment) {
    line.heave = std::max(0.0f, line.heave);
    line.pitch = std::max(0.0f, line.pitch) + length(massMoment);
    if (const double most = double{line.heave} * line.pitch; double{line.coupling} * line.coupling > most) {
        line.coupling = std::copysign(static_cast<float>(std::sqrt(most)), line.coupling);
    }
}

} // namespace

void WaterClipper::addBasin(Slot slot, const FieldRegion& region, const Convex& piece, float reach,
                            const FieldSubject& subject) {
    const Vec2 drift = (subject.delay * subject.timeStep) * (subject.velocity - region.velocityAt(subject.centre));
    const Convex& convex = region.convex;
    const std::size_t first = borders_.size();
    bool meets = true;
    const auto addBorder = [&](Vec2 normal, Vec2 corner) {
        const float offset = dot(normal, (corner - subject.centre) - drift) + convex.radius;
        if (meets && offset < reach && extent(piece, normal) > offset) {
            meets = -extent(piece, -normal) < offset;
            borders_.add({normal, offset});
        }
    };
    for (int i = 0; i < convex.faceCount(); ++i) {
        addBorder(convex.normals[i], convex.vertices[i]);
    }
    if (meets && convex.radius > 0) {
        const Vec2 middle = middleOf(piece);
        forEachTangent(convex, subject.centre + drift + middle, coreReach(piece, middle) + piece.radius,
                       [&](Vec2 normal) { addBorder(normal, convex.vertices[supportIndex(convex, normal)]); });
    }
    if (meets) {
        basins_.add({slot, first, borders_.size()});
    }
}

bool WaterClipper::cutBy(std::size_t basin) {
    const std::size_t remainders = remainders_.size();
    const std::size_t edges = remainderEdges_.size();
    const Outline* rest = &whole_;
    for (std::size_t i = basins_[basin].firstBorder; i < basins_[basin].endBorder; ++i, rest = &wet_) {
        if (basin + 1 < basins_.size()) {
            clipOutline(*rest, {-borders_[i].normal, -borders_[i].offset}, clipped_);
            remainders_.push_back({remainderEdges_.size(), clipped_.empty() ? basins_.size() : basin + 1});
            remainderEdges_.insert(remainderEdges_.end(), clipped_.begin(), clipped_.end());
        }
        clipOutline(*rest, borders_[i], clipped_);
        wet_.swap(clipped_);
    }
    if (rest == &whole_) {
        wet_.swap(whole_);
    }
    if (wet_.empty()) {
        remainders_.resize(remainders);
        remainderEdges_.resize(edges);
    }
    return !wet_.empty();
}

void WaterClipper::takeRemainder(std::size_t& basin) {
    const Remainder next = remainders_.back();
    remainders_.pop_back();
    whole_.clear();
    for (const OutlineEdge& edge : std::span{remainderEdges_}.subspan(next.firstEdge)) {
        whole_.add(edge);
    }
    remainderEdges_.resize(next.firstEdge);
    basin = next.basin;
}

Displacement WaterClipper::displace(const FieldTables& tables, std::span<const Slot> regions,
                                    std::span<const Convex> pieces, const FieldSubject& subject, Vec2 up) {
    edges_.clear();
    dips_.clear();
    Displacement sum{.waterline = {up}};
    const auto addWet = [&](Slot slot, std::size_t own) {
        const FieldRegion& region = tables.regions[slot];
        const Water& water = tables.fields[region.field].water;
        const AreaMoment wet = areaMomentOf(wet_);
        addToWaterline(wet_, water.density, sum.waterline);
        if (wet.area > 0) {
            sum.area += wet.area;
            sum.mass += water.density * wet.area;
            sum.massMoment += water.density * wet.moment;
            sum.current += wet.area * (water.current + region.velocityAt(subject.centre));
            sum.damping += wet.area * water.damping;
            listWettedEdges(wet_, pieces, own, water.drag * water.density, water.lift * water.density, edges_);
            dips_.add({slot, {wet.moment.x / wet.area, wet.moment.y / wet.area}});
        }
    };
    for (std::size_t own = 0; own < pieces.size(); ++own) {
        basins_.clear();
        borders_.clear();
        const float reach = coreReach(pieces[own], {0, 0}) + pieces[own].radius;
        for (const Slot slot : regions) {
            addBasin(slot, tables.regions[slot], pieces[own], reach, subject);
        }
        traceOutline(pieces[own], whole_);
        for (std::size_t basin = 0; basin < basins_.size() || !remainders_.empty();) {
            if (basin == basins_.size()) {
                takeRemainder(basin);
            } else if (cutBy(basin++)) {
                addWet(basins_[basin - 1].region, own);
                basin = basins_.size();
            }
        }
    }
    if (sum.area > 0) {
        sum.current = {sum.current.x / sum.area, sum.current.y / sum.area};
        sum.damping /= sum.area;
    }
    keepRestoring(sum.waterline, sum.massMoment);
    return sum;
}

} // namespace knack::inline KNACK_PORT::detail
