#pragma once

#include "base/command_queue.hpp"
#include "base/hasher.hpp"
#include "mechanics/surfaces/surface.hpp"
#include "world/context.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

/// One shape of a surface.
struct SurfaceShape {
    Slot surface = noSlot;
    std::uint32_t firstPart = 0; ///< Its index in Surface::starts.
    Material own{};              ///< What the game gave it, where the surface has replaced that.
};

/// A region that a contact turns, on one of its surface's shapes.
struct TurnedRegion {
    ShapeRef shape{};
    std::size_t region = 0;
    float speed = 0;
};

struct SurfaceTables {
    SlotTable<Surface> surfaces;
    SlotTable<SurfaceShape> shapes;
    std::vector<TurnedRegion> turned; ///< In the last step.
    double time = 0;                  ///< Seconds stepped so far.
    bool started = false;             ///< A surface has begun to run since the last step.

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(surfaces, shapes, turned); }
};

/// What the surfaces did to one contact.
struct SurfaceEffect {
    bool carries = false;  ///< They drag on each other, so neither body may sleep.
    TurnedRegion turned{}; ///< Its shape is null if no region was.
};

/// The outside of a shape at one point.
struct SurfacePoint {
    Vec2 velocity{0, 0}; ///< Along the outline, in the world. Add the body's own velocity there.
    float friction = 0;
    float restitution = 0;
};

class SurfaceSystem {
public:
    static constexpr std::tuple<> eventKinds{};

    explicit SurfaceSystem(Context& context) : context_{context} {}

    // The public calls (system.cpp)
    Result<SurfaceId> add(Shapes shapes, const SurfaceOptions& options);
    Status set(SurfaceId id, const SurfaceOptions& options);
    Status setSpeed(SurfaceId id, float speed);
    Status setRegion(SurfaceId id, std::size_t index, const SurfaceRegion& region);
    Result<SurfaceOptions> get(SurfaceId id) const;
    Status remove(SurfaceId id);
    [[nodiscard]] SurfaceId find(Shape shape) const;
    Result<double> distance(SurfaceId id, std::optional<std::size_t> region) const;

    /// Puts shapes on a surface, in place of those that have gone.
    void adopt(std::span<const Shape> shapes, Slot surface);
    /// The surface that a live shape is on, or `noSlot`.
    [[nodiscard]] Slot surfaceSlotOf(Shape shape) const;

    /// Gives a live shape its own material back, ahead of its being forgotten.
    void release(Shape shape);
    void onGone(const ShapeRecord& record);
    void onGone(const BodyRecord& /*record*/) {}
    void detach();
    void hash(Hasher& hasher) const;
    void fill(Events& /*events*/) const {}

    // The step, and queries that must agree with it (contacts.cpp)
    void beforeStep();
    /// Gives a contact the speed and material of its shapes' surfaces.
    [[nodiscard]] SurfaceEffect apply(const PreSolveContext& call) const;
    /// For a contact that stayed solid.
    void remember(const PreSolveContext& call, const SurfaceEffect& effect);
    void afterStep();

    /// Any live part, with a surface or without, when its body is at `transform`. The point and the outward normal are
    /// in the world. Safe from any thread.
    [[nodiscard]] SurfacePoint at(Part part, const Transform& transform, Vec2 point, Vec2 normal) const;
    Result<SurfaceSample> sample(Shape shape, Vec2 point) const;

    SurfaceTables tables;

private:
    /// What a part's surface declares at one point.
    struct Patch {
        const Surface* surface = nullptr;
        const SurfaceRegion* region = nullptr;
        std::size_t regionIndex = 0;
        Material material{};
    };

    /// What a surface has put on its shapes.
    struct MaterialOverride {
        std::optional<float> speed{};
        std::optional<float> friction{};
        std::optional<float> restitution{};
        SurfaceTraits traits{};
    };

    /// Adds shapes to a surface's list, and measures its places again.
    void join(std::span<const Shape> shapes, Slot slot);
    [[nodiscard]] static MaterialOverride overrideOf(const Surface& surface);
    void replaceOverride(ShapeRef ref, const MaterialOverride& before, const MaterialOverride& after);
    /// Must follow the calls of replaceOverride() for one surface.
    void updateContacts();
    /// Makes a change to a surface's options take effect.
    void refresh(Surface& surface, const MaterialOverride& before);
    /// The same for a belt of many shapes that ran, and now runs at another speed. It asks the world about none of
    /// them.
    void changePace(Surface& surface, const MaterialOverride& before);
    [[nodiscard]] Status check(const Status& admitted, SurfaceId id) const;

    [[nodiscard]] const Surface* surfaceOf(Slot shapeSlot) const {
        return shapeSlot != noSlot ? &tables.surfaces[tables.shapes[shapeSlot].surface] : nullptr;
    }
    [[nodiscard]] float placeAt(Slot shapeSlot, Part part, Vec2 localPoint, Vec2 localNormal) const;
    [[nodiscard]] Patch patchAt(Slot shapeSlot, Part part, const Transform& transform, Vec2 point, Vec2 normal) const;
    [[nodiscard]] float runningSpeed(const Patch& patch) const;
    /// Replaces only what a region sets, so that the rest stays as the engine and the game mix it.
    static void mixMaterials(const port::ContactMaterial& material, const Patch& a, const Patch& b);
    [[nodiscard]] SurfaceEffect applyPatches(const PreSolveContext& call) const;
    [[nodiscard]] bool isCarried(Body body) const;
    void commitTurns(double start);

    Context& context_;
    port::SleepGuard sleepGuard_;
    CommandQueue<TurnedRegion> turnCommands_;
    std::vector<Shape> gathered_;
    std::vector<Shape> measured_;
    std::vector<Shape> toRemix_;
    std::vector<Shape> toStop_;
    std::vector<TurnedRegion> turnedBefore_;
};

} // namespace knack::inline KNACK_PORT::detail
