// The fields' public calls, and their records' lives.

#include "mechanics/fields/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkField(const FieldOptions& options) {
    const UniformField& uniform = options.uniform;
    const RadialField& radial = options.radial;
    const Water& water = options.water;
    return Checks{}
        .finite("acceleration", uniform.acceleration)
        .massive("force", uniform.force.x)
        .massive("force", uniform.force.y)
        .finite("wind", uniform.wind.value_or(Vec2{0, 0}))
        .notNegative("airDensity", uniform.airDensity)
        .notNegative("damping", uniform.damping)
        .notNegative("angularDamping", uniform.angularDamping)
        .notNegative("groundFriction", uniform.groundFriction)
        .finite("acceleration", radial.acceleration)
        .finite("swirl", radial.swirl)
        .oneOf("falloff", radial.falloff, RadialFalloff::inverseSquare)
        .notNegative("radius", radial.radius)
        .finite("centre", radial.centre.value_or(Vec2{0, 0}))
        .oneOf("blend", options.blend, FieldBlend::replaceGravity)
        .notNegative("density", water.density)
        .notNegative("drag", water.drag)
        .notNegative("lift", water.lift)
        .notNegative("damping", water.damping)
        .finite("current", water.current)
        .status();
}

std::uint64_t hashOf(const FieldOptions& options) {
    const UniformField& uniform = options.uniform;
    const RadialField& radial = options.radial;
    const Water& water = options.water;
    Hasher hasher;
    hasher.add(options.kind, options.blend, options.priority, options.categories);
    hasher.add(uniform.acceleration, uniform.force, uniform.wind.has_value(), uniform.wind.value_or(Vec2{0, 0}),
               uniform.airDensity, uniform.local, uniform.damping, uniform.angularDamping, uniform.groundFriction,
               uniform.isGravity);
    hasher.add(radial.acceleration, radial.swirl, radial.falloff, radial.radius, radial.centre.has_value(),
               radial.centre.value_or(Vec2{0, 0}), radial.isGravity);
    hasher.add(water.density, water.drag, water.lift, water.damping, water.current);
    return hasher.value();
}

Status checkReach(const FieldOptions& options, bool isWholeWorld) {
    const bool isBounded =
        !isWholeWorld || options.radial.falloff != RadialFalloff::linear || options.radial.radius > 0;
    return Checks{}.that(isBounded, "radius", "must be above 0 for a linear falloff over the whole world").status();
}

} // namespace

Result<FieldId> FieldSystem::add(const Shapes* sensors, const FieldOptions& options) {
    gathered_.clear();
    Checks checks;
    const Status admitted = sensors != nullptr
                                ? context_.gather(*sensors, gathered_, Spread::anyBodies, ShapeKinds::sensors)
                                : context_.admitChange();
    checks.also(admitted).also(checkField(options)).also(checkReach(options, sensors == nullptr));
    for (const Shape shape : admitted ? std::span{gathered_} : std::span<Shape>{}) {
        checks.that(!port::convexOf({shape}).isLine(), "shapes", "includes an edge or a chain, which has no inside");
    }
    if (!checks.status()) {
        return checks.status().error();
    }
    const Slot slot = tables.fields.insert({options, ++tables.fieldsMade}).slot;
    tables.waterCount += options.kind == FieldKind::water ? 1 : 0;
    adopt(gathered_, slot);
    if (sensors == nullptr) {
        const Slot region = tables.regions.insert({.field = slot, .isActive = true}).slot;
        tables.fields[slot].regions.push_back(region);
        tables.everywhere.push_back(region);
        wakeBodiesIn(tables.regions[region]);
    }
    locateCentre(slot);
    return context_.handleAt<FieldId>(tables.fields, slot);
}

void FieldSystem::adopt(std::span<const Shape> sensors, Slot field) {
    for (const Shape sensor : sensors) {
        const BodyRef body = context_.registry.track(port::bodyOf(sensor)).self;
        ShapeRecord& record = context_.registry.track(sensor);
        Slot& newest = record.roles[ShapeRole::fieldRegion];
        newest = tables.regions.insert({field, record.self, body, newest}).slot;
        tables.fields[field].regions.push_back(newest);
        read(newest);
    }
}

