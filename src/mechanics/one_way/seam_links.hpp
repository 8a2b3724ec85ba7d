#pragma once

#include "mechanics/one_way/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Shapes this near to each other, in metres, touch; and a step this low between them is flush.
inline constexpr Metres seamTolerance{0.01f};

/// Keeps the lists of which shapes touch which. Box2D 3 can't be queried during the step, so they are made ahead.
/// Two shapes are linked if they move as one, and either is one-way or smoothed.
class SeamLinks {
public:
    SeamLinks(Context& context, OneWayTables& tables) : context_{context}, tables_{tables} {}

    /// Has a shape's neighbours looked for before the next step, when the rest of its level will have been built.
    void watch(Shape shape);
    /// The same around one of its parts, unless that was done lately. It finds ground that was built after the
    /// platform.
    void refresh(ShapeRef shape, int child);
    void setSmoothed(Shape shape, bool smoothed);
    /// Drops the links that a shape no longer has a reason for.
    void release(ShapeRef shape);
    void onGone(const ShapeRecord& record);
    void scanWaiting();

private:
    Slot nodeOf(Shape shape);
    [[nodiscard]] bool wantsLinks(ShapeRef shape) const;
    void enqueue(Slot node, int around = SeamNode::everyChild);
    void scan(Part part);
    [[nodiscard]] bool areLinked(Part a, Part b);
    /// `inWorld` is where `to` is.
    void link(Part from, Part to, const Convex& inWorld, bool isNew);
    void unlink(ShapeRef from, ShapeRef to);
    void dropIfUnused(ShapeRef shape);

    Context& context_;
    OneWayTables& tables_;
    std::vector<Part> found_;
};

} // namespace knack::inline KNACK_PORT::detail
