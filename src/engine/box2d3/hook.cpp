#include "engine/port.hpp"

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals.hpp"

namespace knack::inline KNACK_PORT::detail::port {
namespace {

void install(World world, const Callbacks& callbacks) {
#if KNACK_BOX2D == 31
    b2World_SetPreSolveCallback(world, callbacks.preSolve, callbacks.preSolveContext);
#else
    b2World_SetPreSolveCallback(world, callbacks.preSolve, callbacks.preContinuous, callbacks.preSolveContext);
#endif
    b2World_SetCustomFilterCallback(world, callbacks.filter, callbacks.filterContext);
}

// For pre-solve, 3.1's continuous collision builds a manifold without putting the fast shape `b` in its proper order.
// For two segments that crashes. A fast segment it reads as a polygon, which can fail an assertion. The filter is also
// asked when pairs are found, and must allow them then.
bool breaksEngine(World world, Shape a, Shape b) {
    const b2ShapeType second = b2Shape_GetType(b);
    if ((second != b2_segmentShape && second != b2_chainSegmentShape) || (!isReported(a) && !isReported(b))) {
        return false;
    }
    return !kindsCollide(a, b) || (b2Shape_GetType(a) != b2_circleShape && isDynamic(bodyOf(b)) &&
                                   internals::isLayoutKnown() && internals::isPastSolver(world));
}

} // namespace

Hook::Hook(World world, const Callbacks& callbacks, const Receiver& receiver)
    : world_{world}, game_{callbacks}, receiver_{receiver} {}

Hook::~Hook() {
    if (isAttached()) {
        install(world_, game_);
    }
}

bool Hook::filtersPass(Shape a, Shape b) const {
    const auto isAsked = [&] { return internals::hasCustomFiltering(a) || internals::hasCustomFiltering(b); };
    return filterBitsPass(filterOf(a), filterOf(b)) &&
           (game_.filter == nullptr || !isAsked() || gameFilterPasses(a, b));
}

bool Hook::gameFilterPasses(Shape a, Shape b) const {
    return game_.filter == nullptr || trap_.ask(true, [&] { return game_.filter(a, b, game_.filterContext); });
}

void Hook::beginStep() {
    install(world_, ownCallbacks());
}

void Hook::step(const Stepping& stepping) {
    stepping_ = true;
    b2World_Step(world_, stepping.timeStep, stepping.subSteps);
    stepping_ = false;
}

Callbacks Hook::ownCallbacks() {
    Callbacks own{.preSolveContext = this, .filter = customFilter, .filterContext = this};
#if KNACK_BOX2D == 31
    own.preSolve = [](Shape a, Shape b, b2Manifold* manifold, void* hook) {
        return static_cast<const Hook*>(hook)->isSolid(a, b, *manifold);
    };
#else
    own.preSolve = [](Shape a, Shape b, b2Manifold* manifold, void* hook) {
        if (!static_cast<const Hook*>(hook)->isSolid(a, b, *manifold)) {
            manifold->pointCount = 0;
        }
    };
    own.preContinuous = [](Shape a, Shape b, Vec2 point, Vec2 normal, void* hook) {
        b2Manifold manifold{};
        manifold.normal = normal;
        return static_cast<const Hook*>(hook)->isSolid(a, b, manifold, &point);
    };
#endif
    return own;
}

bool Hook::isSolid(Shape a, Shape b, b2Manifold& manifold, const Vec2* impact) const {
    Contact view{a, b, manifold, game_, trap_, impact};
    return receiver_.onContact(receiver_.context, view);
}

bool Hook::customFilter(b2ShapeId a, b2ShapeId b, void* context) {
    const auto& hook = *static_cast<const Hook*>(context);
    return !(KNACK_BOX2D == 31 && breaksEngine(hook.world_, a, b)) && hook.gameFilterPasses(a, b);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
