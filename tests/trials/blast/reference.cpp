#include "ray_shapes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace trials::blast {
namespace {

constexpr int rayCount = 200000;
constexpr int raysInBundle = 200;
constexpr int refinements = 20;
/// A body that pokes less far than this through an edge is resting against it, and is still behind it. Metres.
constexpr double restingDepth = 0.01;
constexpr double surelySeam = 5e-6;
constexpr double surelyGap = 5e-5;

/// Where one ray first meets one body in the area.
struct Strike {
    const Lump* lump;
    double distance;
    double strength;
    double arriving;
};

struct Sample {
    double at = 0; ///< From 0 to 1 across the rays.
    Ray ray;
    bool inArea = false;
    double cover = 0; ///< The distance at which it stops.
    std::vector<Strike> strikes;
};

/// Neighbouring rays that all reach one body.
struct Run {
    Share sum;
    double coverBefore = 0;
    bool fromShadow = false;
};

bool restsAgainst(const Lump& lump, const Lump& edge, const Ray& ray) {
    Spot normal = Spot{0, 1} * (edge.points[1] - edge.points[0]);
    normal /= along(normal, ray.direction) < 0 ? std::abs(normal) : -std::abs(normal);
    double through = -std::numeric_limits<double>::infinity();
    double sum = 0;
    for (const Spot point : lump.points) {
        through = std::max(through, along(point - edge.points[0], normal) + lump.radius);
        sum += along(point - edge.points[0], normal);
    }
    return sum < 0 && through < restingDepth;
}

/// Whether a point of a lump has sunk through an edge, by less than the resting depth.
bool isSunk(const Lump& lump, Spot point, const std::vector<Lump>& lumps) {
    constexpr double rounding = 1e-6; // Metres.
    const Spot middle =
        std::accumulate(lump.points.begin(), lump.points.end(), Spot{}) / static_cast<double>(lump.points.size());
    const double length = std::abs(middle - point);
    const Spot inwards = (middle - point) / length;
    bool near = false;
    bool crossed = false;
    for (const Lump& edge : lumps) {
        if (isThin(edge) && edge.body != lump.body) {
            near = near || std::abs(nearestOn(edge.points[0], edge.points[1], point) - point) < restingDepth;
            const auto distance = crossing({point - rounding * inwards, inwards}, edge.points[0], edge.points[1]);
            crossed = crossed || (distance && *distance >= 0 && *distance < length);
        }
    }
    return !isThin(lump) && near && crossed;
}

class Caster {
public:
    explicit Caster(const RayScene& scene) : scene_{scene}, runs_(scene.centres.size()) {
        truth_.shares.assign(scene.centres.size(), {.impulse = 0, .distance = scene.reach});
        for (const Lump& lump : scene.lumps) {
            addToBundles(lump);
        }
        for (const Spot corner : scene.polygon) {
            extras_.push_back(placeOf(corner));
        }
        std::sort(extras_.begin(), extras_.end());
    }

    Truth castAll() {
        Sample last;
        Sample next;
        cast(0, last);
        auto extra = std::upper_bound(extras_.begin(), extras_.end(), 0.0);
        for (int ray = 1; ray <= rayCount;) {
            const double even = static_cast<double>(ray) / rayCount;
            cast(extra != extras_.end() && *extra < even ? *extra++ : (++ray, even), next);
            addBetween(last, next, refinements);
            std::swap(last, next);
        }
        for (std::size_t body = 0; body < runs_.size(); ++body) {
            endRun(body, 0, false);
        }
        for (Share& share : truth_.shares) {
            share.doubtful = share.onlySunk ? share.lit : share.doubtful;
            share.impulse /= inArea_;
            for (double* sum : {&share.torque, &share.lit, &share.alone, &share.rays, &share.doubtful}) {
                *sum /= inArea_;
            }
        }
        truth_.spread = inArea_ * scene_.spread;
        return truth_;
    }

private:
    struct Met {
        const Lump* lump;
        Passage passage;
        double order;
        double arriving = 1;
    };

    [[nodiscard]] double placeOf(Spot spot) const {
        const Spot local = (spot - scene_.origin) * std::polar(1.0, -scene_.heading);
        return 0.5 + (scene_.parallel ? local.imag() : std::arg(local)) / scene_.spread;
    }

