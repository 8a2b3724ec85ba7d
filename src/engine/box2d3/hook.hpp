#pragma once

#include "engine/box2d3/contact.hpp"

#include <knack/stepping.hpp>

namespace knack::inline KNACK_PORT::detail::port {

class Hook final {
public:
    Hook(World world, const Callbacks& callbacks, const Receiver& receiver);
    ~Hook();
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;

    [[nodiscard]] World world() const { return world_; }
    [[nodiscard]] bool isAttached() const { return isValid(world_); }
    /// The engine doesn't say, so only a step taken through step() is known.
    [[nodiscard]] bool isLocked() const { return stepping_; }
    bool renew() { return false; }

    void setCallbacks(const Callbacks& callbacks) { game_ = callbacks; }
    [[nodiscard]] const Callbacks& callbacks() const { return game_; }
    [[nodiscard]] bool hasGamePreSolve() const { return game_.preSolve != nullptr; }
    [[nodiscard]] bool filtersPass(Shape a, Shape b) const;

    [[nodiscard]] ExceptionTrap& trap() { return trap_; }
    [[nodiscard]] const ExceptionTrap& trap() const { return trap_; }

    void beginStep();
    void step(const Stepping& stepping);
    void endStep() {}

private:
    [[nodiscard]] Callbacks ownCallbacks();
    [[nodiscard]] bool isSolid(Shape a, Shape b, b2Manifold& manifold, const Vec2* impact = nullptr) const;
    static bool customFilter(b2ShapeId a, b2ShapeId b, void* context);
    [[nodiscard]] bool gameFilterPasses(Shape a, Shape b) const;

    World world_;
    Callbacks game_;
    Receiver receiver_;
    ExceptionTrap trap_;
    bool stepping_ = false;
};

} // namespace knack::inline KNACK_PORT::detail::port
