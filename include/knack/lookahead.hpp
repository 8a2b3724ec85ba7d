#pragma once

/// @file
/// "If I do this, what happens in the next N steps?" See Mechanics::lookAhead().

#include <knack/bodies.hpp>
#include <knack/events.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace knack::inline KNACK_PORT {

class Mechanics;

namespace detail {
class LookAheadRunner;
}

/// A followed body began to touch a shape, or entered a sensor. What it touches in the present is no news.
struct TrackContact {
    int step = 0;        ///< The step in which it happened. The first is 1.
    Shape ownShape{};    ///< The followed body's shape.
    Shape shape{};       ///< What it touched.
    Body body{};         ///< The body of `shape`.
    bool sensor = false; ///< One of the two is a sensor, so there is no point, normal or speed.
    Vec2 point{0, 0};    ///< Where, in the world.
    Vec2 normal{0, 0};   ///< Out of `shape`.
    float speed = 0;     ///< How fast they came together along the normal, in m/s.
};

/// What becomes of one followed body.
struct Track {
    Body body{};
    /// `poses[n]` is its pose after n steps. They end early if it is destroyed, and begin at `firstStep` instead of 0
    /// if Future::follow() was called later than `start`.
    std::span<const Pose> poses{};
    int firstStep = 0;
    std::span<const TrackContact> contacts{};
};

/// What happened in one look-ahead. Its bodies and shapes are the game's own; one that was made during the look-ahead
/// appears as none. The lists last until the buffer is used again.
struct Forecast {
    /// Whether the real world will do just this, bit for bit, given the same calls. If false it is approximate.
    bool exact = false;
    int attempt = 0;                        ///< How many forecasts came before this one in the same call.
    int steps = 0;                          ///< How many steps were taken.
    std::span<const Track> tracks{};        ///< In the order in which the bodies were followed.
    Events events{};                        ///< Knack's events of all the steps.
    std::span<const Events> eventsByStep{}; ///< `eventsByStep[n]` has those of step n; the first entry is empty.
};

/// The world as it is inside a look-ahead. Make every change through it: code that does so works in all modes.
///
/// Knack looks ahead in the game's own world and then restores it, so body(b) is b. With `alwaysCopy`, or on an engine
/// without snapshots, it uses a copy.
class KNACK_API Future {
public:
    /// The simulated world, and Knack on it. The game's handles work there. It can't be stepped, saved or restored.
    [[nodiscard]] World world() const;
    [[nodiscard]] Mechanics& mechanics();

    /// What plays the part of one of the game's bodies, shapes or joints; none if that doesn't exist here.
    /// A local look-ahead takes in a body that it had left out, unless this is called during a step.
    [[nodiscard]] Body body(Body original);
    [[nodiscard]] Shape shape(Shape original);
    [[nodiscard]] Joint joint(Joint original);
    /// The game's own body or shape for a simulated one; none if it was made during the look-ahead.
    [[nodiscard]] Body original(Body simulated) const;
    [[nodiscard]] Shape original(Shape simulated) const;
    /// Whether one of the game's bodies is being simulated. Logic for the whole level can skip those that aren't.
    [[nodiscard]] bool includes(Body original) const;

    [[nodiscard]] int attempt() const; ///< As in Forecast.
    [[nodiscard]] int step() const;    ///< How many steps have been taken.

    /// Adds a track for a simulated body, such as a shot made in world().
    Status follow(Body simulated);
    /// Takes no more steps in this attempt.
    void stop();

    Future(const Future&) = delete;
    Future& operator=(const Future&) = delete;

private:
    friend class detail::LookAheadRunner;
    explicit Future(detail::LookAheadRunner& runner) : runner_{&runner} {}
    detail::LookAheadRunner* runner_;
};

/// A rectangle of the world, in metres.
struct Vicinity {
    Vec2 lower{0, 0};
    Vec2 upper{0, 0};
};

/// Any of the callbacks may be empty. If one throws, lookAhead() puts the world back and then throws the same.
struct LookAheadOptions {
    /// How many steps to take, each as Mechanics::stepping() says. 0 to 100,000.
    int steps = 120;
    /// The game's bodies that get a Track. They may be disabled, as a pooled shot is.
    Bodies follow{};
    /// Makes the look-ahead local, and so approximate: give the part of the level in which the shot plays out. Only
    /// what is there, what can get there in time, and what those run into is stepped.
    std::optional<Vicinity> vicinity{};
    /// Uses an approximate copy even where the engine could be exact. Other threads may then read the game's world.
    bool alwaysCopy = false;

    /// The "if": launch the shot, or set off the blast. Called once in each attempt, before its steps.
    std::function<void(Future&)> start{};
    /// The game's logic, such as driving platforms. Called before each step.
    std::function<void(Future&)> eachStep{};
    /// Called after each attempt. Return true to go back to the present and try another aim, reusing the set-up.
    std::function<bool(const Forecast&)> again{};
};

/// The memory that look-aheads work in and that a Forecast points into. Keep one and use it again.
class KNACK_API LookAheadBuffer {
public:
    LookAheadBuffer();
    ~LookAheadBuffer();
    LookAheadBuffer(LookAheadBuffer&& other) noexcept;
    LookAheadBuffer& operator=(LookAheadBuffer&& other) noexcept;

private:
    friend class Mechanics;
    std::unique_ptr<detail::LookAheadRunner> runner_;
};

} // namespace knack::inline KNACK_PORT
