// The platforms' answers to the collision rule.

#include "mechanics/one_way/system.hpp"

namespace knack::inline KNACK_PORT::detail {

bool OneWaySystem::isPassing(Body body, Part part) const {
    const ShapeRecord* record = context_.registry.find(part.shape);
    return pairTable_.platformOf(record) != nullptr &&
           pairTable_.isPassing(Group{body}, pairTable_.partOf(*record, part.child));
}

bool OneWaySystem::keepsContact(const TouchQuery& query) const {
    const ShapeRecord* record = context_.registry.find(query.target.shape);
    return record == nullptr || !record->roles.has(ShapeRole::seam) || isSolidTouch(pairTable_, *record, query);
}

bool OneWaySystem::isOneWay(Shape shape) const {
    const Platform* platform = pairTable_.platformOf(context_.registry.find(shape));
    return platform != nullptr && platform->options.mode != OneWayMode::solid;
}

bool OneWaySystem::isOnFace(Part part, const Convex& rider) const {
    const Platform* platform = pairTable_.platformOf(context_.registry.find(part.shape));
    return platform != nullptr && faceUnder(port::convexOf(part), platform->arc, rider, clearedTolerance);
}

bool OneWaySystem::stopsRay(Shape shape, Vec2 normal, Categories categories) const {
    const ShapeRecord* record = context_.registry.find(shape);
    const Platform* platform = pairTable_.platformOf(record);
    if (platform == nullptr || (platform->options.categories & categories) == 0 ||
        platform->options.mode == OneWayMode::solid) {
        return true;
    }
    return platform->options.mode == OneWayMode::oneWay &&
           platform->arc.isSolid(unrotate(port::transformOf(record->body).q, normal));
}

bool OneWaySystem::admits(Shape shape, Categories categories) const {
    const Platform* platform = pairTable_.platformOf(context_.registry.find(shape));
    return platform != nullptr && (platform->options.categories & categories) != 0;
}

bool OneWaySystem::hasSolidEnds(Shape shape) const {
    return pairTable_.platformOf(context_.registry.find(shape))->arc.endCosine < 0;
}

Standing OneWaySystem::standingOf(Body rider, Part part) const {
    const PlatformPart own = pairTable_.partOf(*context_.registry.find(part.shape), part.child);
    const Pair* pair = pairTable_.findPair(rider, [&](const Pair& each) { return each.part == own; });
    if (pair != nullptr && pair->state == PairState::solid) {
        return Standing::held;
    }
    return pairTable_.isPassing(Group{rider}, own) ? Standing::passing : Standing::unknown;
}

Vec2 OneWaySystem::wayOnto(Part part, const Convex& rider) const {
    const Transform frame = frameOf(part);
    const Vec2 up = rotate(frame.q, pairTable_.platformOf(context_.registry.find(part.shape))->arc.up);
    return riseOutOf(transformed(port::convexOf(part), frame), rider, up) * up;
}

} // namespace knack::inline KNACK_PORT::detail
