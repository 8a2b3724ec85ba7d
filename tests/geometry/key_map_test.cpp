#include "base/key_map.hpp"

#include <sandbox/random.hpp>

#include <gtest/gtest.h>

#include <map>

namespace {

TEST(KeyMap, AgreesWithAStandardMapThroughInsertsAndErasures) {
    sandbox::Random random{3};
    knack::detail::KeyMap map;
    std::map<std::uint64_t, knack::detail::Slot> expected;
    for (knack::detail::Slot round = 0; round < 20000; ++round) {
        const auto key = 96 * static_cast<std::uint64_t>(random.integer(1, 300));
        const auto known = expected.find(key);
        ASSERT_EQ(map.find(key), known != expected.end() ? known->second : knack::detail::noSlot);
        if (known != expected.end()) {
            map.erase(key);
            expected.erase(known);
        } else {
            map.insert(key, round);
            expected[key] = round;
        }
    }
}

} // namespace
