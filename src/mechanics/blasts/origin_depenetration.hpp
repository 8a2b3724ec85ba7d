#pragma once

#include "mechanics/blasts/query.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// Finds where a blast really goes off. A rocket that lands is usually on a surface or a little way inside it, and its
/// blast belongs on the side that it came from: the nearest point in the open.
class OriginDepenetration {
public:
    void settle(const BlastQuery& query);

    [[nodiscard]] Vec2 origin() const { return origin_; }
    /// Whether the blast was on or in a body's cover before it was moved.
    [[nodiscard]] bool touches(Body body) const { return isAmong(touched_, body); }
    /// Whether the blast is inside a dynamic body, as in a grenade. It bursts out, so that body shields nothing.
    [[nodiscard]] bool bursts(Body body) const { return isAmong(burst_, body); }

private:
    /// A piece of cover, measured from the origin that was asked for.
    struct Obstacle {
        Convex convex;
        Body body;
        bool dynamic;
        Part part;
    };

    /// A search for the nearest point in the open.
    struct Escape {
        bool fromDynamic;
        float distance; ///< Of `point` if one is found, and the most allowed until then.
        Vec2 point{0, 0};
    };

    static bool isAmong(const std::vector<Body>& bodies, Body body) {
        return !bodies.empty() && std::any_of(bodies.begin(), bodies.end(), [body](Body b) { return same(b, body); });
    }

    void gather(const BlastQuery& query, float radius);
    [[nodiscard]] const Obstacle* chainOver(Vec2 point) const;
    [[nodiscard]] const Obstacle* obstacleAt(Vec2 point, float clearance, bool dynamicToo) const;
    void search(Vec2 point, int moves, Escape& escape) const;
    [[nodiscard]] Vec2 awayFromCorners() const;
    [[nodiscard]] Vec2 moveClear(const BlastQuery& query, Vec2 point) const;
    [[nodiscard]] Vec2 wayOut(const BlastQuery& query);

    std::vector<Obstacle> obstacles_;
    std::vector<Body> touched_;
    std::vector<Body> burst_;
    Vec2 origin_{0, 0};
};

/// The unit direction in which a blast pushes a piece that it is inside: away from the surface if it is near one, or
/// else towards the body's centre of mass, or else up.
Vec2 pushFromWithin(Part part, Vec2 origin);

} // namespace knack::inline KNACK_PORT::detail::blast
