#pragma once

// How the engines differ, for the programs that run on all of them. Ask for the trait, not for a version.
// Code that only one engine can compile goes in a file or folder named box2d2 or box2d3, which the build selects.

#include <knack/engine.hpp>

namespace sandbox::engine {

/// A step is several soft sub-steps, instead of one rigid solve.
inline constexpr bool hasSubSteps = KNACK_BOX2D != 24;
/// Continuous collision solves each impact within the step, one after another. Otherwise it only stops the body.
inline constexpr bool solvesImpactsAtOnce = KNACK_BOX2D == 24;
/// The speed cap is a distance in each step, not a speed.
inline constexpr bool capsMovePerStep = KNACK_BOX2D == 24;
/// A contact's first polygon is the older one, so a preview can know which lends the face.
inline constexpr bool ordersShapesByAge = KNACK_BOX2D == 24;
/// Pre-solve is handed the contact itself, with the simulated world's shapes.
inline constexpr bool preSolveGetsContact = KNACK_BOX2D == 24;
/// Contacts that begin together are solved in the order of indices that the whole world draws from one pool.
inline constexpr bool sharesContactIndices = KNACK_BOX2D != 24;
/// The length unit is set at run time, not when the engine is built.
inline constexpr bool setsUnitsAtRunTime = KNACK_BOX2D != 24;
inline constexpr bool hasWorkers = KNACK_BOX2D != 24;
inline constexpr bool hasCapsules = KNACK_BOX2D != 24;
inline constexpr bool hasGearsAndPulleys = KNACK_BOX2D == 24;
/// The motor joint is a pair of springs and velocity drives, and so can serve as a friction joint.
inline constexpr bool hasSpringMotors = KNACK_BOX2D >= 32;
/// A joint that starts far out of place, or has a long lever, can make the solver diverge.
inline constexpr bool jointsCanDiverge = KNACK_BOX2D != 24;

// Faults of the engine's own, which docs/engines.md describes.

/// Enabling a body that is jointed to a sleeping one leaves the joint in the wrong set.
inline constexpr bool misplacesJointsOfSleepers = KNACK_BOX2D != 24;
/// So can disabling or retyping a jointed body.
inline constexpr bool misplacesJoints = KNACK_BOX2D == 31;
/// Disabling a kinematic body, or enabling any, fails an assertion if it has a joint with no dynamic end.
inline constexpr bool misplacesIdleJoints = KNACK_BOX2D >= 32;
/// Putting a body to sleep before its first step since it was enabled writes to another body's move event.
inline constexpr bool keepsStaleMoveIndex = KNACK_BOX2D != 24;

} // namespace sandbox::engine
