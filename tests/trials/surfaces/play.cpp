// An agent runs cargo on a belt of tiles or chain segments, and does to both all that a game may do. The oracle is a
// control: the same cargo, never asleep, on one plain box that the recipe runs.
//
// The engines' solvers give a landing on several shapes a wobble of its own, with or without Knack. So until the cargo
// has settled the oracle is Coulomb's law, which a snag breaks.

#include "harness/play.hpp"
#include "conveyor.hpp"

namespace trials::surfaces {
namespace {

constexpr float playSeconds = 10;
/// Cargo that is further than this from the belt's middle is put back, in metres.
constexpr float wrapDistance = 5;
/// How often the control is brought level with the cargo, in seconds, so that harmless differences don't add up.
constexpr float levellingTime = 0.5f;
/// How far the two may part in that time, in metres.
constexpr float mostStray = 0.03f;
/// Cargo that is this near to the belt, in metres, and bobs and turns less than this, in m/s and rad/s, is riding it.
constexpr float ridingGap = 0.02f;
constexpr float ridingWobble = 0.02f;
constexpr int stepsToSettle = 3;
/// The seconds within which cargo must be riding again after the agent's move, and the m/s by which the push that it
/// gets in a step until then may be outside the cone of friction.
constexpr float longestLanding = 3;
constexpr float mostSnag = 0.1f;
/// After this many seconds at the belt's speed in the control, the cargo must be within a share of it too.
constexpr float settlingTime = 0.3f;
constexpr float mostSpeedShare = 0.1f;
/// After this many seconds at rest, the cargo must be asleep. Both engines wait for 0.5.
constexpr float bedtime = 1.2f;

/// A belt and its cargo.
struct Line {
    Line(Technique technique, const Layout& layout) : game{technique}, belt{game, layout} {}

    /// The cargo's position and velocity in the belt's frame.
    [[nodiscard]] Vec2 place() const { return rotated(position(cargo) - belt.origin(), -belt.slope()); }
    [[nodiscard]] Vec2 slide() const { return rotated(velocity(cargo) - belt.drift(), -belt.slope()); }
    /// The change of the cargo's velocity in the last step that wasn't gravity's, given what it was before.
    [[nodiscard]] Vec2 pushSince(Vec2 before) const {
        return slide() - before - game.timeStep * rotated({0, -gravity}, -belt.slope());
    }
    void put(Vec2 at, float tilt) const {
        setPose(cargo, {belt.origin() + rotated(at, belt.slope()), tilt});
        setAwake(cargo, true);
    }

    SurfaceWorld game;
    Conveyor belt;
    Body cargo{};
};

class Hauling final : public Play {
public:
    Hauling(Trial& trial, Technique technique)
        : trial_{trial}, layout_{drawLayout(trial)}, tested_{technique, layout_},
          control_{Technique::angleRange, layout_.asOneBox()} {
        replaceCargo();
        changeSpeed();
    }

    Violation step() override {
        const float timeStep = tested_.game.timeStep;
        wait_ -= timeStep;
        if (wait_ <= 0 && (!lurking_ || isWorstMoment() || wait_ < -levellingTime)) {
            level();
            if (trial_.chance()) {
                changeBelt();
            } else {
                changeCargo();
            }
            wait_ = trial_.logUniform(0.02f, 3);
            lurking_ = trial_.chance();
            steady_ = 0;
        }
        if (const Vec2 at = tested_.place(); std::abs(at.x) > wrapDistance) {
            tested_.put({-0.9f * at.x, at.y}, angle(tested_.cargo));
            level();
            unsettle();
        }
        const Vec2 before = tested_.slide();
        both([](Line& line) { line.game.step(); });
        seconds_ += tested_.game.timeStep;
        const bool landing = ridden_ < stepsToSettle;
        Violation violation = landing ? checkLanding(tested_.pushSince(before)) : checkRide();
        if (landing || seconds_ - levelled_ > levellingTime) {
            level();
        }
        return violation;
    }

