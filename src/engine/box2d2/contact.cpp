#include "engine/port.hpp"

#if KNACK_BOX2D == 24

namespace knack::inline KNACK_PORT::detail::port {

Manifold Contact::manifold() const {
    b2WorldManifold world;
    contact_.GetWorldManifold(&world);
    Manifold result{world.normal, contact_.GetManifold()->pointCount};
    for (int i = 0; i < result.count; ++i) {
        result.points[i] = {world.points[i], world.separations[i]};
    }
    return result;
}

// The engine keeps a plane on one body and points on the other, and takes both shapes' radii off their distance.
void Contact::replaceManifold(const Manifold& manifold, Side face) {
    const b2Fixture* planeFixture = part(face).shape;
    const b2Fixture* pointFixture = part(opposite(face)).shape;
    const float planeRadius = planeFixture->GetShape()->m_radius;
    const float pointRadius = pointFixture->GetShape()->m_radius;
    const Vec2 normal = face == Side::a ? manifold.normal : -manifold.normal;

    b2Manifold& local = *contact_.GetManifold();
    local.type = face == Side::a ? b2Manifold::e_faceA : b2Manifold::e_faceB;
    local.pointCount = manifold.count;
    local.localNormal = planeFixture->GetBody()->GetLocalVector(normal);
    for (int i = 0; i < manifold.count; ++i) {
        const auto& [point, separation] = manifold.points[i];
        local.localPoint = planeFixture->GetBody()->GetLocalPoint(point - (0.5f * separation + planeRadius) * normal);
        b2ManifoldPoint& out = local.points[i];
        out.localPoint = pointFixture->GetBody()->GetLocalPoint(point + (0.5f * separation + pointRadius) * normal);
        out.normalImpulse = 0;
        out.tangentImpulse = 0;
        out.id.key = ~0U - static_cast<unsigned>(i); // Matches none of the engine's, so no impulse carries over.
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
