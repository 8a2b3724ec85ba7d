#include "math/units.hpp"

namespace knack::inline KNACK_PORT {
namespace {

YAxis chosenYAxis = YAxis::up;

} // namespace

void setYAxis(YAxis axis) {
    chosenYAxis = axis == YAxis::down ? YAxis::down : YAxis::up;
}

YAxis yAxis() {
    return chosenYAxis;
}

} // namespace knack::inline KNACK_PORT