// The sensors are read where they are now, as they may be disabled.
void FieldSystem::locateCentre(Slot slot) {
    Field& field = tables.fields[slot];
    if (field.kind != FieldKind::radial) {
        return;
    }
    std::optional<Transform> first;
    const auto forEachSensor = [&](auto&& visit) {
        for (const Slot each : field.regions) {
            if (const Shape shape = context_.registry.shape(tables.regions[each].shape); !isNone(shape)) {
                const Transform frame = port::transformOf(port::bodyOf(shape));
                first = first.value_or(frame);
                const Transform inFirst = frame == *first ? Transform{} : toLocal(*first, frame);
                visit(tables.regions[each], inFirst, transformed(port::convexOf({shape}), inFirst));
            }
        }
    };
    Box bounds{{largestValue, largestValue}, {-largestValue, -largestValue}};
    forEachSensor(
        [&](FieldRegion&, const Transform&, const Convex& convex) { bounds = merged(bounds, boundsOf(convex)); });
    const Vec2 centre = field.radial.centre.value_or(lerp(bounds.lower, bounds.upper, 0.5f));
    tables.regions[field.regions.front()].fieldCentre = centre;
    float reach = 0;
    forEachSensor([&](FieldRegion& region, const Transform& inFirst, const Convex& convex) {
        region.fieldCentre = toLocal(inFirst, centre);
        reach = std::max(reach, coreReach(convex, centre) + convex.radius);
    });
    const float usual = field.radial.falloff == RadialFalloff::linear ? reach : unitsPerMetre();
    field.radius = field.radial.radius > 0 ? field.radial.radius : usual;
}

Result<Slot> FieldSystem::slotOf(FieldId id, std::optional<FieldKind> kind, const Status& admitted) const {
    const Field* field = admitted ? tables.fields.find(context_.refOf<Field>(id)) : nullptr;
    const auto exists = [this](Slot slot) {
        return tables.regions[slot].isWholeWorld() || !isNone(context_.registry.shape(tables.regions[slot].shape));
    };
    if (field == nullptr || std::none_of(field->regions.begin(), field->regions.end(), exists)) {
        return admitted ? staleHandle("field") : admitted.error();
    }
    if (kind && kind != field->kind) {
        return Error{ErrorCode::invalidArgument, "field", "is of another kind than this call takes"};
    }
    return id.index;
}

Status FieldSystem::set(FieldId id, const FieldOptions& options) {
    const Result<Slot> slot = slotOf(id, options.kind, context_.admitChange());
    if (!slot) {
        return slot.error();
    }
    Field& field = tables.fields[*slot];
    const bool isWholeWorld = tables.regions[field.regions.front()].isWholeWorld();
    if (const Status status = Checks{}.also(checkField(options)).also(checkReach(options, isWholeWorld)).status();
        !status) {
        return status;
    }
    const bool changes = hashOf(options) != hashOf(field);
    static_cast<FieldOptions&>(field) = options;
    for (const Slot region : field.regions) {
        if (!read(region) && changes) {
            wakeBodiesIn(tables.regions[region]);
        }
    }
    locateCentre(*slot);
    return {};
}

Result<FieldOptions> FieldSystem::get(FieldId id, FieldKind kind) const {
    const Result<Slot> slot = slotOf(id, kind, context_.admitRead());
    return slot ? Result<FieldOptions>{tables.fields[*slot]} : slot.error();
}

Status FieldSystem::remove(FieldId id) {
    const Result<Slot> slot = slotOf(id, std::nullopt, context_.admitChange());
    while (slot && tables.fields.isUsed(*slot)) {
        eraseRegion(tables.fields[*slot].regions.back());
    }
    return slot ? Status{} : slot.error();
}

FieldId FieldSystem::find(Shape sensor, FieldKind kind) const {
    Slot found = noSlot;
    if (context_.isAlive(sensor)) {
        forEachFieldOf(sensor,
                       [&](Slot slot) { found = found == noSlot && tables.fields[slot].kind == kind ? slot : found; });
    }
    return context_.handleAt<FieldId>(tables.fields, found);
}

// A field ends with its last region.
void FieldSystem::eraseRegion(Slot slot) {
    const FieldRegion& region = tables.regions[slot];
    wakeBodiesIn(region);
    if (ShapeRecord* record = context_.registry.record(region.shape)) {
        Slot* place = &record->roles[ShapeRole::fieldRegion];
        while (*place != slot) {
            place = &tables.regions[*place].nextOnShape;
        }
        *place = region.nextOnShape;
    }
    if (region.leaf != noSlot) {
        tables.tree.erase(region.leaf);
    }
    std::erase(tables.everywhere, slot);
    Field& field = tables.fields[region.field];
    field.regions.erase(std::find(field.regions.rbegin(), field.regions.rend(), slot).base() - 1);
    if (field.regions.empty()) {
        tables.waterCount -= field.kind == FieldKind::water ? 1 : 0;
        tables.fields.erase(region.field);
    }
    tables.regions.erase(slot);
}

// The record is a copy from when the sensor went. The runtime hands it over before any field is removed.
void FieldSystem::onGone(const ShapeRecord& record) {
    for (Slot slot = record.roles[ShapeRole::fieldRegion]; slot != noSlot;) {
        eraseRegion(std::exchange(slot, tables.regions[slot].nextOnShape));
    }
}

void FieldSystem::hash(Hasher& hasher) const {
    tables.fields.forEach([&](Slot slot, const Field& field) {
        hasher.add(slot, hashOf(field), field.serial, field.radius, field.regions.size());
    });
    tables.members.forEach([&](Slot slot, const FieldMember& member) {
        hasher.add(slot, member.load.force, member.load.torque, member.isWet);
    });
}

} // namespace knack::inline KNACK_PORT::detail