    [[nodiscard]] Ray rayAt(double at) const {
        const double offset = (at - 0.5) * scene_.spread;
        const Spot direction = std::polar(1.0, scene_.heading + (scene_.parallel ? 0 : offset));
        return {scene_.parallel ? scene_.origin + Spot{0, offset} * direction : scene_.origin, direction};
    }

    /// Lists a lump for each bundle of rays that passes near it, to save testing every ray against every lump.
    void addToBundles(const Lump& lump) {
        Lump grown = lump;
        double furthest = 0;
        Spot last = lump.points.back();
        for (const Spot point : lump.points) {
            furthest = std::max(furthest, std::abs(point - scene_.origin) + lump.radius);
            extras_.insert(extras_.end(), {placeOf(point), placeOf(nearestOn(last, point, scene_.origin))});
            last = point;
        }
        grown.oneSided = false;
        grown.radius += (scene_.parallel ? 1 : furthest) * scene_.spread / static_cast<double>(bundles_.size());
        for (std::size_t i = 0; i < bundles_.size(); ++i) {
            if (bundleRays_.size() == i) {
                bundleRays_.push_back(rayAt((static_cast<double>(i) + 0.5) / static_cast<double>(bundles_.size())));
            }
            if (const Passage passage = passageThrough(grown, bundleRays_[i]);
                passage.exists() && passage.in < scene_.reach) {
                bundles_[i].push_back(&lump);
            }
        }
    }

    /// Fills `rims_` with the distances at which a ray enters and leaves the area, in turn.
    void crossArea(const Ray& ray) {
        rims_.clear();
        if (scene_.polygon.empty()) {
            const Passage passage = scene_.lump ? passageThrough(*scene_.lump, ray) : Passage{0, scene_.reach};
            if (passage.exists()) {
                rims_.assign({passage.in, passage.out});
            }
            return;
        }
        Spot last = scene_.polygon.back();
        for (const Spot point : scene_.polygon) {
            if (const auto distance = crossing(ray, last, point)) {
                rims_.push_back(*distance);
            }
            last = point;
        }
        std::sort(rims_.begin(), rims_.end());
    }

    void meetLumps(double at, const Ray& ray) {
        met_.clear();
        for (const Lump* lump :
             bundles_[std::min(bundles_.size() - 1, static_cast<std::size_t>(at * rayCount / raysInBundle))]) {
            if (const Passage passage = passageThrough(*lump, ray); passage.exists()) {
                met_.push_back({lump, {std::max(passage.in, 0.0), passage.out}, std::max(passage.in, 0.0)});
            }
        }
        for (const Met& edge : met_) {
            for (auto solid = met_.begin(); solid != met_.end() && isThin(*edge.lump); ++solid) {
                if (solid->order <= edge.order && !isThin(*solid->lump) &&
                    restsAgainst(*solid->lump, *edge.lump, ray)) {
                    solid->order = edge.order + 1e-9;
                }
            }
        }
        std::sort(met_.begin(), met_.end(), [](const Met& a, const Met& b) { return a.order < b.order; });
    }

    void cast(double at, Sample& sample) {
        sample.at = at;
        sample.ray = rayAt(at);
        sample.strikes.clear();
        sample.cover = scene_.reach;
        crossArea(sample.ray);
        sample.inArea = !rims_.empty() && rims_.back() > 0;
        meetLumps(at, sample.ray);
        double arriving = 1;
        for (Met& met : met_) {
            const auto isOfThisBody = [&](const Met& other) { return other.lump->body == met.lump->body; };
            // A body doesn't shield itself, and nothing shields what a ray starts in.
            const Met& first = *std::find_if(met_.begin(), met_.end(), isOfThisBody);
            met.arriving = met.order > 0 ? arriving : 1;
            for (std::size_t i = 0; i + 1 < rims_.size(); i += 2) {
                const double distance = std::max(rims_[i], met.passage.in);
                if (distance <= std::min(rims_[i + 1], met.passage.out)) {
                    addStrike({met.lump, distance, scene_.strength(distance), first.arriving}, sample.strikes);
                    break;
                }
            }
            sample.cover = arriving > 0 && met.lump->transmission == 0 ? met.order : sample.cover;
            // Each body of glass is one pane.
            arriving *= &first == &met ? met.lump->transmission : 1;
        }
    }

