#include "situation.hpp"

#include "recipes/blast.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>

namespace trials::blast {
namespace {

constexpr double tolerance = 0.001;
/// A ball gets no torque at all, so a torque's error is taken against no less than its impulse on this arm. Metres.
constexpr double shortestArm = 0.01;
/// A strength is a float, so near the rim, where it is almost 0, it is only known to within this of full strength.
constexpr double strengthRounding = 3e-7;

/// What a method says one body gets.
struct Claim {
    bool hit = false;
    Spot impulse;
    double torque = 0;
    std::optional<double> exposure{};
    double distance = 0;
};

using Claims = std::vector<Claim>;

std::size_t indexOf(const std::vector<knack::Body>& bodies, knack::Body body) {
    const auto isIt = [body](knack::Body other) { return knack::same(body, other); };
    return static_cast<std::size_t>(std::find_if(bodies.begin(), bodies.end(), isIt) - bodies.begin());
}

void describeBodies(Situation& situation) {
    RayScene& rays = situation.rays;
    rays.lumps.clear();
    rays.centres.clear();
    for (const knack::Body body : situation.world.bodies()) {
        for (const knack::Shape shape : sandbox::shapes(body)) {
            for (Lump& lump : lumpsOf(shape)) {
                lump.body = rays.centres.size();
                lump.transmission = situation.transmissions.empty() ? 0 : situation.transmissions[lump.body];
                rays.lumps.push_back(lump);
            }
        }
        rays.centres.push_back(spotOf(sandbox::centreOfMass(body)));
    }
}

Claims askKnack(const Situation& situation, const Truth& /*truth*/) {
    knack::BlastResult result;
    sandbox::must(situation.mechanics.queryBlast(situation.options, result));
    const std::vector<knack::Body> bodies = situation.world.bodies();
    Claims claims(bodies.size());
    for (const knack::BlastHit& hit : result.hits()) {
        Claim& claim = claims[indexOf(bodies, hit.body)];
        claim = {true, claim.impulse + spotOf(hit.impulse), claim.torque + hit.torque, hit.exposure, hit.distance};
    }
    return claims;
}

/// With no rays, the vertex recipe. A fan is given the blast's own falloff, and the area's true spread.
Claims askRecipe(const Situation& situation, const Truth& truth, int fanRays) {
    const RayScene& rays = situation.rays;
    const recipes::RayBlast blast{.origin = situation.options.origin,
                                  .radius = static_cast<float>(rays.reach),
                                  .heading = static_cast<float>(rays.heading),
                                  .angle = static_cast<float>(rays.spread),
                                  .width = rays.parallel ? static_cast<float>(rays.spread) : 0};
    std::vector<recipes::RayPush> pushes;
    if (fanRays > 0) {
        recipes::castFan(situation.world, blast, fanRays, pushes);
    } else {
        recipes::castAtVertices(situation.world, blast, pushes);
    }
    const std::vector<knack::Body> bodies = situation.world.bodies();
    Claims claims(bodies.size());
    for (const recipes::RayPush& push : pushes) {
        if (rays.holds(spotOf(push.point))) {
            const std::size_t body = indexOf(bodies, push.body);
            const double share = fanRays > 0 ? rays.spread / truth.spread / fanRays : 0;
            const Spot impulse = share * rays.strength(push.distance) * spotOf(push.direction);
            claims[body].hit = true;
            claims[body].impulse += impulse;
            claims[body].torque += across(spotOf(push.point) - rays.centres[body], impulse);
        }
    }
    return claims;
}

struct Score {
    int exposed = 0;
    int missed = 0;
    int hiddenButHit = 0;
    double impulseError = 0; ///< Of the worst body, as a share, and likewise the next two.
    double torqueError = 0;
    double exposureError = 0;
    double distanceError = 0; ///< Metres.
    double errorSum = 0;
    double impulseSum = 0;

