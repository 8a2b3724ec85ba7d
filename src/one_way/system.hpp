#pragma once

#include "base/hasher.hpp"
#include "one_way/pairs.hpp"
#include "one_way/seam_links.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

/// One-way platforms and smoothed seams.
class OneWaySystem {
public:
    explicit OneWaySystem(Context& context) : context_{context} {}

    Result<OneWayId> add(const Shapes& shapes, const OneWayOptions& options);
    Status set(OneWayId id, const OneWayOptions& options);
    Result<OneWayOptions> get(OneWayId id) const;
    Status remove(OneWayId id);
    [[nodiscard]] OneWayId find(Shape shape) const;
    Status dropThrough(Body body);
    Status cancelDrop(Body body);
    [[nodiscard]] bool isPassing(Body body) const;
    Status smoothSeams(const Shapes& shapes, bool smooth);

    void onGone(const ShapeRecord& record);
    void onGone(const BodyRecord& /*record*/) {}
    void beforeStep();
    void afterStep();
    void detach() {}
    void hash(Hasher& hasher) const;
    void fill(Events& events) const;

    /// Whether platforms and seams leave a contact solid. It may replace the manifold, and adds notes.
    bool judge(const Encounter& encounter);
    /// Hears that the game or another mechanic refused a contact that judge() had left solid.
    void overrule(const Encounter& encounter);

    [[nodiscard]] bool hasPlatforms() const { return !tables.platforms.empty(); }
    /// Whether a body's group is on its way through a part.
    [[nodiscard]] bool isPassing(Body body, Part part) const;
    /// These four answer for CollisionRule.
    [[nodiscard]] bool stops(const Arrival& arrival) const;
    [[nodiscard]] bool isOneWay(Shape shape) const;
    [[nodiscard]] bool isOnFace(Part part, const Convex& rider) const;
    [[nodiscard]] bool stopsRay(Shape shape, Vec2 normal, Categories categories) const;

    OneWayTables tables;

private:
    [[nodiscard]] const Platform* livePlatform(OneWayId id) const;
    [[nodiscard]] bool isHeldAsBefore(const Encounter& encounter, Side side) const;
    [[nodiscard]] bool actsAsPlatform(const Encounter& encounter, Side side) const;
    bool judgeAfresh(const Encounter& encounter);
    void wakeRiders(const Platform& platform) const;

    Context& context_;
    Ledger ledger_{context_, tables};
    PairKeeper pairs_{context_, tables};
    SeamLinks seams_{context_, tables};
    NoteQueue<PairNote> notes_;
    std::vector<Shape> gathered_;
};

} // namespace knack::inline KNACK_PORT::detail
