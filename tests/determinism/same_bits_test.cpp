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
    {"playground scene", 0xe411152b24e6b20f},   {"platforms scene", 0x7c38b664445d0e2c},
    {"conveyors scene", 0x7f8d5bd62ca5d0da},    {"arrows scene", 0xd703b99961e3ba93},
    {"trajectories scene", 0x456ff6872c854b2c}, {"blasts scene", 0xb7a81c9c91606322},
    {"hitscan scene", 0x7f2019eaf49a3c3f},      {"course scene", 0x5c6357f898003412},
    {"harbour scene", 0xc30feee1a31ff416},      {"artillery scene", 0x17d7dff8d3a8ce9d},
    {"blast plays", 0x9ddb12fc335ff300},        {"characters plays", 0x2122181353514ad1},
    {"fields plays", 0xf1bd15bfe2dc5e72},       {"flight plays", 0xdafbf02b3d68ec20},
    {"lookahead plays", 0xc6b299991f8660b4},    {"one_way plays", 0xa7ce03398b2e40f7},
    {"projectiles plays", 0xc97b30af0ccae195},  {"queries plays", 0x91641983385046fc},
    {"surfaces plays", 0xd6c37b1726b2c273},
};
const Pinned onBox2d32{
    {"playground scene", 0x99dfd79045f14343},   {"platforms scene", 0xc9e62f926a133c77},
    {"conveyors scene", 0xd1569145a38b80c},     {"arrows scene", 0xd921249ad26be174},
    {"trajectories scene", 0x8ddec18829e5861b}, {"blasts scene", 0xa5b9fb0b623739d8},
    {"hitscan scene", 0xc5f3d9140a9ee47e},      {"course scene", 0xc6685243f7325e3a},
    {"harbour scene", 0x72bed03ea9577d90},      {"artillery scene", 0x17d7dff8d3a8ce9d},
    {"blast plays", 0x939c5c94f8b4c66e},        {"characters plays", 0xd6d39f62963f04fd},
    {"fields plays", 0xe8e6889607181201},       {"flight plays", 0x817b28e19953ced7},
    {"lookahead plays", 0x8b104939073fb804},    {"one_way plays", 0xb77cb5a9028e7720},
    {"projectiles plays", 0xe58499830a263f3a},  {"queries plays", 0x91641983385046fc},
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
