/// @file
/// Ray casts, shape casts and overlap tests that obey what the step obeys.
#pragma once

#include <knack/bodies.hpp>
#include <knack/one_way.hpp>
#include <knack/projectiles.hpp>

#include <array>
#include <optional>
#include <span>

namespace knack::inline KNACK_PORT {

namespace detail {
class ShapeQuery;
}

/// What is cast or tested: plain geometry, a live shape, or all the solid shapes of a body.
/// A shape or body brings its own filters, and stands for QueryOptions::body. It may be anywhere, or disabled.
class KNACK_API QueryShape {
public:
    QueryShape(Body body) : body_{body} {}
    QueryShape(Shape shape) : shape_{shape} {}

    [[nodiscard]] static QueryShape circle(float radius, Vec2 centre = {0, 0});
    [[nodiscard]] static QueryShape capsule(Vec2 centre1, Vec2 centre2, float radius);
    [[nodiscard]] static QueryShape box(float width, float height);
    /// A convex outline of up to 8 points, in either winding, rounded by `radius`. The points are copied.
    [[nodiscard]] static QueryShape polygon(std::span<const Vec2> points, float radius = 0);

private:
    friend class detail::ShapeQuery;
    QueryShape() = default;

    Body body_{};
    Shape shape_{};
    std::array<Vec2, detail::maxVertices> points_{};
    std::optional<std::size_t> count_{};
    float radius_ = 0;
};

/// What a cast does about a shape that it starts in. For a cast shape, that means more than 1 cm deep.
enum class StartInside {
    skip,
    hit, ///< It is a hit at fraction 0, with `depth` and the way out. A one-way platform never is.
};

struct QueryOptions {
    /// The body that asks. The query leaves out its shapes, the platforms that it is passing or dropping through, and
    /// the bodies that it can't collide with through a joint, or as a shot and its shooter.
    Body body{};
    Bodies ignore{};         ///< More bodies to leave out.
    Categories category = 1; ///< With `mask` and `group`, as in the engine's filters. For a ray or plain geometry.
    Categories mask = allCategories;
    int group = 0;
    bool sensors = false; ///< Whether to report sensors too, and stuck projectiles that are `sensed`.
    StartInside startInside = StartInside::skip;
    /// Treats every one-way platform as `solid` or `open`, in place of its facing and mode.
    std::optional<OneWayMode> platformMode{};
    float minMass = 0; ///< Dynamic bodies lighter than this are left out. kg, 0 or more.
};

/// A shape that a query met. A projectile that is merged into a host is reported with its own shape and body.
struct QueryHit {
    Shape shape{};
    Body body{};
    ProjectileId projectile{}; ///< Null unless the shape is a projectile's.
    Vec2 point{0, 0};          ///< On the shape's outline, in the world.
    Vec2 normal{0, 0};         ///< Out of the shape.
    float fraction = 0;        ///< Of the way from `from` to `to`.
    float depth = 0;           ///< Of an overlap, in metres: the move along `normal` that ends it.
    bool sensor = false;
};

/// Get it from Mechanics::queries(). No call allocates, and any number may run at once while nothing changes the world.
/// Each segment of a chain is a hit of its own, and only from its solid side.
class KNACK_API Queries {
public:
    /// The nearest hit, or ErrorCode::noHit.
    Result<QueryHit> castRay(Vec2 from, Vec2 to, const QueryOptions& options = {}) const;
    /// As many of the nearest hits as `out` holds, in order. Returns the part of `out` that it filled.
    Result<std::span<QueryHit>> castRayAll(Vec2 from, Vec2 to, std::span<QueryHit> out,
                                           const QueryOptions& options = {}) const;

    /// The same for a shape that moves without turning. What it only slides along, or leaves, is no hit.
    Result<QueryHit> castShape(const QueryShape& shape, Pose from, Vec2 to, const QueryOptions& options = {}) const;
    Result<std::span<QueryHit>> castShapeAll(const QueryShape& shape, Pose from, Vec2 to, std::span<QueryHit> out,
                                             const QueryOptions& options = {}) const;

    /// What a shape overlaps, deepest first. A one-way platform counts only where it would hold the shape up.
    Result<std::span<QueryHit>> overlap(const QueryShape& shape, Pose at, std::span<QueryHit> out,
                                        const QueryOptions& options = {}) const;

    /// In place of `b2World_CastMover()`: the share of `translation` by which a mover can move. Plain geometry is
    /// given in the world. As with the engine's cast, it may sink in by 5 mm, so that the next planes find the ground.
    Result<float> castMover(const QueryShape& mover, Vec2 translation, const QueryOptions& options = {}) const;
    /// For the callback of `b2World_CollideMover()`: whether to keep a shape's plane. False if anything is invalid.
    [[nodiscard]] bool stopsMover(Shape shape, const QueryShape& mover, Vec2 translation,
                                  const QueryOptions& options = {}) const;

    Queries(const Queries&) = delete;
    Queries& operator=(const Queries&) = delete;

private:
    friend struct detail::Core;
    explicit Queries(const detail::Core& core) : core_{&core} {}

    const detail::Core* core_;
};

} // namespace knack::inline KNACK_PORT
