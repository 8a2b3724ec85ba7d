#pragma once

#include "engine/box2d2/contact.hpp"

#include <knack/callbacks.hpp>
#include <knack/stepping.hpp>

namespace knack::inline KNACK_PORT::detail::port {

/// Knack's attachment to a world. It stands in front of the game's listeners, and passes everything on to them.
class Hook final : private b2ContactListener, private b2DestructionListener {
public:
    Hook(World world, const Callbacks& callbacks, const Receiver& receiver);
    ~Hook() override;
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;

    /// False if the world was never valid or is gone, or if another Hook has taken it over.
    [[nodiscard]] bool isAttached() const { return world_ != nullptr; }
    /// Whether the engine is known to be inside its step.
    [[nodiscard]] bool isLocked() const { return world_->IsLocked(); }
    /// Gets back in front of any listener that the game has set since. Returns whether notices may have been missed.
    bool renew();

    void setCallbacks(const Callbacks& /*callbacks*/) {}
    /// Whether the game may refuse a contact that the filters allow.
    [[nodiscard]] bool hasGamePreSolve() const { return gameListener_ != nullptr; }
    /// Whether the filters of two shapes let them collide: their bits and groups, and the game's own filter.
    [[nodiscard]] bool filtersPass(Shape a, Shape b) const;

    /// Every call of one of the game's callbacks goes through this.
    [[nodiscard]] ExceptionTrap& trap() { return trap_; }
    [[nodiscard]] const ExceptionTrap& trap() const { return trap_; }

    void beginStep();
    void step(const Stepping& stepping);
    void endStep();

    /// The game's callbacks, for a look-ahead to stand in for. Any may be null.
    struct Listeners {
        b2ContactListener* contact = nullptr;
        b2DestructionListener* destruction = nullptr;
        b2ContactFilter* filter = nullptr;
        b2ContactListener* found = nullptr; ///< What detaching puts back.
    };
    [[nodiscard]] Listeners listeners() const;
    void setListeners(const Listeners& listeners);

private:
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
    void SayGoodbye(b2Joint* joint) override;
    void SayGoodbye(b2Fixture* fixture) override;
    void detach();

    World world_;
    Receiver receiver_;
    ExceptionTrap trap_;
    b2ContactListener* foundListener_ = nullptr; ///< What the world had, to be put back.
    b2ContactListener* gameListener_ = nullptr;  ///< The same, or null if that one does nothing.
    b2DestructionListener* gameDestructionListener_ = nullptr;
};

} // namespace knack::inline KNACK_PORT::detail::port
