#pragma once

#include "engine/box2d3/no_snapshots.hpp"
#include "engine/id_remap.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// The simulated world is always a copy here, so the game's events are never made. Its callbacks get its own shapes.
class CallbackProxy final {
public:
    CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* freezer);
    CallbackProxy(const CallbackProxy&) = delete;
    CallbackProxy& operator=(const CallbackProxy&) = delete;

    void afterStep();

private:
    static bool preSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context);
    static bool filter(b2ShapeId a, b2ShapeId b, void* context);
    void note(Body watched, const b2ContactData& contact);

    const ExceptionTrap& trap_; ///< The live world's.
    WatchList& watchList_;
    Callbacks game_;
};

} // namespace knack::inline KNACK_PORT::detail::port
