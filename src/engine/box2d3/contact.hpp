#pragma once

#include "base/exception_trap.hpp"
#include "engine/box2d3/access.hpp"

#include <knack/callbacks.hpp>

namespace knack::inline KNACK_PORT::detail::port {

inline constexpr bool solvesImpactsAtOnce = false;

/// One call of the engine's pre-solve, on any of its worker threads.
class Contact {
public:
    Contact(Shape a, Shape b, b2Manifold& manifold, const Callbacks& game, const ExceptionTrap& trap)
        : a_{a}, b_{b}, manifold_{manifold}, game_{game}, trap_{trap} {}

    [[nodiscard]] Part part(Side side) const { return {side == Side::a ? a_ : b_, 0}; }
    [[nodiscard]] bool isContinuous() const;
    [[nodiscard]] std::uint64_t order() const { return keyOf(a_) << 32 | keyOf(b_); }
    [[nodiscard]] Vec2 normal() const { return manifold_.normal; }
    [[nodiscard]] Manifold manifold() const;
    [[nodiscard]] b2Manifold& native() const { return manifold_; }
    void replaceManifold(const Manifold& manifold, Side face);

    bool askGame(bool solid, bool gameAsked) {
        const auto ask = [this] { return game_.preSolve(a_, b_, &manifold_, game_.preSolveContext); };
        const bool gameSolid = game_.preSolve == nullptr || !gameAsked || trap_.ask(true, ask);
        return solid && gameSolid;
    }

    [[nodiscard]] bool hasGame() const { return game_.preSolve != nullptr; }

private:
    Shape a_;
    Shape b_;
    b2Manifold& manifold_;
    const Callbacks& game_;
    const ExceptionTrap& trap_;
};

inline bool isReported(Shape shape) {
    return b2Shape_ArePreSolveEventsEnabled(shape);
}

} // namespace knack::inline KNACK_PORT::detail::port
