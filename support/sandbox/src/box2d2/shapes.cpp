#include <sandbox/shapes.hpp>

#include <box2d/b2_distance.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace sandbox {
namespace {

Piece::Kind kindOf(const b2Shape& geometry) {
    switch (geometry.GetType()) {
    case b2Shape::e_circle: return Piece::Kind::circle;
    case b2Shape::e_polygon: return Piece::Kind::polygon;
    case b2Shape::e_edge:
        return static_cast<const b2EdgeShape&>(geometry).m_oneSided ? Piece::Kind::chainSegment : Piece::Kind::edge;
    default: return Piece::Kind::chainSegment;
    }
}

} // namespace

Body bodyOf(Shape shape) {
    return shape->GetBody();
}

bool isSensor(Shape shape) {
    return shape->IsSensor();
}

bool senses(Shape sensor) {
    for (const b2ContactEdge* edge = sensor->GetBody()->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching() &&
            (edge->contact->GetFixtureA() == sensor || edge->contact->GetFixtureB() == sensor)) {
            return true;
        }
    }
    return false;
}

void listSensed(Shape sensor, std::vector<Shape>& out) {
    out.clear();
    for (b2ContactEdge* edge = sensor->GetBody()->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (contact.IsTouching() && (contact.GetFixtureA() == sensor || contact.GetFixtureB() == sensor)) {
            out.push_back(contact.GetFixtureA() == sensor ? contact.GetFixtureB() : contact.GetFixtureA());
        }
    }
}

float density(Shape shape) {
    return toGame(toGame(shape->GetDensity()));
}

float friction(Shape shape) {
    return shape->GetFriction();
}

float restitution(Shape shape) {
    return shape->GetRestitution();
}

knack::levels::Filter filter(Shape shape) {
    const b2Filter& bits = shape->GetFilterData();
    const bool all = bits.maskBits == std::numeric_limits<uint16>::max();
    return {bits.categoryBits, all ? knack::allCategories : bits.maskBits, bits.groupIndex};
}

void* userData(Shape shape) {
    return std::bit_cast<void*>(shape->GetUserData().pointer);
}

void setDensity(Shape shape, float to) {
    shape->SetDensity(fromGame(fromGame(to)));
    shape->GetBody()->ResetMassData();
}

void setFriction(Shape shape, float to) {
    shape->SetFriction(to);
}

void setRestitution(Shape shape, float to) {
    shape->SetRestitution(to);
}

void setFilter(Shape shape, const knack::levels::Filter& to) {
    b2Filter bits;
    bits.categoryBits = static_cast<uint16>(to.category);
    bits.maskBits = static_cast<uint16>(to.mask);
    bits.groupIndex = static_cast<int16>(to.group);
    shape->SetFilterData(bits);
}

void setUserData(Shape shape, void* to) {
    shape->GetUserData().pointer = std::bit_cast<std::uintptr_t>(to);
}

bool contains(Shape shape, Vec2 point) {
    return shape->TestPoint(toGame(point));
}

std::vector<Piece> localPieces(Shape shape) {
    const b2Shape& geometry = *shape->GetShape();
    std::vector<Piece> found;
    for (int child = 0; child < geometry.GetChildCount(); ++child) {
        b2DistanceProxy proxy;
        proxy.Set(&geometry, child);
        Piece& piece = found.emplace_back(Piece{.kind = kindOf(geometry), .count = proxy.m_count});
        std::copy_n(proxy.m_vertices, proxy.m_count, piece.storage.begin());
        (piece.kind == Piece::Kind::circle ? piece.radius : piece.skin) = proxy.m_radius;
        piece = fromGame(piece);
    }
    return found;
}

float gap(Shape a, Shape b) {
    b2DistanceInput input;
    input.transformA = a->GetBody()->GetTransform();
    input.transformB = b->GetBody()->GetTransform();
    input.useRadii = true;
    float least = std::numeric_limits<float>::infinity();
    for (int childA = 0; childA < a->GetShape()->GetChildCount(); ++childA) {
        for (int childB = 0; childB < b->GetShape()->GetChildCount(); ++childB) {
            input.proxyA.Set(a->GetShape(), childA);
            input.proxyB.Set(b->GetShape(), childB);
            b2SimplexCache cache{};
            b2DistanceOutput output;
            b2Distance(&output, &cache, &input);
            least = std::min(least, output.distance);
        }
    }
    return fromGame(least);
}

} // namespace sandbox
