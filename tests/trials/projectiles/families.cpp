// Shots at 10 to 120 m/s and 0 to 70° from the normal. Each is built backwards from its moment of impact, so the right
// heading and impulse are known without asking the method.

#include "harness/family.hpp"
#include "projectiles/shot.hpp"

namespace trials::projectiles {
namespace {

using namespace sandbox;
using knack::Attachment;
using knack::levels::Chain;
using knack::levels::Polygon;

constexpr float mostHeadingChange = 0.5f; // Degrees.
constexpr float mostGap = 0.001f;         // Metres.
constexpr float mostMomentumError = 0.001f;
/// Box2D 2.4 holds a body to 2 m a step, which is exactly 120 m/s.
constexpr float topSpeed = 119.99f;
constexpr float targetLength = 12;
constexpr float targetMassLow = 0.2f;
constexpr float targetMassHigh = 200;

enum class Build { thin, thick, tiled, chain, disc };
enum class Missile { arrow, star };

struct Kind {
    Build build = Build::thick;
    BodyType type = BodyType::fixed;
    Missile missile = Missile::arrow;
    float mostTargetSpin = 0; ///< rad/s.
};

/// A shot with what should come of it.
struct Planned {
    Setup setup;
    float heading = 0; ///< The projectile's angle less the target's, at the impact.
    float impulse = 0;
    float thickness = 0;
};

/// The target's face runs along its x axis through its origin, and looks along +y.
std::vector<ShapeDef> drawShapes(Trial& trial, Build build, float thickness) {
    if (build == Build::disc) {
        return {{circle(thickness / 2, {0, -thickness / 2})}};
    }
    if (build != Build::tiled && build != Build::chain) {
        return {{box(targetLength, thickness, {0, -thickness / 2})}};
    }
    const float width = trial.uniform(0.5f, 2);
    const float seam = trial.chance() ? 0 : trial.uniform(-0.1f, 0.1f);
    std::vector<ShapeDef> tiles;
    Chain chain;
    for (int i = 6; i >= -6; --i) {
        const float x = seam + width * static_cast<float>(i);
        tiles.push_back({box(width, thickness, {x + width / 2, -thickness / 2})});
        chain.points.push_back({x, 0});
    }
    return build == Build::tiled ? tiles : std::vector<ShapeDef>{{chain}};
}

/// The target at the moment of impact.
BodyDef drawTarget(Trial& trial, const Kind& kind, float thickness) {
    BodyDef target{.type = kind.type, .position = trial.point({-5, -5}, {5, 5}), .angle = trial.angle()};
    target.shapes = drawShapes(trial, kind.build, thickness);
    if (kind.type != BodyType::fixed) {
        const float speed = trial.uniform(0, 4);
        target.velocity = speed * trial.direction();
        target.angularVelocity = trial.uniform(-kind.mostTargetSpin, kind.mostTargetSpin);
    }
    if (kind.type == BodyType::dynamic) {
        const float kilograms = trial.logUniform(targetMassLow, targetMassHigh);
        const float size = kind.build == Build::disc ? thickness : targetLength;
        target.mass = {kilograms, {trial.uniform(-0.2f, 0.2f) * size, -thickness / 2}, kilograms * size * size / 10};
    }
    return target;
}

/// Moves a body back along its free flight.
void rewind(BodyDef& body, float seconds) {
    const Vec2 localCentre = body.mass ? body.mass->centre : Vec2{0, 0};
    const Vec2 centre = body.position + rotated(localCentre, body.angle) - seconds * body.velocity;
    body.angle -= seconds * body.angularVelocity;
    body.position = centre - rotated(localCentre, body.angle);
}

/// The velocity of the target's material at its origin.
Vec2 faceVelocityOf(const BodyDef& target) {
    const Vec2 arm = target.mass ? -rotated(target.mass->centre, target.angle) : Vec2{0, 0};
    return target.velocity + target.angularVelocity * Vec2{-arm.y, arm.x};
}

/// The projectile as it touches the target's origin. A star is a disc, whose spin doesn't change when that happens.
void aimAt(Trial& trial, Planned& plan, Missile missile) {
    constexpr float arrowMass = 0.2f;
    constexpr float starRadius = 0.15f;
    const BodyDef& target = plan.setup.target;
    const Vec2 normal = rotated({0, 1}, target.angle);
    const float slant = radians(trial.uniform(-70, 70));
    const Vec2 path = rotated(-normal, slant);
    const Vec2 faceVelocity = faceVelocityOf(target);
    const float speed = trial.uniform(10, topSpeed - length(faceVelocity));

    BodyDef& body = plan.setup.projectile;
    body = {
        .type = BodyType::dynamic, .angle = portable::atan2(path.y, path.x), .velocity = faceVelocity + speed * path};
    if (missile == Missile::arrow) {
        plan.setup.tip = {0.6f, 0};
        body.shapes = {{Polygon{{{-1.4f, 0}, {0, -0.1f}, plan.setup.tip, {0, 0.1f}}}}};
        body.mass = {arrowMass, {-0.27f, 0}, 0.035f};
        body.position = target.position - plan.setup.tip.x * path;
    } else {
        plan.setup.sticking = knack::Sticking::anyPart;
        body.shapes = {{circle(starRadius)}};
        body.mass = {arrowMass, {0, 0}, arrowMass * starRadius * starRadius / 2};
        body.position = target.position + starRadius * normal;
        body.angularVelocity = trial.uniform(-30, 30);
    }
    const float reduced = target.mass ? arrowMass * target.mass->mass / (arrowMass + target.mass->mass) : arrowMass;
    plan.impulse = reduced * speed * portable::cos(slant);
    plan.heading = body.angle - target.angle;
}

/// A shot at its moment of impact.
Planned drawImpact(Trial& trial, const Kind& kind) {
    Planned plan;
    const bool thin = kind.build == Build::thin || kind.build == Build::chain;
    plan.thickness = thin ? trial.uniform(0.02f, 0.1f) : trial.uniform(0.5f, 3);
    plan.setup.target = drawTarget(trial, kind, plan.thickness);
    plan.setup.attachment = trial.pick({Attachment::weld, Attachment::merge, Attachment::freeze});
    aimAt(trial, plan, kind.missile);
    return plan;
}

/// The same shot, started some steps earlier, so that it lands anywhere in a step.
Setup startedEarlier(Trial& trial, Setup setup) {
    setup.arrival = trial.uniform(2, 3) * timeStep;
    rewind(setup.target, setup.arrival);
    rewind(setup.projectile, setup.arrival);
    return setup;
}

/// The error in momentum, as a share of the projectile's own. The lever is the greatest that the target offers.
float momentumError(const Setup& setup, const Aftermath& result) {
    const float linear = setup.projectile.mass->mass * length(setup.projectile.velocity);
    const float angular = std::max(std::abs(result.before.angular), linear * 0.1f);
    return std::max({distance(result.attached.linear, result.before.linear) / linear,
                     distance(result.after.linear, result.before.linear) / linear,
                     std::abs(result.attached.angular - result.before.angular) / angular});
}

bool sticksTrue(Trial& trial, const Kind& kind, Method method) {
    Planned plan = drawImpact(trial, kind);
    plan.setup.hardness = trial.uniform(0.05f, 0.5f) * plan.impulse;
    const Setup setup = startedEarlier(trial, plan.setup);
    const Aftermath result = play(setup, method);
    trial.measure("not attached (%)", result.attachments == 0 ? 100 : 0);
    if (result.attachments == 0) {
        return false;
    }
    const float turn = std::abs(degrees(wrapped(result.seat.angle - plan.heading)));
    const float lost = kind.type == BodyType::dynamic ? momentumError(setup, result) : 0;
    trial.measure("heading change (deg)", turn);
    trial.measure("gap (mm)", 1000 * result.gap);
    if (kind.type == BodyType::dynamic) {
        trial.measure("momentum error (%)", 100 * lost);
    }
    return result.attachments == 1 && turn < mostHeadingChange && result.gap <= mostGap && lost <= mostMomentumError;
}

/// A shot at a thin plate that is too hard for it must stay on its own side.
bool bouncesBack(Trial& trial, Method method) {
    const BodyType type = trial.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic});
    const Missile missile = trial.pick({Missile::arrow, Missile::star});
    Planned plan = drawImpact(trial, {Build::thin, type, missile});
    plan.setup.target.shapes = {{box(10 * targetLength, plan.thickness, {0, -plan.thickness / 2})}};
    if (plan.setup.target.mass) {
        plan.setup.target.mass->inertia *= 100;
    }
    plan.setup.target.bullet = trial.chance(0.2f);
    plan.setup.hardness = knack::impenetrable;
    const Aftermath result = play(startedEarlier(trial, plan.setup), method);
    return result.attachments == 0 && result.centre.y > -plan.thickness / 2;
}

