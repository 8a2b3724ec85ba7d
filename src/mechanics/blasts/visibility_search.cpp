// The half of Visibility that chooses which parts to read, front to back.
//
// A crowded area is not fetched from the engine all at once. The nearest shapes come first, and usually stop most of
// the rays. From there on only the gaps between their shadows are searched, a ring at a time, until none is left.

#include "mechanics/blasts/visibility.hpp"

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

/// Up to this many parts, one batch is quicker than rings. The first ring is sized to hold about as many.
constexpr std::size_t fewParts = 200;
/// Each ring's outer radius over its inner one.
constexpr double ringGrowth = 1.4;
/// The same while most rays are still open, when one square is quicker to search than the gaps.
constexpr double openGrowth = 2.5;
/// The most keys that one box of a ring covers, which makes it about as wide as it is deep.
constexpr double widestSector = 0.25;

/// A box around the rays of a range between two depths.
Box boxAround(const View& view, Range keys, double inner, double outer) {
    // A ring bulges past the chord of its widest sector by at most this share of its radius.
    const double bulge = 1 + keys.width() * keys.width();
    const Vec2d first = unit(directionOf(keys.begin));
    const Vec2d last = unit(directionOf(keys.end));
    Box box{view.toWorld(inner * first), view.toWorld(inner * first)};
    for (const Vec2d corner : {inner * last, bulge * outer * first, bulge * outer * last}) {
        box = merged(box, {view.toWorld(corner), view.toWorld(corner)});
    }
    return box;
}

} // namespace

void Visibility::sweep(const BlastQuery& query) {
    const World world = query.context.world;
    inRings_ = false;
    pieceOfPart_.clear();
    candidates_.clear();
    const bool mayStopEarly = !occluders.view.parallel && query.options.cover != Cover::none;
    if (candidates_.gather(world, region.bounds, mayStopEarly ? fewParts : noIndex)) {
        envelope_.reset(region.keys, region.directions, region.reach, 2 * candidates_.size());
        readCandidates(query);
        return;
    }
    inRings_ = true;
    envelope_.reset(region.keys, region.directions, region.reach, 2 * fewParts);
    double radius = gatherNearest(world);
    readCandidates(query);
    while (radius < region.reach) {
        // The last ring takes in what would otherwise be a sliver of one.
        const auto ringEnd = [&](double growth) {
            return growth * std::sqrt(growth) * radius > region.reach ? region.reach : growth * radius;
        };
        double open = 0;
        envelope_.forEachBeyond(static_cast<float>(radius) - restingDepth, [&](Range keys) { open += keys.width(); });
        if (open == 0) {
            return;
        }
        const bool mostlyOpen = open > 0.6 * region.keys.width();
        const double outer = ringEnd(mostlyOpen ? openGrowth : ringGrowth);
        if (mostlyOpen) {
            gatherSquare(world, outer);
        } else {
            gatherRing(world, radius, outer);
        }
        envelope_.expect(candidates_.size() + pieces.size());
        readCandidates(query);
        radius = outer;
    }
}

void Visibility::gatherSquare(World world, double radius) {
    const Box square = grown({depenetration.origin(), depenetration.origin()}, static_cast<float>(radius));
    candidates_.clear();
    candidates_.gather(world, clipped(square, region.bounds));
}

/// Gathers about `fewParts` around the origin, judging by a small sample. Returns the radius that they cover.
double Visibility::gatherNearest(World world) {
    constexpr double sampleShare = 0.125;
    double radius = sampleShare * region.reach;
    gatherSquare(world, radius);
    if (2 * candidates_.size() < fewParts) {
        radius *= std::min(4.0, std::sqrt(static_cast<double>(fewParts) / static_cast<double>(candidates_.size() + 1)));
        gatherSquare(world, radius);
    }
    return radius;
}

/// Gathers what the rays that pass `inner` may meet before `outer`.
void Visibility::gatherRing(World world, double inner, double outer) {
    candidates_.clear();
    Range sector{};
    const auto gatherSector = [&] {
        if (!sector.empty()) {
            candidates_.gather(world, boxAround(occluders.view, sector, inner, outer));
        }
    };
    envelope_.forEachBeyond(static_cast<float>(inner) - restingDepth, [&](Range keys) {
        while (!keys.empty()) {
            if (sector.empty() || keys.begin >= sector.begin + widestSector) {
                gatherSector();
                sector.begin = keys.begin;
            }
            keys.begin = sector.end = std::min(keys.end, sector.begin + widestSector);
        }
    });
    gatherSector();
}

void Visibility::readCandidates(const BlastQuery& query) {
    for (const Candidate& candidate : candidates_.sort(occluders.view, static_cast<float>(region.reach))) {
        if ((inRings_ && pieceOf(candidate.part) != noIndex) ||
            (candidate.nearest > 0 && envelope_.hides(candidate.keys(), candidate.nearest))) {
            continue;
        }
        Role role;
        const Index piece = read(query, candidate, role);
        if (piece != noIndex && inRings_) {
            pieceOfPart_.insert(keyOf(candidate.part), piece);
        }
        if (piece != noIndex && role.shields()) {
            addCover(query, piece, role);
        }
    }
}

std::span<const Candidate> Visibility::gatherBodies(World world, const KeyMap& isWanted, std::span<const Body> bodies) {
    constexpr int mostToList = 16; // A body with more parts may be a whole level, most of which is out of range.
    for (Index piece = 0; piece < pieces.size() && !inRings_; ++piece) {
        pieceOfPart_.insert(keyOf(pieces[piece].part), piece);
    }
    candidates_.clear();
    if (std::all_of(bodies.begin(), bodies.end(), [](Body body) { return port::hasFewParts(body, mostToList); })) {
        for (const Body body : bodies) {
            forEachPartOf(body, [this](Part part) { candidates_.add(part); });
        }
    } else {
        port::query(world, region.bounds, [&](Part part) {
            if (isWanted.find(port::keyOf(port::bodyOf(part.shape))) != noSlot) {
                candidates_.add(part);
            }
            return true;
        });
    }
    return candidates_.sort(occluders.view, static_cast<float>(region.reach));
}

} // namespace knack::inline KNACK_PORT::detail::blast
