#include "helpers/allocations.hpp"
#include "helpers/checks.hpp"

#include <sandbox/must.hpp>

#include <limits>
#include <memory>

namespace {

using knack::ErrorCode;

const knack::Status badSpeed{knack::Error{ErrorCode::invalidArgument, "speed", "must be finite"}};

TEST(Checks, TellSuccessFromEachKindOfRefusal) {
    EXPECT_OK(knack::Status{});
    EXPECT_FALSE(support::succeeded(badSpeed));
    EXPECT_ERROR(badSpeed, ErrorCode::invalidArgument, "speed");
    EXPECT_FALSE(support::refused(badSpeed, ErrorCode::invalidArgument, "angle"));
    EXPECT_FALSE(support::refused(badSpeed, ErrorCode::staleHandle));
    EXPECT_FALSE(support::refused(knack::Status{}, ErrorCode::none));
}

TEST(Checks, NaNIsNearNothing) {
    EXPECT_VEC_NEAR({3, 4}, {0, 0}, 5);
    EXPECT_FALSE(support::within({3, 4}, {0, 0}, 4.99));
    EXPECT_FALSE(support::within({std::numeric_limits<float>::quiet_NaN(), 0}, {0, 0}, 1e9));
}

TEST(Checks, MustGivesTheValueOrThrows) {
    EXPECT_EQ(sandbox::must(knack::Result<int>{7}), 7);
    EXPECT_THROW(sandbox::must(badSpeed), std::runtime_error);
}

TEST(AllocationCounter, CountsPlainAndOveralignedBlocks) {
    struct alignas(128) Wide {};
    const support::AllocationCounter allocations;
    auto number = std::make_unique<int>();
    const auto wide = std::make_unique<Wide>();
    number.reset();
    EXPECT_EQ(allocations.count(), 2);
    EXPECT_EQ(allocations.growth(), 1);
}

} // namespace
