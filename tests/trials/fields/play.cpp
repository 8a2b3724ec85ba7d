// An agent throws bodies about among fields and water, and changes all of them. The oracle is its own geometry.

#include "fields/tank.hpp"

#include <algorithm>
#include <set>

namespace trials::fields {
namespace {

using knack::FieldKind;

constexpr float playSeconds = 10;

/// How far a point is inside a zone, which is a box or a disc. Negative outside.
float depthIn(const Zone& zone, Vec2 point) {
    const Piece piece = localPieces(shape(zone.body)).front();
    const Vec2 local = localPoint(zone.body, point);
    const Vec2 half = b2Abs(piece.points().front());
    return piece.count == 1 ? piece.radius - length(local)
                            : std::min(half.x - std::abs(local.x), half.y - std::abs(local.y));
}

bool areWithin(Bounds a, Bounds b, float gap) {
    return std::max({a.lower.x - b.upper.x, b.lower.x - a.upper.x, a.lower.y - b.upper.y, b.lower.y - a.upper.y}) < gap;
}

class FieldPlay final : public Play {
public:
    FieldPlay(Trial& trial, bool withKnack) : trial_{trial}, tank_{trial, withKnack} {
        for (const Vec2 side : {Vec2{0, -1}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{1, 0}}) {
            solids_.push_back(
                tank_.world.add({.position = 20 * side, .shapes = {{side.x == 0 ? box(60, 20) : box(20, 60)}}}));
        }
        for (const FieldKind kind :
             {FieldKind::water, FieldKind::water, FieldKind::uniform, FieldKind::uniform, FieldKind::radial}) {
            addZone(kind);
        }
        for (int i = 0; i < 4; ++i) {
            addFloat();
        }
    }

    Violation step() override {
        meddleWithZones();
        meddleWithFloats();
        std::vector<std::optional<Expectation>> expected(floats_.size());
        std::ranges::transform(floats_, expected.begin(), [this](const Float& each) { return expectationOf(each); });
        tank_.step();
        seconds_ += tank_.timeStep;
        Violation violation = readEvents();
        for (std::size_t i = 0; i < floats_.size() && !violation; ++i) {
            violation = expected[i] ? checkFreeFlight(floats_[i], *expected[i]) : checkAfloat(floats_[i]);
        }
        return violation;
    }

