#pragma once

#include "base/exception_trap.hpp"
#include "engine/box2d2/access.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// What Hook::beginStep() writes over the profile's collision time. The engine replaces it when its discrete phase
/// ends, which is the only sign that it gives of a later pre-solve being part of continuous collision.
inline constexpr float discretePhaseMark = -1e30f;

/// Whether a continuous contact that is left solid is solved there and then, with both bodies at the pose of impact.
/// If not, it is only a candidate: the bodies are at the end of their moves, and the manifold can't be trusted.
inline constexpr bool solvesImpactsAtOnce = true;

/// The gap between two skins, if they have any, at which the engine keeps a contact and doesn't push them apart.
inline constexpr Metres restingGap{-0.0025f};

/// One call of the engine's pre-solve.
class Contact {
public:
    Contact(b2Contact& contact, const b2Manifold* old, b2ContactListener* game, const ExceptionTrap& trap)
        : contact_{contact}, old_{old}, game_{game}, trap_{trap} {}

    [[nodiscard]] Part part(Side side) const {
        return side == Side::a ? Part{contact_.GetFixtureA(), contact_.GetChildIndexA()}
                               : Part{contact_.GetFixtureB(), contact_.GetChildIndexB()};
    }

    /// Whether this is part of continuous collision, where only the pair's own two bodies may be read.
    [[nodiscard]] bool isContinuous() const {
        return contact_.GetFixtureA()->GetBody()->GetWorld()->GetProfile().collide != discretePhaseMark;
    }

    /// Sorts commands alike whatever thread made them. Here one thread makes them all, in a fixed order.
    [[nodiscard]] std::uint64_t order() const { return 0; }

    /// In the world, from A to B. Cheaper than manifold().
    [[nodiscard]] Vec2 normal() const {
        const b2Manifold& local = *contact_.GetManifold();
        if (local.type == b2Manifold::e_faceA) {
            return b2Mul(contact_.GetFixtureA()->GetBody()->GetTransform().q, local.localNormal);
        }
        if (local.type == b2Manifold::e_faceB) {
            return -b2Mul(contact_.GetFixtureB()->GetBody()->GetTransform().q, local.localNormal);
        }
        return manifold().normal;
    }

    [[nodiscard]] Manifold manifold() const;
    /// For the port's own use.
    [[nodiscard]] b2Contact& native() const { return contact_; }

    /// Gives the solver another manifold for this step, whose normal is fixed to the `face` side's body.
    void replaceManifold(const Manifold& manifold, Side face);

    /// Lets the shapes come this much closer along the normal in this step, and leaves any overlap as it is.
    /// Returns whether the contact stays solid. This solver stops all closing, so it has to be turned off for that.
    [[nodiscard]] static bool allowClosing(float distance) {
        constexpr Metres rounding{2e-5f};
        return distance <= rounding;
    }

    /// Whether the game has a pre-solve at all.
    [[nodiscard]] bool hasGame() const { return game_ != nullptr; }

    /// Tells the game's pre-solve of the contact, and returns whether both it and Knack leave it solid.
    /// `gameAsked` is false if only Knack has asked the engine to report these shapes.
    bool askGame(bool solid, bool /*gameAsked*/) {
        if (game_ == nullptr) {
            return solid;
        }
        contact_.SetEnabled(solid && contact_.IsEnabled()); // The game's BeginContact may have disabled it.
        trap_.call([this] { game_->PreSolve(&contact_, old_); });
        return solid && contact_.IsEnabled();
    }

private:
    b2Contact& contact_;
    const b2Manifold* old_;
    b2ContactListener* game_;
    const ExceptionTrap& trap_;
};

/// Whether the engine reports a shape's contacts to pre-solve.
inline bool isReported(Shape /*shape*/) {
    return true;
}

} // namespace knack::inline KNACK_PORT::detail::port