    void add(const Claim& claim, const Share& share, double range) {
        const bool isExposed = share.lit > share.doubtful + strengthRounding * share.rays;
        exposed += isExposed ? 1 : 0;
        missed += isExposed && !claim.hit ? 1 : 0;
        hiddenButHit += share.rays == 0 && claim.hit ? 1 : 0;
        errorSum += std::abs(claim.impulse - share.impulse);
        impulseSum += std::abs(share.impulse);
        if (!isExposed) {
            return;
        }
        const double unknown = share.doubtful + strengthRounding * share.rays;
        const double size = std::abs(share.impulse);
        impulseError = std::max(impulseError, (std::abs(claim.impulse - share.impulse) - unknown) / size);
        torqueError = std::max(torqueError, (std::abs(claim.torque - share.torque) - unknown * range) /
                                                std::max(std::abs(share.torque), size * shortestArm));
        if (claim.exposure) {
            exposureError = std::max(exposureError,
                                     (std::abs(*claim.exposure * share.alone - share.lit) - 2 * unknown) / share.lit);
            distanceError = std::max(distanceError, std::abs(claim.distance - share.distance));
        }
    }
};

enum class Gives { hits, impulses };

bool judge(Trial& trial, const Situation& situation, const Truth& truth, const Claims& claims, Gives gives) {
    Score score;
    for (std::size_t body = 0; body < claims.size(); ++body) {
        const Share& share = truth.shares[body];
        const Claim& claim = claims[body];
        const double arm = share.lit > 0 ? std::abs(share.torque) / share.lit : 0;
        const double range = share.doubtful > 0 ? std::abs(situation.rays.centres[body] - situation.rays.origin) : arm;
        score.add(claim, share, range);
        if (trial.alone() && (claim.hit || share.lit > 0)) {
            std::printf(
                "body %zu: impulse %.7g of %.7g, torque %.7g of %.7g, exposure %.7g of %.7g, distance %.5f of %.5f\n",
                body, std::abs(claim.impulse), std::abs(share.impulse), claim.torque, share.torque,
                claim.exposure.value_or(0), share.lit / share.alone, claim.distance, share.distance);
        }
    }
    trial.measure("exposed bodies missed (%)", 100.0 * score.missed / std::max(score.exposed, 1));
    const bool rightBodies = score.missed == 0 && score.hiddenButHit == 0;
    if (gives == Gives::hits) {
        return rightBodies;
    }
    trial.measure("impulse error, all bodies (%)", score.impulseSum > 0 ? 100 * score.errorSum / score.impulseSum : 0);
    trial.measure("impulse error, worst body (%)", 100 * score.impulseError);
    trial.measure("torque error, worst body (%)", 100 * score.torqueError);
    return rightBodies &&
           std::max({score.impulseError, score.torqueError, score.exposureError, score.distanceError}) <= tolerance;
}

/// A strength that swells and fades, unlike any that is built in.
float swell(float fraction, void* /*context*/) {
    return 0.2f + sandbox::portable::sin(sandbox::pi * fraction) * (1 - fraction);
}

} // namespace

void Situation::placeOrigin(Trial& trial, knack::Vec2 lower, knack::Vec2 upper) {
    constexpr double clearance = 0.06; // Metres: enough that Knack leaves the origin where it is.
    describeBodies(*this);
    const auto isNear = [this](const Lump& lump) { return distanceTo(lump, rays.origin) < clearance; };
    do {
        options.origin = trial.point(lower, upper);
        rays.origin = spotOf(options.origin);
        upper.y += 0.01f;
    } while (std::any_of(rays.lumps.begin(), rays.lumps.end(), isNear));
}

void Situation::useDisc(float radius) {
    options.area = knack::disc(radius);
    rays.reach = radius;
    rays.spread = 2 * std::numbers::pi;
}

void Situation::pickFalloff(Trial& trial) {
    using knack::Falloff;
    options.falloff =
        trial.pick({Falloff::linear, Falloff::linear, Falloff::constant, Falloff::inverseSquare, Falloff::custom});
    options.innerRadius = trial.chance() ? 0 : trial.uniform(0.05f, 0.4f) * static_cast<float>(rays.reach);
    options.customFalloff = {swell};
    rays.strength = [falloff = options.falloff, inner = double{options.innerRadius},
                     reach = rays.reach](double distance) {
        const double fraction = std::clamp((distance - inner) / (reach - inner), 0.0, 1.0);
        const double ratio = std::min(1.0, (inner > 0 ? inner : 1) / distance);
        switch (falloff) {
        case Falloff::linear: return 1 - fraction;
        case Falloff::inverseSquare: return ratio * ratio;
        case Falloff::custom: return double{swell(static_cast<float>(fraction), nullptr)};
        default: return 1.0;
        }
    };
}

Family familyOf(const std::string& name, Arrange arrange, Recipes recipes) {
    // Every method meets the same situations, so the reference is cast once for each.
    const auto truths = std::make_shared<std::map<std::uint64_t, Truth>>();
    const auto method = [&](const char* title, Gives gives, auto ask) {
        return Method{title, [=](Trial& trial) {
                          const auto [known, isNew] = truths->try_emplace(trial.bits());
                          Situation situation;
                          arrange(trial, situation);
                          situation.pickFalloff(trial);
                          if (isNew) {
                              known->second = castReference(situation.rays);
                          }
                          return judge(trial, situation, known->second, ask(situation, known->second), gives);
                      }};
    };
    const auto recipe = [](int rays) {
        return [rays](const Situation& situation, const Truth& truth) { return askRecipe(situation, truth, rays); };
    };
    Family family{.mechanic = "blast",
                  .name = name,
                  .methods = {method("knack", Gives::impulses, askKnack)},
                  .allowedFailureShare = 0,
                  .defaultTrials = 60};
    if (recipes == Recipes::beside) {
        family.methods.push_back(method("vertex_rays", Gives::hits, recipe(0)));
        family.methods.push_back(method("fan_128", Gives::impulses, recipe(128)));
        family.methods.push_back(method("fan_512", Gives::impulses, recipe(512)));
    }
    return family;
}

} // namespace trials::blast
