#include "shims.hpp"

#include <sandbox/shapes.hpp>

#include <algorithm>

namespace sandbox {
namespace {

Piece pieceOf(Shape shape) {
    switch (b2Shape_GetType(shape)) {
    case b2_circleShape: {
        const b2Circle disc = b2Shape_GetCircle(shape);
        return {Piece::Kind::circle, {disc.center}, 1, disc.radius};
    }
    case b2_capsuleShape: {
        const b2Capsule capsule = b2Shape_GetCapsule(shape);
        return {Piece::Kind::capsule, {capsule.center1, capsule.center2}, 2, capsule.radius};
    }
    case b2_segmentShape: {
        const b2Segment segment = b2Shape_GetSegment(shape);
        return {Piece::Kind::edge, {segment.point1, segment.point2}, 2};
    }
    case b2_chainSegmentShape: {
        const b2Segment segment = b2Shape_GetChainSegment(shape).segment;
        return {Piece::Kind::chainSegment, {segment.point1, segment.point2}, 2};
    }
    default: {
        const b2Polygon polygon = b2Shape_GetPolygon(shape);
        Piece piece{Piece::Kind::polygon, {}, polygon.count, polygon.radius};
        std::copy_n(polygon.vertices, polygon.count, piece.storage.begin());
        return piece;
    }
    }
}

} // namespace

Body bodyOf(Shape shape) {
    return b2Shape_GetBody(shape);
}

bool isSensor(Shape shape) {
    return b2Shape_IsSensor(shape);
}

bool senses(Shape sensor) {
    return b2Shape_GetSensorCapacity(sensor) > 0;
}

void listSensed(Shape sensor, std::vector<Shape>& out) {
    out.resize(b2Shape_GetSensorCapacity(sensor));
    out.resize(box2d3::sensorOverlaps(sensor, out.data(), static_cast<int>(out.size())));
    std::erase_if(out, [](Shape shape) { return !b2Shape_IsValid(shape); });
}

float density(Shape shape) {
    return toGame(toGame(b2Shape_GetDensity(shape)));
}

float friction(Shape shape) {
    return b2Shape_GetFriction(shape);
}

float restitution(Shape shape) {
    return b2Shape_GetRestitution(shape);
}

knack::levels::Filter filter(Shape shape) {
    const b2Filter bits = b2Shape_GetFilter(shape);
    return {bits.categoryBits, bits.maskBits, bits.groupIndex};
}

void* userData(Shape shape) {
    return b2Shape_GetUserData(shape);
}

void setDensity(Shape shape, float to) {
    b2Shape_SetDensity(shape, fromGame(fromGame(to)), true);
}

void setFriction(Shape shape, float to) {
    b2Shape_SetFriction(shape, to);
}

void setRestitution(Shape shape, float to) {
    b2Shape_SetRestitution(shape, to);
}

void setFilter(Shape shape, const knack::levels::Filter& to) {
    b2Shape_SetFilter(shape, {to.category, to.mask, to.group});
}

void setUserData(Shape shape, void* to) {
    b2Shape_SetUserData(shape, to);
}

bool contains(Shape shape, Vec2 point) {
    return b2Shape_TestPoint(shape, toGame(point));
}

std::vector<Piece> localPieces(Shape shape) {
    return {fromGame(pieceOf(shape))};
}

float gap(Shape a, Shape b) {
    const auto proxyOf = [](Shape shape) {
        const Piece piece = pieceOf(shape);
        return b2MakeProxy(piece.storage.data(), piece.count, piece.radius);
    };
    const b2DistanceInput input =
        box2d3::distanceInput(proxyOf(a), b2Body_GetTransform(bodyOf(a)), proxyOf(b), b2Body_GetTransform(bodyOf(b)));
    b2SimplexCache cache{};
    return fromGame(b2ShapeDistance(&input, &cache, nullptr, 0).distance);
}

} // namespace sandbox
