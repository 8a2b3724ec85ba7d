// Following the sensors that the fields are in.

#include "mechanics/fields/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The engine doesn't tell when the game places a static body or edits its shapes. So before each step, such regions
/// are read in turn until this many in a row are as they were.
constexpr std::uint32_t unchangedInARow = 128;
/// A region's box in the tree is this much too large, so that one that moves needn't be put in again at every step.
constexpr Metres regionMargin{0.1f};

bool haveSameOutline(const Convex& a, const Convex& b) {
    return a.count == b.count && a.radius == b.radius &&
           std::equal(a.vertices.begin(), a.vertices.begin() + a.count, b.vertices.begin());
}

} // namespace

void FieldSystem::wakeBodiesIn(const FieldRegion& region) const {
    if (!region.isActive) {
        return;
    }
    const Body carrier = context_.registry.body(region.body);
    const Box everywhere = grown({}, largestValue);
    port::query(context_.world, region.isWholeWorld() ? everywhere : boundsOf(region.convex), [&](Part part) {
        if (const Body body = port::bodyOf(part.shape); port::isDynamic(body) && !same(body, carrier)) {
            port::wake(body);
        }
        return true;
    });
}

bool FieldSystem::read(Slot slot) {
    FieldRegion& region = tables.regions[slot];
    if (region.isWholeWorld()) {
        return false;
    }
    region.seenAt = context_.step;
    const Shape shape = context_.registry.shape(region.shape);
    const Body body = isNone(shape) ? Body{} : port::bodyOf(shape);
    if (isNone(shape) || !port::isEnabled(body)) {
        wakeBodiesIn(region);
        return std::exchange(region.isActive, false);
    }
    const Transform frame = port::transformOf(body);
    const Convex convex = transformed(port::convexOf({shape}), frame);
    const bool canMove = port::kindOf(body) != BodyKind::fixed;
    const Vec2 velocity = canMove ? port::velocityAt(body, frame.p) : Vec2{0, 0};
    const float spin = canMove ? port::spinOf(body) : 0;
    const bool changed = !region.isActive || !(frame == region.frame) || !haveSameOutline(convex, region.convex) ||
                         velocity != region.velocity || spin != region.spin;
    if ((canMove || (changed && region.leaf != noSlot)) && !std::exchange(region.isWatched, true)) {
        tables.watched.push_back(tables.regions.refAt(slot));
    }
    if (!changed) {
        return false;
    }
    wakeBodiesIn(region);
    region.isActive = true;
    region.frame = frame;
    region.convex = convex;
    region.velocity = velocity;
    region.spin = spin;
    wakeBodiesIn(region);

    const float speed = length(velocity) + std::abs(spin) * (coreReach(convex, frame.p) + convex.radius);
    const Box box = grown(boundsOf(convex), context_.stepping.timeStep * speed);
    if (region.leaf == noSlot || !contains(tables.tree.boxOf(region.leaf), box)) {
        if (region.leaf != noSlot) {
            tables.tree.erase(region.leaf);
        }
        region.leaf = tables.tree.insert(grown(box, regionMargin), slot);
    }
    return true;
}

// A region that the game has placed once is likely to be placed again, so it stays watched.
void FieldSystem::readRegions() {
    std::erase_if(tables.watched, [this](Ref<FieldRegion> ref) { return !tables.regions.contains(ref); });
    for (const Ref<FieldRegion> ref : tables.watched) {
        read(ref.slot);
    }
    const Slot count = tables.regions.slotCount();
    for (std::uint32_t turns = 0, unchanged = 0; turns < count && unchanged < unchangedInARow; ++turns) {
        const Slot slot = tables.nextToRead = (tables.nextToRead + 1) % count;
        if (tables.regions.isUsed(slot)) {
            unchanged = !tables.regions[slot].isWatched && read(slot) ? 0 : unchanged + 1;
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
