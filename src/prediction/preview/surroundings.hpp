#pragma once

#include "engine/single_body_solver.hpp"
#include "query/collision_rule.hpp"

#include <knack/preview.hpp>

namespace knack::inline KNACK_PORT::detail {

/// Metres around a shape within which the engines make a contact: two skins on 2.4, the speculative distance on 3.1.
/// Box2D 2.4 reaches a little further at corners.
inline constexpr Metres contactMargin{0.04f};

/// What to look for around a flight.
struct ObstacleFilter {
    const Context* context = nullptr;
    const CollisionRule* rule = nullptr;
    std::span<const FlyingPiece> pieces{};
    Filter filter{};                ///< For pieces that have no shape.
    std::array<Body, 2> shooters{}; ///< The preview's, and the projectile's own.
    Bodies ignore{};
    IntegratorParams params{};
    float reach = 0;   ///< From the flyer's centre of mass to its furthest point.
    float minMass = 0; ///< Of a dynamic obstacle.
};

/// The obstacles near a flight. It asks the world about many steps' worth of path at a time, and reads a shape's
/// geometry only when the flyer comes close.
class Surroundings {
public:
    void begin(const ObstacleFilter& obstacleFilter);
    /// Has every kinematic body move on at its present velocity.
    void setKinematicMoving();
    /// The projectile's own shooter is an obstacle from now on.
    void meetShooter() { obstacleFilter_.shooters[1] = {}; }
    /// Takes the moving obstacles to the start of the next step. Call it before each, the first included.
    void beginStep();

    /// Whether a step in free flight surely comes near nothing.
    [[nodiscard]] bool isClear(const BodyState& from, const BodyState& to);
    /// As CollisionEnvironment::pairingsAlong().
    std::span<const Pairing> pairingsAlong(const Transform& from, const Transform& to);
    /// The place, after `fraction` of this step, of the body that a part belongs to.
    [[nodiscard]] Transform placeOf(Part part, float fraction = 0) const;

private:
    static constexpr int unread = -1;

    struct Nearby {
        Box bounds{};
        Part part{};
        int obstacle = unread; ///< Its index in `obstacles_`.
    };
    struct Mover {
        /// Its body, which is stepped as the engine does it: far from the origin, the rounding adds up.
        BodyState body{};
        IntegratorParams params{};
        float reach = 0; ///< From its body's centre of mass.
    };

    void lookAround(const Box& region);
    [[nodiscard]] bool isWanted(Part part) const;
    [[nodiscard]] bool canMeet(const FlyingPiece& piece, Shape target) const;
    [[nodiscard]] Box sweptBounds(const FlyingPiece& piece, const Transform& from, const Transform& to) const;

    ObstacleFilter obstacleFilter_{};
    Box region_{};
    bool kinematicMoving_ = false;
    /// The first entries of these two lists are the movers', and the rest are those of `region_`.
    std::vector<Nearby> nearby_;
    std::vector<Obstacle> obstacles_;
    std::vector<Mover> movers_;
    std::vector<Pairing> pairings_;
};

} // namespace knack::inline KNACK_PORT::detail
