#pragma once

/// @file
/// Works out which native shapes a description needs. Planning can fail; creating what was planned cannot.

#include <knack/levels/level.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

struct ShapePlan {
    /// Each is one native shape or chain. A polygon is convex and anticlockwise, with up to 8 corners.
    /// A chain is solid on its right, and if it is open it has `before` and `after`.
    std::vector<Geometry> pieces{};
    float density = 0;         ///< Lower than the description's where pieces overlap, so that the mass is the same.
    std::vector<Note> notes{}; ///< Without places.
};

/// Checks a shape and plans it.
[[nodiscard]] ShapePlan planShape(const ShapeDef& shape);

/// Fails if the engine couldn't work out the inertia of a dynamic body with these shapes, or with this mass.
void checkInertia(const std::vector<ShapePlan>& shapes, const std::optional<Mass>& mass);

/// The mass that a dynamic body will have. Its inertia is 0 if nothing can turn it.
[[nodiscard]] Mass massOf(const BodyDef& body, const std::vector<ShapePlan>& shapes);

/// How messages name things.
[[nodiscard]] std::string placeOfBody(const BodyDef& body, std::size_t index);
[[nodiscard]] std::string placeOfShape(const ShapeDef& shape, std::size_t index);
[[nodiscard]] std::string fileOf(const Level& level);

/// Fails if the level couldn't be built.
void checkLevel(const Level& level);

} // namespace knack::inline KNACK_PORT::levels::detail
