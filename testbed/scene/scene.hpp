#pragma once

// A scene is a class with a Registration, in a file or folder of its own under scenes/.
//
// A scene keeps all its state in copyable members, and learns of the player only from SceneContext::input and its
// settings. That is what makes rewinding, replaying and the scripted track work without any help from the scene.

#include "canvas/canvas.hpp"
#include "scene/scene_context.hpp"
#include "scene/scene_setting.hpp"

#include <functional>
#include <memory>

namespace testbed {

class Scene {
public:
    virtual ~Scene() = default;

    /// Null if the scene has state that can't be copied. Rewinding then replays it from the start.
    [[nodiscard]] virtual std::unique_ptr<Scene> clone() const = 0;

    /// May be called before build().
    virtual std::vector<SceneSetting> settings() { return {}; }
    virtual void build(SceneContext& context) = 0;
    /// Applies the live settings: after build(), and after each change.
    virtual void configure(SceneContext& /*context*/) {}

    /// The scripted track: what a player would do in the coming step. It may steer by what it sees, and keep its own
    /// place, for it is called before every step, even when a person is playing.
    virtual Input script(const SceneContext& /*context*/) { return {}; }
    /// Acts on SceneContext::input.
    virtual void beforeStep(SceneContext& /*context*/) {}
    /// Reacts to Knack's events.
    virtual void afterStep(SceneContext& /*context*/) {}

    /// What a click at a point means: Button::grab or Button::fire.
    [[nodiscard]] virtual Button click(const SceneContext& /*context*/, Vec2 /*point*/) const { return Button::grab; }
    /// The part of the world to show. It may follow the action.
    [[nodiscard]] virtual Bounds frame(const SceneContext& context) const = 0;
    /// The world's bodies and joints are drawn for the scene, between these two.
    virtual void drawBehind(const SceneContext& /*context*/, Canvas& /*canvas*/) const {}
    virtual void draw(const SceneContext& /*context*/, Canvas& /*canvas*/) const {}
    /// A line about how things stand, such as the score.
    [[nodiscard]] virtual std::string status(const SceneContext& /*context*/) const { return {}; }
};

/// Gives a scene its clone(): `class Arrows : public CopyableScene<Arrows>`.
template <typename Derived>
class CopyableScene : public Scene {
public:
    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }

private:
    friend Derived;
    CopyableScene() = default;
};

/// A line of the on-screen help: `{"A D", "run"}`. Each word of `keys` is drawn as a key.
struct Control {
    std::string keys{};
    std::string action{};
};

struct SceneInfo {
    std::string name{};
    std::string summary{};
    int order = 0;      ///< Its place in the list.
    double seconds = 5; ///< The length of the scripted track.
    std::vector<Control> controls{};
    std::function<std::unique_ptr<Scene>()> make{};
    /// If given, the window asks it a few times a second, and restarts the scene when it says true.
    std::function<bool()> outdated{};
};

template <typename Derived>
std::unique_ptr<Scene> makeScene() {
    return std::make_unique<Derived>();
}

/// Adds a scene to the catalogue. Define one at namespace scope.
struct Registration {
    explicit Registration(SceneInfo info);
};

/// Every registered scene, in order.
const std::vector<SceneInfo>& catalogue();
/// The registered scene of that name, or null.
const SceneInfo* findScene(std::string_view name);

} // namespace testbed
