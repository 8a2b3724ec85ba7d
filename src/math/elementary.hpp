#pragma once

// Elementary functions that give the same bits on every platform, which those of the C library don't. They use only
// arithmetic that IEEE 754 fixes, and are good to a few units in the last place of a double.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT::detail::portable {

struct CosineSine {
    double cosine = 1;
    double sine = 0;
};

CosineSine cosineSine(double angle);
double atan2(double y, double x);
double exp(double x);
double expm1(double x);
double log(double x);
double log1p(double x);
/// `base` must not be negative.
double pow(double base, double exponent);

inline float cos(float angle) {
    return static_cast<float>(cosineSine(angle).cosine);
}

inline float atan2(float y, float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}

} // namespace knack::inline KNACK_PORT::detail::portable
