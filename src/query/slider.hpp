#pragma once

#include "query/contact_planes.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// A body that rests on the ground, as the engine's solver leaves it, is nearer than this.
inline constexpr Metres groundReach{0.02f};

/// A move over the whole of the coming step.
struct SlideRequest {
    Vec2 shift{0, 0};           ///< With that of the ground.
    Vec2 groundShift{0, 0};     ///< How far the ground carries it.
    bool grounded = false;      ///< It climbs steps, and is held to the ground.
    float cornerCorrection = 0; ///< How far it may be moved aside to get its head past a corner.
    bool afloat = false;        ///< It climbs steps, measured from its feet, but isn't held to the ground.
};

struct SlideOutcome {
    Vec2 shift{0, 0};
    std::optional<MoverContact> ground{};
    std::optional<MoverContact> wall{}; ///< What stopped it sideways.
    Vec2 blocked{0, 0};                 ///< The part of the move that the wall took away.
    float climbed = 0;                  ///< How much of `shift` is a rise up steps, or onto a platform.
    bool hitCeiling = false;
    bool crushed = false;
};

/// Plans the move of a body that slides along what it meets. Kinematic heroes and characters share it.
class Slider {
public:
    explicit Slider(const QueryWorld& world) : colliders{world} {}

    /// After Colliders::begin(): finds what a move of about `shift` could meet.
    void gather(Vec2 shift, const MoverFilter& filter);
    /// These two also follow Colliders::begin(), and gather for themselves. How far the mover gets when it goes with
    /// a body that has been placed, and whether it could rise by `height`.
    [[nodiscard]] Vec2 follow(Body placed, Vec2 shift, std::span<const ShapeRef> ignored);
    [[nodiscard]] bool hasHeadroom(float height, std::span<const ShapeRef> ignored);
    /// The most level floor within a resting body's reach of where it starts.
    [[nodiscard]] std::optional<MoverContact> groundAtStart();
    /// How far the step carries a point of the ground. On turning ground that is a chord.
    [[nodiscard]] Vec2 carryOf(const MoverContact& ground) const;
    SlideOutcome slide(const SlideRequest& request);
    /// A wall that it touches where groundAtStart() or slide() last left it.
    [[nodiscard]] std::optional<MoverContact> wall() const;
    /// Whether it is on a slope there that rises in a direction, and is too steep to stand on.
    [[nodiscard]] bool isSteepTowards(Vec2 direction) const;
    /// Whether a body that yields is in the way of a direction there.
    [[nodiscard]] bool isPushing(Vec2 direction) const;
    /// Whether it is inside something that can't yield there.
    [[nodiscard]] bool isOverlapping() const;
    /// The share of a further move, from where a slide ended, that is clear of all that can't yield.
    [[nodiscard]] float clearShare(Vec2 from, Vec2 shift);
    /// What is left of a velocity against the contacts at the end of the last slide.
    [[nodiscard]] Vec2 clipped(Vec2 velocity, float timeStep) const;

    /// Calls `visit(part)` for each one-way part that a move ends in.
    template <typename Visit>
    void forEachEntered(Vec2 shift, Visit&& visit) {
        for (const Collider& collider : colliders.all()) {
            if (collider.oneWay && colliders.distanceTo(collider, {shift, 1}).distance < -insideDepth / 2) {
                visit(collider.target.part);
            }
        }
    }

    Colliders colliders;

private:
    /// Moves a place out of what it is in, and leaves its contacts in `contacts_`.
    void settle(MoverPlace& place, Vec2 heading);
    [[nodiscard]] ContactPlanes::Solution allowed(Vec2 shift) const;
    [[nodiscard]] std::optional<MoverContact> bestFloor() const;
    /// Two steep slopes that hold the mover up between them, as a level floor.
    [[nodiscard]] std::optional<MoverContact> wedge() const;
    /// What takes the sideways part of a move away, if anything does.
    [[nodiscard]] std::optional<MoverContact> blocker(Vec2 wanted, Vec2 move) const;
    /// Lowers a place onto a floor that is at most `depth` below, sliding off so many other things on the way.
    bool snapDown(MoverPlace& place, float depth, int deflections);
    bool climbStep(MoverPlace& place, const SlideRequest& request, float floorLevel);
    [[nodiscard]] bool isUnderCeiling(const SlideRequest& request, Vec2 move) const;
    bool roundCorner(MoverPlace& place, const SlideRequest& request);
    /// Finds the ground at the end of a move, and holds a grounded mover to it.
    std::optional<MoverContact> finishOnGround(MoverPlace& place, const SlideRequest& request);
    [[nodiscard]] bool isCrushed() const;
    void markOverrun(Vec2 move);

    Box gathered_{};
    MoverFilter filter_{};
    Vec2 lift_{0, 0};
    std::span<const MoverContact> contacts_;
};

} // namespace knack::inline KNACK_PORT::detail
