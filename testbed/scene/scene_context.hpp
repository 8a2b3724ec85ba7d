#pragma once

// What a scene works with: a world with Knack attached, the clock, and a log of what happened.

#include "scene/input.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <chrono>

namespace testbed {

using knack::Body;
using knack::Shape;
using knack::Vec2;
using sandbox::BodyDef;
using sandbox::BodyType;
using sandbox::Bounds;
using sandbox::box;
using sandbox::circle;
using sandbox::Level;
using sandbox::must;
using sandbox::ShapeDef;

struct Clock {
    int steps = 0;   ///< How many have been taken.
    double time = 0; ///< Seconds.
    float timeStep = sandbox::defaultTimeStep;

    [[nodiscard]] float seconds() const { return static_cast<float>(time); }
    [[nodiscard]] bool during(double from, double to) const { return time >= from && time < to; }
    /// Whether the coming step is the one that passes a moment. It is true once, at any step rate.
    [[nodiscard]] bool at(double moment) const { return time <= moment && moment < time + timeStep; }
};

/// An entry in the `events` of `knack run --json`.
struct LogEntry {
    int step = 0;
    std::string type{};
    std::string body{};
    std::optional<std::string> target{};
    std::optional<float> exposure{};
};

/// Adds the time for which it lives to a total, in seconds.
class Stopwatch {
public:
    explicit Stopwatch(double& total) : total_{&total} {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() { *total_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    double* total_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Running totals, in seconds.
struct Costs {
    double engine = 0;  ///< The engine's step, with the contact callbacks that it makes to Knack.
    double knack = 0;   ///< beforeStep() and afterStep().
    double queries = 0; ///< Previews, aiming, blasts and look-ahead.
};

class SceneContext {
public:
    explicit SceneContext(const sandbox::WorldOptions& options) : world{options}, mechanics{world.native()} {}

    /// Builds a level with its gravity and its properties. A `colour` property paints a body.
    knack::levels::BuiltLevel addLevel(const Level& level);
    /// Logs an event, under the names that the bodies have now.
    void report(std::string type, Body body, Body target = {});
    /// Counts the rest of the caller's scope as the cost of Knack's queries.
    [[nodiscard]] Stopwatch timeQuery() const { return Stopwatch{costs.queries}; }
    /// Looks ahead, and counts the cost. It is const, because that leaves the world bit for bit as it was.
    knack::Forecast lookAhead(const knack::LookAheadOptions& options, knack::LookAheadBuffer& buffer) const;

    sandbox::World world;
    knack::Mechanics mechanics;
    Clock clock{};
    Input input{}; ///< Of the step being taken, or else the last one.
    std::vector<LogEntry> log{};
    mutable Costs costs{};
};

} // namespace testbed
