#pragma once

#include "base/hasher.hpp"
#include "mechanics/one_way/pair_updater.hpp"
#include "mechanics/one_way/seam_links.hpp"
#include "query/collision_rule.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

/// One-way platforms and smoothed seams.
class OneWaySystem final : public PlatformRule {
public:
    static constexpr std::tuple eventKinds{EventKind{&Events::landed, &LandedEvent::shape, &LandedEvent::body},
                                           EventKind{&Events::beganPassing, &PassEvent::body},
                                           EventKind{&Events::endedPassing, &PassEvent::body}};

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

    /// Puts a shape in a platform, or none for `noSlot`, and has its seams looked for again.
    void adopt(Shape shape, Slot platform, bool smoothed);
    [[nodiscard]] bool isSmoothed(Shape shape) const;

    void onGone(const ShapeRecord& record);
    void onGone(const BodyRecord& /*record*/) {}
    void beforeStep();
    void afterStep();
    void detach() {}
    void hash(Hasher& hasher) const;
    void fill(Events& events) const;

    /// Whether platforms and seams leave a contact solid. It may replace the manifold, and queues commands.
    bool preSolve(const PreSolveContext& call);
    /// Hears that the game or another mechanic refused a contact that preSolve() had left solid.
    void overrule(const PreSolveContext& call);

    [[nodiscard]] bool hasPlatforms() const { return !tables.platforms.empty(); }
    /// Whether a body's group is on its way through a part.
    [[nodiscard]] bool isPassing(Body body, Part part) const;

    [[nodiscard]] bool keepsContact(const TouchQuery& query) const override;
    [[nodiscard]] bool isOneWay(Shape shape) const override;
    [[nodiscard]] bool isOnFace(Part part, const Convex& rider) const override;
    [[nodiscard]] bool stopsRay(Shape shape, Vec2 normal, Categories categories) const override;
    [[nodiscard]] bool admits(Shape shape, Categories categories) const override;
    [[nodiscard]] bool hasSolidEnds(Shape shape) const override;
    [[nodiscard]] Standing standingOf(Body rider, Part part) const override;
    [[nodiscard]] Vec2 wayOnto(Part part, const Convex& rider) const override;

    /// Hears that a move which Knack has planned will take a body into a platform's part in the coming step.
    void expectPass(Body rider, Part part);

    /// dropThrough(), for another mechanic while a step is being prepared.
    void beginDrop(Body rider) { pairs_.dropThrough(rider); }

    OneWayTables tables;

private:
    Result<Slot> slotOf(OneWayId id, const Status& admitted) const {
        return context_.slotOf(tables.platforms, id, "platform", admitted);
    }
    [[nodiscard]] bool isHeldAsBefore(const PreSolveContext& call, Side side) const;
    [[nodiscard]] bool actsAsPlatform(const PreSolveContext& call, Side side) const;
    bool decideContact(const PreSolveContext& call);
    void wakeRiders(const Platform& platform) const;

    Context& context_;
    PairTable pairTable_{context_, tables};
    PairUpdater pairs_{context_, tables};
    SeamLinks seams_{context_, tables};
    StepMemory memory_;
    std::vector<Shape> gathered_;
};

} // namespace knack::inline KNACK_PORT::detail
