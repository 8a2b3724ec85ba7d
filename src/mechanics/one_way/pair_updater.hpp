#pragma once

#include "mechanics/one_way/platform_contact.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Makes, changes and ends pairs between steps, and writes the events that go with that.
class PairUpdater {
public:
    PairUpdater(Context& context, OneWayTables& tables)
        : context_{context}, tables_{tables}, pairTable_{context, tables} {}

    /// Returns whether the command made a new pair.
    bool commit(const PairCommand& command);
    /// Ends the pairs whose shapes have parted, and sets aside those that sleep. It goes by distance: the engines go
    /// silent about pairs that still overlap, when they sleep or one is behind a chain.
    void review();
    /// Returns whether the body's group stood on any platform.
    bool dropThrough(Body body);
    void cancelDrop(Body body);
    /// Before a step, does the contacts' work for the riders of which the engine may say nothing in it.
    void followUnreported();

private:
    enum class Disposition { keep, sleep, end };
    /// Which of a rider's meetings with platforms the engine may leave out.
    enum class Unreported {
        all,
        deep,   ///< Those in which it is further in than any resting contact.
        chains, ///< The deep ones with a chain.
        drops,  ///< Those with the next parts of a platform that it is dropping through.
    };

    Slot make(Body rider, const PlatformPart& part);
    void activate(Slot slot);
    void activateDormant();
    void erase(Slot slot);
    [[nodiscard]] Disposition reviewPair(Pair& pair, Body rider, Part part);
    void announceLanding(const PairCommand& command);
    void announce(EventList<PassEvent>& events, const Pair& pair, Body rider);
    [[nodiscard]] Disposition reviewSolid(Pair& pair, Body rider, Part part) const;
    [[nodiscard]] Disposition reviewPassing(Pair& pair, Body rider, Part part);
    [[nodiscard]] Disposition reviewDropping(Pair& pair, Body rider, Part part);
    /// Calls `visit(ground, own)` with a platform's part and each part of a rider's group, in the platform's frame.
    template <typename Visit>
    void forEachGroupPart(Body rider, Part part, Visit&& visit) const;
    /// Whether a rider's group is in a part, and not yet on its face.
    [[nodiscard]] bool isInside(const Pair& pair, Body rider, Part part) const;
    /// The least distance from a part to a rider's group, in metres.
    [[nodiscard]] float distanceTo(Body rider, Part part) const;
    /// How far a group must rise to be on top of a part, in metres.
    [[nodiscard]] float depthIn(const Pair& pair, Body rider, Part part) const;
    /// How deep a group is pressed into the ground that holds it up, in metres, or nothing if none does.
    [[nodiscard]] std::optional<float> sinkInGround(const Pair& pair, Body rider, Part part) const;
    /// Turns a pass into a hold on the nearest face, with no landing.
    void holdAgain(Pair& pair, Body rider, Part part);
    /// Whether a platform lies between the group's shapes. If it is the next part along, the pair moves to that.
    bool followStraddle(Pair& pair, Body rider, Part part);

    /// Whether a normal, in a platform's frame, is that of a face on which a rider could stand.
    [[nodiscard]] bool isUnderfoot(Body rider, Part part, Vec2 normal) const;
    void beginDrop(Body rider, Part native, PlatformPart part);
    void dropFromHolds(Body body);
    [[nodiscard]] bool standsOn(Part rider, const ShapeRecord& record, int child) const;

    void follow(Body rider, Unreported which);
    void followRidersAround(Body ground);
    /// Carries drops on, and finds the passes that the game has ended by placing a body or changing its shapes.
    void followPasses();
    /// Finds the passes that had only just begun when the game took the rider away from the pose `left`.
    void noticePassesLeft(Body rider, const Transform& left);

    /// Calls `visit(own, record, child)` for each part of a rider at some pose, and each part that is one-way to it and
    /// whose bounds come within `margin` metres of its own.
    template <typename Visit>
    void forEachPlatformNear(Body rider, const Transform& pose, float margin, Visit&& visit) const {
        forEachPartOf(rider, [&](Part own) {
            port::query(context_.world, grown(boundsOf(transformed(port::convexOf(own), pose)), margin),
                        [&](Part other) {
                            const ShapeRecord* record = context_.registry.find(other.shape);
                            if (pairTable_.platformFor(record, own.shape) != nullptr &&
                                pairTable_.wouldCollide(own.shape, other.shape)) {
                                visit(own, *record, other.child);
                            }
                            return true;
                        });
        });
    }

    Context& context_;
    OneWayTables& tables_;
    PairTable pairTable_;
    std::vector<Body> riders_;
};

} // namespace knack::inline KNACK_PORT::detail
