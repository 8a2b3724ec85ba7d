#include "mechanics/surfaces/ground.hpp"
#include "runtime/core.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

Status checkSlide(Context& context, Body body, Vec2 velocity, float timeStep, const SlideOptions& options) {
    if (const Status status = context.admitChange("body", body); !status) {
        return status;
    }
    return Checks{}
        .that(port::kindOf(body) == BodyKind::kinematic && port::isEnabled(body), "body",
              "must be kinematic and enabled")
        .finite("velocity", velocity)
        .also(checkStepping({.timeStep = timeStep}))
        .finite("up", options.up)
        .also(checkFooting(options.maxSlope, options.stepHeight))
        .notNegative("minMass", options.minMass)
        .status();
}

} // namespace

Result<Slide> Mechanics::moveAndSlide(Body body, Vec2 velocity, float timeStep, const SlideOptions& options) {
    if (const Status status = checkSlide(core_->context, body, velocity, timeStep, options); !status) {
        return status.error();
    }
    Slider& slider = core_->slider;
    Colliders& colliders = slider.colliders;
    const Vec2 up = upFor(core_->context, body, options.up);
    if (!colliders.begin(body, footingOf(up, options.maxSlope, options.stepHeight), timeStep)) {
        return Error{ErrorCode::invalidArgument, "body", "has no solid shape"};
    }
    slider.gather(timeStep * velocity, {.minMass = options.minMass});

    SlideRequest request{.shift = timeStep * velocity};
    const float sideways = cross(velocity, up);
    if (const std::optional<MoverContact> ground = slider.groundAtStart()) {
        request.groundShift =
            slider.carryOf(*ground) + timeStep * surfaceUnder(core_->surfaces, colliders, *ground).velocity;
        request.grounded = dot(velocity, up) <= 0;
        request.shift =
            request.groundShift + (request.grounded ? (timeStep * sideways) * rightOf(ground->surface) : request.shift);
    }
    const SlideOutcome outcome = slider.slide(request);
    slider.forEachEntered(outcome.shift, [&](Part part) { core_->oneWay.expectPass(body, part); });
    port::setVelocity(body, (1 / timeStep) * outcome.shift);

    Slide slide{.position = colliders.origin() + outcome.shift,
                .hitWall = outcome.wall.has_value(),
                .hitCeiling = outcome.hitCeiling,
                .crushed = outcome.crushed};
    if (outcome.ground) {
        slide.ground = supportAt(core_->surfaces, colliders, *outcome.ground, timeStep);
        slide.velocity = (outcome.wall && cross(outcome.blocked, up) * sideways > 0 ? 0 : sideways) * rightOf(up);
    } else {
        slide.velocity = slider.clipped(velocity + (1 / timeStep) * request.groundShift, timeStep);
    }
    return slide;
}

} // namespace knack::inline KNACK_PORT
