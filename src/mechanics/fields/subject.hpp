#pragma once

#include "engine/free_step.hpp"
#include "math/convex.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What fields read of a body, real or predicted. Take each member from the port as it is, and both get the same bits.
struct FieldSubject {
    Rotation rotation{};
    Vec2 centre{0, 0};
    Vec2 localCentre{0, 0};
    Vec2 velocity{0, 0};
    float spin = 0;
    float mass = 0;
    float inertia = 0; ///< 0 if it can't turn.
    Vec2 worldGravity{0, 0};
    float gravityScale = 1;
    float timeStep = 0;
    /// The share of the step after which forces are read. Held over the sub-steps, a force that was read at the start
    /// would pump energy into every orbit and bob. Read there, the step is a drift, a kick and a drift, which doesn't.
    float delay = 0;

    /// Where the step takes the centre under an acceleration.
    [[nodiscard]] Vec2 endOfStep(Vec2 acceleration) const {
        return centre + timeStep * (velocity + ((1 - delay) * timeStep) * acceleration);
    }
    /// Around the centre's path under the world's gravity alone.
    [[nodiscard]] Box pathBounds() const { return boxAround(centre, endOfStep(gravityScale * worldGravity)); }
};

} // namespace knack::inline KNACK_PORT::detail
