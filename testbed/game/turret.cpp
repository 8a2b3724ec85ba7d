#include "game/turret.hpp"

#include "components/aim_line.hpp"

namespace testbed {
namespace {

constexpr float boltSpeed = 32; // m/s.
constexpr int boltsInVolley = 5;
// Seconds.
constexpr double lockTime = 1;
constexpr double boltInterval = 0.18;
constexpr double reloadTime = 1;

} // namespace

Turret::Turret(SceneContext& context, Vec2 at, float range) : at_{at}, range_{range} {
    // Bolts are in a group of their own, so that they pass each other.
    bow_.configure(context, {.speed = boltSpeed, .scale = 0.6f, .group = Player::group - 1});
}

bool Turret::canHit(const SceneContext& context, const Hero& hero) const {
    if (sandbox::distance(at_, hero.hand()) > range_) {
        return false;
    }
    const std::optional<knack::Shot> shot = bow_.aimAt(context, at_, hero.hand());
    if (!shot) {
        return false;
    }
    const std::span<const knack::PreviewHit> hits = bow_.preview(context, at_, angleOf(shot->velocity)).hits();
    return !hits.empty() && hero.owns(hits.front().body);
}

void Turret::turnToLead(const SceneContext& context, const Hero& hero) {
    constexpr float turnRate = 4; // rad/s.
    const Stopwatch watch = context.timeQuery();
    const knack::Result<knack::Arcs> arcs = knack::aimWithSpeed(
        bow_.flight(context, at_), hero.hand(), boltSpeed, {.targetVelocity = sandbox::velocity(hero.player().body())});
    if (arcs) {
        const float most = turnRate * context.clock.timeStep;
        angle_ += std::clamp(sandbox::wrapped(angleOf(arcs->low.velocity) - angle_), -most, most);
    }
}

void Turret::enter(Phase phase, double until) {
    phase_ = phase;
    until_ = until;
}

void Turret::update(SceneContext& context, const Hero& hero) {
    const double now = context.clock.time;
    if (phase_ == Phase::watching) {
        if (canHit(context, hero)) {
            boltsLeft_ = boltsInVolley;
            enter(Phase::locking, now + lockTime);
        }
        return;
    }
    turnToLead(context, hero);
    if (now < until_) {
        return;
    }
    if (phase_ == Phase::reloading) {
        enter(Phase::watching, now);
    } else if (boltsLeft_ > 0) {
        --boltsLeft_;
        context.world.adopt(bow_.shoot(context, at_, angle_), "bolt");
        enter(Phase::shooting, until_ + boltInterval);
    } else {
        context.report("volley", hero.player().body());
        enter(Phase::reloading, now + reloadTime);
    }
}

void Turret::drawAim(const SceneContext& context, Canvas& canvas) const {
    if (phase_ == Phase::locking || phase_ == Phase::shooting) {
        drawAimLine(canvas, bow_.preview(context, at_, angle_), Body{}, palette::rival);
    }
}

void Turret::draw(Canvas& canvas) const {
    const bool alert = phase_ == Phase::locking || phase_ == Phase::shooting;
    bow_.drawShots(canvas);
    drawLauncher(canvas, at_, angle_, alert ? palette::rival : mixed(palette::rival, palette::fixed, 0.5f));
    canvas.fill(ring(at_, 0.25f), alert ? palette::rival : palette::background);
}

} // namespace testbed
