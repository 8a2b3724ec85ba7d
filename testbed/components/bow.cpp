#include "components/bow.hpp"

#include "components/aim_line.hpp"
#include "draw/outline.hpp"

namespace testbed {

BodyDef Bow::describe() const {
    const auto blade = [this](Path points) {
        for (Vec2& point : points) {
            point = options_.scale * point;
        }
        return ShapeDef{.geometry = knack::levels::Polygon{points},
                        .density = 1 / (options_.scale * options_.scale),
                        .filter = {.group = options_.group}};
    };
    if (options_.missile == Missile::arrow) {
        return {.name = "arrow",
                .type = BodyType::dynamic,
                .angularDamping = 3,
                .shapes = {blade({{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}})}};
    }
    const Path diamond{{-0.5f, 0}, {0, -0.12f}, {0.5f, 0}, {0, 0.12f}};
    return {.name = "star",
            .type = BodyType::dynamic,
            .angularVelocity = -18,
            .shapes = {blade(diamond), blade(placed(diamond, {.angle = sandbox::pi / 2}))}};
}

knack::ProjectileOptions Bow::projectileOptions() const {
    knack::ProjectileOptions projectile = options_.projectile;
    if (options_.missile == Missile::star) {
        projectile.drag = 0;
        projectile.sticking = knack::Sticking::anyPart;
    }
    return projectile;
}

void Bow::configure(SceneContext& context, const BowOptions& options) {
    options_ = options;
    if (!knack::same(pattern_, Body{})) {
        context.world.destroy(pattern_);
    }
    BodyDef pattern = describe();
    pattern.name = "unfired " + pattern.name;
    pattern.enabled = false;
    pattern_ = paint(context.world.add(pattern), unseen);
    must(context.mechanics.projectiles().add(pattern_, projectileOptions()));
}

Body Bow::launch(SceneContext& context, Vec2 from, float angle) {
    constexpr std::size_t mostShots = 60;
    if (shots_.size() == mostShots) {
        context.world.destroy(shots_.front().body);
        shots_.pop_front();
    }
    BodyDef missile = describe();
    missile.position = from;
    missile.angle = angle;
    missile.velocity = options_.speed * sandbox::direction(angle);
    shots_.push_back({paint(context.world.add(missile), palette::projectile), options_.missile});
    return shots_.back().body;
}

Body Bow::shoot(SceneContext& context, Vec2 from, float angle) {
    const Body missile = launch(context, from, angle);
    must(context.mechanics.projectiles().add(missile, projectileOptions()));
    return missile;
}

knack::Flight Bow::flight(const SceneContext& context, Vec2 from) const {
    knack::Flight flight = must(context.mechanics.flightOf(pattern_));
    flight.position = from;
    flight.spin = describe().angularVelocity;
    flight.pointsAlongLaunch = true;
    return flight;
}

std::optional<knack::Shot> Bow::aimAt(const SceneContext& context, Vec2 from, Vec2 target) const {
    const Stopwatch watch = context.timeQuery();
    const knack::Result<knack::Arcs> arcs = knack::aimWithSpeed(flight(context, from), target, options_.speed);
    return arcs ? std::optional{arcs->low} : std::nullopt;
}

const knack::Preview& Bow::preview(const SceneContext& context, Vec2 from, float angle) const {
    constexpr float horizon = 4; // Seconds.
    const Stopwatch watch = context.timeQuery();
    knack::Flight shot = flight(context, from);
    shot.velocity = options_.speed * sandbox::direction(angle);
    must(context.mechanics.preview(pattern_, shot, *preview_,
                                   {.steps = static_cast<int>(horizon / context.clock.timeStep)}));
    return *preview_;
}

void Bow::drawAim(const SceneContext& context, Canvas& canvas, Vec2 from, float angle) const {
    drawAimLine(canvas, preview(context, from, angle), pattern_, palette::dimText);
}

void Bow::drawFeathers(Canvas& canvas, knack::Pose pose) const {
    for (const float side : {-options_.scale, options_.scale}) {
        const float size = options_.scale;
        const Path feather{
            {-0.95f * size, 0}, {-1.2f * size, 0.2f * side}, {-1.5f * size, 0.2f * side}, {-1.35f * size, 0}};
        canvas.fill(placed(feather, pose), palette::rival);
    }
}

void Bow::draw(Canvas& canvas, Vec2 from, float angle) const {
    drawShots(canvas);
    drawNocked(canvas, from, angle);
}

void Bow::drawShots(Canvas& canvas) const {
    for (const Shot& shot : shots_) {
        if (shot.missile == Missile::arrow) {
            drawFeathers(canvas, sandbox::pose(shot.body));
        }
    }
}

void Bow::drawNocked(Canvas& canvas, Vec2 from, float angle) const {
    const float size = options_.scale;
    const knack::Pose pose{from, angle};
    const Path limbs = placed(arc({-1.7f * size, 0}, 1.8f * size, -0.95f, 0.95f), pose);
    const Vec2 nock = from - 1.4f * size * sandbox::direction(angle);
    canvas.polyline({limbs.front(), nock, limbs.back()}, {palette::joint, 1});
    canvas.polyline(limbs, {palette::wood, 3});
    drawGhost(canvas, pattern_, pose, palette::projectile);
    if (options_.missile == Missile::arrow) {
        drawFeathers(canvas, pose);
    }
}

} // namespace testbed
