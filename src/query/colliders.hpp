// What a body would meet if it moved without turning during the coming step. Places are measured from where its
// origin is now, so that they are as exact far from the world's origin as near it. Times are shares of the step.
#pragma once

#include "query/query_filter.hpp"

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// A mover this near to its resting gap touches a collider.
inline constexpr Metres touchMargin{0.001f};

/// What a mover can stand on.
struct Footing {
    Vec2 up{0, 1};
    float floorCosine = 0; ///< Of the steepest floor.
    float stepHeight = 0;
};

inline Status checkFooting(float maxSlope, float stepHeight) {
    constexpr float steepestFloor = 1.5f;
    return Checks{}
        .notNegative("maxSlope", maxSlope)
        .that(maxSlope <= steepestFloor, "maxSlope", "must be at most 1.5; it is in radians")
        .notNegative("stepHeight", stepHeight)
        .status();
}

inline Footing footingOf(Vec2 up, float maxSlope, float stepHeight) {
    constexpr float rounding = 1e-5f; // Keeps a slope that is exactly at the limit inside it.
    return {up, rotationBy(maxSlope).c - rounding, stepHeight};
}

/// What a mover leaves to the engine's solver, or doesn't meet at all.
struct MoverFilter {
    float minMass = 0;                   ///< Lighter dynamic bodies are left out.
    bool dynamicsYield = false;          ///< The mover is dynamic itself, so other such bodies count only as floors.
    std::span<const ShapeRef> ignored{}; ///< The game's pre-solve has refused these.
};

/// One part near the mover.
struct Collider {
    QueryTarget target{};
    Body body{}; ///< That the part is on.
    Convex convex;
    Motion motion{};
    Box bounds{};             ///< All through the step.
    std::uint32_t pieces = 0; ///< A bit for each of the mover's pieces that can meet it.
    bool dynamic = false;
    bool moves = false;
    bool oneWay = false;
    Standing standing = Standing::unknown;
    bool yields = false;  ///< It counts only as a floor. The engine's solver shoves it aside.
    bool overrun = false; ///< The mover can't keep out of it, so the next cast leaves it out.
};

struct MoverContact {
    std::size_t collider = 0;
    Vec2 normal{0, 1};  ///< Out of the collider.
    Vec2 surface{0, 1}; ///< The same, or at a corner the normal of its more level face.
    Vec2 point{0, 0};
    Vec2 shift{0, 0};    ///< How far the step moves the collider's material at `point`.
    float clearance = 0; ///< Beyond the resting gap.
    bool onFace = false; ///< It is on a face of the collider, not at a corner.
    bool floor = false;  ///< It holds the mover up: a gentle slope, or the edge of a low step under a round foot.
};

/// Where a mover is.
struct MoverPlace {
    Vec2 offset{0, 0};
    float time = 0;
};

class Colliders {
public:
    explicit Colliders(const QueryWorld& world) : world_{world} {}

    /// Reads a body's solid shapes. Returns false if it has none.
    bool begin(Body body, const Footing& footing, float timeStep);
    /// Finds what the body could meet with its origin anywhere in a box.
    void gather(const Box& offsets, const MoverFilter& filter);
    /// The move onto the one-way platforms that have come up into the mover. It passes the others that it is in.
    Vec2 sortOutPlatforms();

    /// Those within `margin`, but for the corners that a face beside them covers. They last until the next call.
    std::span<const MoverContact> contactsAt(MoverPlace place, float margin, Vec2 heading);
    /// Those that the last call of contactsAt() left out because they yield.
    [[nodiscard]] std::span<const MoverContact> yielding() const { return yielding_; }
    /// The share of a move, which takes `duration`, that is free. It may go `overshoot` into the resting gap.
    float cast(MoverPlace from, Vec2 shift, float duration, float overshoot);
    /// The least distance from a collider to the mover's outline.
    [[nodiscard]] Separation distanceTo(const Collider& collider, MoverPlace place) const;

    /// How far the mover reaches from its origin along a unit direction.
    [[nodiscard]] float reachAlong(Vec2 direction) const;
    [[nodiscard]] Vec2 origin() const { return origin_; }
    [[nodiscard]] const Footing& footing() const { return footing_; }
    [[nodiscard]] std::span<Collider> all() { return colliders_; }
    [[nodiscard]] const Collider& of(const MoverContact& contact) const { return colliders_[contact.collider]; }

private:
    struct Piece {
        Part part;
        Convex convex;
        Box bounds{};
    };

    /// The last separation of a collider and a piece. A slide asks about each place several times.
    struct Measured {
        MoverPlace place{{0, 0}, -1};
        Separation between{};
    };

    static std::uint32_t bitOf(std::size_t piece) { return 1U << std::min<std::size_t>(piece, 31); }
    static float restingGapOf(const Collider& collider, const Piece& piece) {
        return collider.convex.skin + piece.convex.skin + port::restingGap;
    }

    void add(const QueryFilter& filter, const QueryTarget& target, bool dynamicsYield);
    [[nodiscard]] Vec2 wayOnto(const Collider& collider) const;
    /// Whether a platform, with this way onto it, is level with one beside it that the mover is passing.
    [[nodiscard]] bool continuesPassed(const Collider& collider, Vec2 way) const;
    void listPassed(MoverPlace place);
    /// Calls `visit(index, piece, convex)` for each pair whose bounds meet as the mover goes from a place by `shift`.
    template <typename Visit>
    void forEachPair(MoverPlace place, Vec2 shift, float margin, Visit&& visit);
    /// `other` is the collider at the time of `place`, here and below.
    const Separation& measure(std::size_t index, const Convex& other, const Piece& piece, MoverPlace place);
    [[nodiscard]] bool stops(const Collider& collider, const Convex& other, const Piece& piece, MoverPlace place,
                             const Separation& between, Vec2 heading) const;
    [[nodiscard]] MoverContact contactOf(std::size_t index, const Convex& other, const Piece& piece, MoverPlace place,
                                         const Separation& between) const;

    const QueryWorld& world_;
    Body body_{};
    Footing footing_{};
    float timeStep_ = 0;
    Vec2 origin_{0, 0};
    Box bounds_{};
    float soleDepth_ = 0; ///< From the origin down to the lowest point.
    bool hasPlatforms_ = false;
    std::vector<Piece> pieces_;
    std::vector<Collider> colliders_;
    std::vector<Measured> measured_;
    std::vector<MoverContact> contacts_;
    std::vector<MoverContact> yielding_;
    std::vector<Passing> passed_;
};

} // namespace knack::inline KNACK_PORT::detail
