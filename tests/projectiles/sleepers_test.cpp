// So many sleeping projectiles that they are reviewed in turns. What the game does to one still shows in the next step.

#include "range.hpp"

namespace shooting {
namespace {

class Sleepers : public EachAttachment {
protected:
    static constexpr int count = 600;

    Sleepers() {
        for (int i = 0; i < count; ++i) {
            const Vec2 face{3, 2 * static_cast<float>(i)};
            BodyDef block = blockDef(face, 1, 1, i % 2 == 0 ? BodyType::fixed : BodyType::dynamic);
            block.linearDamping = block.angularDamping = 30;
            hosts.push_back(range.addTarget(block));
            arrows.push_back(range.launch(arrowDef({0, face.y}, {30, 0}), {.attachment = GetParam()}));
        }
        range.run(90);
    }

    /// The cause of the only release in the next step.
    ReleaseCause nextRelease(int arrow) {
        range.released.clear();
        range.run(1);
        EXPECT_EQ(range.released.size(), 1U);
        EXPECT_EQ(range.released.at(0).projectile, arrows[arrow].id);
        return range.released.at(0).cause;
    }

    Range range;
    std::vector<Body> hosts;
    std::vector<Shot> arrows;
};

INSTANTIATE_TEST_SUITE_P(Attachments, Sleepers, EachAttachment::all(), EachAttachment::nameOf);

TEST_P(Sleepers, AreLetGoInTheNextStep) {
    ASSERT_EQ(range.stuck.size(), std::size_t{count});
    for (int first = 0; first < 60; first += 5) {
        range.world.destroy(hosts[first]);
        EXPECT_EQ(nextRelease(first), ReleaseCause::hostGone);
        range.world.destroy(shape(hosts[first + 1]));
        EXPECT_EQ(nextRelease(first + 1), ReleaseCause::hostGone);
        const bool weldedToStatic = GetParam() == knack::Attachment::weld && type(hosts[first + 2]) == BodyType::fixed;
        if (!(engine::misplacesJoints && weldedToStatic)) {
            setEnabled(arrows[first + 2].body, !isEnabled(arrows[first + 2].body));
            EXPECT_EQ(nextRelease(first + 2), ReleaseCause::pulled);
        }
        must(range.projectiles.set(arrows[first + 3].id, {.attachment = GetParam(), .lifetime = 1}));
        EXPECT_EQ(nextRelease(first + 3), ReleaseCause::expired);
    }
}

TEST_P(Sleepers, FollowTheirHostsInTheNextStep) {
    for (int i = 0; i < 24; ++i) {
        const Vec2 seat = localPoint(hosts[i], position(arrows[i].body));
        const Vec2 before = position(hosts[i]);
        if (i % 4 == 1) {
            range.world.add({.type = BodyType::dynamic,
                             .position = before + Vec2{1, 0},
                             .velocity = {-20, 0},
                             .shapes = {{.geometry = circle(0.5f), .density = 10}}});
        } else {
            setPose(hosts[i], {before + Vec2{0.3f, 0}, 0});
        }
        range.run(1);
        EXPECT_GT(distance(position(hosts[i]), before), 0.05f) << i;
        EXPECT_VEC_NEAR(localPoint(hosts[i], position(arrows[i].body)), seat, 0.02) << i;
    }
}

TEST_P(Sleepers, ExpireOnTime) {
    for (int i = 0; i < 8; ++i) {
        const float lifetime = range.projectiles.stuck(arrows[i].id)->age + 10.5f * timeStep;
        must(range.projectiles.set(arrows[i].id, {.attachment = GetParam(), .lifetime = lifetime}));
    }
    range.run(11);
    EXPECT_EQ(range.released.size(), 0U);
    range.run(1);
    EXPECT_EQ(range.released.size(), 8U);
}

} // namespace
} // namespace shooting
