// What surfaces do in a step.
//
// With n the normal from A to B and t = rightOf(n), A's outline runs at a·t and B's at -b·t, both being clockwise.
// Friction works towards no slip between them, which is (vB - vA)·t = a + b. Both engines take that sum as the
// contact's tangent speed, and it is the same whichever shape is A. Speeds in this file are the engine's, which are the
// game's times ySign().

#include "mechanics/surfaces/outline_distance.hpp"
#include "mechanics/surfaces/system.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr float noLimit = std::numeric_limits<float>::infinity();

/// How fast a region lets a contact's speed change, in m/s².
float accelerationLimit(const SurfaceRegion* region) {
    if (region == nullptr) {
        return noLimit;
    }
    return region->coasting ? 0 : region->maxAcceleration.value_or(noLimit);
}

/// The slip, in m/s, up to which a drive still has traction. The solver leaves a few mm/s under load.
constexpr MetresPerSecond tractionSlip{0.05f};

/// A contact's speed for this step, when it may change by only so much. With traction, it goes on from the speed at
/// which it ran, so that the solver's errors don't add up. Otherwise it starts again from the speed at which the shapes
/// slide, so that the limit holds after a landing, a collision or a push against a wall.
float limitedSpeed(float target, float running, float slide, float change) {
    const float from = change > 0 && std::abs(running - slide) <= tractionSlip ? running : slide;
    return std::clamp(target, from - change, from + change);
}

bool dragOnEachOther(const Material& a, const Material& b) {
    return a.speed + b.speed != 0 && a.friction > 0 && b.friction > 0;
}

} // namespace

float SurfaceSystem::placeAt(Slot shapeSlot, Part part, Vec2 localPoint, Vec2 localNormal) const {
    const std::size_t index = tables.shapes[shapeSlot].firstPart + static_cast<std::size_t>(part.child);
    return surfaceOf(shapeSlot)->starts[index] +
           placeOn(onScreen(port::convexOf(part)), onScreen(localPoint), onScreen(localNormal));
}

SurfaceSystem::Patch SurfaceSystem::patchAt(Slot shapeSlot, Part part, const Transform& transform, Vec2 point,
                                            Vec2 normal) const {
    Patch patch{.surface = surfaceOf(shapeSlot), .material = port::materialOf(part.shape)};
    if (patch.surface == nullptr) {
        return patch;
    }
    const Surface& surface = *patch.surface;
    const Vec2 localNormal = unrotate(transform.q, normal);
    const float place =
        surface.traits.needsPlace ? placeAt(shapeSlot, part, toLocal(transform, point), localNormal) : 0;
    Material& material = patch.material;
    material.speed = ySign() * surface.options.speed;
    if (const std::size_t index = surface.regionAt(onScreen(localNormal), place); index < surface.regions.size()) {
        const SurfaceRegion& region = surface.options.regions[index];
        patch.region = &region;
        patch.regionIndex = index;
        material = {ySign() * region.speed, region.coasting ? 0 : region.friction.value_or(material.friction),
                    region.restitution.value_or(material.restitution)};
    }
    if (!surface.options.profile.empty()) {
        material.speed *= scaleAt(surface.options.profile, place);
    }
    return patch;
}

float SurfaceSystem::runningSpeed(const Patch& patch) const {
    return patch.region != nullptr && isFreeRunning(*patch.region)
               ? ySign() * patch.surface->regions[patch.regionIndex].belt.speedAt(tables.time)
               : patch.material.speed;
}

SurfaceEffect SurfaceSystem::apply(const PreSolveContext& call) const {
    const Surface* a = surfaceOf(call.slot(Side::a, ShapeRole::surface));
    const Surface* b = surfaceOf(call.slot(Side::b, ShapeRole::surface));
    if ((a != nullptr && a->traits.varies) || (b != nullptr && b->traits.varies)) {
        return applyPatches(call);
    }
    if (port::shapesHaveSpeed || (a == nullptr && b == nullptr)) {
        return {};
    }
    const float speed = (a != nullptr ? a->options.speed : 0) + (b != nullptr ? b->options.speed : 0);
    const port::ContactMaterial material{call.contact};
    material.setSpeed(ySign() * speed);
    return {.carries = speed != 0 && material.friction() > 0};
}

