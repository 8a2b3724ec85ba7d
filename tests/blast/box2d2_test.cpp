#include "range.hpp"

namespace blast_tests {
namespace {

using NativeArea = Range;

TEST_F(NativeArea, TheEnginesOwnShapesAreAreas) {
    b2CircleShape round;
    round.m_radius = 2;
    b2ChainShape loop;
    loop.CreateLoop(horseshoe.data(), static_cast<int>(horseshoe.size()));
    for (const Pose pose : areaPoses) {
        EXPECT_NEAR(litSize(knack::areaOf(loop, pose)), 36, 1e-3);
        EXPECT_NEAR(litSize(knack::areaOf(round, pose)), 4 * pi, 0.002) << pose.position.x;
    }
}

} // namespace
} // namespace blast_tests
