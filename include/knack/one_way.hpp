#pragma once

/// @file
/// One-way platforms, walls and doors: solid from the front, open from behind and from the side.

#include <knack/handle.hpp>
#include <knack/result.hpp>

namespace knack::inline KNACK_PORT {

namespace detail {
class OneWaySystem;
struct Core;
} // namespace detail

class OneWay;
using OneWayId = Handle<OneWay>;

/// What a platform does at the moment. A body that is inside when this changes still passes until it is clear.
enum class OneWayMode {
    oneWay, ///< Solid from the front only.
    solid,  ///< Solid from every side.
    open,   ///< Lets everything through.
};

struct OneWayOptions {
    /// The way that the solid side faces, in the body's frame, so it turns with the body. Any length but 0.
    /// By default it is up the screen.
    Vec2 facing{0, detail::defaultY(1)};
    /// The whole angle, centred on `facing`, within which the outline's normal makes it solid. Radians, above 0 and
    /// at most 2π. The default of 160° takes in any slope up to 80°, and leaves out a box's ends.
    float solidArc = 2.7925268f;
    /// Whether the ends stop bodies too, so that only the back is open.
    bool solidEnds = false;
    /// The collision categories that can pass. To all others the platform is an ordinary solid.
    Categories categories = allCategories;
    OneWayMode mode = OneWayMode::oneWay;
};

/// A body came to the solid side of a platform. Going on from one platform to the next is not a new landing.
struct LandedEvent {
    OneWayId platform{};
    Shape shape{};     ///< The platform's shape.
    Body body{};       ///< The body that landed.
    Vec2 point{0, 0};  ///< Where, in the world.
    Vec2 normal{0, 0}; ///< Out of the platform.
    float speed = 0;   ///< How fast it came along the normal, in m/s.
};

/// A body began or finished passing through a platform. A jointed group has one event, for one of its bodies.
struct PassEvent {
    OneWayId platform{};
    Body body{};
};

/// The one-way platforms of a world. Get it from Mechanics::oneWay().
class KNACK_API OneWay {
public:
    /// Makes shapes one-way, on any type of body. Sensors are refused, or left out when a whole body is given.
    Result<OneWayId> add(Shapes shapes, const OneWayOptions& options = {});
    /// Replaces all of a platform's options while the game runs, as to flip it, and wakes what rests on it.
    Status set(OneWayId platform, const OneWayOptions& options);
    /// Changes only OneWayOptions::mode, as a switch does.
    Status setMode(OneWayId platform, OneWayMode mode);
    Result<OneWayOptions> get(OneWayId platform) const;
    /// Makes the shapes ordinary solids again.
    Status remove(OneWayId platform);
    /// The platform that a shape is part of, or a null handle.
    [[nodiscard]] OneWayId find(Shape shape) const;

    /// Lets a body, with the bodies jointed to it, fall through the platforms that it stands on. It lands on the next.
    /// The request lasts however slowly the body descends, unless it leaves or other ground holds it up for 0.5 s.
    /// Fails with ErrorCode::airborne if it stands on no one-way platform. The body may be kinematic.
    Status dropThrough(Body body);
    /// Takes back dropThrough(), if it was called. A body that has sunk in by more than 1.75 cm goes on passing.
    Status cancelDrop(Body body);
    /// Whether a body, or one jointed to it, is on its way through a platform.
    [[nodiscard]] bool isPassing(Body body) const;

    OneWay(const OneWay&) = delete;
    OneWay& operator=(const OneWay&) = delete;

private:
    friend struct detail::Core;
    explicit OneWay(detail::OneWaySystem& system) : system_{&system} {}
    detail::OneWaySystem* system_;
};

} // namespace knack::inline KNACK_PORT
