// Projectiles and Box2D 2.4's destruction listener.

#include "range.hpp"

namespace shooting {
namespace {

class Destroying : public EachAttachment {};

INSTANTIATE_TEST_SUITE_P(Attachments, Destroying, EachAttachment::all(), EachAttachment::nameOf);

TEST_P(Destroying, TheDestructionListenerHearsOnlyOfWhatTheGameMade) {
    struct Listener : b2DestructionListener {
        std::vector<const void*> gone;
        void SayGoodbye(b2Joint* joint) override { gone.push_back(joint); }
        void SayGoodbye(b2Fixture* fixture) override { gone.push_back(fixture); }
    } listener;
    Range range;
    range.world.native()->SetDestructionListener(&listener);
    const Body crate = range.addTarget(blockDef({2, 0}, 1, 2, BodyType::dynamic));
    const Body post = range.world.add(blockDef({2, 0}, 0.5f, 0.5f, BodyType::dynamic));
    setFilter(shape(post), {.mask = 0});
    const std::vector<const void*> own{range.world.addJoint(crate, post, {.kind = levels::WeldJoint{}}), shape(crate)};
    range.shoot(30, {.attachment = GetParam()});
    range.runUntilStuck();
    range.world.destroy(crate);
    EXPECT_EQ(listener.gone, own);
}

} // namespace
} // namespace shooting
