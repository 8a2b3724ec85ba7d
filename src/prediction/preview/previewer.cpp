#include "prediction/preview/previewer.hpp"

#include "mechanics/projectiles/system.hpp"
#include "prediction/flight/checks.hpp"
#include "prediction/flight/launch.hpp"
#include "prediction/preview/trace.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkFlyingBody(const Context& context, Body body) {
    const Status status = context.check("body", body);
    return status ? Checks{}.that(port::isDynamic(body), "body", "must be dynamic").status() : status;
}

Status checkBall(const Ball& ball) {
    return Checks{}
        .notNegative("radius", ball.radius)
        .notNegative("friction", ball.friction)
        .notNegative("restitution", ball.restitution)
        .status();
}

} // namespace

Result<Flight> Previewer::flightOf(Body body) const {
    if (const Status status = context.admitRead(); !status) {
        return ExactStartAccess::refusal(status.error());
    }
    if (const Status status = checkFlyingBody(context, body); !status) {
        return ExactStartAccess::refusal(status.error());
    }
    const Pose pose = port::poseOf(body);
    const Rotation rotation = port::transformOf(body).q;
    const Vec2 localCentre = port::localCentreOf(body);
    return Flight{.position = pose.position,
                  .angle = pose.angle,
                  .velocity = port::velocityOf(body),
                  .spin = port::spinOf(body),
                  .gravity = port::gravityOf(context.world),
                  .gravityScale = port::gravityScaleOf(body),
                  .linearDamping = port::linearDampingOf(body),
                  .angularDamping = port::angularDampingOf(body),
                  .drag = projectiles.dragOf(body),
                  .mass = port::massOf(body),
                  .inertia = port::inertiaOf(body),
                  .localCentre = localCentre,
                  .stepping = context.stepping,
                  .maxSpeed = port::maxSpeedOf(context.world),
                  .exact = ExactStartAccess::make(pose, rotation, localCentre, port::centreOf(body))};
}

Status Previewer::check(const Flyer& flyer, const Flight& flight, const PreviewOptions& options) const {
    if (const Status status = context.admitRead(); !status) {
        return status;
    }
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    Checks checks;
    for (const Body body : options.ignore) {
        checks.also(context.check("ignore", body));
    }
    return checks.also(ball != nullptr ? checkBall(*ball) : checkFlyingBody(context, PreviewBuffer::bodyOf(flyer)))
        .also(checkFlight(flight))
        .that(options.steps >= 0 && options.steps <= maxFlightSteps, "steps", "must be from 0 to 1,000,000")
        .that(options.bounces >= 0, "bounces", "must not be negative")
        .also(isNone(options.shooter) ? Status{} : context.check("shooter", options.shooter))
        .status();
}

Status Previewer::preview(const Flyer& flyer, const Flight& flight, Preview& out, const PreviewOptions& options) const {
    const Status status = check(flyer, flight, options);
    if (status) {
        trace(*this, flyer, flight, options, PreviewBuffer::of(out));
    }
    return status;
}

} // namespace knack::inline KNACK_PORT::detail
