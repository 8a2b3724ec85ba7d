#pragma once

// The part of the port that steps one body among things that it can't move, without touching the world.
//
// Each engine's single_body_solver.cpp follows that engine's order of work, and finds contacts and times of impact with
// the engine's own routines. So this solver grazes, sinks and tunnels just where the real step does.

#include "engine/free_step.hpp"
#include "engine/types.hpp"

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// One convex piece of the flying body.
struct FlyingPiece {
    Part part{}; ///< None if the flyer has no body.
    Convex convex;
};

/// All that stays the same while a body flies.
struct FlyingBody {
    IntegratorParams params{};
    Stepping stepping{};
    float inverseMass = 1;
    float inverseInertia = 0;
    bool bullet = false;
    bool continuous = true; ///< Whether the world has continuous collision.
    float reach = 0;        ///< From the centre of mass to the furthest point.
    float thinness = 0;     ///< The least depth of any piece's centroid below its outline.
};

/// One convex piece of something in the way.
struct Obstacle {
    Part part{};
    Convex convex; ///< In its body's frame.
    BodyKind kind = BodyKind::fixed;
    bool bullet = false;
    Motion motion{}; ///< Over this step.
    float angle = 0; ///< At its start, as the engine keeps it.

    /// Of its material at a world point, `fraction` of the way through a step.
    [[nodiscard]] Vec2 velocityAt(Vec2 point, float fraction, float timeStep) const {
        const Vec2 centre = toWorld(motion.start, motion.localCentre) + fraction * motion.shift;
        return (1 / timeStep) * (motion.shift + motion.turn * leftOf(point - centre));
    }
};

/// Two pieces that may collide.
struct Pairing {
    const FlyingPiece* piece = nullptr;
    const Obstacle* obstacle = nullptr;
};

/// Names a pairing from one step to the next.
struct PairingKey {
    const FlyingPiece* piece = nullptr;
    Part target{};

    [[nodiscard]] bool names(const Pairing& pairing) const {
        return piece == pairing.piece && same(target.shape, pairing.obstacle->part.shape) &&
               target.child == pairing.obstacle->part.child;
    }
};

/// The mixed materials of a contact.
struct Mix {
    float friction = 0;
    float restitution = 0;
    float threshold = 0;         ///< The least speed of approach that bounces.
    float rollingResistance = 0; ///< The most torque against rolling, per unit of normal force.
    Vec2 beltVelocity{0, 0}; ///< The velocity, relative to the obstacle, to which friction brings the flyer's point.
};

/// An obstacle pushing on the flyer.
struct Push {
    Part target{};
    Vec2 point{0, 0};
    Vec2 normal{0, 0}; ///< Out of the obstacle.
    float impulse = 0;
    float fraction = 0; ///< Of the step.
    BodyState arriving{};
};

/// Why the engine would be calling pre-solve.
enum class Occurrence {
    startOfStep,
    timeOfImpact,
    candidate, ///< A sweep that stopped short of touching, and leaves the push to the next step.
};

/// What the single-body solver asks of the world around it.
class CollisionEnvironment {
public:
    /// The pairings that the filters allow and that may touch as the flyer moves between two places.
    /// They last until the next call.
    virtual std::span<const Pairing> pairingsAlong(const Transform& from, const Transform& to) = 0;
    /// What Knack's pre-solve would say. `normal` is the contact's, towards the flyer, or zero if there is none yet.
    virtual bool isSolid(const Pairing& pairing, const BodyState& body, float fraction, Occurrence occurrence,
                         Vec2 normal) = 0;
    [[nodiscard]] virtual Mix mixOf(const Pairing& pairing, const BodyState& body, float fraction, Vec2 point,
                                    Vec2 normal) const = 0;
    virtual void report(const Push& push) = 0;

protected:
    ~CollisionEnvironment() = default;
};

struct SolverPoint {
    Vec2 arm{0, 0};              ///< From the flyer's centre of mass.
    Vec2 obstacleVelocity{0, 0}; ///< Without any belt.
    float separation = 0;
    std::uint32_t id = 0; ///< The engine's name for the features that meet here.
    float approach = 0;   ///< The velocity along the normal before solving; negative when closing.
    float normalImpulse = 0;
    float tangentImpulse = 0;
    float pushed = 0; ///< Above 0 if the point took any load in this step.
};

/// A contact between the flyer and an obstacle, and the impulses that both engines solve it with.
struct SolverContact {
    PairingKey key{};
    Motion obstacleMotion{};
    float obstacleSkin = 0;
    Mix mix{};
    Vec2 normal{0, 0}; ///< Out of the obstacle.
    int count = 0;
    std::array<SolverPoint, 2> points{};
    float rollingImpulse = 0;

    /// Fills in all but the geometry, which is `normal`, `count` and each point's arm, separation and id.
    void prepare(const CollisionEnvironment& environment, const Pairing& pairing, const BodyState& body, float fraction,
                 float timeStep);
    /// Takes over the impulses of the same features in the last step.
    void inherit(const SolverContact& last);

    [[nodiscard]] std::span<SolverPoint> active() { return {points.data(), static_cast<std::size_t>(count)}; }
    /// The velocity of the flyer's material at a point, less the obstacle's.
    [[nodiscard]] static Vec2 slip(const SolverPoint& point, const BodyState& body) {
        return body.velocity + body.spin * leftOf(point.arm) - point.obstacleVelocity;
    }

    void warmStart(const FlyingBody& flyer, BodyState& body);
    /// Changes a point's total normal impulse, which never pulls.
    void setLoad(const FlyingBody& flyer, BodyState& body, SolverPoint& point, float load) const;
    /// The impulse that would bring a point's normal velocity to `speed`.
    [[nodiscard]] float impulseFor(const FlyingBody& flyer, const BodyState& body, const SolverPoint& point,
                                   float speed) const;
    /// One round of friction.
    void rub(const FlyingBody& flyer, BodyState& body);
    /// Tells the environment, if the contact took any load.
    void report(CollisionEnvironment& environment, const BodyState& arriving, float fraction) const;
};

/// How a unit impulse along `direction` at one arm changes the velocity along it at another.
inline float coupling(const FlyingBody& flyer, Vec2 direction, Vec2 armA, Vec2 armB) {
    return flyer.inverseMass + flyer.inverseInertia * cross(armA, direction) * cross(armB, direction);
}

} // namespace knack::inline KNACK_PORT::detail

#if KNACK_BOX2D == 24
#include "engine/box2d2/single_body_solver.hpp"
#else
#include "engine/box2d3/single_body_solver.hpp"
#endif