    static void addStrike(const Strike& strike, std::vector<Strike>& strikes) {
        const auto isOnBody = [&](const Strike& other) { return other.lump->body == strike.lump->body; };
        const auto earlier = std::find_if(strikes.begin(), strikes.end(), isOnBody);
        if (earlier == strikes.end()) {
            strikes.push_back(strike);
        } else if (strike.distance < earlier->distance) {
            *earlier = strike;
        }
    }

    static bool agree(const Sample& a, const Sample& b) {
        const auto alike = [](const Strike& x, const Strike& y) {
            return x.lump == y.lump && x.arriving == y.arriving &&
                   std::abs(x.strength - y.strength) <= 0.02 * std::max({x.strength, y.strength, 1e-6});
        };
        return a.inArea == b.inArea && std::ranges::equal(a.strikes, b.strikes, alike);
    }

    void addBetween(const Sample& first, const Sample& last, int refinementsLeft) {
        if (refinementsLeft > 0 && !agree(first, last)) {
            Sample& middle = middles_[refinementsLeft - 1];
            cast(0.5 * (first.at + last.at), middle);
            addBetween(first, middle, refinementsLeft - 1);
            addBetween(middle, last, refinementsLeft - 1);
            return;
        }
        addRay(first, 0.5 * (last.at - first.at));
        if (refinementsLeft == 0) {
            markShadowEdges(first, last);
        }
        addRay(last, 0.5 * (last.at - first.at));
    }

    void addRay(const Sample& sample, double width) {
        inArea_ += sample.inArea ? width : 0;
        for (const Strike& strike : sample.strikes) {
            const std::size_t body = strike.lump->body;
            Share& share = truth_.shares[body];
            share.alone += width * strike.strength;
            share.distance = std::min(share.distance, strike.distance);
            if (strike.arriving > 0) {
                const double push = width * strike.strength * strike.arriving;
                const Spot point = sample.ray.from + strike.distance * sample.ray.direction;
                share.onlySunk = share.onlySunk && isSunk(*strike.lump, point, scene_.lumps);
                Share& run = runs_[body].sum;
                run.impulse += push * sample.ray.direction;
                run.torque += push * across(point - scene_.centres[body], sample.ray.direction);
                run.lit += push;
                run.rays += width;
            }
        }
    }

    /// What arrives at a body along a ray, or -1 if the ray doesn't meet it.
    static double arrivingAt(const Sample& sample, std::size_t body) {
        const auto isOnBody = [body](const Strike& strike) { return strike.lump->body == body; };
        const auto strike = std::find_if(sample.strikes.begin(), sample.strikes.end(), isOnBody);
        return strike != sample.strikes.end() ? strike->arriving : -1;
    }

    void markShadowEdges(const Sample& first, const Sample& last) {
        for (const Strike& strike : first.strikes) {
            if (const double next = arrivingAt(last, strike.lump->body); strike.arriving > 0 && next <= 0) {
                endRun(strike.lump->body, last.cover, next == 0);
            }
        }
        for (const Strike& strike : last.strikes) {
            if (const double before = arrivingAt(first, strike.lump->body); strike.arriving > 0 && before <= 0) {
                runs_[strike.lump->body] = {{}, first.cover, before == 0};
            }
        }
    }

    void endRun(std::size_t body, double coverAfter, bool toShadow) {
        const Run run = std::exchange(runs_[body], {});
        const double gap = run.sum.rays * scene_.spread * (scene_.parallel ? 1 : std::max(run.coverBefore, coverAfter));
        if (gap < surelySeam && run.fromShadow && toShadow) {
            return;
        }
        const bool reachesEnd = coverAfter == 0 && run.sum.rays * scene_.spread > surelyGap;
        Share& share = truth_.shares[body];
        share.impulse += run.sum.impulse;
        share.torque += run.sum.torque;
        share.lit += run.sum.lit;
        share.rays += run.sum.rays;
        share.doubtful += gap < surelyGap && !reachesEnd ? run.sum.lit : 0;
    }

    const RayScene& scene_;
    Truth truth_;
    std::vector<Run> runs_;
    double inArea_ = 0;
    std::vector<std::vector<const Lump*>> bundles_{rayCount / raysInBundle};
    std::vector<Ray> bundleRays_;
    std::vector<double> extras_;
    std::array<Sample, refinements> middles_;
    std::vector<double> rims_;
    std::vector<Met> met_;
};

} // namespace

Truth castReference(const RayScene& scene) {
    return Caster{scene}.castAll();
}

} // namespace trials::blast
