#pragma once

#include "mechanics/projectiles/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How hard each shape is.
class Targets {
public:
    Targets(Context& context, ProjectileTables& tables) : context_{context}, tables_{tables} {}

    Result<TargetId> add(const Shapes& shapes, const TargetOptions& options);
    Result<TargetId> addHurtbox(Shape sensor, Tag tag);
    /// Makes a shape part of a target.
    void adopt(Shape shape, Slot target);
    Status set(TargetId target, const TargetOptions& options);
    Result<TargetOptions> get(TargetId target) const;
    Status remove(TargetId target);
    [[nodiscard]] TargetId find(Shape shape) const;
    Status setSettings(const ProjectileSettings& settings);

    /// The options of a live shape, marked or not.
    [[nodiscard]] const TargetOptions& optionsOf(Shape shape) const;
    void onGone(const ShapeRecord& record);

private:
    Result<Slot> slotOf(TargetId target, const Status& admitted) const {
        return context_.slotOf(tables_.targets, target, "target", admitted);
    }

    Context& context_;
    ProjectileTables& tables_;
    std::vector<Shape> gathered_;
};

} // namespace knack::inline KNACK_PORT::detail
