#pragma once

#include "query/collision_rule.hpp"
#include "query/impact_rule.hpp"

#include <knack/queries.hpp>

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// A mover that is deeper than this in a shape is inside it. Resting bodies sink in by less.
inline constexpr Metres insideDepth{0.01f};

/// All that a query reads.
struct QueryWorld {
    const Context& context;
    const CollisionRule& rule;
    const ImpactRule& impacts;
};

Status checkQuery(const Context& context, const QueryOptions& options);

/// A part that a query may report.
struct QueryTarget {
    Part part{};
    Shape shape{}; ///< As the game knows it, which for a merged copy is the projectile's own.
    Body body{};   ///< Likewise.
    bool sensor = false;
    bool platform = false; ///< It is one-way to the query, unless a mover's own category says otherwise.
    bool seamed = false;   ///< The platform rule has a say about it.
};

/// Which parts one query can meet, and which touches stop it.
class QueryFilter {
public:
    /// `mover` is the body that lends its shapes, or none.
    QueryFilter(const QueryWorld& queryWorld, const QueryOptions& queryOptions, Body mover = {})
        : world{queryWorld}, options{queryOptions}, viewer_{isNone(mover) ? options.body : mover},
          shooter_{isNone(viewer_) ? Body{} : world.impacts.shooterOf(viewer_)} {}

    [[nodiscard]] Filter bits() const { return {options.category, options.mask, options.group}; }

    /// The half that depends neither on a piece of the mover nor on where it is.
    [[nodiscard]] std::optional<QueryTarget> admit(Part part) const;
    /// `own` is none for a ray or plain geometry.
    [[nodiscard]] bool canMeet(Shape own, const QueryTarget& target) const;
    /// Whether a piece of the mover can pass a target from behind.
    [[nodiscard]] bool isOneWay(Shape own, const QueryTarget& target) const;
    /// Whether the body that asks is on its way through a target.
    [[nodiscard]] bool isPassing(const QueryTarget& target) const;
    /// Whether a touch stops the mover. The categories and the occasion are filled in here.
    [[nodiscard]] bool stops(const QueryTarget& target, TouchQuery touch) const;

    const QueryWorld& world;
    const QueryOptions& options;

private:
    [[nodiscard]] bool isLeftOut(Body body) const;

    Body viewer_;
    Body shooter_;
};

} // namespace knack::inline KNACK_PORT::detail
