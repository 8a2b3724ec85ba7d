#pragma once

// Tells a fixture from a later one at its address. `DestroyFixture` gives no notice, and the address is reused at once.
//
// On 64-bit machines a fixture has four bytes of padding after its first member. The engine never reads them, and
// overwrites them with part of a pointer when it frees the fixture. So a serial number written there lasts exactly as
// long as the fixture, and snapshots carry it along. Without that padding, all of the geometry is compared instead.

#include "base/hasher.hpp"

#include <cstddef>
#include <cstring>

namespace knack::inline KNACK_PORT::detail::port {

struct FixtureLayout : b2Fixture {
    static constexpr std::size_t paddingOffset = sizeof(float);
    static constexpr bool hasPadding() {
        return offsetof(FixtureLayout, m_density) == 0 && sizeof(m_density) == paddingOffset &&
               offsetof(FixtureLayout, m_next) == paddingOffset + sizeof(std::uint32_t);
    }
};

/// A digest of a fixture's body and a little of its geometry, enough to notice most edits. It must never decide an
/// order.
inline std::uint64_t fingerprintOf(Shape shape) {
    const b2Shape* geometry = shape->GetShape();
    Hasher digest;
    digest.add(reinterpret_cast<std::uintptr_t>(shape->GetBody()) + geometry->m_type);
    if (geometry->m_type == b2Shape::e_polygon) {
        const auto* polygon = static_cast<const b2PolygonShape*>(geometry);
        digest.add(polygon->m_centroid, polygon->m_vertices[0]);
    } else if (geometry->m_type == b2Shape::e_circle) {
        digest.add(static_cast<const b2CircleShape*>(geometry)->m_p, geometry->m_radius);
    } else if (geometry->m_type == b2Shape::e_edge) {
        const auto* edge = static_cast<const b2EdgeShape*>(geometry);
        digest.add(edge->m_vertex1, edge->m_vertex2);
    } else {
        const auto* chain = static_cast<const b2ChainShape*>(geometry);
        digest.add(chain->m_count, chain->m_vertices[0], chain->m_vertices[chain->m_count / 2]);
    }
    return digest.value();
}

/// A digest of all of a fixture's geometry. It takes as long as the fixture has parts.
std::uint64_t geometryDigestOf(Shape shape);

inline std::uint32_t serialOf(Shape shape) {
    std::uint32_t serial = 0;
    std::memcpy(&serial, reinterpret_cast<const std::byte*>(shape) + FixtureLayout::paddingOffset, sizeof(serial));
    return serial;
}

/// What identify() returned for this shape, and something else for any later one with the same key.
inline std::uint64_t identityOf(Shape shape) {
    return fingerprintOf(shape) + (FixtureLayout::hasPadding() ? serialOf(shape) : geometryDigestOf(shape));
}

/// Gives a shape a serial number if it has none, and returns its identity. That must never decide an order.
std::uint64_t identify(Shape shape);

} // namespace knack::inline KNACK_PORT::detail::port
