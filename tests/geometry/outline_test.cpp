// The oracle is a grid of points, each tested by its distance from the piece.

#include "math/box_tree.hpp"
#include "math/outline.hpp"
#include "math/separation.hpp"

#include <gtest/gtest.h>
#include <sandbox/random.hpp>

#include <map>
#include <set>

namespace knack::detail {
namespace {

Convex anyRoundedPiece(sandbox::Random& random) {
    const std::array corners{random.point({-0.6f, -0.6f}, {-0.2f, -0.2f}), random.point({0.2f, -0.6f}, {0.6f, -0.2f}),
                             random.point({-0.3f, 0.2f}, {0.3f, 0.6f})};
    const auto count = static_cast<std::size_t>(random.integer(1, 3));
    return polygon(std::span{corners}.first(count), count == 3 && random.chance() ? 0 : random.uniform(0.1f, 0.4f));
}

TEST(Outline, ACutPieceHasTheAreaAndMomentOfItsPoints) {
    sandbox::Random random{2};
    constexpr int side = 100;
    constexpr float cell = 2.0f / side;
    for (int trial = 0; trial < 40; ++trial) {
        const Convex piece = anyRoundedPiece(random);
        const std::array<HalfPlane, 2> planes{
            {{random.direction(), random.uniform(-0.3f, 0.6f)}, {random.direction(), random.uniform(0, 0.6f)}}};
        Outline whole;
        Outline half;
        Outline inside;
        Outline outside;
        traceOutline(piece, whole);
        clipOutline(whole, planes[0], half);
        clipOutline(whole, {-planes[0].normal, -planes[0].offset}, outside);
        EXPECT_NEAR(areaMomentOf(half).area + areaMomentOf(outside).area, areaMomentOf(whole).area, 1e-5f);
        clipOutline(half, planes[1], inside);
        AreaMoment counted;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Vec2 point = cell * Vec2{static_cast<float>(i % side), static_cast<float>(row)} - Vec2{0.99f, 0.99f};
            if (dot(point, planes[0].normal) < planes[0].offset && dot(point, planes[1].normal) < planes[1].offset &&
                separation(piece, disc(point)).distance < 0) {
                counted = {counted.area + cell * cell, counted.moment + cell * cell * point};
            }
        }
        EXPECT_NEAR(areaMomentOf(inside).area, counted.area, 0.01f) << trial;
        EXPECT_LT(length(areaMomentOf(inside).moment - counted.moment), 0.005f) << trial;
    }
}

TEST(Outline, ASpanHoldsJustThePointsThatAreInside) {
    sandbox::Random random{3};
    for (int trial = 0; trial < 3000; ++trial) {
        const Convex piece = anyRoundedPiece(random);
        const Vec2 from = random.point({-1, -1}, {1, 1});
        const Vec2 to = random.chance(0.1f) ? from : random.point({-1, -1}, {1, 1});
        const float share = random.uniform(0, 1);
        const float gap = separation(piece, disc(lerp(from, to, share))).distance;
        const std::optional<LineSpan> span = spanInside(piece, from, to);
        EXPECT_TRUE(std::abs(gap) < 1e-4f || (gap < 0) == (span && span->from <= share && share <= span->to)) << trial;
    }
}

TEST(Separation, ACircleOnTheAxisOfACapsuleIsAsFarAsItsCentreSays) {
    sandbox::Random random{5};
    for (int trial = 0; trial < 3000; ++trial) {
        const Vec2 way = random.direction();
        const Convex capsule = segment(0.3f * way, 1.5f * way, 0.3f);
        const Convex planet = disc(-5.5f * way, 5);
        EXPECT_NEAR(separation(capsule, planet).distance, 0.5f, 1e-5f);
        EXPECT_NEAR(separation(planet, capsule).distance, 0.5f, 1e-5f);
    }
}

TEST(BoxTree, FindsWhatAPlainSearchDoes) {
    sandbox::Random random{4};
    BoxTree tree;
    std::map<Slot, std::pair<Slot, Box>> held;
    for (int turn = 0; turn < 3000; ++turn) {
        const Box box = grown(boxAround(random.point({0, 0}, {1, 50}), {static_cast<float>(turn % 70), 25}), 0.1f);
        const auto item = static_cast<Slot>(random.integer(0, 200));
        if (const auto old = held.extract(item)) {
            tree.erase(old.mapped().first);
        } else {
            held[item] = {tree.insert(box, item), box};
        }
        const Vec2 probe = random.point({0, 0}, {70, 50});
        std::set<Slot> found;
        tree.query({probe, probe}, [&](Slot each) { found.insert(each); });
        std::set<Slot> expected;
        for (const auto& [each, entry] : held) {
            if (overlap(entry.second, {probe, probe})) {
                expected.insert(each);
            }
        }
        ASSERT_EQ(found, expected);
    }
}

} // namespace
} // namespace knack::detail
