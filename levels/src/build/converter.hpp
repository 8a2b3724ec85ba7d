/// @file
/// Takes a description from metres with y up to the game's coordinates. It comes after checking and planning, whose
/// tolerances are in metres.
#pragma once

#include "build/plan.hpp"

#include <knack/levels/build.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

struct Converter {
    explicit Converter(Conversion conversion)
        : scale{conversion == Conversion::toGame ? unitsPerMetre() : 1},
          turn{conversion == Conversion::toGame && yAxis() == YAxis::down ? -1.0f : 1.0f} {}

    [[nodiscard]] bool changesAnything() const { return scale != 1 || turn != 1; }

    [[nodiscard]] Vec2 operator()(Vec2 v) const { return {scale * v.x, turn * scale * v.y}; }
    [[nodiscard]] ShapePlan operator()(ShapePlan plan) const;
    /// Leaves its shapes as they are, since those are built from their plans.
    [[nodiscard]] BodyDef operator()(BodyDef body) const;
    /// `joints` are those that a gear refers to.
    [[nodiscard]] JointDef operator()(JointDef joint, const std::vector<JointDef>& joints) const;

    float scale; ///< Of lengths, speeds, forces and impulses. Torques and inertias take it twice.
    float turn;  ///< Of y, and of angles.
};

} // namespace knack::inline KNACK_PORT::levels::detail
