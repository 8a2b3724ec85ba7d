#include "range.hpp"

namespace blast_tests {
namespace {

using NativeArea = Range;

TEST_F(NativeArea, TheEnginesOwnShapesAreAreas) {
    const b2Circle round{{0, 0}, 2};
    for (const Pose pose : areaPoses) {
        EXPECT_NEAR(litSize(knack::areaOf(b2Capsule{{-1, 0}, {1, 0}, 1}, pose)), 4 + pi, 0.002);
        EXPECT_NEAR(litSize(knack::areaOf(b2MakeRoundedBox(1, 1, 1), pose)), 12 + pi, 0.002);
        EXPECT_NEAR(litSize(knack::areaOf(round, pose)), 4 * pi, 0.002) << pose.position.x;
    }
}

} // namespace
} // namespace blast_tests
