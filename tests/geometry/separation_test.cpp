// The oracle is brute force: a signed distance is the greatest gap along any direction.

#include "math/sweep.hpp"

#include <sandbox/random.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace {

using namespace knack::detail;
using knack::Vec2;

Convex randomConvex(sandbox::Random& random) {
    const Vec2 centre = random.point({-1, -1}, {1, 1});
    const float radius = random.chance() ? 0 : random.uniform(0, 0.5f);
    const int count = random.integer(1, 6);
    if (count <= 2) {
        return count == 1 ? disc(centre, radius) : segment(centre, centre + random.direction(), radius);
    }
    Convex convex;
    convex.count = count;
    convex.radius = radius;
    const float start = random.angle();
    const float flatness = random.uniform(0.1f, 1);
    for (int i = 0; i < count; ++i) {
        const float angle = start + 2 * pi * static_cast<float>(i) / static_cast<float>(count);
        convex.vertices[i] = centre + Vec2{std::cos(angle), flatness * std::sin(angle)};
    }
    for (int i = 0; i < count; ++i) {
        convex.normals[i] = rightOf(unit(convex.vertices[convex.next(i)] - convex.vertices[i]));
    }
    return convex;
}

float gapByHand(const Convex& a, const Convex& b, Vec2 axis) {
    float gap = 1e9f;
    for (int i = 0; i < a.count; ++i) {
        for (int j = 0; j < b.count; ++j) {
            gap = std::min(gap, dot(b.vertices[j] - a.vertices[i], axis));
        }
    }
    return gap - a.radius - b.radius;
}

TEST(Separation, IsTheGreatestGapAlongAnyDirection) {
    sandbox::Random random{1};
    for (int trial = 0; trial < 500; ++trial) {
        const Convex a = randomConvex(random);
        const Convex b = randomConvex(random);
        const Separation found = separation(a, b);
        EXPECT_NEAR(gapByHand(a, b, found.normal), found.distance, 1e-4) << trial;
        for (int degree = 0; degree < 360; ++degree) {
            const Vec2 axis = rotate(rotationBy(static_cast<float>(degree) * pi / 180), {1, 0});
            ASSERT_LE(gapByHand(a, b, axis), found.distance + 1e-4f) << trial;
        }
    }
}

TEST(Separation, SegmentsOnOneLineAreAsFarApartAsTheirEnds) {
    const Vec2 along = unit({3, 1});
    const Convex first = segment({0, 0}, along);
    EXPECT_NEAR(separation(first, segment(3.0f * along, 4.0f * along)).distance, 2, 1e-5);
    EXPECT_NEAR(separation(first, disc(3.0f * along)).distance, 2, 1e-5);
    EXPECT_NEAR(separation(first, segment(along, 2.0f * along)).distance, 0, 1e-5);
}

TEST(FirstTouch, IsNoLaterThanAnySampledOverlapAndReallyTouches) {
    sandbox::Random random{2};
    int touches = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Convex a = randomConvex(random);
        const Convex b = randomConvex(random);
        const Motion moveB{
            {{-5, random.uniform(-3, 3)}, {}}, {0, 0}, {10, 0}, random.chance() ? 0 : random.uniform(-1.5f, 1.5f)};
        const auto touch = timeOfImpact(a, {}, b, moveB);
        const auto distanceAt = [&](float t) { return separation(a, transformed(b, moveB.at(t))).distance; };
        for (int sample = 0; static_cast<float>(sample) / 200 < (touch ? touch->fraction - 0.002f : 1); ++sample) {
            ASSERT_GT(distanceAt(static_cast<float>(sample) / 200), -1e-3f) << trial;
        }
        if (touch) {
            ++touches;
            EXPECT_NEAR(distanceAt(touch->fraction), 0, 0.025) << trial;
        }
    }
    EXPECT_GT(touches, 50);
}

} // namespace
