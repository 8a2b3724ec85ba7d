#include "world/field_source.hpp"

#include <mutex>

namespace knack::inline KNACK_PORT::detail {
namespace {

std::mutex sourcesLock;
FieldSource* newestSource = nullptr;
std::uint64_t sourcesMade = 0;

} // namespace

FieldSource::FieldSource() {
    const std::scoped_lock lock{sourcesLock};
    serial_ = ++sourcesMade;
    older_ = newestSource;
    newestSource = this;
}

FieldSource::~FieldSource() {
    const std::scoped_lock lock{sourcesLock};
    FieldSource** place = &newestSource;
    while (*place != this) {
        place = &(*place)->older_;
    }
    *place = older_;
}

FieldLink FieldSource::linkFor(Body body, const Ball& ball) const {
    FieldLink link;
    link.source_ = isEmpty() ? nullptr : this;
    link.serial_ = serial_;
    link.body_ = body;
    link.radius_ = ball.radius;
    link.category_ = ball.category;
    return link;
}

Status FieldSource::checkLink(const Flight& flight) {
    if (!isLinked(flight)) {
        return {};
    }
    const std::scoped_lock lock{sourcesLock};
    for (const FieldSource* source = newestSource; source != nullptr; source = source->older_) {
        if (source->serial_ == flight.fields.serial_) {
            return source->admitFlyer(flight.fields.body_);
        }
    }
    return Error{ErrorCode::staleHandle, "fields", "belongs to a Mechanics that is gone"};
}

} // namespace knack::inline KNACK_PORT::detail
