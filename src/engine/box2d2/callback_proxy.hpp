#pragma once

#include "engine/box2d2/internals.hpp"
#include "engine/id_remap.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// Takes the place of the game's callbacks in a simulated world for as long as it lives, which that world and its
/// Hook must outlast. The game's filter and pre-solve are still asked, and its listeners hear nothing else.
class CallbackProxy final : private b2ContactListener, private b2DestructionListener, private b2ContactFilter {
public:
    /// `live` and `simulated` may be the same. `freezer` is null unless part of the simulated world is frozen.
    CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* freezer);
    ~CallbackProxy() override;
    CallbackProxy(const CallbackProxy&) = delete;
    CallbackProxy& operator=(const CallbackProxy&) = delete;

    /// Completes the watch list's touches for the step that has just ended.
    void afterStep() {}

private:
    void BeginContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override;
    void SayGoodbye(b2Joint* joint) override;
    void SayGoodbye(b2Fixture* fixture) override;
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void note(b2Contact& contact, bool sensor);

    Hook& hook_;
    const ExceptionTrap& trap_; ///< The live world's.
    WatchList& watchList_;
    Freezer* freezer_;
    bool isCopy_;
    Hook::Listeners game_;
    Hook::Listeners replaced_;
};

} // namespace knack::inline KNACK_PORT::detail::port
