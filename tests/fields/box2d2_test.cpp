#include "fields/pond.hpp"

namespace fields_test {
namespace {

struct KeptForces : Pond {};
INSTANTIATE_TEST_SUITE_P(SubSteps, KeptForces, testing::Values(1));

TEST_P(KeptForces, AFieldDoesNotPileUpWhereTheGameClearsForcesItself) {
    world.native()->SetAutoClearForces(false);
    ASSERT_OK(fields.addUniform(wholeWorld, {.acceleration = {4, 0}}));
    const Body ball = addBody({0, 0}, circle(0.2f));
    run(1);
    EXPECT_NEAR(velocity(ball).x, 4, 0.001f);
}

} // namespace
} // namespace fields_test
