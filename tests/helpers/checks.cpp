#include "helpers/checks.hpp"

#include <cmath>

namespace support {

testing::AssertionResult matches(const knack::Error& error, knack::ErrorCode code, std::string_view field) {
    const bool namesField = field.empty() ? !error.field.empty() : error.field == field;
    if (error.code == code && namesField && !error.cause.empty()) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "got code " << static_cast<int>(error.code) << " and \"" << error.message()
                                       << "\", expected code " << static_cast<int>(code) << " and field \"" << field
                                       << '"';
}

testing::AssertionResult within(knack::Vec2 actual, knack::Vec2 expected, double distance) {
    const double apart = std::hypot(double{actual.x} - expected.x, double{actual.y} - expected.y);
    if (apart <= distance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << '(' << actual.x << ", " << actual.y << ") is " << apart << " from ("
                                       << expected.x << ", " << expected.y << "), more than " << distance;
}

} // namespace support
