#include "scene/scene_setting.hpp"

#include "canvas/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

namespace testbed {
namespace {

/// The words for the values of a toggle or a choice, in order.
std::vector<std::string> wordsOf(const SceneSetting& setting) {
    const auto* choice = std::get_if<Choice>(&setting.control);
    std::vector<std::string> words = choice != nullptr ? choice->names : std::vector<std::string>{"off", "on"};
    std::transform(words.begin(), words.end(), words.begin(), slug);
    return words;
}

std::optional<float> parseValue(const SceneSetting& setting, const std::string& text) {
    if (const auto* slider = std::get_if<Slider>(&setting.control)) {
        float value = 0;
        std::istringstream stream{text};
        const bool whole = stream >> value && stream.eof();
        return whole && value >= slider->low && value <= slider->high ? std::optional{value} : std::nullopt;
    }
    const std::vector<std::string> words = wordsOf(setting);
    const auto found = std::find(words.begin(), words.end(), slug(text));
    return found == words.end() ? std::nullopt : std::optional{static_cast<float>(found - words.begin())};
}

} // namespace

float SceneSetting::get() const {
    return std::visit([](const auto& each) { return static_cast<float>(*each.value); }, control);
}

void SceneSetting::set(float to) const {
    std::visit([to](const auto& each) { *each.value = static_cast<std::decay_t<decltype(*each.value)>>(to); }, control);
}

std::string usageOf(const SceneSetting& setting) {
    if (const auto* slider = std::get_if<Slider>(&setting.control)) {
        return fmt::format("{}={}..{}", slug(setting.label), slider->low, slider->high);
    }
    std::string usage = slug(setting.label);
    char separator = '=';
    for (const std::string& word : wordsOf(setting)) {
        usage += separator + word;
        separator = '|';
    }
    return usage;
}

SettingChange parseChange(const std::string& text, const std::vector<SceneSetting>& settings) {
    const std::size_t split = text.find('=');
    const std::string name = slug(text.substr(0, split));
    std::vector<std::string> names;
    for (const SceneSetting& setting : settings) {
        names.push_back(slug(setting.label));
        if (names.back() != name) {
            continue;
        }
        if (const auto value = parseValue(setting, split == std::string::npos ? "" : text.substr(split + 1))) {
            return {setting.label, *value};
        }
        throw UsageError{fmt::format("--set {}: expected {}", text, usageOf(setting))};
    }
    throw UsageError{fmt::format("There is no setting \"{}\".{} This scene has {}.", name, suggestion(name, names),
                                 names.empty() ? "none" : listed(names))};
}

} // namespace testbed
