#pragma once

#include "query/hit_buffer.hpp"

#include <array>

namespace knack::inline KNACK_PORT::detail {

/// A QueryShape at one pose, and what it meets from there.
class ShapeQuery {
public:
    static Status check(const Context& context, const QueryShape& shape);
    /// The body that lends its shapes, or none.
    static Body bodyOf(const QueryShape& shape);

    /// The shape must be valid.
    ShapeQuery(const QueryFilter& filter, const QueryShape& shape, const Transform& pose);

    /// With `sink`, it goes so many metres into what it meets, or further into what it is in already.
    void cast(Vec2 shift, HitBuffer& out, float sink = 0) const;
    void overlap(HitBuffer& out) const;
    /// Whether a part that it touches keeps it from moving by `shift`.
    [[nodiscard]] bool isStoppedBy(Part part, Vec2 shift) const;

private:
    /// Of a longer row, the rest follow from their neighbours.
    static constexpr std::size_t mostPassed = 32;

    /// Calls `visit(part, convex)`, in the world. Plain geometry is one part with no shape.
    template <typename Visit>
    void forEachPiece(Visit&& visit) const;
    /// Calls `visit(target)` for what the filter admits within a box.
    template <typename Visit>
    void forEachTarget(const Box& box, Visit&& visit) const;

    void findPassedPlatforms();
    [[nodiscard]] std::optional<Touch> castPiece(Part own, const Convex& piece, const QueryTarget& target,
                                                 const Convex& other, Vec2 shift, float sink) const;
    [[nodiscard]] bool stops(Part own, const Convex& piece, const QueryTarget& target, const Convex& other,
                             const Separation& between, Vec2 heading) const;

    const QueryFilter& filter_;
    const QueryShape& shape_;
    Transform pose_;
    Box bounds_{};
    std::array<Passing, mostPassed> passed_;
    std::size_t passedCount_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
