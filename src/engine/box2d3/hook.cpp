#include "engine/port.hpp"

#if KNACK_BOX2D == 31

namespace knack::inline KNACK_PORT::detail::port {
namespace {

/// The filter's calls aren't marked. A step clears its profile, finds pairs, and only then begins to fill that in.
bool isPastPairing(World world) {
    const b2Profile profile = b2World_GetProfile(world);
    return profile.pairs + profile.collide + profile.solveConstraints > 0;
}

// For pre-solve, continuous collision builds a manifold without putting the fast shape `b` in its proper order. For two
// segments that crashes. A fast segment it reads as a polygon, which can fail an assertion.
bool breaksEngine(World world, Shape a, Shape b) {
    const b2ShapeType second = b2Shape_GetType(b);
    if ((second != b2_segmentShape && second != b2_chainSegmentShape) || (!isReported(a) && !isReported(b))) {
        return false;
    }
    return !kindsCollide(a, b) || (b2Shape_GetType(a) != b2_circleShape && isPastPairing(world));
}

} // namespace

Hook::Hook(World world, const Callbacks& callbacks, const Receiver& receiver)
    : world_{world}, game_{callbacks}, receiver_{receiver} {}

Hook::~Hook() {
    if (isAttached()) {
        b2World_SetPreSolveCallback(world_, game_.preSolve, game_.preSolveContext);
        b2World_SetCustomFilterCallback(world_, game_.filter, game_.filterContext);
    }
}

bool Hook::filtersPass(Shape a, Shape b) const {
    const Filter first = filterOf(a);
    const Filter second = filterOf(b);
    const bool bitsPass = first.group == second.group && first.group != 0
                              ? first.group > 0
                              : (first.mask & second.category) != 0 && (second.mask & first.category) != 0;
    return bitsPass && gameFilterPasses(a, b);
}

bool Hook::gameFilterPasses(Shape a, Shape b) const {
    return game_.filter == nullptr || trap_.ask(true, [&] { return game_.filter(a, b, game_.filterContext); });
}

void Hook::beginStep() {
    b2World_SetPreSolveCallback(world_, preSolve, this);
    b2World_SetCustomFilterCallback(world_, customFilter, this);
}

void Hook::step(const Stepping& stepping) {
    stepping_ = true;
    b2World_Step(world_, stepping.timeStep, stepping.subSteps);
    stepping_ = false;
}

bool Hook::preSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
    const auto& hook = *static_cast<const Hook*>(context);
    Contact view{a, b, *manifold, hook.game_, hook.trap_};
    return hook.receiver_.onContact(hook.receiver_.context, view);
}

bool Hook::customFilter(b2ShapeId a, b2ShapeId b, void* context) {
    const auto& hook = *static_cast<const Hook*>(context);
    return !breaksEngine(hook.world_, a, b) && hook.gameFilterPasses(a, b);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
