#pragma once

#include "base/exception_trap.hpp"
#include "engine/box2d3/access.hpp"

#include <knack/callbacks.hpp>

namespace knack::inline KNACK_PORT::detail::port {

inline constexpr bool solvesImpactsAtOnce = false;
inline constexpr Metres restingGap{0.0025f};

/// One call of the engine's pre-solve, or of 3.2's pre-continuous, on any of its worker threads.
class Contact {
public:
    /// `impact` is the point that a pre-continuous call was given. Its manifold has only a normal.
    Contact(Shape a, Shape b, b2Manifold& manifold, const Callbacks& game, const ExceptionTrap& trap,
            const Vec2* impact = nullptr)
        : a_{a}, b_{b}, manifold_{manifold}, game_{game}, trap_{trap}, impact_{impact} {}

    [[nodiscard]] Part part(Side side) const { return {side == Side::a ? a_ : b_, 0}; }
    [[nodiscard]] bool isContinuous() const;
    /// Whether the manifold is part of the engine's record of a contact. The engine's layout must be known.
    [[nodiscard]] bool hasRecord() const;
    [[nodiscard]] std::uint64_t order() const { return keyOf(a_) << 32 | keyOf(b_); }
    [[nodiscard]] Vec2 normal() const { return manifold_.normal; }
    [[nodiscard]] Manifold manifold() const;
    [[nodiscard]] b2Manifold& native() const { return manifold_; }
    void replaceManifold(const Manifold& manifold, Side face);

    // The relaxing pass looks one sub-step beyond the end of the step, which is at most as far again.
    [[nodiscard]] bool allowClosing(float distance) const {
        for (int i = 0; i < manifold_.pointCount; ++i) {
            manifold_.points[i].separation = std::max({manifold_.points[i].separation, 2 * distance, 0.0f});
        }
        return true;
    }

    bool askGame(bool solid, bool gameAsked) {
        const bool gameSolid = !hasGame() || !gameAsked || trap_.ask(true, [this] { return callGame(); });
        return solid && gameSolid;
    }

#if KNACK_BOX2D == 31
    [[nodiscard]] bool hasGame() const { return game_.preSolve != nullptr; }
#else
    [[nodiscard]] bool hasGame() const {
        return impact_ != nullptr ? game_.preContinuous != nullptr : game_.preSolve != nullptr;
    }
#endif

private:
    [[nodiscard]] bool callGame() const;

    Shape a_;
    Shape b_;
    b2Manifold& manifold_;
    const Callbacks& game_;
    const ExceptionTrap& trap_;
    const Vec2* impact_;
};

inline bool isReported(Shape shape) {
    return b2Shape_ArePreSolveEventsEnabled(shape);
}

} // namespace knack::inline KNACK_PORT::detail::port
