#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Result<Flight> Mechanics::flightOf(Body body) const {
    return core_->previewer.flightOf(body);
}

Status Mechanics::preview(Body body, Vec2 velocity, Preview& out, const PreviewOptions& options) const {
    Result<Flight> flight = flightOf(body);
    if (!flight) {
        return flight.error();
    }
    flight->velocity = velocity;
    return preview(Flyer{body}, *flight, out, options);
}

Status Mechanics::preview(const Flyer& flyer, const Flight& flight, Preview& out, const PreviewOptions& options) const {
    return core_->previewer.preview(flyer, flight, out, options);
}

Result<Shot> Mechanics::findClearShot(const Flyer& flyer, const Flight& flight, Vec2 target, float maxSpeed,
                                      Preview& out, const ClearShotOptions& options) const {
    return core_->previewer.findClearShot(flyer, flight, target, maxSpeed, out, options);
}

} // namespace knack::inline KNACK_PORT
