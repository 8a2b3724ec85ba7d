#pragma once

// The materials of shapes and contacts, and keeping bodies awake.

#include "engine/box2d2/contact.hpp"

#include <algorithm>
#include <span>

namespace knack::inline KNACK_PORT::detail::port {

/// Whether a shape has a speed, which the engine gives to its contacts by itself. If not, its speed reads as 0.
inline constexpr bool shapesHaveSpeed = false;

inline Material materialOf(Shape shape) {
    return {0, shape->GetFriction(), shape->GetRestitution()};
}

inline void setMaterial(Shape shape, const Material& material) {
    shape->SetFriction(material.friction);
    shape->SetRestitution(material.restitution);
}

/// Sets a shape's speed, and returns the one that it had.
inline float exchangeSpeed(Shape /*shape*/, float /*speed*/) {
    return 0;
}

/// The shapes must be on one body, whose contacts are gone through once. It sorts them.
template <typename Visit>
void forEachContactOf(std::span<Shape> shapes, Visit&& visit) {
    if (shapes.empty()) {
        return;
    }
    std::ranges::sort(shapes);
    for (const b2ContactEdge* edge = shapes[0]->GetBody()->GetContactList(); edge != nullptr; edge = edge->next) {
        if (std::ranges::binary_search(shapes, edge->contact->GetFixtureA()) ||
            std::ranges::binary_search(shapes, edge->contact->GetFixtureB())) {
            visit(*edge->contact);
        }
    }
}

/// Gives the present contacts of some shapes of a body the friction and restitution of their shapes. They keep what
/// they were last given.
inline void remixContacts(std::span<Shape> shapes) {
    forEachContactOf(shapes, [](b2Contact& contact) {
        contact.ResetFriction();
        contact.ResetRestitution();
    });
}

/// Takes the speed off those contacts.
inline void stopContacts(std::span<Shape> shapes) {
    forEachContactOf(shapes, [](b2Contact& contact) { contact.SetTangentSpeed(0); });
}

/// Whether ContactMaterial works with the engine that is linked in.
inline bool hasContactMaterials() {
    return true;
}

/// What the solver will use for one contact.
class ContactMaterial {
public:
    explicit ContactMaterial(Contact& contact) : contact_{contact.native()} {}

    /// False for a pre-solve call that no solver follows. Nothing else may be called then.
    [[nodiscard]] bool exists() const { return true; }
    [[nodiscard]] float friction() const { return contact_.GetFriction(); }
    void setSpeed(float speed) const { contact_.SetTangentSpeed(speed); }
    void setFriction(float friction) const { contact_.SetFriction(friction); }
    void setRestitution(float restitution) const { contact_.SetRestitution(restitution); }

    /// Drops any friction and restitution that an earlier step set.
    void remix() const {
        contact_.ResetFriction();
        contact_.ResetRestitution();
    }

private:
    b2Contact& contact_;
};

/// Keeps bodies from falling asleep. An engine does it either from pre-solve or around the step, where it asks
/// `mustStayAwake(body)` of bodies that are about to sleep. The other calls do nothing.
class SleepGuard {
public:
    static void keepAwake(Contact& contact) {
        for (const Side side : {Side::a, Side::b}) {
            if (const Body body = contact.part(side).shape->GetBody(); body->GetType() == b2_dynamicBody) {
                body->SetAwake(true); // This also restarts its wait for sleep.
            }
        }
    }

    /// With `hurry`, every body is looked at in this step.
    template <typename Ask>
    void beforeStep(World /*world*/, std::uint32_t /*step*/, float /*timeStep*/, bool /*hurry*/, Ask&& /*ask*/) {}
    template <typename Ask>
    static void afterStep(World /*world*/, Ask&& /*ask*/) {}
    /// Undoes what beforeStep() did to the game's bodies.
    void letGo() {}
};

} // namespace knack::inline KNACK_PORT::detail::port
