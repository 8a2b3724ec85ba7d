#include "stress/chaos.hpp"

namespace stress {
namespace {

/// Checks after each test here that the engine has all its memory back.
class EngineLeakCheck : public testing::EmptyTestEventListener {
    void OnTestEnd(const testing::TestInfo& /*test*/) override { EXPECT_EQ(b2GetByteCount(), 0); }
};

[[maybe_unused]] const bool checksForLeaks = [] {
    testing::UnitTest::GetInstance()->listeners().Append(new EngineLeakCheck);
    return true;
}();

} // namespace
} // namespace stress