/// One shot, within 20% of the hardness, lands at several moments of a step.
bool keepsItsVerdict(Trial& trial, Method method) {
    constexpr int phases = 4;
    const Build build = trial.pick({Build::thin, Build::thick, Build::tiled});
    const BodyType type = trial.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic});
    Planned plan = drawImpact(trial, {build, type});
    const float margin = trial.logUniform(0.002f, 0.2f);
    plan.setup.hardness = plan.impulse * (1 + margin * trial.sign());
    int stuck = 0;
    for (int phase = 0; phase < phases; ++phase) {
        stuck += play(startedEarlier(trial, plan.setup), method).attachments > 0 ? 1 : 0;
    }
    // The recipe has its own idea of the impulse, so it only has to agree with itself.
    const int right = plan.impulse > plan.setup.hardness ? phases : 0;
    return method == Method::knack ? stuck == right : stuck % phases == 0;
}

Family familyOf(std::string name, const std::function<bool(Trial&, Method)>& passes) {
    const auto with = [&](Method method) { return [passes, method](Trial& trial) { return passes(trial, method); }; };
    return {.mechanic = "projectiles",
            .name = std::move(name),
            .methods = {{"knack", with(Method::knack)},
                        {"weld", with(Method::weld)},
                        {"weld_bullet", with(Method::weldWithBullet)}},
            .defaultTrials = 500};
}

