#pragma once

/// @file
/// Blasts of any shape, with exact cover. See Mechanics::blast() and Mechanics::queryBlast().

#include <knack/bodies.hpp>
#include <knack/handle.hpp>
#include <knack/result.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>

namespace knack::inline KNACK_PORT {

namespace detail {
struct AreaAccess;
class BlastSystem;
struct ConvexArea;
struct BlastWorkspace;
} // namespace detail

/// Where a blast acts, measured from its origin. Make one with disc(), cone(), beam() or areaOf().
class BlastArea {
private:
    friend struct detail::AreaAccess;
    friend struct detail::ConvexArea;
    enum class Kind { none, disc, cone, beam, polygon, convex };
    Kind kind_ = Kind::none;
    float reach_ = 0;
    float spread_ = 0;
    Vec2 direction_{1, 0};
    Pose pose_{};
    std::span<const Vec2> points_{};
    std::array<Vec2, detail::maxVertices> core_{};
    int coreCount_ = 0;
};

/// The circle of `radius` metres around the origin.
[[nodiscard]] KNACK_API BlastArea disc(float radius);
/// A slice of a disc. `angle` is its whole width: radians, above 0 and at most 2π. `direction` has any length but 0.
[[nodiscard]] KNACK_API BlastArea cone(float radius, Vec2 direction, float angle);
/// A rectangle that starts at the origin. Alone among the areas, its rays are parallel: they run along `direction`.
[[nodiscard]] KNACK_API BlastArea beam(float length, Vec2 direction, float width);

/// Any polygon, concave too, in either winding. It needn't hold the origin, from which `pose` is measured.
/// The points aren't copied, so they must last as long as the area is used.
[[nodiscard]] KNACK_API BlastArea areaOf(std::span<const Vec2> polygon, Pose pose = {});
/// A temporary container would be gone before the area is used.
template <std::convertible_to<std::span<const Vec2>> List>
    requires(!std::ranges::borrowed_range<List>)
BlastArea areaOf(List&& polygon, Pose pose = {}) = delete;
/// The geometry of a live shape, such as a sensor, placed at `pose` from the origin. Its body plays no part.
[[nodiscard]] KNACK_API BlastArea areaOf(Shape shape, Pose pose = {});
#if KNACK_BOX2D == 24
/// A circle, a polygon, or a chain taken as a polygon's outline. Only a chain must last as long as the area is used.
[[nodiscard]] KNACK_API BlastArea areaOf(const b2Shape& shape, Pose pose = {});
#else
[[nodiscard]] KNACK_API BlastArea areaOf(const b2Circle& circle, Pose pose = {});
[[nodiscard]] KNACK_API BlastArea areaOf(const b2Capsule& capsule, Pose pose = {});
[[nodiscard]] KNACK_API BlastArea areaOf(const b2Polygon& polygon, Pose pose = {});
#endif

/// How a ray's strength drops from 1 with distance. The reach is the distance to the area's furthest point.
enum class Falloff {
    constant,
    linear,        ///< From 1 at `innerRadius` to 0 at the reach.
    inverseSquare, ///< (innerRadius / distance)², with 1 m for an `innerRadius` of 0.
    custom,        ///< `customFalloff`.
};

/// A falloff of the game's own.
struct CustomFalloff {
    /// `fraction` runs from 0 at `innerRadius` to 1 at the reach. A result that is negative or not finite counts as 0.
    float (*strength)(float fraction, void* context) = nullptr;
    void* context = nullptr;
};

/// Which bodies shield what is behind them. Sensors never do.
enum class Cover { allBodies, staticBodies, none };

/// When a one-way platform shields.
enum class OneWayCover {
    solidSide, ///< Where it would stop a thrown stone: from the front, but not from behind.
    always,
    never,
};

struct BlastOptions {
    Vec2 origin{0, 0}; ///< In the world. One that is on or just inside cover is moved out of it.
    BlastArea area{};  ///< Must be given.
    /// N·s, shared evenly among all the area's rays before falloff. A negative impulse pulls, as an implosion.
    float impulse = 0;
    float damage = 1; ///< What a body takes at full strength with nothing in the way, in the game's unit. 0 or more.

    Falloff falloff = Falloff::linear;
    float innerRadius = 0; ///< Metres, 0 or more: the distance up to which the blast keeps its full strength.
    CustomFalloff customFalloff{};
    /// The most speed that the blast adds to a body, so that light ones aren't shot away. m/s, above 0.
    std::optional<float> maxSpeed{};

    Cover cover = Cover::allBodies;
    Categories coverCategories = allCategories; ///< The collision categories that shield.
    OneWayCover oneWayCover = OneWayCover::solidSide;
    Categories targetCategories = allCategories; ///< The collision categories that are hit.
    Body shooter{};                              ///< A body that is not hit and doesn't shield.
    Bodies ignore{};                             ///< More such bodies.

    Tag shot = 0; ///< Copied to each hit, as are the next two. With 0, applied blasts are numbered from 1.
    Tag weapon = 0;
    Tag owner = 0;
    float minCoverMass = 0; ///< Dynamic bodies lighter than this are hit, but don't shield. kg, 0 or more.
};

/// What a blast does to one shape of a body.
struct BlastShapeHit {
    Shape shape{};
    float exposure = 0; ///< Of what the shape would get if it stood alone: above 0, up to 1.
    float distance = 0; ///< Metres, to the shape's nearest point in the area.
    Vec2 point{0, 0};   ///< The nearest point that is struck, in the world.
    Vec2 impulse{0, 0}; ///< Its part of the body's impulse, in N·s. A ray pushes only the first shape of a body.
};

/// What a blast does to one body, of any type.
struct BlastHit {
    Body body{};
    float exposure = 0;                      ///< Of what the body would get with nothing in the way: above 0, up to 1.
    float distance = 0;                      ///< Metres, to the body's nearest point in the area.
    float damage = 0;                        ///< The blast's damage × the falloff at `distance` × `exposure`.
    Vec2 point{0, 0};                        ///< The nearest point that is struck, in the world.
    Vec2 impulse{0, 0};                      ///< N·s, after `maxSpeed`.
    float torque = 0;                        ///< The angular impulse about the centre of mass, in N·m·s, anticlockwise.
    std::span<const BlastShapeHit> shapes{}; ///< Each shape that the blast reaches.
    Tag shot = 0;
    Tag weapon = 0;
    Tag owner = 0;
};

/// The answer of Mechanics::queryBlast(), and the memory that it works in. Reuse one, and queries allocate nothing.
/// Each thread needs its own. What it hands out lasts until it is filled again.
class KNACK_API BlastResult {
public:
    BlastResult();
    ~BlastResult();
    BlastResult(BlastResult&& other) noexcept;
    BlastResult& operator=(BlastResult&& other) noexcept;

    /// One for each body, nearest first.
    [[nodiscard]] std::span<const BlastHit> hits() const;
    /// The hit on a body, or null.
    [[nodiscard]] const BlastHit* find(Body body) const;
    /// Where the blast went off, once it was moved out of any surface.
    [[nodiscard]] Vec2 origin() const;

    /// The lit region, as anticlockwise polygons in the world that don't overlap. There is at most one unless the area
    /// is concave or lies away from the origin. Arcs become chords within `tolerance` metres of them. It doesn't read
    /// the world, and its answer lasts until the next call.
    [[nodiscard]] std::span<const std::span<const Vec2>> outline(float tolerance = detail::defaultLength(0.01f));

private:
    friend class detail::BlastSystem;
    std::unique_ptr<detail::BlastWorkspace> workspace_;
};

} // namespace knack::inline KNACK_PORT
