#include "recipes/belts.hpp"

#include "belt_engine.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/shapes.hpp>

#include <algorithm>
#include <cmath>

namespace recipes {

bool AngleRangeBelts::Belt::isWhole() const {
    return ranges[0].minAngle == AngleRange{}.minAngle && ranges[0].maxAngle == AngleRange{}.maxAngle;
}

AngleRange AngleRangeBelts::Belt::rangeFor(knack::Vec2 normal) const {
    const knack::Vec2 local = sandbox::localVector(sandbox::bodyOf(shape), sandbox::gameDirection(normal));
    const float angle = std::atan2(local.y, local.x);
    for (const AngleRange& range : ranges) {
        if (angle >= range.minAngle && angle <= range.maxAngle) {
            return range;
        }
    }
    return {};
}

AngleRangeBelts::AngleRangeBelts(knack::World world) : engine_{std::make_unique<Engine>(world)} {}
AngleRangeBelts::~AngleRangeBelts() = default;

void AngleRangeBelts::add(knack::Shape shape, const AngleRange& range) {
    if (sandbox::userData(shape) == nullptr) {
        belts_.push_back({shape, sandbox::friction(shape), sandbox::restitution(shape)});
        sandbox::setUserData(shape, &belts_.back());
    }
    Belt& belt = *static_cast<Belt*>(sandbox::userData(shape));
    belt.ranges.push_back(range);
    engine_->update(belt);
}

void AngleRangeBelts::setSpeed(knack::Shape shape, float speed, std::size_t range) {
    Belt& belt = *static_cast<Belt*>(sandbox::userData(shape));
    belt.ranges.at(range).speed = speed;
    engine_->update(belt);
}

void AngleRangeBelts::beforeStep() {
    engine_->beforeStep();
}

} // namespace recipes