void SurfaceSystem::mixMaterials(const port::ContactMaterial& material, const Patch& a, const Patch& b) {
    const auto hasMaterials = [](const Patch& patch) { return patch.surface && patch.surface->traits.hasMaterials; };
    const auto hasFriction = [](const Patch& patch) {
        return patch.region && (patch.region->friction || patch.region->coasting);
    };
    const auto hasRestitution = [](const Patch& patch) { return patch.region && patch.region->restitution; };
    if (hasMaterials(a) || hasMaterials(b)) {
        material.remix();
    }
    if (hasFriction(a) || hasFriction(b)) {
        material.setFriction(std::sqrt(a.material.friction * b.material.friction));
    }
    if (hasRestitution(a) || hasRestitution(b)) {
        material.setRestitution(std::max(a.material.restitution, b.material.restitution));
    }
}

SurfaceEffect SurfaceSystem::applyPatches(const PreSolveContext& call) const {
    const port::ContactMaterial material{call.contact};
    if (!material.exists()) {
        return {};
    }
    const Vec2 normal = call.contact.normal();
    const auto patchOf = [&](Side side, Vec2 outwards) {
        const Slot slot = call.slot(side, ShapeRole::surface);
        if (slot == noSlot) {
            return Patch{.material = port::materialOf(call.part(side).shape)};
        }
        const Vec2 point = surfaceOf(slot)->traits.needsPlace ? midpointOf(call.contact.manifold()) : Vec2{0, 0};
        return patchAt(slot, call.part(side), port::transformOf(call.body(side)), point, outwards);
    };
    const std::array patches{patchOf(Side::a, normal), patchOf(Side::b, -normal)};
    const auto& [a, b] = patches;
    mixMaterials(material, a, b);

    SurfaceEffect effect{.carries = dragOnEachOther(a.material, b.material)};
    const float limit = std::min(accelerationLimit(a.region), accelerationLimit(b.region));
    if (limit == noLimit) {
        material.setSpeed(a.material.speed + b.material.speed);
        return effect;
    }
    const Vec2 point = midpointOf(call.contact.manifold());
    const Vec2 relative = port::velocityAt(call.body(Side::b), point) - port::velocityAt(call.body(Side::a), point);
    const float slide = dot(relative, rightOf(normal));
    if (call.contact.isContinuous()) {
        material.setSpeed(slide); // It has had this step's acceleration already.
        return effect;
    }
    const float speed = limitedSpeed(a.material.speed + b.material.speed, runningSpeed(a) + runningSpeed(b), slide,
                                     limit * context_.stepping.timeStep);
    material.setSpeed(speed);
    const std::size_t turned = accelerationLimit(a.region) == limit ? 0 : 1;
    effect.turned = {call.records[turned]->self, patches[turned].regionIndex,
                     ySign() * (speed - runningSpeed(patches[1 - turned]))};
    return effect;
}

void SurfaceSystem::remember(const PreSolveContext& call, const SurfaceEffect& effect) {
    if (effect.carries) {
        port::SleepGuard::keepAwake(call.contact);
    }
    if (effect.turned.shape) {
        turnCommands_.add(call.contact.order(), effect.turned);
    }
}

bool SurfaceSystem::isCarried(Body body) const {
    const Registry& registry = context_.registry;
    bool carried = false;
    port::forEachTouching(body, [&](const Touching& touching) {
        const Slot own = registry.slotOf(touching.own.shape, ShapeRole::surface);
        const Slot other = registry.slotOf(touching.other.shape, ShapeRole::surface);
        const auto materialAt = [&](Slot slot, Part part, Vec2 normal) {
            return patchAt(slot, part, frameOf(part), touching.point, normal).material;
        };
        if (!carried && (own != noSlot || other != noSlot)) {
            carried = dragOnEachOther(materialAt(own, touching.own, -touching.normal),
                                      materialAt(other, touching.other, touching.normal));
        }
    });
    return carried;
}

