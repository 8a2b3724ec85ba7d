#include "mechanics/one_way/seam_links.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr std::uint32_t stepsBetweenScans = 60;
/// How many of a chain's segments are scanned again to either hand of a rider: as many as a FaceStrip holds.
constexpr int childrenScanned = 64;

bool moveAsOne(Body a, Body b) {
    return same(a, b) || (!port::isDynamic(a) && port::kindOf(a) == port::kindOf(b));
}

/// Whether two segments follow each other in a chain.
bool areChained(const Convex& a, const Convex& b) {
    const auto follows = [](const Convex& first, const Convex& second) {
        return first.vertices[1] == second.vertices[0] && first.after == second.vertices[1];
    };
    return a.oneSided && b.oneSided && (follows(a, b) || follows(b, a));
}

SeamLink* findLink(std::vector<SeamLink>& links, int child, ShapeRef neighbour, int neighbourChild) {
    const auto found = std::find_if(links.begin(), links.end(), [&](const SeamLink& link) {
        return link.neighbour == neighbour && link.child == child && link.neighbourChild == neighbourChild;
    });
    return found != links.end() ? &*found : nullptr;
}

} // namespace

Slot SeamLinks::nodeOf(Shape shape) {
    ShapeRecord& record = context_.registry.track(shape);
    if (!record.roles.has(ShapeRole::seam)) {
        record.roles[ShapeRole::seam] = tables_.seams.insert({.shape = record.self}).slot;
        context_.registry.listen(record.self);
    }
    return record.roles[ShapeRole::seam];
}

bool SeamLinks::wantsLinks(ShapeRef shape) const {
    const ShapeRecord* record = context_.registry.record(shape);
    return record != nullptr && record->roles.has(ShapeRole::seam) &&
           (record->roles.has(ShapeRole::oneWay) || tables_.seams[record->roles[ShapeRole::seam]].smoothed);
}

void SeamLinks::enqueue(Slot node, int around) {
    SeamNode& seam = tables_.seams[node];
    seam.scanAround = seam.waiting && around != SeamNode::everyChild ? seam.scanAround : around;
    if (!std::exchange(seam.waiting, true)) {
        tables_.toScan.push_back(tables_.seams.refAt(node));
    }
}

void SeamLinks::watch(Shape shape) {
    enqueue(nodeOf(shape));
}

void SeamLinks::refresh(ShapeRef shape, int child) {
    const Slot node = context_.registry.record(shape)->roles[ShapeRole::seam];
    const SeamNode& seam = tables_.seams[node];
    if (context_.step - seam.scannedAt >= stepsBetweenScans ||
        (seam.scanAround != SeamNode::everyChild && 2 * std::abs(child - seam.scanAround) > childrenScanned)) {
        enqueue(node, child);
    }
}

void SeamLinks::setSmoothed(Shape shape, bool smoothed) {
    const Slot node = smoothed ? nodeOf(shape) : context_.registry.slotOf(shape, ShapeRole::seam);
    if (node == noSlot) {
        return;
    }
    tables_.seams[node].smoothed = smoothed;
    if (smoothed) {
        enqueue(node);
    } else {
        release(tables_.seams[node].shape);
    }
}

void SeamLinks::release(ShapeRef shape) {
    const ShapeRecord* record = context_.registry.record(shape);
    if (record == nullptr || wantsLinks(shape)) {
        return;
    }
    std::erase_if(tables_.seams[record->roles[ShapeRole::seam]].links, [&](const SeamLink& link) {
        if (wantsLinks(link.neighbour)) {
            return false;
        }
        unlink(link.neighbour, shape);
        return true;
    });
    dropIfUnused(shape);
}

void SeamLinks::onGone(const ShapeRecord& record) {
    if (const Slot node = record.roles[ShapeRole::seam]; node != noSlot) {
        for (const SeamLink& link : tables_.seams[node].links) {
            unlink(link.neighbour, record.self);
        }
        tables_.seams.erase(node);
    }
}

