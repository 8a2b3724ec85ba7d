#include "prediction/preview/previewer.hpp"

#include "mechanics/projectiles/system.hpp"
#include "prediction/flight/checks.hpp"
#include "prediction/flight/launch.hpp"
#include "prediction/preview/trace.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkFlyingBody(const Context& context, Body body) {
    const Status status = context.check("body", body);
    if (status && port::hasLinearLock(body)) {
        return Error{ErrorCode::unsupported, "body", "has a linear motion lock, which only lookAhead() can follow"};
    }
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
    Flight flight = engineFlightOf(context.world, body, context.predictedStepping());
    flight.position = pose.position;
    flight.angle = pose.angle;
    flight.velocity = port::velocityOf(body);
    flight.spin = port::spinOf(body);
    flight.drag = projectiles.dragOf(body);
    flight.inertia = port::inertiaOf(body);
    flight.localCentre = port::localCentreOf(body);
    flight.exact = ExactStartAccess::make(pose, port::transformOf(body).q, flight.localCentre, port::centreOf(body));
    flight.fields = context.fields->linkFor(body);
    return flight;
}

Flight Previewer::amongFields(const Flyer& flyer, Flight flight) const {
    const Ball* ball = PreviewBuffer::ballOf(flyer);
    flight.fields =
        ball != nullptr ? context.fields->linkFor({}, *ball) : context.fields->linkFor(PreviewBuffer::bodyOf(flyer));
    return flight;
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
        .notNegative("minMassRatio", options.minMassRatio)
        .also(isNone(options.shooter) ? Status{} : context.check("shooter", options.shooter))
        .status();
}

Status Previewer::preview(const Flyer& flyer, const Flight& given, Preview& out, const PreviewOptions& options) const {
    const Flight flight = amongFields(flyer, given);
    const Status status = check(flyer, flight, options);
    if (status) {
        trace(*this, flyer, flight, options, PreviewBuffer::of(out));
    }
    return status;
}

} // namespace knack::inline KNACK_PORT::detail
