#pragma once

// Four floats that are worked on at once. Every operation is correctly rounded IEEE arithmetic on each lane, so the
// bits are the same with SSE2 and without it, and with every compiler.

#include <knack/engine.hpp>

#include <array>
#include <cmath>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(KNACK_NO_SIMD)
#include <emmintrin.h>
#define KNACK_LANEWISE(intrinsic, expression)                                                                          \
    return Float4 {                                                                                                    \
        intrinsic                                                                                                      \
    }
#define KNACK_SSE2 1
#else
#define KNACK_LANEWISE(intrinsic, expression)                                                                          \
    return each(a, b, [](float x, [[maybe_unused]] float y) { return expression; })
#define KNACK_SSE2 0
#endif

namespace knack::inline KNACK_PORT::detail::blast {

class Float4 {
public:
    Float4(float all = 0) : Float4{all, all, all, all} {}

    friend Float4 operator+(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_add_ps(a.lanes_, b.lanes_), x + y); }
    friend Float4 operator-(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_sub_ps(a.lanes_, b.lanes_), x - y); }
    friend Float4 operator*(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_mul_ps(a.lanes_, b.lanes_), x * y); }
    friend Float4 operator/(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_div_ps(a.lanes_, b.lanes_), x / y); }
    friend Float4 lesser(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_min_ps(a.lanes_, b.lanes_), x < y ? x : y); }
    friend Float4 greater(Float4 a, Float4 b) { KNACK_LANEWISE(_mm_max_ps(a.lanes_, b.lanes_), x > y ? x : y); }
    /// `a` must not be negative.
    friend Float4 withSignOf(Float4 a, Float4 b) {
        KNACK_LANEWISE(_mm_or_ps(a.lanes_, _mm_and_ps(b.lanes_, _mm_set1_ps(-0.0f))), std::copysign(x, y));
    }
    friend Float4 rootOf(Float4 a) {
        [[maybe_unused]] const Float4 b;
        KNACK_LANEWISE(_mm_sqrt_ps(a.lanes_), std::sqrt(x));
    }
    friend Float4 magnitudeOf(Float4 a) { return greater(a, 0.0f - a); }

#if KNACK_SSE2
    Float4(float a, float b, float c, float d) : lanes_{_mm_setr_ps(a, b, c, d)} {}
    explicit Float4(__m128 lanes) : lanes_{lanes} {}

    [[nodiscard]] std::array<float, 4> floats() const {
        std::array<float, 4> out;
        _mm_storeu_ps(out.data(), lanes_);
        return out;
    }

private:
    __m128 lanes_;
#else
    Float4(float a, float b, float c, float d) : lanes_{a, b, c, d} {}

    [[nodiscard]] std::array<float, 4> floats() const { return lanes_; }

private:
    template <typename Operation>
    static Float4 each(Float4 a, Float4 b, Operation operation) {
        for (std::size_t i = 0; i < a.lanes_.size(); ++i) {
            a.lanes_[i] = operation(a.lanes_[i], b.lanes_[i]);
        }
        return a;
    }

    std::array<float, 4> lanes_;
#endif
};

inline float sumOf(Float4 lanes) {
    const std::array<float, 4> floats = lanes.floats();
    return (floats[0] + floats[2]) + (floats[1] + floats[3]);
}

} // namespace knack::inline KNACK_PORT::detail::blast

#undef KNACK_LANEWISE
#undef KNACK_SSE2
