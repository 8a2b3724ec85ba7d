// On Box2D 3, every scene and play has the same stateHash() on every platform. The values here were recorded on x86-64
// Linux, and prove nothing there but that behaviour is unchanged. After a change of behaviour, record them again from
// this test's output, and run `./dev cross`.

#include "harness/play.hpp"
#include "scene/scene_runner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace {

using Pinned = std::map<std::string, std::uint64_t>;

const Pinned onBox2d31{
    {"playground scene", 0xbe23e86de1d56ae7},   {"platforms scene", 0x7e6499362769dcc2},
    {"conveyors scene", 0x7f8d5bd62ca5d0da},    {"arrows scene", 0xbc5c0af77b39d09a},
    {"trajectories scene", 0x456ff6872c854b2c}, {"blasts scene", 0xb7a81c9c91606322},
    {"hitscan scene", 0x7f2019eaf49a3c3f},      {"course scene", 0x7a375769b2c23f28},
    {"harbour scene", 0xa1359ca39d5e0728},      {"artillery scene", 0x17d7dff8d3a8ce9d},
    {"blast plays", 0xbc92de7d34aa671b},        {"characters plays", 0x3086671935292ba5},
    {"fields plays", 0xf1bd15bfe2dc5e72},       {"flight plays", 0x65715a70dfd95b60},
    {"lookahead plays", 0x434c41eb3c564b83},    {"one_way plays", 0x8919bc618d6fc98b},
    {"projectiles plays", 0x880e422c7556b1ba},  {"queries plays", 0x91641983385046fc},
    {"surfaces plays", 0xd6c37b1726b2c273},
};
const Pinned onBox2d32{
    {"playground scene", 0xb4c554a8775e0bf9},   {"platforms scene", 0x7010d8f2e78786b1},
    {"conveyors scene", 0xd1569145a38b80c},     {"arrows scene", 0xdec3e0f64a268800},
    {"trajectories scene", 0x8ddec18829e5861b}, {"blasts scene", 0xa5b9fb0b623739d8},
    {"hitscan scene", 0xc5f3d9140a9ee47e},      {"course scene", 0x67adaa423fcb9cf5},
    {"harbour scene", 0x3ff07400b58a1ee2},      {"artillery scene", 0x17d7dff8d3a8ce9d},
    {"blast plays", 0x23d03c14dfdbd0c0},        {"characters plays", 0x6104118057968da2},
    {"fields plays", 0xe8e6889607181201},       {"flight plays", 0x312531442eb3a689},
    {"lookahead plays", 0x23fa9d685e8466cd},    {"one_way plays", 0x552a94c49047befe},
    {"projectiles plays", 0xa8b287f003f9daa6},  {"queries plays", 0x91641983385046fc},
    {"surfaces plays", 0x90a3f56aa4d74873},
};

constexpr int playsOfEachMechanic = 10;
constexpr int stepsBetweenHashes = 20;

void fold(std::uint64_t& hash, const knack::Mechanics& mechanics) {
    hash = hash * 0x100000001b3 + sandbox::must(mechanics.stateHash());
}

void expectPinned(const std::string& name, std::uint64_t hash) {
    const Pinned& pinned = KNACK_BOX2D == 31 ? onBox2d31 : onBox2d32;
    const auto found = pinned.find(name);
    EXPECT_TRUE(found != pinned.end() && found->second == hash)
        << (testing::Message{} << "{\"" << name << "\", 0x" << std::hex << hash << "},");
}

std::uint64_t hashOfTrack(testbed::SceneRunner& runner, double seconds) {
    std::uint64_t hash = 0;
    for (int step = 1; runner.context.clock.time < seconds; ++step) {
        runner.step();
        if (step % stepsBetweenHashes == 0) {
            fold(hash, runner.context.mechanics);
        }
    }
    return hash;
}

TEST(SameBits, InEverySceneAndAfterARestore) {
    ASSERT_GE(testbed::catalogue().size(), 9U);
    for (const testbed::SceneInfo& info : testbed::catalogue()) {
        testbed::SceneRunner runner{info};
        runner.run(1);
        const auto saved = runner.save();
        ASSERT_TRUE(saved) << info.name;
        const std::uint64_t hash = hashOfTrack(runner, info.seconds);
        expectPinned(info.name + " scene", hash);
        runner.restore(*saved);
        EXPECT_EQ(hashOfTrack(runner, info.seconds), hash) << info.name;
    }
}

TEST(SameBits, InThePlaysOfEveryMechanic) {
    int mechanics = 0;
    for (const trials::Family& family : trials::families()) {
        if (family.name != trials::playFamilyName) {
            continue;
        }
        const auto method = std::ranges::find(family.methods, trials::knackMethod, &trials::Method::name);
        std::uint64_t hash = 0;
        for (int index = 0; index < playsOfEachMechanic; ++index) {
            std::vector<trials::Measurement> measurements;
            trials::Trial trial{trials::seedOf(1, family, index), measurements, false};
            const std::unique_ptr<trials::Play> play = method->makePlay(trial);
            for (int step = 1; !play->isOver() && !play->step(); ++step) {
                if (step % stepsBetweenHashes == 0) {
                    fold(hash, play->mechanics());
                }
            }
            fold(hash, play->mechanics());
        }
        expectPinned(family.mechanic + " plays", hash);
        ++mechanics;
    }
    EXPECT_GE(mechanics, 9);
}

} // namespace
