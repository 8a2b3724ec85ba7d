#pragma once

#include "engine/box2d3/contact.hpp"
#include "engine/box2d3/internals.hpp"

#include <span>
#include <utility>

namespace knack::inline KNACK_PORT::detail::port {

inline constexpr bool shapesHaveSpeed = true;

inline Material materialOf(Shape shape) {
    const b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(shape);
    return {material.tangentSpeed, material.friction, material.restitution};
}

inline void setMaterial(Shape shape, const Material& material) {
    b2SurfaceMaterial native = b2Shape_GetSurfaceMaterial(shape);
    native.tangentSpeed = material.speed;
    native.friction = material.friction;
    native.restitution = material.restitution;
    shims::setMaterial(shape, native);
}

inline float exchangeSpeed(Shape shape, float speed) {
    b2SurfaceMaterial native = b2Shape_GetSurfaceMaterial(shape);
    const float before = std::exchange(native.tangentSpeed, speed);
    shims::setMaterial(shape, native);
    return before;
}

// The engine works out every contact's material afresh in each step, unless it recycles the contact.
inline void remixContacts(std::span<Shape> /*shapes*/) {}
inline void stopContacts(std::span<Shape> /*shapes*/) {}

inline bool hasContactMaterials() {
    return internals::isLayoutKnown();
}

/// The engine has no call for this. But it mixes a contact's materials into its private record of the contact, and then
/// passes pre-solve the manifold in that record. So they can be changed from there, for one contact and one step.
class ContactMaterial {
public:
    explicit ContactMaterial(Contact& contact)
        : mixed_{hasContactMaterials() && contact.hasRecord() ? &internals::mixedMaterialOf(contact.native())
                                                              : nullptr} {}

    [[nodiscard]] bool exists() const { return mixed_ != nullptr; }
    [[nodiscard]] float friction() const { return mixed_->friction; }
    void setSpeed(float speed) const { mixed_->speed = speed; }
    void setFriction(float friction) const { mixed_->friction = friction; }
    void setRestitution(float restitution) const { mixed_->restitution = restitution; }
    void remix() const {}

private:
    internals::MixedMaterial* mixed_;
};

/// Pre-solve may not change a body, and isn't called for a plain belt at all. So a share of the awake bodies is looked
/// at before each step, and sleep is turned off for that one step on those that need it, which restarts their wait.
class SleepGuard {
public:
    static void keepAwake(Contact& /*contact*/) {}

    template <typename Ask>
    void beforeStep(World world, std::uint32_t step, float timeStep, bool hurry, Ask&& ask) {
        const std::span<const b2BodyMoveEvent> moves = movesOf(world);
        const std::size_t stride = hurry ? 1 : 1 + static_cast<std::size_t>(roundTime / timeStep);
        for (std::size_t i = step % stride; i < moves.size(); i += stride) {
            if (const Body body = moves[i].bodyId; isNearSleep(body) && ask(body)) {
                b2Body_EnableSleep(body, false);
                held_.push_back(body);
            }
        }
    }

    /// Wakes any that fell asleep before its turn came.
    template <typename Ask>
    static void afterStep(World world, Ask&& ask) {
        for (const b2BodyMoveEvent& move : movesOf(world)) {
            if (move.fellAsleep && b2Body_IsValid(move.bodyId) && b2Body_GetType(move.bodyId) == b2_dynamicBody &&
                ask(move.bodyId)) {
                wake(move.bodyId);
            }
        }
    }

    void letGo();

private:
    /// The time in which each body gets its turn, in seconds: about a third of the engine's wait for sleep.
    static constexpr float roundTime = 0.16f;

    /// The bodies that were awake in the last step, or none if nothing can sleep.
    static std::span<const b2BodyMoveEvent> movesOf(World world);
    static bool isNearSleep(Body body);

    std::vector<Body> held_;
};

} // namespace knack::inline KNACK_PORT::detail::port
