#pragma once

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// How far the broad phase's bounds may reach past those of a part that has just been placed, in metres: the engine's
/// margin on both sides, and the skin.
inline constexpr float looseMargin = 0.25f;

/// As query(), but calls `visit(part, bounds)`. A query of a box that misses the bounds would not find the part.
template <typename Visit>
void queryLoosely(World world, const Box& box, Visit&& visit) {
    struct Visitor {
        const b2BroadPhase& tree;
        Visit& report;

        bool QueryCallback(int32 id) { // NOLINT(readability-identifier-naming): the engine's name
            const b2AABB& fat = tree.GetFatAABB(id);
            const auto& proxy = *static_cast<const b2FixtureProxy*>(tree.GetUserData(id));
            return report(Part{proxy.fixture, proxy.childIndex}, Box{fat.lowerBound, fat.upperBound});
        }
    };
    Visitor visitor{world->GetContactManager().m_broadPhase, visit};
    visitor.tree.Query(&visitor, b2AABB{box.lower, box.upper});
}

} // namespace knack::inline KNACK_PORT::detail::port
