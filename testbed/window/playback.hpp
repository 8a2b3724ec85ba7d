#pragma once

// Plays a timeline in real time, like a tape deck: pause, single step, slow motion and rewind.

#include "scene/timeline.hpp"
#include "window/camera.hpp"

namespace testbed {

enum class Driver { person, script };

class Playback {
public:
    Playback(Timeline& played, Driver first) : timeline{played}, driver{first} {}

    /// Takes the steps that are due after so many seconds, and returns how many that was.
    int advance(double elapsed, const Input& input);
    /// Pauses, and takes one step.
    void singleStep(const Input& input);
    void restart();
    /// Restarts with the scripted track.
    void startDemo();
    void open(const SceneInfo& info);
    /// Opens the scene so many places on in the catalogue.
    void browse(int places);
    void seek(int step);

    /// Runs an action. If it throws, the deck pauses and shows why.
    void attempt(const std::function<void()>& action);
    /// Seconds: the engine's and Knack's for a step, and the queries' for a frame. Smoothed.
    [[nodiscard]] const Costs& costs() const { return costs_; }
    /// Call it at the end of each frame.
    void measure();

    Timeline& timeline;
    Driver driver;
    Camera camera{};
    bool paused = false;
    float speed = 1;
    std::string problem{};

private:
    void takeStep(const Input& input);

    double owed_ = 0;             ///< Seconds of the scene's time that are not yet stepped.
    bool pausedByRewind_ = false; ///< And not by the player, so a restart plays on.
    Costs costs_{};
    int measuredSteps_ = 0;
    int measuredFrames_ = 0;
};

} // namespace testbed
