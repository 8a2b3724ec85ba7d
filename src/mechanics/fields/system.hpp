#pragma once

#include "base/hasher.hpp"
#include "mechanics/fields/evaluator.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

class FieldSystem final : public FieldSource {
public:
    static constexpr std::tuple eventKinds{EventKind{&Events::fields, &FieldEvent::body}};

    explicit FieldSystem(Context& context) : context_{context} { context.fields = this; }

    // The public calls (registration.cpp)
    /// Without sensors, the region is the whole world.
    Result<FieldId> add(const Shapes* sensors, const FieldOptions& options);
    Status set(FieldId id, const FieldOptions& options);
    Result<FieldOptions> get(FieldId id, FieldKind kind) const;
    Status remove(FieldId id);
    Result<Slot> slotOf(FieldId id, std::optional<FieldKind> kind, const Status& admitted) const;
    [[nodiscard]] FieldId find(Shape sensor, FieldKind kind) const;

    /// Calls `visit(slot)` for each field that a live sensor serves, the newest first.
    template <typename Visit>
    void forEachFieldOf(Shape sensor, Visit&& visit) const {
        for (Slot slot = context_.registry.slotOf(sensor, ShapeRole::fieldRegion); slot != noSlot;
             slot = tables.regions[slot].nextOnShape) {
            visit(tables.regions[slot].field);
        }
    }
    /// Adds sensors to a field. Call locateCentre() once it has all of its regions.
    void adopt(std::span<const Shape> sensors, Slot field);
    void locateCentre(Slot slot);

    void onGone(const ShapeRecord& record);
    void detach() {}
    void hash(Hasher& hasher) const;
    void fill(Events& events) const { events.fields = tables.events.published(); }

    // Questions about one body (queries.cpp)
    [[nodiscard]] bool isEmpty() const override { return tables.fields.empty(); }
    [[nodiscard]] Vec2 gravityOn(Body body) const override;
    [[nodiscard]] FieldEffect effectOn(Body body) const override;
    [[nodiscard]] Load loadOn(Body body) const override;
    Result<float> submergedShare(Body body) const;
    Result<Vec2> checkedGravityOn(Body body) const;

    // The step (step.cpp)
    void beforeStep();
    void afterStep();
    void onGone(const BodyRecord& record);

    FieldTables tables;

private:
    void eraseRegion(Slot slot);

    // Where the regions are (regions.cpp)
    /// Reads a region's sensor, wakes the bodies in it if it has changed, and returns whether it has.
    bool read(Slot slot);
    void readRegions();
    void wakeBodiesIn(const FieldRegion& region) const;

    [[nodiscard]] std::optional<Box> bounds() const override {
        return tables.everywhere.empty() ? tables.tree.bounds() : std::nullopt;
    }
    Status admitFlyer(Body body) const override;
    [[nodiscard]] FieldEffect effectOnFlyer(Body body, const Ball& ball, const Flight& flight,
                                            const BodyState& state) const override;
    /// A real body's centre, velocity and gravity, for a step of this length. That is enough to look for regions.
    [[nodiscard]] FieldSubject motionOf(Body body, float timeStep) const;
    /// Adds the rest.
    static void complete(FieldSubject& subject, Body body);
    /// Around all of a real body that fields can act on in the step.
    [[nodiscard]] Box reachOf(Body body, const FieldSubject& subject) const;
    [[nodiscard]] FieldEffect effectOver(Body body, float timeStep) const;

    void load(Body body, FieldEvaluator& evaluator);
    [[nodiscard]] bool staysInOneField(const FieldMember& member) const;
    void updatePresences(FieldMember& member, Body body);
    void reportSplash(Body body, const FieldSubject& subject, const WaterClipper::Dip& dip);
    void eraseMember(Slot slot);
    void makeUpForWaking();

    Context& context_;
    std::uint32_t loadedCount_ = 0; ///< In the step under way.
    std::vector<Shape> gathered_;
    std::vector<Body> awake_;
    std::vector<Slot> within_; ///< The fields that the body in hand is in.
};

} // namespace knack::inline KNACK_PORT::detail
