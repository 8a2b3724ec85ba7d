#include "engine/port.hpp"

#if KNACK_BOX2D == 24

#include <atomic>

namespace knack::inline KNACK_PORT::detail {
namespace port {

static_assert(static_cast<int>(BodyKind::fixed) == b2_staticBody &&
              static_cast<int>(BodyKind::dynamic) == b2_dynamicBody);

std::uint64_t geometryDigestOf(Shape shape) {
    Hasher digest;
    forEachPart(shape, [&](Part part) {
        const Convex convex = convexOf(part);
        digest.add(convex.radius, convex.skin, convex.oneSided, convex.before, convex.after);
        for (int i = 0; i < convex.count; ++i) {
            digest.add(convex.vertices[i]);
        }
    });
    return digest.value();
}

std::uint64_t identify(Shape shape) {
    constexpr std::uint32_t prefix = 0xFF000000; // No program's pointer has this top byte.
    static std::atomic<std::uint32_t> issued = 0;
    if (FixtureLayout::hasPadding() && (serialOf(shape) & prefix) != prefix) {
        const std::uint32_t serial = prefix | issued.fetch_add(1, std::memory_order_relaxed);
        std::memcpy(reinterpret_cast<std::byte*>(shape) + FixtureLayout::paddingOffset, &serial, sizeof(serial));
    }
    return identityOf(shape);
}

bool isValid(World world, Body body) {
    if (body == nullptr || body->GetWorld() != world) {
        return false;
    }
    if (body->GetFixtureList() != nullptr) {
        return body->GetFixtureList()->GetShape() != nullptr;
    }
    const b2Body* listed = world->GetBodyList();
    while (listed != nullptr && listed != body) {
        listed = listed->GetNext();
    }
    return listed != nullptr;
}

bool isValid(World world, Shape shape) {
    // A debug build of the engine fills freed blocks with one odd byte, which makes every pointer in them odd.
    const auto isPointer = [](const void* p) { return p != nullptr && reinterpret_cast<std::uintptr_t>(p) % 2 == 0; };
    return shape != nullptr && isPointer(shape->GetShape()) && isPointer(shape->GetBody()) &&
           shape->GetBody()->GetWorld() == world;
}

Convex convexOf(const b2Shape& shape, int child) {
    if (shape.m_type == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(shape);
        Convex convex;
        convex.count = polygon.m_count;
        for (int i = 0; i < polygon.m_count; ++i) {
            convex.vertices[i] = polygon.m_vertices[i];
            convex.normals[i] = polygon.m_normals[i];
        }
        convex.skin = polygon.m_radius;
        return convex;
    }
    if (shape.m_type == b2Shape::e_circle) {
        return disc(static_cast<const b2CircleShape&>(shape).m_p, shape.m_radius);
    }
    b2EdgeShape ofChain;
    if (shape.m_type == b2Shape::e_chain) {
        static_cast<const b2ChainShape&>(shape).GetChildEdge(&ofChain, child);
    }
    const b2EdgeShape& edge = shape.m_type == b2Shape::e_chain ? ofChain : static_cast<const b2EdgeShape&>(shape);
    Convex convex = segment(edge.m_vertex1, edge.m_vertex2);
    convex.skin = edge.m_radius;
    if (edge.m_oneSided && convex.count == 2) {
        convex.oneSided = true;
        convex.before = edge.m_vertex0;
        convex.after = edge.m_vertex3;
    }
    return convex;
}

Convex convexOf(Part part) {
    return convexOf(*part.shape->GetShape(), part.child);
}

} // namespace port

bool ShapesReader::read(World world, const Shapes& shapes, std::vector<Shape>& out) {
    if (port::isValid(world, shapes.shape_)) {
        out.push_back(shapes.shape_);
        return true;
    }
    if (!port::isValid(world, shapes.body_)) {
        return false;
    }
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    port::forEachShape(shapes.body_, [&](Shape shape) { out.push_back(shape); });
    std::reverse(out.begin() + first, out.end());
    return true;
}

} // namespace knack::inline KNACK_PORT::detail

#endif
