#include "engine/single_body_solver.hpp"

#if KNACK_BOX2D == 24

#include <box2d/b2_time_of_impact.h>

#include <cstddef>
#include <type_traits>

namespace knack::inline KNACK_PORT::detail::port {
namespace {

// The engine's headers don't give these.
constexpr int impactPositionRounds = 20;
constexpr float worstConditioning = 1000; ///< Beyond it, two contact points are solved as one.
constexpr float restingOverlap = 3 * b2_linearSlop;
constexpr float impactOverlap = 1.5f * b2_linearSlop;

b2Transform nativeTransform(const Transform& transform) {
    b2Transform native;
    native.p = transform.p;
    native.q.c = transform.q.c;
    native.q.s = transform.q.s;
    return native;
}

b2CircleShape nativeCircle(const Convex& convex) {
    b2CircleShape circle;
    circle.m_p = convex.vertices[0];
    circle.m_radius = convex.radius;
    return circle;
}

b2EdgeShape nativeEdge(const Convex& convex) {
    b2EdgeShape edge;
    edge.SetOneSided(convex.before, convex.vertices[0], convex.vertices[1], convex.after);
    edge.m_oneSided = convex.oneSided;
    edge.m_radius = convex.skin;
    return edge;
}

b2PolygonShape nativePolygon(const Convex& convex) {
    b2PolygonShape polygon;
    polygon.m_count = convex.count;
    std::copy_n(convex.vertices.begin(), convex.count, polygon.m_vertices);
    std::copy_n(convex.normals.begin(), convex.count, polygon.m_normals);
    polygon.m_centroid = centroidOf(convex);
    polygon.m_radius = convex.skin;
    return polygon;
}

/// The index of a part of an enabled body in the broad phase. Its bounds are the first member of its proxy.
int proxyIdOf(Part part) {
    static_assert(std::is_standard_layout_v<b2FixtureProxy> && offsetof(b2FixtureProxy, aabb) == 0);
    return reinterpret_cast<const b2FixtureProxy&>(part.shape->GetAABB(part.child)).proxyId;
}

/// The engine puts edges before polygons, and polygons before circles. Of two alike, the lower proxy comes first. A
/// flyer that has none yet is taken to be the newer.
bool isFlyerFirst(const Pairing& pairing) {
    const auto rank = [](const Convex& convex) { return convex.count == 2 ? 0 : (convex.count > 2 ? 1 : 2); };
    const int order = rank(pairing.piece->convex) - rank(pairing.obstacle->convex);
    const Part own = pairing.piece->part;
    if (order != 0 || own.shape == nullptr || !own.shape->GetBody()->IsEnabled()) {
        return order < 0;
    }
    return proxyIdOf(own) < proxyIdOf(pairing.obstacle->part);
}

b2Manifold nativeManifold(const Convex& a, const b2Transform& placeA, const Convex& b, const b2Transform& placeB) {
    b2Manifold manifold;
    manifold.pointCount = 0;
    const auto collide = [&](auto routine, const auto& first, const auto& second) {
        routine(&manifold, &first, placeA, &second, placeB);
    };
    if (a.count == 1) {
        collide(b2CollideCircles, nativeCircle(a), nativeCircle(b));
    } else if (a.count > 2 && b.count == 1) {
        collide(b2CollidePolygonAndCircle, nativePolygon(a), nativeCircle(b));
    } else if (a.count > 2) {
        collide(b2CollidePolygons, nativePolygon(a), nativePolygon(b));
    } else if (b.count == 1) {
        collide(b2CollideEdgeAndCircle, nativeEdge(a), nativeCircle(b));
    } else if (b.count > 2) {
        collide(b2CollideEdgeAndPolygon, nativeEdge(a), nativePolygon(b));
    }
    return manifold;
}

/// In Box2D 2.4.2 a b2Sweep is no aggregate.
b2Sweep sweepBetween(Vec2 localCentre, Vec2 from, Vec2 to, float fromAngle, float toAngle) {
    b2Sweep sweep;
    sweep.localCenter = localCentre;
    sweep.c0 = from;
    sweep.c = to;
    sweep.a0 = fromAngle;
    sweep.a = toAngle;
    sweep.alpha0 = 0;
    return sweep;
}

/// The share of the flyer's remaining move after which it strikes an obstacle, or 1.
float shareUntilImpact(const Pairing& pairing, const b2Sweep& flyerSweep, float fraction) {
    const Motion& motion = pairing.obstacle->motion;
    const Vec2 centre = toWorld(motion.start, motion.localCentre);
    const float angle = pairing.obstacle->angle;
    const b2Sweep obstacleSweep =
        sweepBetween(motion.localCentre, centre + fraction * motion.shift, centre + motion.shift,
                     angle + fraction * motion.turn, angle + motion.turn);
    const bool flyerFirst = isFlyerFirst(pairing);
    const Convex& a = flyerFirst ? pairing.piece->convex : pairing.obstacle->convex;
    const Convex& b = flyerFirst ? pairing.obstacle->convex : pairing.piece->convex;
    b2TOIInput input;
    input.proxyA.Set(a.vertices.data(), a.count, a.radius + a.skin);
    input.proxyB.Set(b.vertices.data(), b.count, b.radius + b.skin);
    input.sweepA = flyerFirst ? flyerSweep : obstacleSweep;
    input.sweepB = flyerFirst ? obstacleSweep : flyerSweep;
    input.tMax = 1;
    b2TOIOutput output{};
    b2TimeOfImpact(&output, &input);
    return output.state == b2TOIOutput::e_touching ? output.t : 1;
}

/// A manifold's point as the engine's position solver sees it.
struct Penetration {
    Vec2 point{0, 0};
    Vec2 normal{0, 0};  ///< From A to B.
    float distance = 0; ///< Between the shapes without their radii.
};

// An impact begins 3 slops deep, and one round leaves it at exactly the 1.5 at which the rounds stop. So the last bit
// decides whether there is another, and this must round as the engine does, which b2WorldManifold doesn't.
Penetration penetrationOf(const b2Manifold& manifold, int index, const b2Transform& a, const b2Transform& b) {
    const bool faceOnB = manifold.type == b2Manifold::e_faceB;
    const b2Transform& reference = faceOnB ? b : a;
    const Vec2 from = b2Mul(reference, manifold.localPoint);
    const Vec2 to = b2Mul(faceOnB ? a : b, manifold.points[index].localPoint);
    if (manifold.type == b2Manifold::e_circles) {
        Vec2 normal = to - from;
        normal.Normalize();
        return {0.5f * (from + to), normal, dot(to - from, normal)};
    }
    const Vec2 normal = b2Mul(reference.q, manifold.localNormal);
    return {to, faceOnB ? -normal : normal, dot(to - from, normal)};
}

bool isSweptAgainst(const FlyingBody& flyer, const Obstacle& obstacle) {
    return obstacle.kind != BodyKind::dynamic || obstacle.bullet || flyer.bullet;
}

float reboundSpeed(const SolverContact& contact, const SolverPoint& point) {
    return point.approach < -contact.mix.threshold ? -contact.mix.restitution * point.approach : 0;
}

/// Finds the loads on two points at once: on both if neither then pulls, and else on the one that needs it.
void loadBothPoints(const FlyingBody& flyer, BodyState& body, SolverContact& contact) {
    auto& [one, two] = contact.points;
    contact.setLoad(flyer, body, one, 0);
    contact.setLoad(flyer, body, two, 0);
    const float aloneOne = contact.impulseFor(flyer, body, one, reboundSpeed(contact, one));
    const float aloneTwo = contact.impulseFor(flyer, body, two, reboundSpeed(contact, two));
    // The load that each point is spared by a unit load on the other.
    const float shared = coupling(flyer, contact.normal, one.arm, two.arm);
    const float sparesOne = shared / coupling(flyer, contact.normal, one.arm, one.arm);
    const float sparesTwo = shared / coupling(flyer, contact.normal, two.arm, two.arm);
    const float bothOne = (aloneOne - sparesOne * aloneTwo) / (1 - sparesOne * sparesTwo);
    const float bothTwo = aloneTwo - sparesTwo * bothOne;
    if (bothOne >= 0 && bothTwo >= 0) {
        contact.setLoad(flyer, body, one, bothOne);
        contact.setLoad(flyer, body, two, bothTwo);
    } else if (aloneOne >= 0 && aloneTwo <= sparesTwo * aloneOne) {
        contact.setLoad(flyer, body, one, aloneOne);
    } else {
        contact.setLoad(flyer, body, two, aloneTwo);
    }
}

bool areIndependent(const FlyingBody& flyer, const SolverContact& contact) {
    const auto& [one, two] = contact.points;
    const float first = coupling(flyer, contact.normal, one.arm, one.arm);
    const float second = coupling(flyer, contact.normal, two.arm, two.arm);
    const float shared = coupling(flyer, contact.normal, one.arm, two.arm);
    return first * first < worstConditioning * (first * second - shared * shared);
}

} // namespace

/// With its normal out of the obstacle.
b2WorldManifold SingleBodySolver::worldManifoldOf(const Contact& contact, const BodyState& body, float fraction) {
    const b2Transform own = nativeTransform(body.transform);
    const b2Transform other = nativeTransform(contact.obstacleMotion.at(fraction));
    const float ownRadius = contact.key.piece->convex.radius + contact.key.piece->convex.skin;
    b2WorldManifold manifold;
    if (contact.flyerFirst) {
        manifold.Initialize(&contact.manifold, own, ownRadius, other, contact.obstacleRadius);
        manifold.normal = -manifold.normal;
    } else {
        manifold.Initialize(&contact.manifold, other, contact.obstacleRadius, own, ownRadius);
    }
    return manifold;
}

int& SingleBodySolver::allowanceOf(const Pairing& pairing) {
    for (Allowance& allowance : allowances_) {
        if (allowance.key.names(pairing)) {
            return allowance.impacts;
        }
    }
    return allowances_.emplace_back(Allowance{{pairing.piece, pairing.obstacle->part}, b2_maxSubSteps + 1}).impacts;
}

/// Adds the contact of a pairing, if it is touching and solid.
bool SingleBodySolver::addContact(const FlyingBody& flyer, const BodyState& body, CollisionEnvironment& environment,
                                  const Pairing& pairing, float fraction, Occurrence occurrence) {
    const Obstacle& obstacle = *pairing.obstacle;
    const b2Transform own = nativeTransform(body.transform);
    const b2Transform other = nativeTransform(obstacle.motion.at(fraction));
    const bool flyerFirst = isFlyerFirst(pairing);
    const b2Manifold manifold = flyerFirst ? nativeManifold(pairing.piece->convex, own, obstacle.convex, other)
                                           : nativeManifold(obstacle.convex, other, pairing.piece->convex, own);
    if (manifold.pointCount == 0) {
        return false;
    }
    Contact& contact = contacts_.emplace_back(Contact{
        {.key = {pairing.piece, obstacle.part}, .obstacleMotion = obstacle.motion, .count = manifold.pointCount},
        manifold,
        flyerFirst,
        obstacle.convex.radius + obstacle.convex.skin});
    const b2WorldManifold placed = worldManifoldOf(contact, body, fraction);
    if (!environment.isSolid(pairing, body, fraction, occurrence, placed.normal)) {
        contacts_.pop_back();
        allowanceOf(pairing) = 0;
        return false;
    }
    contact.normal = placed.normal;
    for (int i = 0; i < contact.count; ++i) {
        contact.points[i].arm = placed.points[i] - body.centre;
        contact.points[i].separation = placed.separations[i];
        contact.points[i].id = manifold.points[i].id.key;
    }
    contact.prepare(environment, pairing, body, fraction, flyer.params.timeStep);
    if (contact.count == 2 && !areIndependent(flyer, contact)) {
        contact.count = 1;
    }
    return true;
}

void SingleBodySolver::solveVelocities(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment,
                                       const BodyState& arriving, float fraction) {
    for (int round = 0; round < flyer.stepping.velocityIterations; ++round) {
        for (Contact& contact : contacts_) {
            contact.rub(flyer, body);
            SolverPoint& first = contact.points[0];
            if (contact.count == 2) {
                loadBothPoints(flyer, body, contact);
            } else {
                const float more = contact.impulseFor(flyer, body, first, reboundSpeed(contact, first));
                contact.setLoad(flyer, body, first, first.normalImpulse + more);
            }
        }
    }
    for (Contact& contact : contacts_) {
        for (SolverPoint& point : contact.active()) {
            point.pushed = point.normalImpulse;
        }
        contact.report(environment, arriving, fraction);
    }
}

/// One round of moving the body out of what it overlaps. Returns the deepest overlap that it met.
float SingleBodySolver::separate(const FlyingBody& flyer, BodyState& body, float fraction, float strength) const {
    float deepest = 0;
    for (const Contact& contact : contacts_) {
        const b2Transform other = nativeTransform(contact.obstacleMotion.at(fraction));
        const float ownRadius = contact.key.piece->convex.radius + contact.key.piece->convex.skin;
        for (int i = 0; i < contact.manifold.pointCount; ++i) {
            const b2Transform own = nativeTransform(body.transform);
            const Penetration found = contact.flyerFirst ? penetrationOf(contact.manifold, i, own, other)
                                                         : penetrationOf(contact.manifold, i, other, own);
            const float overlap = contact.flyerFirst ? ownRadius - found.distance + contact.obstacleRadius
                                                     : contact.obstacleRadius - found.distance + ownRadius;
            const Vec2 normal = contact.flyerFirst ? -found.normal : found.normal;
            const Vec2 arm = found.point - body.centre;
            const float move = std::clamp(strength * (overlap - b2_linearSlop), 0.0f, b2_maxLinearCorrection);
            const Vec2 push = move / coupling(flyer, normal, arm, arm) * normal;
            place(flyer.params, body, body.centre + flyer.inverseMass * push,
                  body.angle + flyer.inverseInertia * cross(arm, push));
            deepest = std::max(deepest, overlap);
        }
    }
    return deepest;
}

void SingleBodySolver::solveDiscretely(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment) {
    const BodyState arriving = body;
    kept_.swap(contacts_);
    contacts_.clear();
    accelerate(flyer.params, body);
    for (const Pairing& pairing : environment.pairingsAlong(body.transform, body.transform)) {
        if (addContact(flyer, body, environment, pairing, 0, Occurrence::startOfStep)) {
            for (const Contact& last : kept_) {
                if (last.key.names(pairing)) {
                    contacts_.back().inherit(last);
                }
            }
        }
    }
    // The engine solves the newest contact first, and usually makes them in a query's order.
    std::reverse(contacts_.begin(), contacts_.end());
    for (Contact& contact : contacts_) {
        contact.warmStart(flyer, body);
    }
    solveVelocities(flyer, body, environment, arriving, 0);
    advance(flyer.params, body, flyer.params.h);
    for (int round = 0; round < flyer.stepping.positionIterations; ++round) {
        if (separate(flyer, body, 1, b2_baumgarte) <= restingOverlap) {
            break;
        }
    }
}

/// Takes the body back to the first impact on the rest of its move, bounces it, and has it finish the step from there.
bool SingleBodySolver::solveNextImpact(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment,
                                       Remainder& rest) {
    const b2Sweep sweep =
        sweepBetween(flyer.params.localCentre, rest.from.centre, body.centre, rest.from.angle, body.angle);
    const std::span<const Pairing> pairings = environment.pairingsAlong(rest.from.transform, body.transform);
    const Pairing* first = nullptr;
    float share = 1;
    for (const Pairing& pairing : pairings) {
        if (isSweptAgainst(flyer, *pairing.obstacle) && allowanceOf(pairing) > 0) {
            const float found = shareUntilImpact(pairing, sweep, rest.fraction);
            first = found < share ? &pairing : first;
            share = std::min(share, found);
        }
    }
    const float fraction = rest.fraction + (1 - rest.fraction) * share;
    if (first == nullptr || fraction > 1 - 10 * b2_epsilon) {
        return false;
    }
    BodyState struck = body;
    place(flyer.params, struck, lerp(rest.from.centre, body.centre, share),
          rest.from.angle + share * (body.angle - rest.from.angle));
    contacts_.clear();
    if (!addContact(flyer, struck, environment, *first, fraction, Occurrence::timeOfImpact)) {
        allowanceOf(*first) = 0;
        return true;
    }
    --allowanceOf(*first);
    for (const Pairing& pairing : pairings) {
        if (&pairing != first && isSweptAgainst(flyer, *pairing.obstacle)) {
            addContact(flyer, struck, environment, pairing, fraction, Occurrence::timeOfImpact);
        }
    }
    body = struck;
    for (int round = 0; round < impactPositionRounds; ++round) {
        if (separate(flyer, body, fraction, b2_toiBaumgarte) <= impactOverlap) {
            break;
        }
    }
    for (Contact& contact : contacts_) {
        const b2WorldManifold placed = worldManifoldOf(contact, body, fraction);
        contact.normal = placed.normal;
        for (int i = 0; i < contact.count; ++i) {
            SolverPoint& point = contact.points[i];
            point.arm = placed.points[i] - body.centre;
            point.separation = placed.separations[i];
            point.approach = dot(SolverContact::slip(point, body), contact.normal);
        }
    }
    rest = {body, fraction};
    solveVelocities(flyer, body, environment, rest.from, fraction);
    advance(flyer.params, body, (1 - fraction) * flyer.params.h);
    return true;
}

void SingleBodySolver::step(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment) {
    allowances_.clear();
    Remainder rest{body, 0};
    solveDiscretely(flyer, body, environment);
    kept_.swap(contacts_);
    while (flyer.continuous && solveNextImpact(flyer, body, environment, rest)) {
    }
    contacts_.swap(kept_);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
