#pragma once

// The drag of air and water, kept stable however light the body is.

#include "math/outline.hpp"
#include "mechanics/fields/subject.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A stretch of a body's outline that a fluid touches. Points are from the centre of mass.
struct WettedEdge {
    Vec2 point{0, 0}; ///< Where its force acts.
    Vec2 first{0, 0}; ///< An arc's two radii, or else zero and the stretch itself.
    Vec2 last{0, 0};
    float drag = 0; ///< The coefficient times the fluid's density.
    float lift = 0;
};

/// Appends the edges of an outline of `pieces[own]`, but for cuts and what the other pieces cover.
void listWettedEdges(const Outline& outline, std::span<const Convex> pieces, std::size_t own, float drag, float lift,
                     ScratchList<WettedEdge>& out);

/// How buoyancy changes as a body rises and tilts: the weight of water over each metre of the waterline, summed with
/// the zeroth, first and second power of its lever.
struct Waterline {
    Vec2 up{0, 0};
    float heave = 0;
    float coupling = 0;
    float pitch = 0;
};

struct Fluid {
    std::span<const WettedEdge> edges{};
    Vec2 velocity{0, 0};
    float damping = 0; ///< 1/s.
    float angularDamping = 0;
    Waterline waterline{};
};

/// The load with which a fluid resists a body for one step, in which `others` acts on it too.
Load resistanceOf(const Fluid& fluid, const FieldSubject& subject, const Load& others);

} // namespace knack::inline KNACK_PORT::detail
