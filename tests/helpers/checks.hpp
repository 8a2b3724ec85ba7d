#pragma once

// Assertions on Knack's results and vectors.

#include <knack/result.hpp>

#include <gtest/gtest.h>

#include <string_view>

/// The call succeeded: `ASSERT_OK(mechanics.step(dt))`. A failure shows the error's message.
#define ASSERT_OK(...) ASSERT_TRUE(::support::succeeded(__VA_ARGS__))
#define EXPECT_OK(...) EXPECT_TRUE(::support::succeeded(__VA_ARGS__))

/// The call was refused: `EXPECT_ERROR(result, ErrorCode::invalidArgument, "speed")`. The field is optional.
#define EXPECT_ERROR(...) EXPECT_TRUE(::support::refused(__VA_ARGS__))

/// Two vectors are within a distance of each other: `EXPECT_VEC_NEAR(actual, {1, 2}, 0.001)`.
#define EXPECT_VEC_NEAR(...) EXPECT_TRUE(::support::within(__VA_ARGS__))
#define ASSERT_VEC_NEAR(...) ASSERT_TRUE(::support::within(__VA_ARGS__))

namespace support {

template <typename T, typename E>
testing::AssertionResult succeeded(const knack::Result<T, E>& result) {
    return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message();
}

/// Whether an error has this code, gives a cause, and names this field (or any field, if none is given).
testing::AssertionResult matches(const knack::Error& error, knack::ErrorCode code, std::string_view field);

template <typename T>
testing::AssertionResult refused(const knack::Result<T>& result, knack::ErrorCode code, std::string_view field = {}) {
    return result ? testing::AssertionFailure() << "the call succeeded" : matches(result.error(), code, field);
}

testing::AssertionResult within(knack::Vec2 actual, knack::Vec2 expected, double distance);

} // namespace support