void SeamLinks::unlink(ShapeRef from, ShapeRef to) {
    const ShapeRecord* record = context_.registry.record(from);
    if (record != nullptr && record->roles.has(ShapeRole::seam)) {
        std::erase_if(tables_.seams[record->roles[ShapeRole::seam]].links,
                      [to](const SeamLink& link) { return link.neighbour == to; });
        dropIfUnused(from);
    }
}

void SeamLinks::dropIfUnused(ShapeRef shape) {
    Slot& node = context_.registry.record(shape)->roles[ShapeRole::seam];
    if (tables_.seams[node].links.empty() && !wantsLinks(shape)) {
        tables_.seams.erase(node);
        node = noSlot;
        context_.registry.stopListening(shape);
    }
}

void SeamLinks::scanWaiting() {
    for (const Ref<SeamNode> ref : tables_.toScan) {
        if (SeamNode* node = tables_.seams.find(ref)) {
            node->waiting = false;
            node->scannedAt = context_.step;
            const Shape shape = context_.registry.shape(node->shape);
            if (!isNone(shape) && wantsLinks(node->shape)) {
                const int count = port::childCount(shape);
                const bool isWhole = node->scanAround == SeamNode::everyChild || count <= 2 * childrenScanned;
                const int first = isWhole ? 0 : node->scanAround + count - childrenScanned;
                for (int i = 0; i < (isWhole ? count : 2 * childrenScanned); ++i) {
                    scan({shape, (first + i) % count});
                }
            }
        }
    }
    tables_.toScan.clear();
}

void SeamLinks::scan(Part part) {
    const Body body = port::bodyOf(part.shape);
    const Convex own = port::worldConvexOf(part);
    // Linking may have the engine remake a shape's contacts, which must not happen inside its query.
    found_.clear();
    port::query(context_.world, grown(boundsOf(own), seamTolerance), [&](Part other) {
        if (!same(other.shape, part.shape) && moveAsOne(body, port::bodyOf(other.shape)) &&
            !port::isSensor(other.shape)) {
            found_.push_back(other);
        }
        return true;
    });
    for (const Part other : found_) {
        const Convex neighbour = port::worldConvexOf(other);
        if (separation(own, neighbour).distance <= seamTolerance) {
            const bool isNew = !areLinked(part, other);
            link(part, other, neighbour, isNew);
            link(other, part, own, isNew);
        }
    }
}

// Links come in pairs, so the shorter list tells. That of a slab under a level's tiles is as long as the level.
bool SeamLinks::areLinked(Part a, Part b) {
    Slot nodeB = nodeOf(b.shape);
    Slot nodeA = nodeOf(a.shape);
    if (tables_.seams[nodeA].links.size() > tables_.seams[nodeB].links.size()) {
        std::swap(a, b);
        std::swap(nodeA, nodeB);
    }
    return findLink(tables_.seams[nodeA].links, a.child, tables_.seams[nodeB].shape, b.child) != nullptr;
}

void SeamLinks::link(Part from, Part to, const Convex& inWorld, bool isNew) {
    KNACK_ASSERT(!same(from.shape, to.shape));
    const ShapeRef target = tables_.seams[nodeOf(to.shape)].shape;
    const Convex own = port::convexOf(from);
    const Convex neighbour = transformed(inWorld, toLocal(frameOf(from), Transform{}));
    const Box junction = clipped(grown(boundsOf(own), seamTolerance), grown(boundsOf(neighbour), seamTolerance));
    SeamLink made{from.child, target, to.child, 0, junction, areChained(port::worldConvexOf(from), inWorld)};
    made.pose = toLocal(frameOf(from), frameOf(to));
    for (int face = 0; face < own.faceCount(); ++face) {
        if (extent(neighbour, own.normals[face]) > extent(own, own.normals[face]) + seamTolerance) {
            made.coveredFaces |= 1U << face;
        }
    }
    std::vector<SeamLink>& links = tables_.seams[nodeOf(from.shape)].links;
    SeamLink* known = isNew ? nullptr : findLink(links, from.child, target, to.child);
    (known != nullptr ? *known : links.emplace_back()) = made;
}

} // namespace knack::inline KNACK_PORT::detail
