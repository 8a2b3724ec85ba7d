#include "harness/run.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace trials {
namespace {

using testing::HasSubstr;

struct Outcome {
    ExitCode exitCode;
    std::string out;
    std::string errors;
};

Outcome outcomeOf(const std::vector<Family>& candidates, const Request& request) {
    std::ostringstream out;
    std::ostringstream errors;
    const ExitCode exitCode = run(candidates, request, out, errors);
    return {exitCode, out.str(), errors.str()};
}

Method recording(const std::string& name, std::vector<std::uint64_t>& draws) {
    return {name, [&draws](Trial& trial) {
                draws.push_back(trial.bits());
                return true;
            }};
}

Method failingFirst(const std::string& name, int failures) {
    return {name, [failures](Trial&) mutable { return failures-- <= 0; }};
}

TEST(Trials, EveryMethodMeetsTheSameDrawsAndAnIndexRepeatsOne) {
    std::vector<std::uint64_t> ours;
    std::vector<std::uint64_t> theirs;
    const std::vector<Family> candidates{{"blast", "piles", {recording("knack", ours), recording("fan", theirs)}}};
    outcomeOf(candidates, {.trials = 3});
    ASSERT_EQ(ours.size(), 3U);
    EXPECT_EQ(ours, theirs);
    EXPECT_NE(ours[0], ours[1]);

    outcomeOf(candidates, {.method = "knack", .index = 2});
    outcomeOf(candidates, {.method = "knack", .index = 2, .seed = 2});
    ASSERT_EQ(ours.size(), 5U);
    EXPECT_EQ(ours[3], ours[2]);
    EXPECT_NE(ours[4], ours[2]);
    EXPECT_EQ(theirs.size(), 3U);
}

TEST(Trials, JsonIsOneObjectAMethodAndBaselinesMayFail) {
    const Outcome outcome = outcomeOf({{"blast", "piles", {failingFirst("knack", 0), failingFirst("fan", 4)}}},
                                      {.trials = 9, .json = true});
    EXPECT_EQ(outcome.out, R"({"mechanic": "blast", "family": "piles", "method": "knack", "trials": 9, "failures": 0}
{"mechanic": "blast", "family": "piles", "method": "fan", "trials": 9, "failures": 4}
)");
    EXPECT_EQ(outcome.exitCode, ExitCode::passed);
}

TEST(Trials, KnackMayFailOneInTenThousandAndNoMore) {
    EXPECT_EQ(outcomeOf({{"blast", "piles", {failingFirst("knack", 1)}}}, {.trials = 10'000}).exitCode,
              ExitCode::passed);
    const Outcome outcome = outcomeOf({{"blast", "piles", {failingFirst("knack", 2)}}}, {.trials = 10'000});
    EXPECT_EQ(outcome.exitCode, ExitCode::failed);
    EXPECT_THAT(outcome.out, HasSubstr("first at index 0, 1"));
    EXPECT_THAT(outcome.errors, HasSubstr("--index 0"));
}

TEST(Trials, ATrialThatThrowsHasFailed) {
    const Method throwing{"knack", [](Trial&) -> bool { throw std::runtime_error{"radius: must be positive"}; }};
    const Outcome outcome = outcomeOf({{"blast", "piles", {throwing}}}, {.trials = 1});
    EXPECT_EQ(outcome.exitCode, ExitCode::failed);
    EXPECT_THAT(outcome.errors, HasSubstr("radius: must be positive"));
}

TEST(Trials, TheTableSummarisesMeasurements) {
    const Method counting{"knack", [value = 100](Trial& trial) mutable {
                              trial.measure("error", value--);
                              return true;
                          }};
    EXPECT_THAT(outcomeOf({{"blast", "piles", {counting}}}, {.quick = true}).out,
                testing::ContainsRegex("error +median 50 +95th 95 +max 100"));
}

TEST(Trials, AnUnknownNameListsTheKnownOnes) {
    const Outcome outcome = outcomeOf({{"blast", "piles", {failingFirst("knack", 0)}}}, {.mechanic = "blats"});
    EXPECT_EQ(outcome.exitCode, ExitCode::badRequest);
    EXPECT_EQ(outcome.errors, "There is no mechanic \"blats\". Choose from: blast\n");
    EXPECT_EQ(outcome.out, "");
}

} // namespace
} // namespace trials