    [[nodiscard]] bool isOver() const override { return seconds_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return tank_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return tank_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override {
        return Bounds{origin() - Vec2{11, 11}, origin() + Vec2{11, 11}};
    }

private:
    struct Float {
        Body body{};
        float density = 1;
        std::set<knack::FieldId> within{}; ///< By the events.
    };

    struct Expectation {
        Vec2 velocity{0, 0};
        float tolerance = 0;
        std::set<knack::FieldId> within{};
    };

    bool happens(float rate) { return trial_.chance(rate * tank_.timeStep); }
    [[nodiscard]] Vec2 origin() const { return position(solids_[0]) + Vec2{0, 20}; }
    Vec2 anySpot() { return origin() + trial_.point({-7, -7}, {7, 7}); }

    void drawOptions(Zone& zone) {
        zone.uniform = {.acceleration = trial_.point({-15, -15}, {15, 25}),
                        .blend = trial_.pick(
                            {knack::FieldBlend::add, knack::FieldBlend::replace, knack::FieldBlend::replaceGravity}),
                        .priority = trial_.integer(-1, 1)};
        zone.radial = {
            .acceleration = trial_.uniform(-10, 25), .blend = zone.uniform.blend, .priority = zone.uniform.priority};
        zone.water.current = trial_.pick({Vec2{0, 0}, trial_.point({-2, 0}, {2, 0})});
    }

    void addZone(FieldKind kind) {
        Zone zone{.kind = kind};
        const Vec2 size = trial_.point({1, 1}, {10, 10});
        if (kind == FieldKind::water) {
            zone.body = tank_.addSensor(origin() + trial_.point({-5, -10}, {5, -7}), box(10 + size.x, 8));
        } else {
            const Vec2 spot = anySpot();
            const knack::levels::Geometry round = circle(size.x / 2);
            const bool isRound = trial_.chance();
            zone.body = tank_.addSensor(spot, isRound ? round : box(size.x, size.y), trial_.angle());
        }
        drawOptions(zone);
        tank_.add(zone);
    }

    void addFloat() {
        const float density = trial_.logUniform(0.05f, 5);
        floats_.push_back({tank_.addHull(trial_, density, anySpot()), density});
    }

    void meddleWithZones() {
        const auto zone = tank_.zones.begin() + trial_.integer(0, static_cast<int>(tank_.zones.size()) - 1);
        if (happens(0.4f)) {
            drawOptions(*zone);
            tank_.update(*zone);
        } else if (happens(0.4f)) {
            setPose(zone->body, {position(zone->body) + trial_.point({-2, -2}, {2, 2}), angle(zone->body)});
        } else if (happens(0.3f)) {
            setEnabled(zone->body, !isEnabled(zone->body));
        } else if (happens(0.3f) && zone->kind != FieldKind::water) {
            setType(zone->body, BodyType::kinematic);
            setVelocity(zone->body, trial_.point({-2, -2}, {2, 2}));
        } else if (happens(0.4f)) {
            const Zone old = *zone;
            tank_.zones.erase(zone);
            if (trial_.chance() && tank_.withKnack) {
                must(tank_.mechanics.fields().remove(old.id));
            }
            tank_.world.destroy(old.body);
            addZone(old.kind);
        }
    }

    void meddleWithFloats() {
        const auto chosen = floats_.begin() + trial_.integer(0, static_cast<int>(floats_.size()) - 1);
        if (happens(0.6f)) {
            setAwake(chosen->body, true);
            setPose(chosen->body, {anySpot(), trial_.angle()});
        } else if (happens(0.6f)) {
            setVelocity(chosen->body, trial_.point({-15, -15}, {15, 15}));
        } else if (happens(0.3f)) {
            tank_.world.destroy(chosen->body);
            floats_.erase(chosen);
            addFloat();
        } else if (happens(0.2f)) {
            tank_.timeStep = 1 / trial_.logUniform(30, 240);
        } else if (happens(0.1f)) {
            tank_.world.shiftOrigin(origin() - trial_.point({-100, -100}, {100, 100}));
        }
    }

    [[nodiscard]] bool isNearSolid(Body body, float gap) const {
        const auto isNear = [&](Body other) {
            return !knack::same(other, body) && areWithin(bounds(body), bounds(other), gap);
        };
        return std::ranges::any_of(solids_, isNear) || std::ranges::any_of(floats_, [&](const Float& other) {
                   return isNear(other.body) ||
                          (!knack::same(other.body, body) &&
                           areWithin(bounds(body), bounds(other.body), gap + travelOf(other.body)));
               });
    }

    [[nodiscard]] float travelOf(Body body) const {
        return 0.1f + tank_.timeStep * (length(velocity(body)) + 3 * std::abs(angularVelocity(body)) + 3);
    }

    /// For a body that is in the air, and well inside or outside each field.
    [[nodiscard]] std::optional<Expectation> expectationOf(const Float& subject) const {
        const Vec2 centre = centreOfMass(subject.body);
        const float travel = travelOf(subject.body);
        // Of two with the same priority, the later is on top.
        std::vector<Zone> topFirst;
        for (const Zone& zone : tank_.zones) {
            const auto isUnder = [&](const Zone& other) { return other.uniform.priority <= zone.uniform.priority; };
            if (isEnabled(zone.body)) {
                topFirst.insert(std::ranges::find_if(topFirst, isUnder), zone);
            }
        }
        Expectation expected{velocity(subject.body) + tank_.timeStep * tank_.world.gravity(), 0.001f};
        bool replaced = false;
        for (const Zone& zone : topFirst) {
            const bool isWater = zone.kind == FieldKind::water;
            if (isWater ? areWithin(bounds(zone.body), bounds(subject.body), travel)
                        : std::abs(depthIn(zone, centre)) < travel) {
                return std::nullopt;
            }
            if (isWater || depthIn(zone, centre) < 0) {
                continue;
            }
            expected.within.insert(zone.id);
            if (!replaced) {
                const Vec2 inwards = position(zone.body) - centre;
                const bool isRadial = zone.kind == FieldKind::radial;
                const float gain = tank_.timeStep * zone.radial.acceleration;
                expected.velocity += isRadial ? gain * normalised(inwards) : tank_.timeStep * zone.uniform.acceleration;
                expected.tolerance += isRadial ? std::abs(gain) * travel / length(inwards) : 0;
                if (zone.uniform.blend == knack::FieldBlend::replaceGravity) {
                    expected.velocity -= tank_.timeStep * tank_.world.gravity();
                }
                replaced = zone.uniform.blend != knack::FieldBlend::add;
            }
        }
        return isNearSolid(subject.body, travel) ? std::nullopt : std::optional{expected};
    }

    Violation readEvents() {
        for (const knack::FieldEvent& event : tank_.mechanics.events().fields) {
            std::set<knack::FieldId>& within = std::ranges::find_if(floats_, [&](const Float& each) {
                                                   return knack::same(each.body, event.body);
                                               })->within;
            if (event.kind == knack::FieldEventKind::entered && !within.insert(event.field).second) {
                return "a body entered a field that it was in";
            }
            if (event.kind == knack::FieldEventKind::left && within.erase(event.field) == 0) {
                return "a body left a field that it wasn't in";
            }
        }
        return {};
    }

    [[nodiscard]] Violation checkFreeFlight(const Float& subject, const Expectation& expected) const {
        if (!(distance(velocity(subject.body), expected.velocity) < expected.tolerance)) {
            return "a body in the air did not gain what its fields add up to";
        }
        return tank_.withKnack && subject.within != expected.within
                   ? Violation{"the events don't tell which fields a body is in"}
                   : Violation{};
    }

    Violation checkAfloat(const Float& subject) {
        if (!(length(velocity(subject.body)) < 100)) {
            return "a body was thrown faster than anything explains";
        }
        if (!happens(3)) {
            return {};
        }
        const auto areaOf = [](const Zone& zone) { return isEnabled(zone.body) ? bounds(zone.body) : Bounds{}; };
        std::vector<Zone> waters = tank_.zones;
        std::erase_if(waters, [](const Zone& zone) { return zone.kind != FieldKind::water; });
        const Bounds a = areaOf(waters[0]);
        const Bounds b = areaOf(waters[1]);
        const double share = shareIn(subject.body, a) + shareIn(subject.body, b) -
                             shareIn(subject.body, {b2Max(a.lower, b.lower), b2Min(a.upper, b.upper)});
        if (tank_.withKnack && std::abs(must(tank_.mechanics.fields().submergedShare(subject.body)) - share) > 0.002) {
            return "a body's submerged share is not what its geometry gives";
        }
        const bool isInField = std::ranges::any_of(tank_.zones, [&](const Zone& zone) {
            return zone.kind != FieldKind::water && depthIn(zone, centreOfMass(subject.body)) > -0.1f;
        });
        const bool isAdrift = !isAwake(subject.body) && !isInField && !isNearSolid(subject.body, 0.1f);
        return isAdrift && std::abs(share - subject.density) > 0.03
                   ? Violation{"a body sleeps where water doesn't hold it"}
                   : Violation{};
    }

    Trial& trial_;
    Tank tank_;
    std::vector<Body> solids_;
    std::vector<Float> floats_;
    float seconds_ = 0;
};

Method fieldMethod(std::string name, bool withKnack) {
    return playMethod(std::move(name),
                      [withKnack](Trial& trial) { return std::make_unique<FieldPlay>(trial, withKnack); });
}

const Registration plays{playFamily("fields", {fieldMethod("knack", true), fieldMethod("recipe", false)}, 300)};

} // namespace
} // namespace trials::fields
