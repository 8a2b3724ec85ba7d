#pragma once

// One run of a scene, a step at a time. The window, `knack run` and the tests all play scenes through this.

#include "scene/scene.hpp"

namespace testbed {

inline constexpr float lowestRate = 1;
inline constexpr float highestRate = 10'000;

struct PlayOptions {
    float rate = 60; ///< Steps a second.
    int workers = sandbox::defaultWorkers();
    std::vector<SettingChange> settings{};
};

class SceneRunner {
public:
    struct Checkpoint {
        knack::Snapshot world{};
        std::unique_ptr<Scene> scene{};
        Clock clock{};
        Input input{};
        std::size_t logged = 0;
        std::vector<std::pair<Body, std::string>> names{};
    };

    /// Builds the scene. Throws if it can't be built.
    explicit SceneRunner(const SceneInfo& info, const PlayOptions& options = {});

    /// Without input, the scripted track plays.
    void step(const std::optional<Input>& input = {});
    /// Plays the scripted track for that long.
    void run(double seconds);
    void change(const SettingChange& change);
    void setRate(float rate);

    /// Empty if the engine has no snapshots, or the scene can't be copied.
    std::optional<Checkpoint> save();
    /// Goes back to an earlier moment of this run.
    void restore(const Checkpoint& saved);

    /// The grid, the world and the scene's own marks.
    void draw(Canvas& canvas) const;
    [[nodiscard]] Bounds frame() const { return scene->frame(context); }

    SceneContext context;
    std::unique_ptr<Scene> scene;

private:
    void dragBodies();
    void logEvents();
};

} // namespace testbed
