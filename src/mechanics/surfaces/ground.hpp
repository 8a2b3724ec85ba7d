#pragma once

#include "mechanics/surfaces/system.hpp"
#include "query/colliders.hpp"

#include <knack/support.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The surface of the collider that a mover touches.
inline SurfacePoint surfaceUnder(const SurfaceSystem& surfaces, const Colliders& colliders,
                                 const MoverContact& contact) {
    const Collider& collider = colliders.of(contact);
    return surfaces.at(collider.target.part, port::transformOf(collider.body), colliders.origin() + contact.point,
                       contact.surface);
}

/// A mover's floor, as the game sees it.
inline Support supportAt(const SurfaceSystem& surfaces, const Colliders& colliders, const MoverContact& contact,
                         float timeStep) {
    const Collider& collider = colliders.of(contact);
    return {collider.target.part.shape, collider.body, colliders.origin() + contact.point, contact.surface,
            (1 / timeStep) * contact.shift + surfaceUnder(surfaces, colliders, contact).velocity};
}

} // namespace knack::inline KNACK_PORT::detail
