#include "engine/single_body_solver.hpp"

#if KNACK_BOX2D != 24

#include "engine/box2d3/shims.hpp"

namespace knack::inline KNACK_PORT::detail::port {
namespace {

// The engine's headers don't give these.
constexpr float fastShare = 0.5f;       ///< A body is swept if a step moves it by more than this share of its thinness.
constexpr float coreShare = 0.25f;      ///< The share of its thinness by which a swept body may sink in unchecked.
constexpr float stiffestShare = 0.125f; ///< A contact's highest frequency, as a share of the sub-step rate.
constexpr int highestColour = 1 << 20;  ///< Only the order of colours matters.

b2Transform nativeTransform(const Transform& transform) {
    return {transform.p, {transform.q.c, transform.q.s}};
}

b2Circle nativeCircle(const Convex& convex) {
    return {convex.vertices[0], convex.radius};
}

b2Capsule nativeCapsule(const Convex& convex) {
    return {convex.vertices[0], convex.vertices[1], convex.radius};
}

b2Polygon nativePolygon(const Convex& convex) {
    b2Polygon polygon{};
    polygon.count = convex.count;
    std::copy_n(convex.vertices.begin(), convex.count, polygon.vertices);
    std::copy_n(convex.normals.begin(), convex.count, polygon.normals);
    polygon.centroid = centroidOf(convex);
    polygon.radius = convex.radius;
    return polygon;
}

/// The order in which the engine takes the two shapes of a contact.
enum class Rank { line, polygon, capsule, circle };

Rank rankOf(const Convex& convex) {
    if (convex.count == 2) {
        return convex.radius > 0 ? Rank::capsule : Rank::line;
    }
    return convex.count == 1 ? Rank::circle : Rank::polygon;
}

b2Manifold chainManifold(const Convex& a, b2Transform placeA, const Convex& b, b2Transform placeB) {
    const b2ChainSegment link{a.before, {a.vertices[0], a.vertices[1]}, a.after, 0};
    if (b.count == 1) {
        const b2Circle circle = nativeCircle(b);
        return shims::collide(b2CollideChainSegmentAndCircle, link, placeA, circle, placeB);
    }
    const b2Polygon polygon = nativePolygon(b);
    b2SimplexCache cache{};
    return shims::collide(b2CollideChainSegmentAndPolygon, link, placeA, polygon, placeB, &cache);
}

/// The engine collides a segment as a capsule of no radius, and against a polygon either as a polygon of two vertices.
b2Manifold nativeManifold(const Convex& a, b2Transform placeA, const Convex& b, b2Transform placeB) {
    const auto collide = [&](auto routine, const auto& first, const auto& second) {
        return shims::collide(routine, first, placeA, second, placeB);
    };
    if (rankOf(b) == Rank::line) {
        return {};
    }
    if (a.oneSided) {
        return chainManifold(a, placeA, b, placeB);
    }
    if (a.count == 1) {
        return collide(b2CollideCircles, nativeCircle(a), nativeCircle(b));
    }
    if (b.count == 1) {
        return a.count == 2 ? collide(b2CollideCapsuleAndCircle, nativeCapsule(a), nativeCircle(b))
                            : collide(b2CollidePolygonAndCircle, nativePolygon(a), nativeCircle(b));
    }
    return a.count == 2 && b.count == 2 ? collide(b2CollideCapsules, nativeCapsule(a), nativeCapsule(b))
                                        : collide(b2CollidePolygons, nativePolygon(a), nativePolygon(b));
}

/// With the obstacle as its shape A. Of two shapes alike, the engine usually takes the moving one first.
b2Manifold manifoldAtStart(const Pairing& pairing, const BodyState& body) {
    const Convex& own = pairing.piece->convex;
    const Convex& other = pairing.obstacle->convex;
    const b2Transform otherPlace = nativeTransform(pairing.obstacle->motion.start);
    if (rankOf(other) < rankOf(own)) {
        return nativeManifold(other, otherPlace, own, nativeTransform(body.transform));
    }
    b2Manifold manifold = nativeManifold(own, nativeTransform(body.transform), other, otherPlace);
    manifold.normal = -manifold.normal;
    for (b2ManifoldPoint& point : manifold.points) {
        std::swap(point.anchorA, point.anchorB);
    }
    return manifold;
}

/// A contact as a damped spring, integrated implicitly over one sub-step. The default is a rigid contact.
struct Spring {
    float rate = 0;     ///< The speed at which it parts an overlap, per metre of it.
    float firmness = 1; ///< The share of the rigid impulse that it gives.
    float fastest = 0;  ///< The most speed with which it parts an overlap.
};

Spring springAgainst(BodyKind kind, float h) {
    const b2WorldDef tuning = b2DefaultWorldDef();
    const auto springOf = [&](float stiffening) {
        const float turn = 2 * pi * stiffening * std::min(tuning.contactHertz * h, stiffestShare);
        const float resistance = 2 * tuning.contactDampingRatio + turn;
        return Spring{turn / (h * resistance), 1 - 1 / (1 + turn * resistance)};
    };
    const Spring firm = springOf(2);
    Spring spring = kind == BodyKind::fixed ? firm : springOf(1);
    spring.fastest = shims::pushOutSpeed(tuning) / (shims::hasRevisedSolver ? spring : firm).firmness;
    return spring;
}

/// How far a point of an obstacle that sets off at `velocity` has gone after `elapsed` seconds. Its turn bends the way.
Vec2 obstacleTravel(const Motion& motion, Vec2 velocity, float elapsed, float timeStep) {
    const float share = elapsed / timeStep;
    return elapsed * velocity + (share * motion.turn / 2) * leftOf(elapsed * velocity - share * motion.shift);
}

void resistRolling(const FlyingBody& flyer, BodyState& body, SolverContact& contact, float load) {
    if (flyer.inverseInertia > 0) {
        const float rolling = body.spin - contact.obstacleMotion.turn / flyer.params.timeStep;
        const float most = contact.mix.rollingResistance * load;
        const float total = std::clamp(contact.rollingImpulse - rolling / flyer.inverseInertia, -most, most);
        body.spin += flyer.inverseInertia * (total - contact.rollingImpulse);
        contact.rollingImpulse = total;
    }
}

/// One round of a contact's solver, `elapsed` seconds into the step. The relaxing round has a rigid spring.
void solveContact(const FlyingBody& flyer, BodyState& body, SolverContact& contact, const Spring& spring,
                  const Travel& travel, float elapsed) {
    const bool isFull = !shims::hasRevisedSolver || spring.rate == 0;
    float load = 0;
    for (SolverPoint& point : contact.active()) {
        const Vec2 moved = travel.shift + b2RotateVector(travel.turn, point.arm) - point.arm;
        const Vec2 yielded =
            obstacleTravel(contact.obstacleMotion, point.obstacleVelocity, elapsed, flyer.params.timeStep);
        const float gap = point.separation + dot(moved - yielded, contact.normal);
        const float speed = gap > 0 ? -gap / flyer.params.h : std::min(-gap * spring.rate, spring.fastest);
        const float rigid = point.normalImpulse + contact.impulseFor(flyer, body, point, speed);
        contact.setLoad(flyer, body, point, gap > 0 ? rigid : spring.firmness * rigid);
        point.pushed += isFull ? point.normalImpulse : 0;
        load += point.normalImpulse;
    }
    if (!shims::hasRevisedSolver) {
        contact.rub(flyer, body);
        resistRolling(flyer, body, contact, load);
    } else if (isFull) {
        resistRolling(flyer, body, contact, load);
        contact.rub(flyer, body);
    }
}

void rebound(const FlyingBody& flyer, BodyState& body, SolverContact& contact) {
    for (SolverPoint& point : contact.active()) {
        if (contact.mix.restitution > 0 && point.approach <= -contact.mix.threshold && point.pushed > 0) {
            const float more = contact.impulseFor(flyer, body, point, -contact.mix.restitution * point.approach);
            contact.setLoad(flyer, body, point, point.normalImpulse + more);
        }
    }
}

bool isSweptAgainst(const FlyingBody& flyer, const Obstacle& obstacle) {
    return obstacle.kind == BodyKind::fixed || (flyer.bullet && !obstacle.bullet);
}

/// Whether a piece's centroid starts behind a chain's segment, or hardly nears it: the engine doesn't sweep those.
bool skirtsChain(const FlyingBody& flyer, const Pairing& pairing, const BodyState& from, const BodyState& to) {
    const Convex& link = pairing.obstacle->convex;
    const Transform place = pairing.obstacle->motion.at(1);
    const auto heightAt = [&](const BodyState& body) {
        const Vec2 centroid = toWorld(body.transform, centroidOf(pairing.piece->convex));
        return dot(toLocal(place, centroid) - link.vertices[0], link.normals[0]);
    };
    if (!link.oneSided) {
        return false;
    }
    const float core = coreShare * flyer.thinness;
    const bool staysClear = !shims::hasRevisedSolver || heightAt(to) > core;
    return heightAt(from) < 0 || (heightAt(from) - heightAt(to) < core && staysClear);
}

/// The share of the flyer's move, up to `most`, after which it strikes an obstacle that is at the end of its own.
float shareUntilImpact(const Pairing& pairing, const b2Sweep& sweep, float most) {
    const Convex& own = pairing.piece->convex;
    const Convex& other = pairing.obstacle->convex;
    const b2Transform place = nativeTransform(pairing.obstacle->motion.at(1));
    b2TOIInput input{b2MakeProxy(other.vertices.data(), other.count, other.radius),
                     b2MakeProxy(own.vertices.data(), own.count, own.radius),
                     {{0, 0}, place.p, place.p, place.q, place.q},
                     sweep,
                     most};
    float share = b2TimeOfImpact(&input).fraction;
    if (share == 0) {
        // They touch already, so only a small circle at the piece's heart is kept out.
        const Vec2 centroid = centroidOf(own);
        input.proxyB = b2MakeProxy(&centroid, 1, coreShare * thinnessOf(own));
        share = b2TimeOfImpact(&input).fraction;
    }
    return share > 0 ? share : most;
}

/// Takes a fast body back to its first impact. It keeps its velocity, and the next step solves the contact.
void stopAtImpact(const FlyingBody& flyer, const BodyState& from, BodyState& body, CollisionEnvironment& environment) {
    const b2Sweep sweep{flyer.params.localCentre, from.centre, body.centre, nativeTransform(from.transform).q,
                        nativeTransform(body.transform).q};
    BodyState stopped = body;
    float share = 1;
    for (const Pairing& pairing : environment.pairingsAlong(from.transform, body.transform)) {
        if (!isSweptAgainst(flyer, *pairing.obstacle) || skirtsChain(flyer, pairing, from, body)) {
            continue;
        }
        if (const float found = shareUntilImpact(pairing, sweep, share); found < share) {
            BodyState struck = body;
            place(flyer.params, struck, b2Lerp(sweep.c1, sweep.c2, found), b2NLerp(sweep.q1, sweep.q2, found));
            if (environment.isSolid(pairing, struck, 1, Occurrence::candidate, {0, 0})) {
                stopped = struck;
                share = found;
            }
        }
    }
    body = stopped;
}

} // namespace

void completeMix(World world, const Pairing& pairing, Mix& mix) {
    const auto resistanceOf = [](Shape shape) {
        return isNone(shape) ? 0 : b2Shape_GetSurfaceMaterial(shape).rollingResistance;
    };
    mix.threshold = b2World_GetRestitutionThreshold(world);
    mix.rollingResistance =
        std::max(resistanceOf(pairing.piece->part.shape), resistanceOf(pairing.obstacle->part.shape)) *
        std::max(pairing.piece->convex.radius, pairing.obstacle->convex.radius);
}

void SingleBodySolver::findContacts(const FlyingBody& flyer, const BodyState& body, CollisionEnvironment& environment) {
    kept_.swap(contacts_);
    contacts_.clear();
    for (const Pairing& pairing : environment.pairingsAlong(body.transform, body.transform)) {
        const b2Manifold manifold = manifoldAtStart(pairing, body);
        if (manifold.pointCount == 0 ||
            !environment.isSolid(pairing, body, 0, Occurrence::startOfStep, manifold.normal)) {
            continue;
        }
        Contact& contact = contacts_.emplace_back(
            Contact{{.normal = manifold.normal, .count = manifold.pointCount}, pairing.obstacle->kind});
        for (int i = 0; i < contact.count; ++i) {
            const b2ManifoldPoint& point = manifold.points[i];
            const Vec2 arm = point.anchorB - rotate(body.transform.q, flyer.params.localCentre);
            contact.points[i] = {.arm = arm, .separation = point.separation, .id = point.id};
        }
        contact.prepare(environment, pairing, body, 0, flyer.params.timeStep);
        for (const Contact& last : kept_) {
            if (last.key.names(pairing)) {
                contact.inherit(last);
                contact.colour = last.colour;
            }
        }
    }
    sortContacts();
}

// A contact keeps the lowest colour that its body had free when it began, and colour 0 is barred to static obstacles.
// The revised solver gives static and kinematic obstacles the highest free colour instead.
// Contacts that begin together take their turns by private indices. Those depend on the whole world's past, but
// usually follow the order in which the broad phase makes pairs, which is the reverse of a query's, but with
// kinematic obstacles last.
void SingleBodySolver::sortContacts() {
    std::reverse(contacts_.begin(), contacts_.end());
    const auto isOfKind = [](BodyKind kind) {
        return [kind](const Contact& each) { return each.obstacleKind == kind; };
    };
    const auto firstFixed = std::ranges::find_if(contacts_, isOfKind(BodyKind::fixed));
    std::rotate(std::find_if(contacts_.begin(), firstFixed, isOfKind(BodyKind::kinematic)), firstFixed,
                contacts_.end());
    for (Contact& contact : contacts_) {
        const bool fromTop = shims::hasRevisedSolver && contact.obstacleKind != BodyKind::dynamic;
        const int lowest = contact.obstacleKind == BodyKind::fixed ? 1 : 0;
        for (int colour = fromTop ? highestColour : lowest; contact.colour == noColour; colour += fromTop ? -1 : 1) {
            const auto hasIt = [colour](const Contact& other) { return other.colour == colour; };
            contact.colour = std::none_of(contacts_.begin(), contacts_.end(), hasIt) ? colour : noColour;
        }
    }
    // By insertion, as std::sort() orders ties differently in each library, and std::stable_sort() allocates.
    const auto before = [](const Contact& a, const Contact& b) { return a.colour < b.colour; };
    for (auto next = contacts_.begin(); next != contacts_.end(); ++next) {
        std::rotate(std::upper_bound(contacts_.begin(), next, *next, before), next, next + 1);
    }
}

void SingleBodySolver::solve(const FlyingBody& flyer, BodyState& body) {
    const IntegratorParams& params = flyer.params;
    const Spring firm = springAgainst(BodyKind::fixed, params.h);
    const Spring yielding = springAgainst(BodyKind::kinematic, params.h);
    Travel travel;
    for (int i = 0; i < params.subSteps; ++i) {
        const float elapsed = static_cast<float>(i) * params.h;
        accelerate(params, body);
        if (!shims::hasRevisedSolver) {
            capSpeeds(params, body);
        }
        for (Contact& contact : contacts_) {
            contact.warmStart(flyer, body);
        }
        for (Contact& contact : contacts_) {
            solveContact(flyer, body, contact, contact.obstacleKind == BodyKind::fixed ? firm : yielding, travel,
                         elapsed);
        }
        if (shims::hasRevisedSolver) {
            capSpeeds(params, body);
        }
        travel.add(params.h, body.velocity, body.spin);
        for (Contact& contact : contacts_) {
            solveContact(flyer, body, contact, Spring{}, travel, elapsed + params.h);
        }
    }
    for (Contact& contact : contacts_) {
        rebound(flyer, body, contact);
    }
    advance(params, body, travel);
}

void SingleBodySolver::step(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment) {
    const BodyState arriving = body;
    findContacts(flyer, body, environment);
    if (contacts_.empty()) {
        stepFreely(flyer.params, body);
    } else {
        solve(flyer, body);
    }
    for (const Contact& contact : contacts_) {
        contact.report(environment, arriving, 0);
    }
    float move = (length(body.velocity) + std::abs(body.spin) * flyer.reach) * flyer.params.timeStep;
    if (shims::hasRevisedSolver) {
        const float turn = b2InvMulRot(nativeTransform(arriving.transform).q, nativeTransform(body.transform).q).s;
        move = std::max(move, length(body.centre - arriving.centre) + std::abs(turn) * flyer.reach);
    }
    if (flyer.continuous && move > fastShare * flyer.thinness) {
        stopAtImpact(flyer, arriving, body, environment);
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