    [[nodiscard]] bool isOver() const override { return seconds_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return tested_.game.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return tested_.game.mechanics(); }
    [[nodiscard]] std::optional<Bounds> frame() const override {
        return Bounds{tested_.belt.origin() - Vec2{10, 4}, tested_.belt.origin() + Vec2{10, 6}};
    }

private:
    template <typename Act>
    void both(const Act& act) {
        act(tested_);
        act(control_);
    }

    void level() {
        control_.put(tested_.place(), angle(tested_.cargo));
        setVelocity(control_.cargo, velocity(tested_.cargo));
        setAngularVelocity(control_.cargo, angularVelocity(tested_.cargo));
        levelled_ = seconds_;
    }

    void unsettle() {
        ridden_ = 0;
        steady_ = 0;
        unsettled_ = seconds_;
    }

    /// Whether the cargo is about to land, or its leading side to cross a seam.
    [[nodiscard]] bool isWorstMoment() const {
        const Vec2 move = tested_.game.timeStep * tested_.slide();
        const Vec2 at = tested_.place();
        const float side = at.x + std::copysign(halfSize_.x, move.x);
        const bool lands = at.y > halfSize_.y + 2 * restingGap && at.y + move.y <= halfSize_.y + 2 * restingGap;
        return lands || layout_.tileAt(side) != layout_.tileAt(side + move.x);
    }

    BodyDef anyCargo() {
        BodyDef def = drawCargo(trial_, {0, 0}, layout_.friction);
        halfSize_.y = def.position.y - restingGap;
        const auto* polygon = std::get_if<knack::levels::Polygon>(&def.shapes[0].geometry);
        halfSize_.x = polygon != nullptr ? std::abs(polygon->points[0].x) : 0;
        return def;
    }

    void replaceCargo() {
        const BodyDef def = anyCargo();
        const Vec2 at = def.position + trial_.point({-3, 0}, {3, trial_.pick({0.0f, 1.0f})});
        both([&](Line& line) {
            if (!knack::same(line.cargo, Body{})) {
                line.game.world.destroy(line.cargo);
            }
            line.cargo = line.game.world.add(def);
            line.put(at, layout_.slope);
        });
        setSleepAllowed(control_.cargo, false);
    }

    void swapCargoShape() {
        const Vec2 foot = tested_.place() - Vec2{0, halfSize_.y};
        const BodyDef def = anyCargo();
        both([&](Line& line) {
            for (const Shape old : shapes(line.cargo)) {
                line.game.world.destroy(old);
            }
            setFixedRotation(line.cargo, def.fixedRotation);
            line.game.world.addShape(line.cargo, def.shapes[0]);
            line.put(foot + Vec2{0, halfSize_.y}, layout_.slope);
        });
    }

    void changeCargo() {
        unsettle();
        const Vec2 launch = trial_.point({-5, 0}, {5, trial_.pick({0.0f, -2.0f, 4.0f})});
        const Vec2 nudged = tested_.place() + trial_.point({-0.3f, -0.005f}, {0.3f, 0.03f});
        const float tilt = angle(tested_.cargo);
        switch (trial_.integer(0, 6)) {
        case 0:
        case 1: both([&](Line& line) { setVelocity(line.cargo, rotated(launch, layout_.slope)); }); break;
        case 2: both([&](Line& line) { line.put(nudged, tilt); }); break;
        case 3: swapCargoShape(); break;
        case 4: replaceCargo(); break;
        case 5:
            both([](Line& line) { setType(line.cargo, BodyType::kinematic); });
            both([](Line& line) { setType(line.cargo, BodyType::dynamic); });
            break;
        default:
            both([](Line& line) { setEnabled(line.cargo, false); });
            both([](Line& line) { setEnabled(line.cargo, true); });
            break;
        }
    }

    void changeSpeed() {
        const float sign = trial_.sign();
        const float speed = sign * trial_.pick({0.0f, trial_.logUniform(0.002f, 0.5f), trial_.uniform(0.5f, 5)});
        both([&](Line& line) { line.belt.setSpeed(speed); });
    }