void SurfaceSystem::beforeStep() {
    if (!tables.surfaces.empty()) {
        sleepGuard_.beforeStep(context_.world, context_.step, context_.stepping.timeStep, tables.started,
                               [this](Body body) { return isCarried(body); });
    }
    tables.started = false;
}

void SurfaceSystem::afterStep() {
    sleepGuard_.letGo();
    if (!tables.surfaces.empty()) {
        port::SleepGuard::afterStep(context_.world, [this](Body body) { return isCarried(body); });
    }
    const double start = tables.time;
    tables.time += context_.stepping.timeStep;
    commitTurns(start);
}

void SurfaceSystem::commitTurns(double start) {
    const auto beltOf = [this](const TurnedRegion& turned) -> BeltMotion* {
        const ShapeRecord* record = context_.registry.record(turned.shape);
        if (record == nullptr || !record->roles.has(ShapeRole::surface)) {
            return nullptr;
        }
        Surface& surface = tables.surfaces[tables.shapes[record->roles[ShapeRole::surface]].surface];
        const bool found =
            turned.region < surface.regions.size() && isFreeRunning(surface.options.regions[turned.region]);
        // Of a region's contacts in one step, the first counts.
        return found && surface.regions[turned.region].belt.since != tables.time ? &surface.regions[turned.region].belt
                                                                                 : nullptr;
    };
    turnedBefore_.assign(tables.turned.begin(), tables.turned.end());
    tables.turned.clear();
    turnCommands_.drain([&](const TurnedRegion& turned) {
        if (BeltMotion* belt = beltOf(turned)) {
            belt->ranAt(turned.speed, start, tables.time);
            tables.turned.push_back(turned);
        }
    });
    // A region that loses touch spins on like a wheel, unless that is because its body has come to rest.
    for (const TurnedRegion& turned : turnedBefore_) {
        BeltMotion* belt = beltOf(turned);
        const Shape shape = belt != nullptr ? context_.registry.shape(turned.shape) : Shape{};
        if (!isNone(shape) && !port::isAwake(port::bodyOf(shape))) {
            belt->ranAt(0, start, tables.time);
        }
    }
}

SurfacePoint SurfaceSystem::at(Part part, const Transform& transform, Vec2 point, Vec2 normal) const {
    const Slot slot = context_.registry.slotOf(part.shape, ShapeRole::surface);
    const Patch patch = patchAt(slot, part, transform, point, normal);
    return {runningSpeed(patch) * rightOf(normal), patch.material.friction, patch.material.restitution};
}

Result<SurfaceSample> SurfaceSystem::sample(Shape shape, Vec2 point) const {
    if (const Status status = Checks{}.also(context_.admitRead("shape", shape)).finite("point", point).status();
        !status) {
        return status.error();
    }
    const Slot slot = context_.registry.slotOf(shape, ShapeRole::surface);
    if (slot == noSlot) {
        return Error{ErrorCode::invalidArgument, "shape", "has no surface"};
    }

    const Transform transform = port::transformOf(port::bodyOf(shape));
    const Convex probe = disc(toLocal(transform, point));
    Part nearestPart{shape, 0};
    Separation nearest{.distance = noLimit};
    port::forEachPart(shape, [&](Part part) {
        const Convex convex = port::convexOf(part);
        if (const Separation found = separation(convex, probe); found.distance < nearest.distance) {
            nearest = {found.distance, convex.oneSided ? convex.normals[0] : found.normal, found.point};
            nearestPart = part;
        }
    });
    const Patch patch = patchAt(slot, nearestPart, {}, nearest.point, nearest.normal);
    return SurfaceSample{toWorld(transform, nearest.point),
                         rotate(transform.q, nearest.normal),
                         placeAt(slot, nearestPart, nearest.point, nearest.normal),
                         patch.region != nullptr ? std::optional{patch.regionIndex} : std::nullopt,
                         ySign() * runningSpeed(patch),
                         patch.material.friction,
                         patch.material.restitution};
}

} // namespace knack::inline KNACK_PORT::detail
