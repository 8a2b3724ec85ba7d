#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knFlight knDefaultFlight() {
    return toC<knFlight>(Flight{});
}

knStatus knMechanics_FlightOf(knMechanicsId mechanics, b2BodyId body, knFlight* flight) {
    return call(KNACK_ANSWER(flightOf), mechanics, flight, body);
}

knStatus knReplay(const knFlight* flight, int every, knFlightState* states, int count) {
    const auto fill = [=](const Flight& native) {
        int filled = 0;
        return fillArray(states, count, filled, [&](std::span<FlightState> out) -> Result<std::span<FlightState>> {
            const Status status = replay(native, out, every);
            return status ? Result{out} : status.error();
        });
    };
    return call(fill, flight);
}

knStatus knStateAt(const knFlight* flight, int step, knFlightState* state) {
    return call([](auto& out, auto&... each) { return answer(stateAt(each...), out); }, state, flight, step);
}

knStatus knApexOf(const knFlight* flight, knApex* apex) {
    return call([](auto& out, auto&... each) { return answer(apexOf(each...), out); }, apex, flight);
}

knStatus knTimeToHeight(const knFlight* flight, float height, knCrossing crossing, float* time) {
    return call([](auto& out, auto&... each) { return answer(timeToHeight(each...), out); }, time, flight, height,
                std::bit_cast<Crossing>(crossing));
}

knAimOptions knDefaultAimOptions() {
    return toC<knAimOptions>(AimOptions{});
}

knStatus knAimWithSpeed(const knFlight* flight, b2Vec2 target, float speed, const knAimOptions* options, knArcs* arcs) {
    return call([](auto& out, auto&... each) { return answer(aimWithSpeed(each...), out); }, arcs, flight, target,
                speed, options);
}

knStatus knAimWithAngle(const knFlight* flight, b2Vec2 target, float angle, const knAimOptions* options, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimWithAngle(each...), out); }, shot, flight, target,
                angle, options);
}

knStatus knAimWithTime(const knFlight* flight, b2Vec2 target, float time, const knAimOptions* options, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimWithTime(each...), out); }, shot, flight, target, time,
                options);
}

knStatus knAimWithLeastSpeed(const knFlight* flight, b2Vec2 target, const knAimOptions* options, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimWithLeastSpeed(each...), out); }, shot, flight, target,
                options);
}

knStatus knAimWithApex(const knFlight* flight, b2Vec2 target, float height, const knAimOptions* options, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimWithApex(each...), out); }, shot, flight, target,
                height, options);
}

knStatus knAimToPeakAt(const knFlight* flight, b2Vec2 target, const knAimOptions* options, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimToPeakAt(each...), out); }, shot, flight, target,
                options);
}

knStatus knAimForHeight(const knFlight* flight, float height, knShot* shot) {
    return call([](auto& out, auto&... each) { return answer(aimForHeight(each...), out); }, shot, flight, height);
}

knRangeOptions knDefaultRangeOptions() {
    return toC<knRangeOptions>(RangeOptions{});
}

knStatus knMaxRange(const knFlight* flight, float speed, const knRangeOptions* options, knLongestShot* longest) {
    return call([](auto& out, auto&... each) { return answer(maxRange(each...), out); }, longest, flight, speed,
                options);
}

knBall knDefaultBall() {
    return toC<knBall>(Ball{});
}

knPreviewOptions knDefaultPreviewOptions() {
    return toC<knPreviewOptions>(PreviewOptions{});
}

knPreview* knCreatePreview() {
    return create<knPreview>();
}

void knDestroyPreview(knPreview* preview) {
    delete preview;
}

knStatus knPreview_Path(knPreview* preview, knFlightStateList* path) {
    return call([](knPreview& self, auto& out) { return answerAnew(self.path(), out, self.pathList); }, preview, path);
}

knStatus knPreview_Hits(knPreview* preview, knPreviewHitList* hits) {
    return call([](knPreview& self, auto& out) { return answerAnew(self.hits(), out, self.hitList); }, preview, hits);
}

knClearShotOptions knDefaultClearShotOptions() {
    return toC<knClearShotOptions>(ClearShotOptions{});
}

knStatus knMechanics_Preview(knMechanicsId mechanics, b2BodyId body, b2Vec2 velocity, const knPreviewOptions* options,
                             knPreview* preview) {
    return call(KNACK_DO(preview), mechanics, body, velocity, preview, options);
}

knStatus knMechanics_PreviewShot(knMechanicsId mechanics, b2BodyId body, knShot shot, const knPreviewOptions* options,
                                 knPreview* preview) {
    return call(KNACK_DO(preview), mechanics, body, shot, preview, options);
}

knStatus knMechanics_PreviewFlight(knMechanicsId mechanics, knFlyer flyer, const knFlight* flight,
                                   const knPreviewOptions* options, knPreview* preview) {
    return call(KNACK_DO(preview), mechanics, flyer, flight, preview, options);
}

knStatus knMechanics_FindClearShot(knMechanicsId mechanics, knFlyer flyer, const knFlight* flight, b2Vec2 target,
                                   float maxSpeed, const knClearShotOptions* options, knPreview* preview,
                                   knShot* shot) {
    return call(KNACK_ANSWER(findClearShot), mechanics, shot, flyer, flight, target, maxSpeed, preview, options);
}

#endif
