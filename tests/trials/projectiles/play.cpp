// Arrows and stars fly about two closed halls while the game meddles. The oracle is the engine's own geometry, and a
// ledger that is kept from the events.

#include "harness/play.hpp"
#include "projectiles/range.hpp"

#include <algorithm>

namespace trials::projectiles::range {
namespace {

using namespace sandbox;

constexpr int stepsInPlay = 600;
/// The widest gap between a stuck missile and its host that doesn't show, in metres.
constexpr float unseenGap = 0.03f;
/// A missile this fast is in flight, in m/s. Slower ones are debris, which props may shove through a wall.
constexpr float flightSpeed = 5;

bool isOn(Body body, Shape shape) {
    return std::ranges::any_of(shapes(body), [shape](Shape each) { return knack::same(each, shape); });
}

class RangePlay final : public Play {
public:
    RangePlay(Trial& trial, bool withKnack) : trial_{trial}, range_{trial, withKnack}, withKnack_{withKnack} {}

    Violation step() override {
        ++step_;
        range_.meddle();
        for (Missile& missile : range_.missiles) {
            noteStart(missile);
        }
        stepAndNoteStillProps();
        if (Violation violation = readEvents()) {
            return violation;
        }
        for (Missile& missile : range_.missiles) {
            if (Violation violation = knack::same(missile.host, {}) ? checkLoose(missile) : checkStuck(missile)) {
                return violation;
            }
        }
        if (isOver()) {
            trial_.measure("hits", hits_);
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isOver() const override { return step_ == stepsInPlay; }
    [[nodiscard]] const sandbox::World& world() const override { return range_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return range_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override { return bounds(range_.walls); }

private:
    /// -1 or 1 in the halls, and 0 outside.
    [[nodiscard]] int hallOf(Body body) const {
        const Vec2 at = range_.inLevel(centreOfMass(body));
        const bool inside = std::abs(at.x) < Range::halfSize.x && std::abs(at.y) < Range::halfSize.y;
        return inside ? (at.x < 0 ? -1 : 1) : 0;
    }

    void stepAndNoteStillProps() {
        constexpr float leastHalfWidth = 0.025f; // Metres: of an arrow.
        const auto rimOf = [](Body prop) { return worldPoint(prop, {Range::largestProp, 0}); };
        std::vector<std::pair<Vec2, Vec2>> before;
        before.reserve(range_.props.size());
        for (const Body prop : range_.props) {
            before.emplace_back(position(prop), rimOf(prop));
        }
        must(range_.mechanics.step(range_.timeStep));
        stillProps_.clear();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Body prop = range_.props[i];
            if (std::max(distance(before[i].first, position(prop)), distance(before[i].second, rimOf(prop))) <
                leastHalfWidth) {
                stillProps_.push_back(prop);
            }
        }
    }

    void noteStart(Missile& missile) const {
        missile.lastCentre = centreOfMass(missile.body);
        missile.lastVelocity = velocity(missile.body);
        const bool flying = knack::same(missile.host, {}) && length(missile.lastVelocity) > flightSpeed;
        if (std::exchange(missile.handled, false)) {
            missile.hall = 0;
            missile.lastBounceStep = -stepsInPlay;
        }
        if (!flying) {
            missile.hall = 0;
        } else if (missile.hall == 0 && gap(missile.body, range_.walls) > 0) {
            missile.hall = hallOf(missile.body);
        }
    }

    Missile* missileOf(const knack::Impact& event) {
        const auto found = std::ranges::find(range_.missiles, event.projectile, &Missile::id);
        return found != range_.missiles.end() ? &*found : nullptr;
    }

    // A missile may be freed and stick again in one step, or stick and break free, so the two lists are counted
    // together.
    Violation readEvents() {
        const knack::Events events = range_.mechanics.events();
        for (Missile& missile : range_.missiles) {
            const auto stuck = std::ranges::count(events.stuck, missile.id, &knack::Impact::projectile);
            const auto released = std::ranges::count(events.released, missile.id, &knack::Impact::projectile);
            const auto holds = (knack::same(missile.host, {}) ? 0 : 1) + stuck - released;
            if (stuck > 1 || holds < 0 || holds > 1) {
                return "a missile's stuck and released events don't alternate";
            }
            if (released > 0) {
                missile = {missile.body, missile.id, missile.shape, missile.disabled};
                missile.untouched = false;
            }
            if (stuck > 0 && holds == 1) {
                const auto hit = std::ranges::find(events.stuck, missile.id, &knack::Impact::projectile);
                missile.host = hit->target;
                missile.hostShape = hit->shape;
                missile.untouched = false;
            }
        }
        hits_ += static_cast<int>(events.stuck.size() + events.bounced.size() + events.pierced.size());
        for (const knack::Impact& hit : events.pierced) {
            missileOf(hit)->untouched = false;
        }
        for (const knack::Impact& hit : events.bounced) {
            Missile& missile = *missileOf(hit);
            const knack::Impact last = std::exchange(missile.lastBounce, hit);
            const int stepsSince = step_ - std::exchange(missile.lastBounceStep, step_);
            missile.untouched = false;
            if (stepsSince <= 1 && knack::same(last.target, range_.walls) && knack::same(hit.target, range_.walls) &&
                dot(last.normal, hit.normal) > 0.99f) {
                return "one bounce was reported twice";
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Violation checkStuck(const Missile& missile) const {
        if (!range_.mechanics.projectiles().stuck(missile.id)) {
            return "a missile came free with no event";
        }
        if (missile.hostLost || !isEnabled(missile.host) || !isOn(missile.host, missile.hostShape)) {
            return "a missile is stuck in a host that is gone";
        }
        if (gap(shape(missile.body), missile.hostShape) > unseenGap) {
            return "a stuck missile is in the air";
        }
        return std::nullopt;
    }

    [[nodiscard]] Vec2 afterFreeStep(Vec2 before) const {
        constexpr float longestMove = 2; // Metres a step: Box2D 2.4's limit.
        const Vec2 after = before + range_.timeStep * range_.world.gravity();
        const float move = length(after) * range_.timeStep;
        return sandbox::engine::capsMovePerStep && move > longestMove ? (longestMove / move) * after : after;
    }

    [[nodiscard]] Violation checkLoose(Missile& missile) const {
        const Body body = missile.body;
        if (range_.mechanics.projectiles().stuck(missile.id)) {
            return "a missile stuck with no event";
        }
        if (type(body) != BodyType::dynamic || isEnabled(body) == missile.disabled || !joints(body).empty()) {
            return "a free missile is still held";
        }
        if (missile.hall != 0 && hallOf(body) != missile.hall) {
            return "a missile went through a wall";
        }
        const Vec2 change = velocity(body) - afterFreeStep(missile.lastVelocity);
        if (withKnack_ && missile.untouched && length(change) > flightSpeed + 0.2f * length(missile.lastVelocity)) {
            return "a missile hit something with no event";
        }
        missile.untouched = missile.untouched && contacts(body).empty();
        return missile.untouched && crossedProp(missile) ? Violation{"a missile went through a prop"} : std::nullopt;
    }

    /// Whether the engine's rays say that a missile's last step went into a prop that hardly moved, and out again.
    [[nodiscard]] bool crossedProp(const Missile& missile) const {
        const auto isStillProp = [&](Shape each) {
            const auto isOwner = [each](Body prop) { return knack::same(prop, bodyOf(each)); };
            return std::ranges::any_of(stillProps_, isOwner) && !range_.mechanics.projectiles().find(each);
        };
        const Vec2 now = centreOfMass(missile.body);
        const std::optional<RayHit> in = range_.world.castRay(missile.lastCentre, now, isStillProp);
        const auto isEntered = [&](Shape each) { return knack::same(each, in->shape); };
        return in && std::ranges::none_of(range_.world.shapesAt(now), isEntered);
    }

    Trial& trial_;
    Range range_;
    std::vector<Body> stillProps_; ///< Those that the last step hardly moved.
    bool withKnack_;
    int step_ = 0;
    int hits_ = 0;
};

trials::Method rangeMethod(std::string name, bool withKnack) {
    return playMethod(std::move(name),
                      [withKnack](Trial& trial) { return std::make_unique<RangePlay>(trial, withKnack); });
}

const Registration plays{playFamily("projectiles", {rangeMethod("knack", true), rangeMethod("bullet", false)}, 400)};

} // namespace
} // namespace trials::projectiles::range
