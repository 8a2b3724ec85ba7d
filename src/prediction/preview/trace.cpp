#include "prediction/preview/trace.hpp"

#include "math/surface_point.hpp"
#include "mechanics/projectiles/shapes.hpp"
#include "prediction/flight/launch.hpp"
#include "prediction/preview/impact_predictor.hpp"
#include "prediction/preview/ray.hpp"
#include "prediction/preview/world_environment.hpp"
#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A push goes on from an earlier one, as in rolling over tiles, if it comes within this many steps of it...
constexpr int recentSteps = 2;
/// ...and their normals differ by less than the angle of this cosine, 25°.
constexpr float sameSurface = 0.9f;

bool isRay(const Flyer& flyer, const PreviewOptions& options) {
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    return options.ray || (ball != nullptr && ball->radius < touchTolerance);
}

void gatherPieces(const Previewer& previewer, const Flyer& flyer, Vec2 localCentre, bool ray,
                  std::vector<FlyingPiece>& pieces) {
    pieces.clear();
    if (const Ball* ball = PreviewBuffer::ballOf(flyer)) {
        pieces.push_back({{}, disc(localCentre, ray ? 0 : ball->radius)});
        return;
    }
    port::forEachShape(PreviewBuffer::bodyOf(flyer), [&](Shape shape) {
        if (previewer.rule.isSolid(shape)) {
            port::forEachPart(
                shape, [&](Part part) { pieces.push_back({part, ray ? disc(localCentre) : port::convexOf(part)}); });
        }
    });
}

FlyingBody flyingBodyOf(const Previewer& previewer, const Flyer& flyer, const Flight& flight,
                        std::span<const FlyingPiece> pieces) {
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    const float mass = flight.mass > 0 ? flight.mass : 1;
    const bool isDisc = ball != nullptr && ball->rolls && flight.inertia == 0 && ball->radius >= touchTolerance;
    FlyingBody body{.params = port::paramsOf(flight),
                    .stepping = flight.stepping,
                    .inverseMass = 1 / mass,
                    .inverseInertia = inverseOrZero(isDisc ? mass * ball->radius * ball->radius / 2 : flight.inertia),
                    .bullet = ball != nullptr || port::isBullet(PreviewBuffer::bodyOf(flyer)),
                    .continuous = port::hasContinuousCollision(previewer.context.world),
                    .thinness = largestValue};
    for (const FlyingPiece& piece : pieces) {
        body.reach = std::max(body.reach, coreReach(piece.convex, flight.localCentre) + piece.convex.radius);
        body.thinness = std::min(body.thinness, thinnessOf(piece.convex));
    }
    return body;
}

/// Turns each step's pushes into hits, and knows when the preview is over.
class HitLog {
public:
    HitLog(int bounces, float timeStep, PreviewBuffer& buffer)
        : bounces_{bounces}, timeStep_{timeStep}, buffer_{buffer} {}

    [[nodiscard]] bool isOver() const { return over_; }

    void takePushes(int step) {
        std::vector<Push>& pushes = buffer_.pushes;
        std::erase_if(buffer_.recentPushes, [&](const auto& recent) { return step - recent.step > recentSteps; });
        for (auto push = pushes.begin(); push != pushes.end() && !over_; ++push) {
            // They come in order of time, but those at the start of the step in no order. There the hardest goes first.
            const auto before = [](const Push& a, const Push& b) {
                return a.fraction != b.fraction ? a.fraction < b.fraction : a.fraction == 0 && a.impulse > b.impulse;
            };
            std::iter_swap(push, std::min_element(push, pushes.end(), before));
            const bool dynamic = port::isDynamic(port::bodyOf(push->target.shape));
            if (!continuesPush(push->normal, step) || dynamic) {
                add(*push, step, dynamic ? HitOutcome::shoves : HitOutcome::bounces);
            }
        }
        pushes.clear();
    }

    void add(const Push& push, int step, HitOutcome outcome) {
        const float time = (static_cast<float>(step - 1) + push.fraction) * timeStep_;
        const FlightState state = stateOf(push.arriving, time);
        const Shape shape = push.target.shape;
        const Transform frame = buffer_.surroundings.placeOf(push.target, push.fraction);
        const Vec2 point = surfacePoint(port::convexOf(push.target), frame, push.point, push.normal);
        buffer_.firstStruck = buffer_.hits.empty() ? push.target : buffer_.firstStruck;
        buffer_.hits.push_back({shape, port::bodyOf(shape), point, push.normal, step, state, outcome});
        over_ = outcome == HitOutcome::bounces ? bounces_-- == 0 : outcome != HitOutcome::pierces;
        if (over_ && push.fraction == 0) {
            buffer_.path.back() = state;
            buffer_.rotations.back() = push.arriving.transform.q;
        } else if (over_) {
            buffer_.path.push_back(state);
        }
    }

private:
    /// Notes a push, and returns whether it only goes on from an earlier one.
    bool continuesPush(Vec2 normal, int step) {
        for (PreviewBuffer::RecentPush& recent : buffer_.recentPushes) {
            if (dot(recent.normal, normal) > sameSurface) {
                recent = {normal, step};
                return true;
            }
        }
        buffer_.recentPushes.push_back({normal, step});
        return false;
    }

    int bounces_;
    float timeStep_;
    PreviewBuffer& buffer_;
    bool over_ = false;
};

