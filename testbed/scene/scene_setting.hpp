#pragma once

// A scene's live settings. The window shows them as widgets, and `--set NAME=VALUE` reaches them by name.

#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace testbed {

/// A mistake on the command line, as opposed to a fault in a file.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Slider {
    float* value = nullptr;
    float low = 0;
    float high = 1;
    const char* format = "%.1f"; ///< For printf, with the unit.
};

struct Toggle {
    bool* value = nullptr;
};

struct Choice {
    int* value = nullptr;
    std::vector<std::string> names{};
};

enum class SettingEffect {
    live,     ///< Scene::configure() applies it.
    restarts, ///< Only Scene::build() can.
};

/// Points into the scene that declared it.
struct SceneSetting {
    std::string label{};
    std::variant<Slider, Toggle, Choice> control{};
    SettingEffect effect = SettingEffect::live;

    /// A toggle counts as 0 or 1, and a choice as its index.
    [[nodiscard]] float get() const;
    void set(float to) const;
};

/// A new value for the setting with that label.
struct SettingChange {
    std::string label{};
    float value = 0;
};

/// Reads "launch-speed=40", "usual-recipe=on" or "attachment=merge". Throws a UsageError that says what is allowed.
SettingChange parseChange(const std::string& text, const std::vector<SceneSetting>& settings);

/// What `--set` takes for a setting: "launch-speed=10..120".
std::string usageOf(const SceneSetting& setting);

} // namespace testbed