std::vector<Family> makeFamilies() {
    const std::vector<std::pair<std::string, Kind>> kinds{
        {"thick_static", {Build::thick, BodyType::fixed}},
        {"thin_static", {Build::thin, BodyType::fixed}},
        {"thick_kinematic", {Build::thick, BodyType::kinematic}},
        {"thin_kinematic", {Build::thin, BodyType::kinematic}},
        {"thick_dynamic", {Build::thick, BodyType::dynamic}},
        {"thin_dynamic", {Build::thin, BodyType::dynamic}},
        {"tile_seams", {Build::tiled, BodyType::fixed}},
        {"chains", {Build::chain, BodyType::fixed}},
        {"spinning_target", {Build::disc, BodyType::dynamic, Missile::arrow, 3}},
        {"spinning_star", {Build::thin, BodyType::dynamic, Missile::star}},
    };
    std::vector<Family> families;
    families.reserve(kinds.size() + 2);
    for (const auto& named : kinds) {
        const auto passes = [kind = named.second](Trial& trial, Method how) { return sticksTrue(trial, kind, how); };
        families.push_back(familyOf(named.first, passes));
    }
    families.push_back(familyOf("too_hard", bouncesBack));
    families.push_back(familyOf("step_phase", keepsItsVerdict));
    return families;
}

const Registration registration{makeFamilies};

} // namespace
} // namespace trials::projectiles
