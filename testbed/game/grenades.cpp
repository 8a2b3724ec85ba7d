#include "game/grenades.hpp"

#include "components/aim_line.hpp"

namespace testbed {
namespace {

constexpr float fuseSeconds = 1.4f;

} // namespace

Grenades::Grenades(SceneContext& context, const Player& thrower, float fastestThrow)
    : thrower_{thrower.body()}, size_{thrower.options.height}, fastestThrow_{fastestThrow} {
    BodyDef pattern = describe();
    pattern.name = "unthrown grenade";
    pattern.enabled = false;
    pattern_ = paint(context.world.add(pattern), unseen);
}

BodyDef Grenades::describe() const {
    return {.name = "grenade",
            .type = BodyType::dynamic,
            .angularDamping = 2,
            .bullet = true,
            .shapes = {{.geometry = circle(0.13f * size_), .restitution = 0.3f, .filter = {.group = Player::group}}}};
}

knack::Flight Grenades::flightFrom(const SceneContext& context, Vec2 from) const {
    knack::Flight flight = must(context.mechanics.flightOf(pattern_));
    flight.position = from;
    return flight;
}

Vec2 Grenades::throwTo(const SceneContext& context, Vec2 from, Vec2 target) const {
    const Stopwatch watch = context.timeQuery();
    const knack::Flight flight = flightFrom(context, from);
    // Without gravity the gentlest throw would crawl, so it is timed to arrive as the fuse runs out.
    const bool weightless = sandbox::length(flight.gravity) == 0;
    const knack::Result<knack::Shot> shot =
        weightless ? knack::aimWithTime(flight, target, fuseSeconds) : knack::aimWithLeastSpeed(flight, target);
    if (shot && shot->speed <= fastestThrow_) {
        return shot->velocity;
    }
    return fastestThrow_ * sandbox::normalised(shot ? shot->velocity : target - from);
}

void Grenades::lob(SceneContext& context, Vec2 from, Vec2 velocity) {
    BodyDef grenade = describe();
    grenade.position = from;
    grenade.velocity = velocity;
    live_.push_back({paint(context.world.add(grenade), palette::blast), context.clock.time + fuseSeconds});
}

void Grenades::update(SceneContext& context, const Warning& warn) {
    while (!live_.empty() && live_.front().due < context.clock.time + context.clock.timeStep / 2) {
        const knack::BlastOptions blast{.origin = sandbox::position(live_.front().body),
                                        .area = knack::disc(reach()),
                                        .impulse = 24 * reach() * reach(),
                                        .damage = 100,
                                        .maxSpeed = fastestThrow_,
                                        .ignore = thrower_};
        context.world.destroy(live_.front().body);
        live_.erase(live_.begin());
        must(context.mechanics.queryBlast(blast, *result_));
        warn(*result_);
        detonate(context, blast, *result_);
        flashes_.add(context, *result_);
    }
}

void Grenades::drawAim(const SceneContext& context, Canvas& canvas, Vec2 from, Vec2 velocity) const {
    constexpr int mostBounces = 4;
    const int steps = static_cast<int>(std::lround(fuseSeconds / context.clock.timeStep));
    knack::Flight flight = flightFrom(context, from);
    flight.velocity = velocity;
    {
        const Stopwatch watch = context.timeQuery();
        must(context.mechanics.preview(pattern_, flight, *preview_, {.steps = steps, .bounces = mostBounces}));
    }
    drawAimLine(canvas, *preview_, pattern_, palette::blast);
    // A path that ends early, on a loose body, doesn't tell where the blast will be.
    if (std::ssize(preview_->path()) > steps) {
        canvas.dashed(arc(preview_->path().back().centre, reach(), 0, 2 * sandbox::pi),
                      {faded(palette::blast, 0.4f), 1});
    }
}

void Grenades::draw(const SceneContext& context, Canvas& canvas) const {
    for (const Live& grenade : live_) {
        const auto left = static_cast<float>((grenade.due - context.clock.time) / fuseSeconds);
        const Path fuse = arc(sandbox::position(grenade.body), 0.24f * size_, 0, 2 * sandbox::pi * left);
        canvas.polyline(fuse, {palette::belt, 2});
    }
    flashes_.draw(context, canvas);
}

} // namespace testbed
