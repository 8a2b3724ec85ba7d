#pragma once

#include "base/hasher.hpp"
#include "mechanics/projectiles/loose_projectiles.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Projectiles: their registrations, and their part in the step. LooseProjectiles moves the loose ones, and
/// StuckProjectiles the stuck.
class ProjectileSystem {
public:
    static constexpr std::tuple eventKinds{
        EventKind{&Events::stuck, &Impact::body, &Impact::shape, &Impact::target},
        EventKind{&Events::bounced, &Impact::body, &Impact::shape, &Impact::target},
        EventKind{&Events::pierced, &Impact::body, &Impact::shape, &Impact::target},
        EventKind{&Events::released, &Impact::body, &Impact::shape, &Impact::target},
        EventKind{&Events::hurtboxHits, &Impact::body, &Impact::shape, &Impact::target}};

    ProjectileSystem(Context& context, const CollisionRule& rule)
        : targets{context, tables}, context_{context}, eventQueue_{context, tables},
          impacts_{context, rule, tables, targets, eventQueue_}, stuck_{context, tables, eventQueue_},
          loose_{context, rule, tables, targets, impacts_, stuck_, eventQueue_} {}

    Result<ProjectileId> add(Body body, const ProjectileOptions& options);
    Status set(ProjectileId projectile, const ProjectileOptions& options);
    Result<ProjectileOptions> get(ProjectileId projectile) const;
    Status remove(ProjectileId projectile);
    [[nodiscard]] ProjectileId find(Body body) const;
    [[nodiscard]] ProjectileId find(Shape shape) const;
    Status release(ProjectileId projectile);
    Status stick(ProjectileId projectile, Shape host, Pose pose, float age);
    /// Finds new shapes for what is stuck in a body, whose `old` shapes are making way for `replacements`.
    void reseat(Body host, std::span<const Shape> old, std::span<const Shape> replacements);
    [[nodiscard]] std::optional<StuckEvent> stuck(ProjectileId projectile) const;
    Status stuckIn(Body host, std::vector<ProjectileId>& out) const;
    Status setVeto(Veto veto);
    [[nodiscard]] const Veto& veto() const { return impacts_.veto; }

    void onGone(const ShapeRecord& record) { targets.onGone(record); }
    void onGone(const BodyRecord& /*record*/) {} ///< The next step finds that the body is gone.
    void beforeStep();
    /// Whether a contact may be solid. Any thread may ask during the step.
    [[nodiscard]] bool allows(const PreSolveContext& call) const;
    /// Tells of a contact that has been left solid.
    void notice(const PreSolveContext& call) { loose_.notice(call); }
    void afterStep();
    void detach();
    void hash(Hasher& hasher) const;
    void fill(Events& events) const { eventQueue_.fill(events); }

    /// The drag of a live body. Its constant is 0 if the body is no projectile.
    [[nodiscard]] TailDrag dragOf(Body body) const;
    /// None if the body is no projectile, or has no shooter.
    [[nodiscard]] Body shooterOf(Body body) const { return impacts_.shooterOf(body); }
    /// Whether Knack made this itself, to hold a projectile: a merged copy, or a weld.
    [[nodiscard]] bool isOwn(Shape shape) const;
    [[nodiscard]] bool isOwn(Joint joint) const;
    [[nodiscard]] const ImpactRule& impactRule() const { return impacts_; }
    /// Null if the body is no projectile.
    [[nodiscard]] const ProjectileRow* rowOf(Body body) const {
        const Slot slot = context_.registry.slotOf(body, BodyRole::projectile);
        return slot != noSlot ? &tables.projectiles[slot] : nullptr;
    }

    /// The stuck projectile that a live shape is part of, or a null handle.
    [[nodiscard]] ProjectileId findStuck(Shape shape) const;
    /// Counts an impulse on a stuck projectile against its breaking force, as if spread over one step. Returns the
    /// body that should get the impulse: the projectile's own if it is welded or has now broken free, else its host.
    /// Breaking destroys the merged copies of its shapes.
    Body strain(ProjectileId projectile, Vec2 impulse);

    ProjectileTables tables;
    Targets targets;

private:
    /// The projectile's slot, if `admitted` is a success and its body still exists.
    Result<Slot> slotOf(ProjectileId projectile, const Status& admitted) const;
    [[nodiscard]] ProjectileId handleAt(Slot slot) const {
        return context_.handleAt<ProjectileId>(tables.projectiles, slot);
    }
    [[nodiscard]] bool allowsFrom(const PreSolveContext& call, Side side) const;
    void pullOut(Slot slot);
    void storeOptions(ProjectileRow& row, const ProjectileOptions& options);

    Context& context_;
    EventQueue eventQueue_;
    ImpactDecider impacts_;
    StuckProjectiles stuck_;
    LooseProjectiles loose_;
};

} // namespace knack::inline KNACK_PORT::detail
