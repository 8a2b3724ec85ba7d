#pragma once

#include "engine/port.hpp"
#include "query/collision_rule.hpp"

#include <knack/blast.hpp>

namespace knack::inline KNACK_PORT::detail::blast {

/// A shape that lets some of a blast through.
struct Pane {
    float transmission = 0;
    std::uint32_t id = 0; ///< Shapes that were given together share it, and weaken a ray once between them.
};

/// What a shape is to one blast.
struct Role {
    bool target = false;
    bool oneWay = false;    ///< It shields only where the collision rule says so.
    float transmission = 1; ///< 1 if it doesn't shield.
    std::uint32_t pane = 0;

    [[nodiscard]] bool shields() const { return transmission < 1; }
};

/// All that one query reads.
struct BlastQuery {
    const Context& context;
    const CollisionRule& rule;
    const SlotTable<Pane>& panes;
    const BlastOptions& options;

    [[nodiscard]] Role roleOf(Shape shape, Body body, BodyKind kind) const {
        const auto isThisBody = [body](Body other) { return same(body, other); };
        if (port::isSensor(shape) || isThisBody(options.shooter) ||
            std::any_of(options.ignore.begin(), options.ignore.end(), isThisBody)) {
            return {};
        }
        const bool picky = (options.coverCategories & options.targetCategories) != allCategories;
        const Categories category = picky ? port::filterOf(shape).category : allCategories;
        const auto isAmong = [category](Categories set) { return set == allCategories || (category & set) != 0; };
        Role role{.target = isAmong(options.targetCategories)};
        if (options.cover == Cover::none || (options.cover == Cover::staticBodies && kind != BodyKind::fixed) ||
            !isAmong(options.coverCategories) || isLighterThan(body, options.minCoverMass)) {
            return role;
        }
        role.transmission = 0;
        if (const ShapeRecord* record = context.registry.find(shape)) {
            role.oneWay = options.oneWayCover != OneWayCover::always && rule.platforms().isOneWay(shape);
            // A stuck projectile that doesn't collide is pushed all the same.
            if (!rule.isSolid(shape) || (role.oneWay && options.oneWayCover == OneWayCover::never)) {
                role.transmission = 1;
            } else if (record->roles.has(ShapeRole::cover)) {
                const Pane& pane = panes[record->roles[ShapeRole::cover]];
                role.transmission = pane.transmission;
                role.pane = pane.id;
            }
        }
        return role;
    }
};

} // namespace knack::inline KNACK_PORT::detail::blast
