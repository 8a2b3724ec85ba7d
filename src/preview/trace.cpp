#include "preview/trace.hpp"

#include "flight/launch.hpp"
#include "preview/ray.hpp"
#include "preview/world_stage.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A push goes on from an earlier one, as in rolling over tiles, if it comes within this many steps of it...
constexpr int leaningSteps = 2;
/// ...and their normals differ by less than the angle of this cosine, 25°.
constexpr float sameSurface = 0.9f;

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

FlyingBody flyingBodyOf(World world, const Flyer& flyer, const Flight& flight, std::span<const FlyingPiece> pieces) {
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    const float mass = flight.mass > 0 ? flight.mass : 1;
    const bool isDisc = ball != nullptr && ball->rolls && flight.inertia == 0;
    FlyingBody body{.law = port::lawOf(flight),
                    .stepping = flight.stepping,
                    .inverseMass = 1 / mass,
                    .inverseInertia = inverseOrZero(isDisc ? mass * ball->radius * ball->radius / 2 : flight.inertia),
                    .bullet = ball != nullptr || port::isBullet(PreviewBuffer::bodyOf(flyer)),
                    .continuous = port::hasContinuousCollision(world),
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
        std::erase_if(buffer_.leanings, [&](const auto& leaning) { return step - leaning.step > leaningSteps; });
        for (auto push = pushes.begin(); push != pushes.end() && !over_; ++push) {
            // They come in order of time. Of those at one moment, the hardest goes first.
            const auto before = [](const Push& a, const Push& b) {
                return a.fraction != b.fraction ? a.fraction < b.fraction : a.impulse > b.impulse;
            };
            std::iter_swap(push, std::min_element(push, pushes.end(), before));
            const bool dynamic = port::isDynamic(port::bodyOf(push->target.shape));
            if (!lean(push->normal, step) || dynamic) {
                add(*push, step, dynamic ? HitOutcome::shoves : HitOutcome::bounces);
            }
        }
        pushes.clear();
    }

    void add(const Push& push, int step, HitOutcome outcome) {
        const float time = (static_cast<float>(step - 1) + push.fraction) * timeStep_;
        const FlightState state = stateOf(push.arriving, time);
        const Shape shape = push.target.shape;
        buffer_.hits.push_back({shape, port::bodyOf(shape), push.point, push.normal, step, state, outcome});
        over_ = outcome == HitOutcome::bounces ? bounces_-- == 0 : outcome != HitOutcome::pierces;
        if (over_ && push.fraction == 0) {
            buffer_.path.back() = state;
        } else if (over_) {
            buffer_.path.push_back(state);
        }
    }

private:
    /// Notes a push, and returns whether it only goes on from an earlier one.
    bool lean(Vec2 normal, int step) {
        for (PreviewBuffer::Leaning& leaning : buffer_.leanings) {
            if (dot(leaning.normal, normal) > sameSurface) {
                leaning = {normal, step};
                return true;
            }
        }
        buffer_.leanings.push_back({normal, step});
        return false;
    }

    int bounces_;
    float timeStep_;
    PreviewBuffer& buffer_;
    bool over_ = false;
};

} // namespace

void trace(const Previewer& previewer, const Flyer& flyer, const Flight& flight, const PreviewOptions& options,
           PreviewBuffer& buffer) {
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    const bool ray = options.ray || (ball != nullptr && ball->radius == 0);
    gatherPieces(previewer, flyer, flight.localCentre, ray, buffer.pieces);
    const FlyingBody flying = flyingBodyOf(previewer.context.world, flyer, flight, buffer.pieces);
    Surroundings& surroundings = buffer.surroundings;
    surroundings.begin({&previewer.context, &previewer.rule, buffer.pieces,
                        ball != nullptr ? Filter{ball->category, ball->mask, ball->group} : Filter{}, options.ignore,
                        flying.law, flying.reach});
    if (options.moveKinematic) {
        surroundings.setKinematicMoving();
    }
    buffer.hits.clear();
    buffer.leanings.clear();
    buffer.platforms.clear();
    buffer.soloStep.clear();

    const float timeStep = flight.stepping.timeStep;
    WorldStage stage{previewer, ball, flying.law, buffer};
    HitLog log{options.bounces, timeStep, buffer};
    Flying body = launched(flight, flight.velocity);
    Flying last = body;
    buffer.path.assign(1, stateOf(body, 0));
    for (int step = 1; step <= options.steps; ++step) {
        applyDrag(flight, body);
        Flying next = body;
        port::stepFreely(flying.law, next);
        surroundings.advanceTo(step - 1);
        if (surroundings.isClear(body, next)) {
            buffer.soloStep.clear();
            buffer.platforms.clear();
        } else {
            next = body;
            stage.beginStep(step, last, body);
            ray ? stepRay(flying, next, stage) : buffer.soloStep.step(flying, next, stage);
            log.takePushes(step);
            if (log.isOver()) {
                return;
            }
        }
        last = body;
        body = next;
        buffer.path.push_back(stateOf(body, static_cast<float>(step) * timeStep));
    }
}

} // namespace knack::inline KNACK_PORT::detail
