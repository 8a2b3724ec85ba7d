#pragma once

#include "harness/family.hpp"
#include "recipes/flight.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>

namespace flight_trials {

using namespace sandbox;
using trials::Trial;

/// Which side of a comparison a trial is run for.
enum class Way { knack, formula };

/// A family whose one function serves both ways.
trials::Family familyOf(std::string name, const std::function<bool(Trial&, Way)>& passes, int count,
                        double allowedFailureShare = 0);

/// A shape that pushed on the projectile in the real engine.
struct LoadedContact {
    int step = 0;
    Shape shape{};
    Vec2 point{0, 0};  ///< On the shape.
    Vec2 normal{0, 0}; ///< Out of the shape.
};

/// Reads the solver's impulses on one body. Make it before attaching Knack.
class ContactRecorder {
public:
    explicit ContactRecorder(knack::World world);
    ~ContactRecorder();
    /// Appends the pushes of the step just taken.
    void collect(Body body, int step, float timeStep, std::vector<LoadedContact>& pushes);

private:
    struct Listener;
    std::unique_ptr<Listener> listener_;
};

/// Gives a body a pose as a game on this engine would, which on Box2D 3 is through its own approximate sine.
void place(Body body, Pose pose);

struct Conditions {
    Vec2 gravity{0, -10};
    knack::Stepping stepping{};
    Vec2 wind{0, 0}; ///< As an acceleration.
};

/// A world with one projectile, which is really stepped.
class ShotScene {
public:
    ShotScene(const Conditions& conditions, const BodyDef& projectile);

    /// The flight from where the projectile is, with the wind.
    [[nodiscard]] knack::Flight flight() const;
    /// The recipe's idea of it.
    [[nodiscard]] recipes::Parabola parabola() const;
    void step();
    /// Puts the projectile back where it was made, launches it, and returns its centre at the start and after each
    /// step.
    std::vector<Vec2> fly(Vec2 launch, float angle, float seconds);
    /// How near such a path comes to a target, within a step of the promised time.
    [[nodiscard]] float missOf(const std::vector<Vec2>& path, float time, Vec2 target,
                               Vec2 targetVelocity = {0, 0}) const;

    World world;
    ContactRecorder recorder{world.native()};
    knack::Mechanics mechanics{world.native()};
    Conditions conditions;
    BodyDef description;
    Body body;
    int steps = 0;
    std::vector<LoadedContact> pushes;
};

/// Any step rate from 20 to 144 Hz, sub-step count, gravity and wind.
Conditions anyConditions(Trial& trial);
/// A dynamic body at the origin, with any damping, gravity scale, angle, spin and centre of mass.
BodyDef anyBody(Trial& trial);
/// A kite 2 m long, which is to be registered as a projectile.
BodyDef arrowBody();

enum class Missile { ball, box, dumbbell, arrow };

/// A projectile at the origin, launched any way at 4 to 50 m/s.
BodyDef missileOf(Trial& trial, Missile missile);
/// A circle, box, edge or chain loop, 0.3 to 2 m across.
knack::levels::Geometry anyObstacle(Trial& trial);

} // namespace flight_trials