/// One preview under way.
class Tracer {
public:
    Tracer(const Previewer& previewer, const Flyer& flyer, const Flight& flight, const PreviewOptions& options,
           PreviewBuffer& buffer)
        : flight_{flight}, buffer_{buffer}, ray_{isRay(flyer, options)},
          flying_{flyingBodyOf(previewer, flyer, flight, buffer.pieces)},
          environment_{previewer, PreviewBuffer::ballOf(flyer), flying_.params, buffer},
          impacts_{previewer, ray_ ? Body{} : PreviewBuffer::bodyOf(flyer), flight, buffer},
          log_{options.bounces, flight.stepping.timeStep, buffer} {
        const Ball* ball = PreviewBuffer::ballOf(flyer);
        const Filter filter = ball != nullptr ? Filter{ball->category, ball->mask, ball->group} : Filter{};
        const std::array shooters{
            options.shooter, ball != nullptr ? Body{} : previewer.projectiles.shooterOf(PreviewBuffer::bodyOf(flyer))};
        buffer.surroundings.begin({&previewer.context, &previewer.rule, buffer.pieces, filter, shooters, options.ignore,
                                   flying_.params, flying_.reach + (impacts_.isActive() ? sweepOverrun : 0.0f),
                                   options.minMassRatio * flight.mass});
        const ProjectileRow* row =
            ball != nullptr ? nullptr : previewer.projectiles.rowOf(PreviewBuffer::bodyOf(flyer));
        if (row != nullptr && row->options.hitsShooterOnceClear && !buffer.pieces.empty()) {
            shooterToLeave_ = shooters[1];
        }
        if (impacts_.isActive()) {
            impacts_.resume(previewer.context.registry);
        }
        if (options.moveKinematic) {
            buffer.surroundings.setKinematicMoving();
        }
    }

    void run(int steps, NearestPass* pass) {
        BodyState body = launched(flight_, flight_.velocity);
        BodyState last = body;
        port::FreeStepper stepper;
        buffer_.path.assign(1, stateOf(body, 0));
        buffer_.rotations.assign(1, body.transform.q);
        const auto goesOn = [&] {
            const FlightState& state = buffer_.path.back();
            return pass == nullptr || pass->follow(state.time, state.centre, state.velocity);
        };
        for (int step = 1; goesOn() && step <= steps && !log_.isOver(); ++step) {
            const Load load = applyForces(flight_, body, flying_.params);
            BodyState next = body;
            stepper.step(flying_.params, next);
            buffer_.surroundings.beginStep();
            leaveShooter(body);
            if (isClear(body, next)) {
                buffer_.solver.clear();
                buffer_.passing.clear();
            } else {
                next = body;
                environment_.beginStep(step, last, body);
                impacts_.beginStep(load);
                stepAmongObstacles(step, next);
                if (log_.isOver()) {
                    continue;
                }
            }
            last = body;
            body = next;
            const float time = static_cast<float>(step) * flight_.stepping.timeStep;
            buffer_.path.push_back({time, body.centre, {body.transform.p, body.angle}, body.velocity, body.spin});
            buffer_.rotations.push_back(body.transform.q);
        }
        // In a loop of their own, the processor works on several arc tangents at once.
        for (std::size_t i = 0; i < buffer_.rotations.size(); ++i) {
            float& angle = buffer_.path[i].pose.angle;
            angle = port::angleOf({.transform = {{0, 0}, buffer_.rotations[i]}, .angle = angle});
        }
    }

private:
    void leaveShooter(const BodyState& body) {
        const auto placeOf = [this](Part part) { return buffer_.surroundings.placeOf(part); };
        if (!isNone(shooterToLeave_) &&
            isClearOf(shooterToLeave_, placeOf, port::bodyOf(buffer_.pieces.front().part.shape), body.transform)) {
            buffer_.surroundings.meetShooter();
            shooterToLeave_ = {};
        }
    }

    /// A sticky projectile is swept past the end of its step, which only the first test allows for.
    bool isClear(const BodyState& from, const BodyState& to) {
        Surroundings& surroundings = buffer_.surroundings;
        return surroundings.isClear(from, to) ||
               (!impacts_.isActive() && surroundings.pairingsAlong(from.transform, to.transform).empty());
    }

    void stepAmongObstacles(int step, BodyState& body) {
        while (const std::optional<ImpactPrediction> prediction =
                   impacts_.isActive() ? impacts_.next(body, step) : std::nullopt) {
            log_.add(prediction->push, step, prediction->outcome);
            if (log_.isOver()) {
                return;
            }
        }
        if (ray_) {
            stepRay(flying_, body, environment_);
        } else {
            FlyingBody flying = flying_;
            flying.bullet = flying.bullet || impacts_.isBullet();
            buffer_.solver.step(flying, body, environment_);
        }
        log_.takePushes(step);
    }

    const Flight& flight_;
    PreviewBuffer& buffer_;
    bool ray_;
    FlyingBody flying_;
    WorldEnvironment environment_;
    ImpactPredictor impacts_;
    HitLog log_;
    Body shooterToLeave_{};
};

} // namespace

void trace(const Previewer& previewer, const Flyer& flyer, const Flight& flight, const PreviewOptions& options,
           PreviewBuffer& buffer, NearestPass* pass) {
    buffer.hits.clear();
    buffer.recentPushes.clear();
    buffer.passing.clear();
    buffer.solver.clear();
    gatherPieces(previewer, flyer, flight.localCentre, isRay(flyer, options), buffer.pieces);
    Tracer{previewer, flyer, flight, options, buffer}.run(options.steps, pass);
    for (PreviewHit& hit : buffer.hits) {
        hit.point = onNearSide(previewer.context.world, hit.state.centre, hit.point);
    }
}

} // namespace knack::inline KNACK_PORT::detail
