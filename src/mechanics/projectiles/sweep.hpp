#pragma once

#include "mechanics/projectiles/batched_query.hpp"
#include "mechanics/projectiles/tables.hpp"
#include "query/collision_rule.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

/// A touch that a projectile will make in the coming step, unless an earlier one turns it aside.
struct PredictedTouch {
    float order = 0; ///< The share of the step gone by then. Above 1 if the two only come within contact range.
    std::size_t arrival = 0;
    Part mover;
    Approach approach;
    Motion targetMotion;
    float closing = 0; ///< How fast the touching points meet, in m/s, with the projectile's spin.
};

/// How far past the end of the step a path is followed, in metres. The engines act on a contact before the outlines
/// meet, and this much path closes that gap at up to 75° from the normal.
inline constexpr Metres sweepOverrun{4 * contactGap.metres};

/// A part, and its geometry in its body's frame.
struct SweptPiece {
    Part part;
    Convex convex;
};

/// The step that a sweep is of.
struct SweptStep {
    float timeStep = 0;
    bool imminent = true; ///< As in TouchQuery.
};

/// The touch of two pieces in one step, if it would stop the projectile. Previews ask this too.
std::optional<PredictedTouch> predictTouches(const CollisionRule& rule, const SweptPiece& mover, const Motion& motion,
                                             const SweptPiece& target, const Motion& targetMotion, SweptStep step);
void sortByTime(std::span<PredictedTouch> touches);

/// What is known of a projectile's step without a broad-phase query of its own.
struct SweepHint {
    bool clear = false; ///< It comes close to nothing.
    Part only{};        ///< If there is one, it comes close to no other part.
};

/// Sweeps projectiles through the coming step. It only reads the world.
class ProjectileSweep {
public:
    ProjectileSweep(const Context& context, const CollisionRule& rule) : context_{context}, rule_{rule} {}

    /// Each step begins with these: clear(), enlist() for each projectile in flight, and prepare().
    void clear();
    void enlist(const ProjectileRow& row, Body body);
    void prepare();
    /// Of the projectile that was enlisted at this place.
    [[nodiscard]] SweepHint hintFor(std::size_t place, Body body) const;
    /// Tells of a projectile that has been moved or pushed since prepare().
    void disturb(const ProjectileRow& row, Body body);
    /// The touches that would stop a projectile, earliest first, leaving out what it is passing through.
    /// `only` is that of its SweepHint, or none.
    std::span<const PredictedTouch> sweep(const ProjectileRow& row, Body body, const Motion& motion, Part only);
    /// The parts that the last sweep came close to, whether or not they stop the projectile.
    [[nodiscard]] std::span<const Part> nearParts() const { return near_; }
    [[nodiscard]] bool cameNear(Part part) const;
    [[nodiscard]] float targetReach() const { return targetReach_; }

private:
    void consider(const ProjectileRow& row, Body body, const Motion& motion, Part target);

    const Context& context_;
    const CollisionRule& rule_;
    float targetReach_ = 0; ///< How far a target may move in the step, in metres.
    std::vector<Body> awake_;
    float fall_ = 0; ///< The most that gravity adds to a move in the step, in metres.
    BatchedQuery batchedQuery_;
    std::vector<SweptPiece> pieces_; ///< Of the projectile being swept, read when the first candidate turns up.
    std::vector<PredictedTouch> touches_;
    std::vector<Part> near_;
};

/// The move of a free body in the coming step.
Motion comingMove(const Context& context, Body body);

} // namespace knack::inline KNACK_PORT::detail
