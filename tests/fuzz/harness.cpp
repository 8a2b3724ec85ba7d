#include "harness.hpp"

#include <knack/levels/mechanics.hpp>
#include <sandbox/random.hpp>
#include <sandbox/world.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace fuzz {
namespace {

constexpr int steps = 8;

[[noreturn]] void stop(const std::string& reason) {
    std::fprintf(stderr, "%s\n", reason.c_str());
    std::abort();
}

/// Replaces one number with one near a limit. Changing bytes at random rarely leaves a file that parses.
std::string withAnExtremeNumber(std::string text, sandbox::Random& random) {
    const std::size_t start = text.find_first_of("-0123456789", random.bits() % (text.size() + 1));
    if (start == std::string::npos) {
        return text;
    }
    const std::size_t end = std::min(text.find_first_not_of("-+.e0123456789", start), text.size());
    const std::string number = random.pick(
        {"0",   "1",    "2",     "3",   "7",    "16",   "0.5",  "0.001", "0.0056", "0.09",      "3.125",     "180",
         "999", "9999", "19999", "1e6", "1e15", "3e38", "1e-9", "1e-30", "1e-44",  "536870914", "3221225474"});
    return text.replace(start, end - start, random.chance(0.2f) ? "-" + number : number);
}

} // namespace

knack::levels::LoadOptions options() {
    return {.limits = {.tiles = 20'000, .shapes = 5'000, .textBytes = 1'000'000},
            .readFile = [](const std::string& /*path*/) { return std::optional<std::string>{}; }};
}

void play(const knack::levels::LevelResult<knack::levels::Level>& level) {
    if (!level) {
        if (level.error().file.empty() || level.error().cause.empty()) {
            stop("An error lacks its file or cause: " + level.error().message());
        }
        return;
    }
    sandbox::World world{{.gravity = level->gravity, .workers = 1}};
    knack::Mechanics mechanics{world.native()};
    if (const auto built = knack::levels::build(mechanics, *level); !built) {
        stop("A level that loaded can't be built: " + built.error().message());
    }
    for (int step = 0; step < steps; ++step) {
        if (const auto status = mechanics.step(sandbox::defaultTimeStep); !status) {
            stop("A step failed: " + status.error().message());
        }
    }
}

} // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    sandbox::Random random{seed};
    if (random.chance(0.4f)) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    const std::string text = fuzz::withAnExtremeNumber({data, data + size}, random);
    return std::copy_n(text.begin(), std::min(text.size(), capacity), data) - data;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::tryInput(std::string{data, data + size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
