#pragma once

// The state and geometry of native shapes.

#include <sandbox/coordinates.hpp>

#include <span>
#include <vector>

namespace sandbox {

Body bodyOf(Shape shape);
bool isSensor(Shape shape);
/// Whether a sensor overlapped any shape of another body in the last step.
bool senses(Shape sensor);
/// Replaces `out` with those shapes.
void listSensed(Shape sensor, std::vector<Shape>& out);
float density(Shape shape);
float friction(Shape shape);
float restitution(Shape shape);
knack::levels::Filter filter(Shape shape);
void* userData(Shape shape);

/// Also updates the body's mass.
void setDensity(Shape shape, float to);
/// Box2D 2.4 gives the new value only to new contacts, and likewise for restitution.
void setFriction(Shape shape, float to);
void setRestitution(Shape shape, float to);
void setFilter(Shape shape, const knack::levels::Filter& to);
void setUserData(Shape shape, void* to);

/// A convex piece of a shape: everything within `radius` of the hull of its points.
struct Piece {
    enum class Kind {
        circle,       ///< One point.
        capsule,      ///< Two points.
        polygon,      ///< Three or more, anticlockwise.
        edge,         ///< Two points, solid from both sides.
        chainSegment, ///< Two points, solid from the right.
    };
    static constexpr int mostPoints = 8;

    Kind kind = Kind::circle;
    std::array<Vec2, mostPoints> storage{};
    int count = 0;
    float radius = 0;
    float skin = 0; ///< The 1 cm that Box2D 2.4 adds to polygons and edges in collisions, but not in ray casts.

    [[nodiscard]] std::span<const Vec2> points() const { return {storage.data(), static_cast<std::size_t>(count)}; }
};

Piece fromGame(Piece piece);

/// In the body's frame. Only a chain on Box2D 2.4 has more than one.
std::vector<Piece> localPieces(Shape shape);
/// In the world's frame.
std::vector<Piece> pieces(Shape shape);
/// Tightly around the shape, without its skin.
Bounds bounds(Shape shape);

/// The engine's point test. Nothing is inside an edge or a chain.
bool contains(Shape shape, Vec2 point);
/// The engine's distance between two shapes' surfaces, skins included. 0 when they overlap.
float gap(Shape a, Shape b);
/// The least gap between any shape of one body and any of the other.
float gap(Body a, Body b);

} // namespace sandbox
