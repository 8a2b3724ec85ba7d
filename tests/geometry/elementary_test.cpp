// The oracle is the C library, which may differ in the last few bits.

#include "math/elementary.hpp"

#include <gtest/gtest.h>
#include <sandbox/random.hpp>

#include <cmath>

namespace {

namespace portable = knack::detail::portable;

TEST(Elementary, AgreesWithTheCLibrary) {
    sandbox::Random random{1};
    const auto expectClose = [](double actual, double expected) {
        EXPECT_NEAR(actual, expected, 2e-15 * std::abs(expected));
    };
    for (int i = 0; i < 20000; ++i) {
        const double size = random.logUniform(1e-9f, 600);
        const double x = random.sign() * size;
        const double y = random.uniform(-3, 3);
        EXPECT_NEAR(portable::cosineSine(x).cosine, std::cos(x), 4e-16);
        EXPECT_NEAR(portable::cosineSine(x).sine, std::sin(x), 4e-16);
        expectClose(portable::atan2(x, y), std::atan2(x, y));
        expectClose(portable::exp(x), std::exp(x));
        expectClose(portable::expm1(x), std::expm1(x));
        expectClose(portable::log(size), std::log(size));
        expectClose(portable::log1p(x > -1 ? x : size), std::log1p(x > -1 ? x : size));
        EXPECT_NEAR(portable::pow(size, y) / std::pow(size, y), 1, 1e-13);
    }
}

TEST(Elementary, HasTheUsualLimits) {
    EXPECT_EQ(portable::atan2(0.0, -0.0), std::atan2(0.0, -0.0));
    EXPECT_EQ(portable::atan2(-0.0, -1.0), std::atan2(-0.0, -1.0));
    EXPECT_EQ(portable::exp(-HUGE_VAL), 0);
    EXPECT_EQ(portable::log(0), -HUGE_VAL);
    EXPECT_EQ(portable::pow(0, 0), 1);
    EXPECT_EQ(portable::pow(0, 2), 0);
    EXPECT_TRUE(std::isnan(portable::log1p(-2)));
    EXPECT_NEAR(portable::cosineSine(1e9).sine, std::sin(1e9), 1e-7);
}

} // namespace
