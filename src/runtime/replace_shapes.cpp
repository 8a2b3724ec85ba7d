#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

/// The registrations that a shape hands on.
struct ShapeRegistrations {
    Slot platform = noSlot;
    Slot surface = noSlot;
    Slot target = noSlot;
    bool smoothed = false;
    bool sensor = false;
    float transmission = 0;
    std::uint32_t pane = 0; ///< 0 for none.
    bool ladder = false;
    std::vector<Slot> fields; ///< The oldest first.

    ShapeRegistrations(const Core& core, Shape shape)
        : platform{core.context.registry.slotOf(shape, ShapeRole::oneWay)}, surface{core.surfaces.surfaceSlotOf(shape)},
          target{core.context.registry.slotOf(shape, ShapeRole::target)}, smoothed{core.oneWay.isSmoothed(shape)},
          sensor{port::isSensor(shape)}, ladder{core.characters.isLadder(shape)} {
        core.fields.forEachFieldOf(shape, [this](Slot field) { fields.insert(fields.begin(), field); });
        if (const Slot slot = core.context.registry.slotOf(shape, ShapeRole::cover); slot != noSlot) {
            transmission = core.blasts.tables.panes[slot].transmission;
            pane = core.blasts.tables.panes[slot].id;
        }
    }

    [[nodiscard]] bool isEmpty() const {
        return platform == noSlot && surface == noSlot && target == noSlot && pane == 0 && !ladder && fields.empty();
    }
    friend bool operator==(const ShapeRegistrations&, const ShapeRegistrations&) = default;
};

Status gatherAs(std::string_view field, Context& context, const Shapes& shapes, std::vector<Shape>& out) {
    const Status status = context.gather(shapes, out, Spread::oneBody, ShapeKinds::all);
    return status || status.error().field != "shapes" ? status
                                                      : Error{status.error().code, field, status.error().cause};
}

Status checkReplacement(const Core& core, std::span<const Shape> old, std::span<const Shape> replacements) {
    const ShapeRegistrations first{core, old.front()};
    Checks checks;
    for (const Shape shape : old) {
        checks
            .that(ShapeRegistrations{core, shape} == first, "old",
                  "must all have the same mechanics; replace each kind by itself")
            .that(!core.projectiles.find(shape), "old", "includes a shape of a projectile");
    }
    for (const Shape shape : replacements) {
        const bool isOld = std::any_of(old.begin(), old.end(), [shape](Shape each) { return same(each, shape); });
        checks
            .that(same(port::bodyOf(shape), port::bodyOf(old.front())), "replacements",
                  "must be on the body of the old shapes")
            .that(port::isSensor(shape) == first.sensor, "replacements",
                  "must be sensors if the old shapes are, and only then")
            .that(!core.projectiles.find(shape), "replacements", "includes a shape of a projectile")
            .that(first.fields.empty() || !port::convexOf({shape}).isLine(), "replacements",
                  "includes an edge or a chain, which can't hold a field");
        if (!isOld && !ShapeRegistrations{core, shape}.isEmpty()) {
            checks.also(
                Error{ErrorCode::alreadyRegistered, "replacements", "includes a shape that has a mechanic already"});
        }
    }
    return checks.status();
}

} // namespace

// The systems hear that the old shapes are gone only after they have the new ones, so no registration ends.
Status Mechanics::replaceShapes(Shapes old, Shapes replacements) {
    Core& core = *core_;
    Registry& registry = core.context.registry;
    auto& [before, after] = core.replaced;
    Status status = gatherAs("old", core.context, old, before);
    status = status ? gatherAs("replacements", core.context, replacements, after) : status;
    status = status ? checkReplacement(core, before, after) : status;
    if (!status) {
        return status;
    }
    const ShapeRegistrations kept{core, before.front()};
    for (const Shape shape : before) {
        core.context.wakeAround(shape);
        core.surfaces.release(shape);
        registry.markDestroyed(shape);
    }
    for (const Shape shape : after) {
        core.oneWay.adopt(shape, kept.platform, kept.smoothed);
        if (kept.target != noSlot) {
            core.projectiles.targets.adopt(shape, kept.target);
        }
        if (kept.ladder) {
            registry.track(shape).roles[ShapeRole::ladder] = 0;
        }
        if (kept.pane != 0) {
            registry.track(shape).roles[ShapeRole::cover] =
                core.blasts.tables.panes.insert({kept.transmission, kept.pane}).slot;
        }
    }
    if (kept.surface != noSlot) {
        core.surfaces.adopt(after, kept.surface);
    }
    if (!kept.sensor) {
        core.projectiles.reseat(port::bodyOf(after.front()), before, after);
    }
    for (const Slot field : kept.fields) {
        core.fields.adopt(after, field);
    }
    core.dispatchDestroyed();
    for (const Slot field : kept.fields) {
        core.fields.locateCentre(field);
    }
    return {};
}

} // namespace knack::inline KNACK_PORT
