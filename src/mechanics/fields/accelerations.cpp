#include "mechanics/fields/accelerations.hpp"

#include "world/checks.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

float falloffAt(RadialFalloff falloff, float distance, float radius) {
    switch (falloff) {
    case RadialFalloff::linear: return std::max(0.0f, 1 - distance / radius);
    case RadialFalloff::inverse: return radius / distance;
    case RadialFalloff::inverseSquare: return (radius / distance) * (radius / distance);
    default: return 1;
    }
}

// No step may pull a body further than to the centre, which keeps the field finite there.
void addRadial(const Field& field, const FieldRegion& region, const FieldBlender::Crossing& crossing,
               const FieldSubject& subject, FieldSum& sum) {
    const RadialField& radial = field.radial;
    const Vec2 centre = toWorld(region.frame, region.fieldCentre);
    const float time = subject.timeStep * std::clamp(subject.delay, crossing.span.from, crossing.span.to);
    const Vec2 inwards = (centre - subject.centre) + time * (region.velocityAt(centre) - subject.velocity);
    const float distance = length(inwards);
    const float strength = std::abs(radial.acceleration) + std::abs(radial.swirl);
    if (distance == 0 || strength == 0) {
        return;
    }
    const float most =
        subject.timeStep > 0 ? distance / (subject.timeStep * subject.timeStep * strength) : largestValue;
    const float falloff = std::min(most, falloffAt(radial.falloff, distance, field.radius));
    const Vec2 along = (crossing.share * falloff / distance) * inwards;
    if (radial.isGravity || radial.blend == FieldBlend::replaceGravity) {
        sum.gravity += (subject.gravityScale * radial.acceleration) * along;
    } else {
        sum.push += radial.acceleration * along;
    }
    sum.push += (ySign() * radial.swirl) * rightOf(along);
}

void addUniform(const UniformField& uniform, const FieldRegion& region, float share, const FieldSubject& subject,
                FieldSum& sum) {
    const Rotation turn = uniform.local ? region.frame.q : Rotation{};
    if (uniform.isGravity || uniform.blend == FieldBlend::replaceGravity) {
        sum.gravity += (share * subject.gravityScale) * rotate(turn, uniform.acceleration);
    } else {
        sum.push += share * rotate(turn, uniform.acceleration);
    }
    sum.push += (share * inverseOrZero(subject.mass)) * rotate(turn, uniform.force);
    if (uniform.wind || uniform.damping + uniform.angularDamping + uniform.groundFriction > 0) {
        sum.groundVelocity = region.velocityAt(subject.centre);
        sum.damping += share * uniform.damping;
        sum.angularDamping += share * uniform.angularDamping;
        sum.groundFriction += share * uniform.groundFriction;
    }
}

} // namespace

float FieldBlender::shareOut(const FieldTables& tables) {
    borders_.clear();
    for (const Crossing& crossing : crossings_) {
        for (const float border : {crossing.span.from, crossing.span.to}) {
            if (border > 0 && border < 1) {
                borders_.push_back(border);
            }
        }
    }
    std::sort(borders_.begin(), borders_.end());
    borders_.push_back(1);
    float replaced = 0;
    float from = 0;
    for (const float to : borders_) {
        Slot counted = noSlot;
        for (Crossing& crossing : crossings_) {
            const Slot field = tables.regions[crossing.region].field;
            if (field == counted || crossing.span.from > from || crossing.span.to < to) {
                continue;
            }
            counted = field;
            crossing.share += to - from;
            if (const FieldBlend blend = tables.fields[field].blend; blend != FieldBlend::add) {
                replaced += blend == FieldBlend::replaceGravity ? to - from : 0;
                break;
            }
        }
        from = to;
    }
    return replaced;
}

// Winds add as velocities, in the one air that they share. That acts for as much of the step as any of them does.
FieldSum FieldBlender::sumAlong(const FieldTables& tables, std::span<const Slot> regions, const FieldSubject& subject,
                                Vec2 end) {
    crossings_.clear();
    for (const Slot slot : regions) {
        const FieldRegion& region = tables.regions[slot];
        const Vec2 relativeEnd = end - subject.timeStep * region.velocityAt(subject.centre);
        if (const std::optional<LineSpan> span =
                region.isWholeWorld() ? LineSpan{} : spanInside(region.convex, subject.centre, relativeEnd)) {
            crossings_.push_back({slot, *span});
        }
    }
    FieldSum sum{.gravity = ((1 - shareOut(tables)) * subject.gravityScale) * subject.worldGravity};
    float windShare = 0;
    for (auto crossing = crossings_.rbegin(); crossing != crossings_.rend(); ++crossing) {
        const FieldRegion& region = tables.regions[crossing->region];
        const Field& field = tables.fields[region.field];
        if (crossing->share == 0) {
            continue;
        }
        if (field.kind == FieldKind::radial) {
            addRadial(field, region, *crossing, subject, sum);
            continue;
        }
        addUniform(field.uniform, region, crossing->share, subject, sum);
        if (field.uniform.wind) {
            sum.wind +=
                crossing->share * rotate(field.uniform.local ? region.frame.q : Rotation{}, *field.uniform.wind);
            sum.airDensity = field.uniform.airDensity;
            windShare = std::min(1.0f, windShare + crossing->share);
        }
    }
    sum.wind *= inverseOrZero(windShare);
    sum.airDensity *= windShare;
    return sum;
}

// The fields bend the path, which matters only where it crosses a border. There it is followed again as they bend it.
FieldSum FieldBlender::sum(const FieldTables& tables, std::span<const Slot> regions, const FieldSubject& subject) {
    if (regions.empty()) {
        crossings_.clear();
        return {.gravity = subject.gravityScale * subject.worldGravity};
    }
    const FieldSum first =
        sumAlong(tables, regions, subject, subject.endOfStep(subject.gravityScale * subject.worldGravity));
    return borders_.size() == 1 ? first
                                : sumAlong(tables, regions, subject, subject.endOfStep(first.gravity + first.push));
}

} // namespace knack::inline KNACK_PORT::detail
