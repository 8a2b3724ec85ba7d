#pragma once

/// @file
/// Conveyor belts, shapes with regions of different materials, and bodies that drive themselves.
///
/// A positive speed runs clockwise round a shape: a top carries cargo towards +x, and a bottom drives its body there.
/// Clockwise, top and the angles of normals are as seen on the screen, so they hold with either setYAxis().

#include <knack/handle.hpp>
#include <knack/result.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace knack::inline KNACK_PORT {

namespace detail {
class SurfaceSystem;
struct Core;
} // namespace detail

class Surfaces;
using SurfaceId = Handle<Surfaces>;

/// Part of an outline, both ends included. Make one with byNormal() or byPlace(). The default is all of it.
struct Stretch {
    enum class Kind { whole, normal, place };

    Kind kind = Kind::whole;
    float from = 0; ///< Radians or metres, as `kind` says.
    float to = 0;   ///< Likewise.

    friend bool operator==(const Stretch&, const Stretch&) = default;
};

/// Where the outward normal, in the body's frame, lies anticlockwise from one angle to the other. Radians from +x,
/// at most 4π apart. The range may cross ±π: both (3, -3) and (3, 3.28) are a narrow one that faces -x.
constexpr Stretch byNormal(float from, float to) {
    return {Stretch::Kind::normal, from, to};
}

/// Between two places. A place is a distance in metres along the outline, the way that a positive speed runs, so the
/// top of a box or of a chain floor begins at 0 at its left end. Any closed outline begins at its leftmost corner (the
/// highest, of several), and an open chain at its last point. With `from` above `to`, it runs on through place 0.
constexpr Stretch byPlace(float from, float to) {
    return {Stretch::Kind::place, from, to};
}

/// What faces within 60° of straight down, in the body's frame: the region for a body that drives itself.
inline constexpr Stretch underside = byNormal(-2.6179939f, -0.5235988f);

/// Part of a surface, with a speed and material of its own.
struct SurfaceRegion {
    Stretch where{};
    float speed = 0;                    ///< m/s, clockwise.
    std::optional<float> friction{};    ///< 0 or more. Without it, that of the rest of the surface.
    std::optional<float> restitution{}; ///< Likewise.
    /// How fast it may speed up or slow down against what it touches, in m/s², above 0. Friction limits that too.
    std::optional<float> maxAcceleration{};
    /// Rolls freely with whatever it touches: it neither drives nor brakes.
    bool coasting = false;

    friend bool operator==(const SurfaceRegion&, const SurfaceRegion&) = default;
};

/// One point of a speed profile.
struct ProfilePoint {
    float place = 0; ///< Metres, as for byPlace().
    float scale = 1; ///< What the speed is multiplied by there. Negative runs the other way.

    friend bool operator==(const ProfilePoint&, const ProfilePoint&) = default;
};

struct SurfaceOptions {
    float speed = 0;                    ///< m/s, clockwise, wherever no region applies.
    std::optional<float> friction{};    ///< 0 or more. Without it, each shape keeps its own.
    std::optional<float> restitution{}; ///< Likewise.
    /// Where several apply, the first counts. A contact takes the region at its middle.
    std::vector<SurfaceRegion> regions{};
    /// Varies all speeds along the outline: linearly between these points, and level beyond them. In order of place.
    std::vector<ProfilePoint> profile{};

    friend bool operator==(const SurfaceOptions&, const SurfaceOptions&) = default;
};

/// A surface at one point of its outline.
struct SurfaceSample {
    Vec2 point{0, 0};                    ///< In the world.
    Vec2 normal{0, 0};                   ///< Out of the shape, in the world.
    float place = 0;                     ///< Metres, as for byPlace().
    std::optional<std::size_t> region{}; ///< The index of the region there, if any.
    float speed = 0;                     ///< m/s, clockwise, as it runs now.
    float friction = 0;
    float restitution = 0;
};

/// The surfaces of a world. Get it from Mechanics::surfaces().
/// A call that changes a surface wakes what rests on it. One that changes nothing doesn't, so it can be made each step.
class KNACK_API Surfaces {
public:
    /// Gives shapes a surface, on any type of body. Sensors are refused, or left out when a whole body is given.
    Result<SurfaceId> add(Shapes shapes, const SurfaceOptions& options = {});
    Status set(SurfaceId surface, const SurfaceOptions& options);
    Result<SurfaceOptions> get(SurfaceId surface) const;
    /// Gives the shapes their own materials back.
    Status remove(SurfaceId surface);
    /// The surface that a shape is part of, or a null handle.
    [[nodiscard]] SurfaceId find(Shape shape) const;

    /// Changes only SurfaceOptions::speed.
    Status setSpeed(SurfaceId surface, float speed);
    /// Changes only the region with this index, as a character's controls do.
    Status setRegion(SurfaceId surface, std::size_t index, const SurfaceRegion& region);

    /// How far the surface, or one of its regions, has run clockwise since it was added, in metres. It is for
    /// scrolling a texture or turning a drawn wheel, and leaves out the profile.
    Result<double> distance(SurfaceId surface, std::optional<std::size_t> region = {}) const;
    /// A shape's surface where its outline is nearest to a world point.
    Result<SurfaceSample> sample(Shape shape, Vec2 point) const;

    Surfaces(const Surfaces&) = delete;
    Surfaces& operator=(const Surfaces&) = delete;

private:
    friend struct detail::Core;
    explicit Surfaces(detail::SurfaceSystem& system) : system_{&system} {}
    detail::SurfaceSystem* system_;
};

} // namespace knack::inline KNACK_PORT
