#pragma once

// What uniform and radial fields do to a body along its path in one step.

#include "math/outline.hpp"
#include "mechanics/fields/subject.hpp"
#include "mechanics/fields/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// The sum of the fields, each by the share of the step for which it acts.
struct FieldSum {
    Vec2 gravity{0, 0}; ///< With what is left of the world's, and times the gravity scale.
    Vec2 push{0, 0};    ///< All other acceleration.
    Vec2 wind{0, 0};
    float airDensity = 0;
    float damping = 0;
    float angularDamping = 0;
    float groundFriction = 0;
    Vec2 groundVelocity{0, 0}; ///< Of the topmost region that has air, damping or friction.
};

class FieldBlender {
public:
    struct Crossing {
        Slot region = noSlot;
        LineSpan span{};
        float share = 0; ///< For which this region stands for its field, and nothing replaces it.
    };

    /// `regions` has the topmost field's first, and may hold any that the path doesn't meet.
    FieldSum sum(const FieldTables& tables, std::span<const Slot> regions, const FieldSubject& subject);
    /// The regions that the last sum's path met.
    [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }

private:
    FieldSum sumAlong(const FieldTables& tables, std::span<const Slot> regions, const FieldSubject& subject, Vec2 end);
    /// Sets each crossing's share, and returns that for which the world's gravity is replaced.
    float shareOut(const FieldTables& tables);

    std::vector<Crossing> crossings_;
    std::vector<float> borders_;
};

} // namespace knack::inline KNACK_PORT::detail