    void changeBelt() {
        const int tile = layout_.tileAt(tested_.place().x + trial_.uniform(-1, 1) * (halfSize_.x + 0.1f));
        const Vec2 shift = trial_.point({-30, -30}, {30, 30}) - tested_.belt.origin();
        const Vec2 drift = trial_.chance() ? trial_.point({-1, -0.3f}, {1, 0.3f}) : Vec2{0, 0};
        const float timeStep = 1 / trial_.logUniform(15, 240);
        switch (trial_.integer(0, 9)) {
        case 0: tested_.belt.replaceTile(tile); break;
        case 1: tested_.belt.swapShapes(tile); break;
        case 2: tested_.belt.resurface(trial_.chance()); break;
        case 3: both([](Line& line) { line.belt.disableAndEnable(); }); break;
        case 4:
            both([&](Line& line) { line.belt.setDrift(drift); });
            both([](Line& line) { setAwake(line.cargo, true); });
            unsettle();
            break;
        case 5: both([&](Line& line) { line.game.world.shiftOrigin(-shift); }); break;
        case 6: both([&](Line& line) { line.game.timeStep = timeStep; }); break;
        default: changeSpeed(); break;
        }
    }

    Violation checkLanding(Vec2 push) {
        const bool riding = tested_.place().y - halfSize_.y < ridingGap && std::abs(tested_.slide().y) < ridingWobble &&
                            std::abs(angularVelocity(tested_.cargo)) < ridingWobble;
        ridden_ = riding ? ridden_ + 1 : 0;
        if (std::abs(push.x) > layout_.friction * push.y + mostSnag) {
            return "the cargo was pushed harder than friction can";
        }
        return seconds_ - unsettled_ > longestLanding ? Violation{"the cargo never settled on the belt"} : Violation{};
    }

    Violation checkRide() {
        const float timeStep = tested_.game.timeStep;
        const Vec2 running{control_.belt.speed(), 0};
        if (distance(tested_.place(), control_.place()) > mostStray) {
            return "the cargo parted from that on a plain belt";
        }
        constexpr float leastSlip = 2e-4f; // m/s
        const bool carried = distance(control_.slide(), running) <= std::max(0.01f * length(running), leastSlip);
        steady_ = carried ? steady_ + timeStep : 0;
        if (running.x == 0) {
            const bool mustSleep = steady_ > bedtime && length(tested_.belt.drift()) == 0;
            return mustSleep && isAwake(tested_.cargo) ? Violation{"the cargo stayed awake on a stopped belt"}
                                                       : Violation{};
        }
        if (!isAwake(tested_.cargo) && !contacts(control_.cargo).empty()) {
            return "the cargo slept on a running belt";
        }
        const bool slips =
            std::abs(tested_.slide().x - running.x) > std::max(mostSpeedShare * length(running), 5 * leastSlip);
        return steady_ > settlingTime && slips ? Violation{"the cargo lost the belt's speed"} : Violation{};
    }

    Trial& trial_;
    Layout layout_;
    Line tested_;
    Line control_;
    Vec2 halfSize_{0, 0}; ///< Of the cargo. A round one has no width, as it stands on its middle.
    float seconds_ = 0;
    float wait_ = 0.5f;    ///< Seconds until the agent's next move.
    bool lurking_ = false; ///< Whether it then waits on for the worst moment.
    float levelled_ = 0;   ///< When the control was last brought level.
    float unsettled_ = 0;  ///< When the cargo was last disturbed.
    int ridden_ = 0;       ///< For how many steps it has ridden the belt since, until that is enough.
    float steady_ = 0;     ///< For how many seconds the control has moved with its belt, undisturbed.
};

Method hauling(const char* name, Technique technique) {
    return playMethod(name, [technique](Trial& trial) { return std::make_unique<Hauling>(trial, technique); });
}

const Registration play{
    playFamily("surfaces", {hauling("knack", Technique::knack), hauling("angle_range", Technique::angleRange)}, 500)};

} // namespace
} // namespace trials::surfaces
