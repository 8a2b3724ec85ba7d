#pragma once

#include "query/colliders.hpp"

#include <array>

namespace knack::inline KNACK_PORT::detail {

/// The moves that some contacts allow: those with `dot(move, normal) >= least` for each.
class ContactPlanes {
public:
    explicit ContactPlanes(const Footing& footing) : footing_{footing} {}

    /// Beyond the capacity, the rest are left out. `firm` ones win when not all can be met.
    void add(const MoverContact& contact, float least, bool firm);

    struct Solution {
        Vec2 move{0, 0};
        bool feasible = true;
    };

    /// The allowed move that is most like the wanted one. A floor changes only its upward part, so nothing creeps
    /// down a slope. A steep slope first takes away its sideways part, so nothing climbs one.
    [[nodiscard]] Solution solve(Vec2 wanted) const;

private:
    struct Plane {
        Vec2 normal;
        float least;
        bool floor;
        bool firm;
    };

    static constexpr std::size_t capacity = 16;

    [[nodiscard]] std::span<const Plane> planes() const { return {planes_.data(), count_}; }
    [[nodiscard]] float worstViolation(Vec2 move) const;
    [[nodiscard]] Vec2 onto(const Plane& plane, Vec2 move) const;

    const Footing& footing_;
    std::array<Plane, capacity> planes_;
    std::size_t count_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
