#pragma once

#include "query/contact_planes.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// A move over the whole of the coming step.
struct SlideRequest {
    Vec2 shift{0, 0};           ///< With that of the ground.
    Vec2 groundShift{0, 0};     ///< How far the ground carries it.
    bool grounded = false;      ///< It climbs steps, and is held to the ground.
    float cornerCorrection = 0; ///< How far it may be moved aside to get its head past a corner.
};

struct SlideOutcome {
    Vec2 shift{0, 0};
    std::optional<MoverContact> ground{};
    std::optional<MoverContact> wall{}; ///< What stopped it sideways.
    bool hitCeiling = false;
    bool crushed = false;
};

/// Plans the move of a body that slides along what it meets. Kinematic heroes and characters share it.
class Slider {
public:
    explicit Slider(const QueryWorld& world) : colliders{world} {}

    /// After Colliders::begin(): finds what a move of about `shift` could meet.
    void gather(Vec2 shift, float minMass);
    /// The most level floor within a resting body's reach of where it starts.
    [[nodiscard]] std::optional<MoverContact> groundAtStart();
    /// How far the step carries a point of the ground. On turning ground that is a chord.
    [[nodiscard]] Vec2 carryOf(const MoverContact& ground) const;
    SlideOutcome slide(const SlideRequest& request);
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
    /// What takes the sideways part of a move away, if anything does.
    [[nodiscard]] std::optional<MoverContact> blocker(Vec2 wanted, Vec2 move) const;
    /// Lowers a place onto a floor that is at most `depth` below.
    bool snapDown(MoverPlace& place, float depth);
    bool climbStep(MoverPlace& place, const SlideRequest& request, float floorLevel);
    bool roundCorner(MoverPlace& place, const SlideRequest& request);
    [[nodiscard]] bool isCrushed() const;
    void markOverrun(Vec2 move);

    Box gathered_{};
    float minMass_ = 0;
    Vec2 lift_{0, 0};
    std::span<const MoverContact> contacts_;
};

} // namespace knack::inline KNACK_PORT::detail
