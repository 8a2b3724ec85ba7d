#include "prediction/preview/impact_predictor.hpp"

#include "mechanics/projectiles/shapes.hpp"
#include "mechanics/projectiles/tunnelling_guard.hpp"

namespace knack::inline KNACK_PORT::detail {

ImpactPredictor::ImpactPredictor(const Previewer& previewer, Body body, const Flight& flight, PreviewBuffer& buffer)
    : world_{previewer.context.world}, projectiles_{previewer.projectiles}, rule_{previewer.rule},
      impacts_{previewer.impacts}, row_{isNone(body) ? nullptr : projectiles_.rowOf(body)}, flight_{flight},
      buffer_{buffer} {
    flight_.force = {0, 0}; // The step sweeps a projectile without the game's force, which the engines don't tell.
}

void ImpactPredictor::resume(const Registry& registry) {
    if (const Shape struck = registry.shape(row_->reboundShape); !isNone(struck)) {
        rebound_ = {row_->rebound.point + port::transformOf(port::bodyOf(struck)).p, row_->rebound.normal,
                    row_->rebound.until - projectiles_.tables.clock};
    }
    appendPassages(registry, *row_, buffer_.passing);
}

void ImpactPredictor::sweep(const Motion& motion, int step) {
    Transform end = motion.at(1);
    end.p += sweepOverrun * unit(motion.shift);
    std::vector<PredictedTouch>& touches = buffer_.touches;
    touches.clear();
    for (const auto& [piece, obstacle] : buffer_.surroundings.pairingsAlong(motion.start, end)) {
        if (std::optional<PredictedTouch> touch =
                predictTouches(rule_, {piece->part, piece->convex}, motion, {obstacle->part, obstacle->convex},
                               obstacle->motion, {params_.timeStep, step == 1})) {
            touch->arrival = touches.size();
            touches.push_back(*touch);
        }
    }
    sortByTime(touches);
}

void ImpactPredictor::prepareBounce(const Motion& motion, const PredictedTouch& touch, BodyState& body) {
    const TunnellingFix fix = tunnellingFixFor(world_, motion, touch);
    bullet_ = fix != TunnellingFix::none;
    if (fix == TunnellingFix::placing) {
        const Approach& approach = touch.approach;
        const Transform place =
            toWorld(touch.targetMotion.start, toLocal(approach.targetTransform, approach.transform));
        body = placedAt(body, place, params_.localCentre);
        body.angle = angleOf(body.transform.q);
    }
}

std::optional<ImpactPrediction> ImpactPredictor::next(BodyState& body, int step) {
    bullet_ = false;
    BodyState moved{.velocity = body.velocity, .spin = body.spin};
    port::stepFreely(params_, moved);
    const Motion motion{body.transform, params_.localCentre, moved.centre, port::angleOf(moved)};
    sweep(motion, step);
    const double clock = static_cast<double>(step - 1) * params_.timeStep;
    for (const PredictedTouch& touch : buffer_.touches) {
        const Approach& approach = touch.approach;
        const ImpactDecision decision =
            impacts_.decide(approach, touch.closing, {buffer_.passing, rebound_, clock, params_.timeStep});
        if (decision.outcome == Outcome::pass) {
            buffer_.passing.push_back({approach.target, decision.entry});
        }
        if (decision.outcome == Outcome::pass || decision.outcome == Outcome::ignore) {
            continue;
        }
        if (decision.outcome == Outcome::bounce) {
            if (decision.beginsRebound) {
                rebound_ = reboundFrom(approach, clock, params_.timeStep);
            }
            prepareBounce(motion, touch, body);
            return std::nullopt;
        }
        const float fraction = std::min(touch.order > 2 ? touch.order - 2 : touch.order, 1.0f);
        BodyState arriving = placedAt(body, approach.transform, params_.localCentre);
        arriving.angle += fraction * moved.angle;
        arriving.velocity = moved.velocity;
        const ImpactData& data = decision.data;
        const Push push{approach.target, data.point, data.normal, data.impulse, fraction, arriving};
        if (decision.outcome == Outcome::stick) {
            return ImpactPrediction{push, HitOutcome::sticks};
        }
        // It takes the whole step at its new speed, so it starts nearer, and still arrives when it would have.
        const Vec2 lost = (1 - decision.keptSpeed) * approach.velocity;
        const Vec2 lead = std::min(touch.order, 1.0f) * params_.timeStep * lost;
        body.velocity -= lost;
        body.centre += lead;
        body.transform.p += lead;
        buffer_.passing.push_back({approach.target, approach.between.normal});
        return ImpactPrediction{push, HitOutcome::pierces};
    }
    return std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
