#include "mechanics/fields/evaluator.hpp"

#include "world/parts.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Load operator+(const Load& a, const Load& b) {
    return {a.force + b.force, a.torque + b.torque};
}

// The damping is whole for a body that floats, however high, as well as for one that is sunk.
Load waterDragOn(const FieldSubject& subject, const Displacement& water, std::span<const WettedEdge> edges,
                 const FieldEffect& effect, const Load& others) {
    const float damping = water.damping * std::max(effect.submerged, std::min(1.0f, water.mass / subject.mass));
    const float gravity = length(effect.gravity);
    const Waterline& line = water.waterline;
    return resistanceOf({edges,
                         water.current,
                         damping,
                         damping,
                         {line.up, gravity * line.heave, gravity * line.coupling, gravity * line.pitch}},
                        subject, others);
}

/// Takes away as much as it can of the motion that the step would end with. The spin is braked as a ring's would be.
Load groundFrictionOn(const FieldSubject& subject, const FieldSum& sum, const Load& others) {
    const Vec2 stop = (subject.mass / subject.timeStep) * (sum.groundVelocity - subject.velocity) - others.force;
    const float most = subject.mass * sum.groundFriction;
    const float mostTorque = most * std::sqrt(subject.inertia / subject.mass);
    return {length(stop) > most ? most * unit(stop) : stop,
            std::clamp(-subject.inertia * subject.spin / subject.timeStep - others.torque, -mostTorque, mostTorque)};
}

} // namespace

FieldEvaluator& FieldEvaluator::ofThisThread() {
    thread_local FieldEvaluator evaluator;
    return evaluator;
}

std::span<const Slot> FieldEvaluator::begin(const FieldTables& tables, const Registry& registry, Body body,
                                            const Ball& ball, const Box& box) {
    tables_ = &tables;
    registry_ = &registry;
    body_ = body;
    ball_ = ball;
    near_.clear();
    for (const Slot region : tables.everywhere) {
        near_.push_back(region);
    }
    tables.tree.query(box, [this](Slot region) { near_.push_back(region); });
    return near_;
}

// A body with no solid shape goes by its sensors, and one with no shape at all is of the default category.
Categories FieldEvaluator::categories() const {
    if (isNone(body_)) {
        return ball_.category;
    }
    std::optional<Categories> solid;
    std::optional<Categories> sensors;
    port::forEachShape(body_, [&](Shape shape) {
        std::optional<Categories>& own = port::isSensor(shape) ? sensors : solid;
        own = own.value_or(0) | port::filterOf(shape).category;
    });
    return solid.value_or(sensors.value_or(1));
}

void FieldEvaluator::sortRegions(const FieldSubject& subject) {
    fields_.clear();
    waters_.clear();
    const auto isCarrier = [this](const FieldRegion& region) {
        const BodyRecord* record = registry_->record(region.body);
        return record != nullptr && !isNone(body_) && same(record->body, body_);
    };
    for (const Slot slot : near_) {
        const FieldRegion& region = tables_->regions[slot];
        const Field& field = tables_->fields[region.field];
        if (!region.isActive || isCarrier(region) ||
            (field.categories != allCategories && (field.categories & categories()) == 0)) {
            continue;
        }
        if (field.kind == FieldKind::water) {
            waters_.push_back(slot);
        } else if (region.isWholeWorld() || overlap(tables_->tree.boxOf(region.leaf), subject.pathBounds())) {
            fields_.push_back(slot);
        }
    }
    const auto rank = [this](Slot slot) {
        const Field& field = tables_->fields[tables_->regions[slot].field];
        return std::tuple{field.priority, field.serial, slot};
    };
    for (std::vector<Slot>* list : {&fields_, &waters_}) {
        if (list->size() > 1) {
            std::sort(list->begin(), list->end(), [&](Slot a, Slot b) { return rank(a) > rank(b); });
        }
    }
}

void FieldEvaluator::placePieces(const FieldSubject& subject) {
    pieces_.clear();
    if (isNone(body_)) {
        pieces_.assign(ball_.radius > 0 ? 1 : 0, disc({0, 0}, ball_.radius));
        return;
    }
    const Vec2 heading = unit({1, subject.delay * subject.timeStep * subject.spin});
    const Rotation turn = compose({heading.x, heading.y}, subject.rotation);
    const Transform frame{-rotate(turn, subject.localCentre), turn};
    forEachSolidPart(body_, [&](Part part) { pieces_.push_back(transformed(port::convexOf(part), frame)); });
}

float FieldEvaluator::solidArea() const {
    float area = 0;
    for (const Convex& piece : pieces_) {
        area += pi * piece.radius * piece.radius;
        for (int i = 0; i < piece.count && piece.count > 1; ++i) {
            const Vec2 side = piece.vertices[piece.next(i)] - piece.vertices[i];
            area +=
                cross(piece.vertices[i] - piece.vertices[0], side) / 2 + piece.radius * cross(piece.normals[i], side);
        }
    }
    return area;
}

Load FieldEvaluator::airLoad(const FieldSum& sum, float dryShare, const FieldSubject& subject, const Load& others) {
    airEdges_.clear();
    for (std::size_t own = 0; sum.airDensity > 0 && own < pieces_.size(); ++own) {
        traceOutline(pieces_[own], outline_);
        listWettedEdges(outline_, pieces_, own, dryShare * sum.airDensity, 0, airEdges_);
    }
    return resistanceOf({airEdges_, sum.groundVelocity + sum.wind, sum.damping, sum.angularDamping}, subject, others);
}

Vec2 FieldEvaluator::gravityOn(const FieldSubject& subject) {
    sortRegions(subject);
    return blender_.sum(*tables_, fields_, subject).gravity;
}

FieldEffect FieldEvaluator::evaluate(const FieldSubject& subject) {
    sortRegions(subject);
    const FieldSum sum = blender_.sum(*tables_, fields_, subject);
    FieldEffect effect{.gravity = sum.gravity, .push = sum.push};
    if (!waters_.empty() || sum.airDensity > 0) {
        placePieces(subject);
    }
    const Displacement water =
        waters_.empty() ? Displacement{} : clipper_.displace(*tables_, waters_, pieces_, subject, unit(-sum.gravity));
    isWet_ = water.area > 0;
    if (isWet_) {
        effect.submerged = std::min(1.0f, water.area / solidArea());
        effect.current = water.current;
    }
    if (subject.mass <= 0 || subject.timeStep == 0) {
        return effect;
    }

    // The engine adds the world's gravity itself.
    const Load weight{(subject.mass * subject.gravityScale) * subject.worldGravity};
    Load& load = effect.load;
    load.force = subject.mass * ((sum.gravity - subject.gravityScale * subject.worldGravity) + sum.push);
    if (isWet_) {
        load = load + Load{-water.mass * sum.gravity, cross(sum.gravity, water.massMoment)};
    }
    if (sum.airDensity + sum.damping + sum.angularDamping > 0) {
        const Load air = airLoad(sum, 1 - effect.submerged, subject, isWet_ ? Load{} : load + weight);
        load = load + air;
        effect.push += (1 / subject.mass) * air.force;
    }
    if (isWet_) {
        load = load + waterDragOn(subject, water, clipper_.edges(), effect, load + weight);
    }
    if (sum.groundFriction > 0) {
        load = load + groundFrictionOn(subject, sum, load + weight);
    }
    return effect;
}

} // namespace knack::inline KNACK_PORT::detail
