#pragma once

// The engine-neutral values that cross the port.

#include "math/sweep.hpp"

#include <knack/handle.hpp>

#include <array>

namespace knack::inline KNACK_PORT::detail {

enum class BodyKind { fixed, kinematic, dynamic };

/// One convex piece of a shape. Only a Box2D 2.4 chain has more than one.
struct Part {
    Shape shape{};
    int child = 0;
};

struct Filter {
    Categories category = 0;
    Categories mask = 0;
    int group = 0;
};

inline bool filterBitsPass(const Filter& a, const Filter& b) {
    return a.group == b.group && a.group != 0 ? a.group > 0 : (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

/// Where a ray meets a part from outside.
struct RayImpact {
    Part part{};
    Vec2 point{0, 0};
    Vec2 normal{0, 0};
    float fraction = 0;
};

struct Material {
    float speed = 0; ///< Of the outline, clockwise, in m/s.
    float friction = 0;
    float restitution = 0;
};

struct ManifoldPoint {
    Vec2 point{0, 0};     ///< In the world, midway between the outlines.
    float separation = 0; ///< As the solver sees it, so between the skins on Box2D 2.4.
};

struct Manifold {
    Vec2 normal{0, 0}; ///< In the world, from A to B.
    int count = 0;
    std::array<ManifoldPoint, 2> points{};
};

/// One of the two shapes of a contact.
enum class Side { a, b };

inline Side opposite(Side side) {
    return side == Side::a ? Side::b : Side::a;
}

/// A contact that the solver used in the last step, as one of its bodies sees it.
struct Touching {
    Part own{};
    Part other{};
    Vec2 normal{0, 0}; ///< Out of the other shape.
    Vec2 point{0, 0};
};

template <typename Native>
bool isNone(Native native) {
    return same(native, Native{});
}

namespace port {

class Contact;

/// Where the engine's callbacks arrive.
struct Receiver {
    void* context = nullptr;
    /// Returns whether the contact is solid. It must call Contact::askGame() once, unless the game shouldn't hear of
    /// it.
    bool (*onContact)(void* context, Contact& contact) = nullptr;
    /// Box2D 2.4 only: the shape's body is about to be destroyed.
    void (*onDestroyed)(void* context, Shape shape) = nullptr;
    /// Box2D 2.4 only: whether Knack made this, so that the game shouldn't hear of its end.
    bool (*ownsShape)(void* context, Shape shape) = nullptr;
    bool (*ownsJoint)(void* context, Joint joint) = nullptr;
    /// Box2D 2.4 only: another Hook is about to take the world over.
    void (*onReplaced)(void* context) = nullptr;
};

} // namespace port
} // namespace knack::inline KNACK_PORT::detail
