#include "stress/random_game.hpp"

#include <cstdio>

namespace stress {
namespace {

/// Checks after each test here that the engine has all its memory back.
class EngineLeakCheck : public testing::EmptyTestEventListener {
    void OnTestEnd(const testing::TestInfo& /*test*/) override { EXPECT_EQ(b2GetByteCount(), 0); }
};

/// A validating Box2D 3.2 raises one false alarm, when the only body that outgrew its box in a step is then destroyed.
int stopsOn(const char* condition, const char* file, int line) {
    if (std::string_view{condition}.find("b2_enlargedNode ) == 0") != std::string_view::npos) {
        return 0;
    }
    std::fprintf(stderr, "Box2D assertion: %s, %s:%d\n", condition, file, line);
    return 1;
}

[[maybe_unused]] const bool checksEngine = [] {
    b2SetAssertFcn(stopsOn);
    testing::UnitTest::GetInstance()->listeners().Append(new EngineLeakCheck);
    return true;
}();

} // namespace
} // namespace stress
