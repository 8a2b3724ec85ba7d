#pragma once

// For scenes and trials, which must be the same on every platform. C libraries differ in the last bit of a function, so
// these work in double and round to float, which keeps such a difference about once in 500 million calls.

#include <cmath>

namespace sandbox::portable {

inline float sin(double x) {
    return static_cast<float>(std::sin(x));
}

inline float cos(double x) {
    return static_cast<float>(std::cos(x));
}

inline float tan(double x) {
    return static_cast<float>(std::tan(x));
}

inline float atan2(double y, double x) {
    return static_cast<float>(std::atan2(y, x));
}

inline float exp(double x) {
    return static_cast<float>(std::exp(x));
}

inline float hypot(double x, double y) {
    return static_cast<float>(std::hypot(x, y));
}

} // namespace sandbox::portable
