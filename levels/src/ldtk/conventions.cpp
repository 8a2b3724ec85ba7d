#include "ldtk/conventions.hpp"

#include "text.hpp"
#include "tiled/conventions.hpp"

#include <algorithm>
#include <array>

namespace knack::inline KNACK_PORT::levels::detail::ldtk {
namespace {

enum class Matter { scenery, oneWay, ladder, solid, water, sensor };

/// The first row that has a word of a name decides.
constexpr std::array<std::pair<Matter, std::string_view>, 6> vocabulary{{
    {Matter::scenery,
     " background backdrop bg foreground fg decor deco decoration shadow scenery empty air sky no non "},
    {Matter::oneWay, " oneway semisolid semi platform shelf shelve ledge jumpthrough jumpthru "},
    {Matter::ladder, " ladder vine climbable "},
    {Matter::solid, " solid wall collision collider block ground floor terrain dirt stone rock brick "},
    {Matter::water, " water liquid "},
    {Matter::sensor, " spike lava hazard kill death trigger sensor "},
}};

/// In lower case. A word ends at anything but a letter, and before a capital that follows a small letter.
std::vector<std::string> wordsOf(std::string_view name) {
    const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!words.back().empty() && !isSmall(name[i]) && !(isCapital(name[i]) && isCapital(name[i - 1]))) {
            words.emplace_back();
        }
        words.back() += isSmall(name[i]) || isCapital(name[i]) ? folded(name.substr(i, 1)) : "";
    }
    return words;
}

bool lists(std::string_view row, std::string word) {
    word.resize(word.size() - (word.ends_with('s') ? 1 : 0));
    return row.find(" " + word + " ") != std::string_view::npos;
}

/// Two words in a row count as one too, as in "one way".
std::optional<Matter> matterOf(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    for (const auto& [matter, row] : vocabulary) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (lists(row, words[i]) || (i > 0 && lists(row, words[i - 1] + words[i]))) {
                return matter;
            }
        }
    }
    return std::nullopt;
}

Properties propertiesOf(Matter matter) {
    switch (matter) {
    case Matter::oneWay: return {{"one_way", true}};
    case Matter::ladder: return {{"character_ladder", true}};
    case Matter::solid: return {{"collides", true}};
    case Matter::water: return {{"water_density", 2.0}};
    case Matter::sensor: return {{"sensor", true}};
    default: return {{"collides", false}};
    }
}

} // namespace

std::optional<Properties> Conventions::chosenFor(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        for (const Meaning& meaning : reading_.options.meanings) {
            if (!name.empty() && sameName(meaning.name, name)) {
                used_.insert(&meaning);
                Properties properties = meaning.properties;
                if (!tiled::statedCollision(properties)) {
                    properties.push_back({"collides", true});
                }
                return properties;
            }
        }
    }
    return std::nullopt;
}

bool Conventions::isLeftOut(const std::string& layer) const {
    const std::vector<std::string>& wanted = reading_.options.layers;
    return !wanted.empty() &&
           std::ranges::none_of(wanted, [&](const std::string& name) { return sameName(name, layer); });
}

bool Conventions::isScenery(const std::string& layer, bool hasParallax) const {
    return reading_.options.layers.empty() && (hasParallax || matterOf(layer) == Matter::scenery);
}

Properties Conventions::ofValue(const std::string& layer, bool scenery, const ValueNames& value) {
    const std::optional<Properties> chosen =
        chosenFor({layer + "/" + std::to_string(value.number), layer + "/" + value.name, value.name, value.group});
    if (isLeftOut(layer) || (scenery && !chosen)) {
        return propertiesOf(Matter::scenery);
    }
    if (chosen) {
        return *chosen;
    }
    for (const std::optional<Matter> matter : {matterOf(value.name), matterOf(value.group)}) {
        if (matter) {
            return propertiesOf(*matter);
        }
    }
    const bool isUsuallySolid = value.number == 1 || value.name.empty() || !reading_.options.layers.empty();
    const std::optional<Matter> ofLayer = matterOf(layer);
    return propertiesOf(ofLayer && ofLayer != Matter::scenery ? *ofLayer
                        : isUsuallySolid                      ? Matter::solid
                                                              : Matter::scenery);
}

Properties Conventions::ofTileTag(const std::string& tag) {
    const std::optional<Matter> matter = matterOf(tag);
    return chosenFor({tag}).value_or(matter && matter != Matter::scenery ? propertiesOf(*matter) : Properties{});
}

// An entity's whole name must be the word, so that a WallTorch or a WaterSprite stays a marker.
Properties Conventions::ofEntity(const std::string& identifier, const std::vector<std::string>& tags) {
    std::vector<std::string> names{identifier};
    names.insert(names.end(), tags.begin(), tags.end());
    if (std::optional<Properties> chosen = chosenFor(names)) {
        return *std::move(chosen);
    }
    for (const std::string& name : names) {
        for (const auto& [matter, row] : vocabulary) {
            if (matter != Matter::scenery && matter != Matter::sensor && lists(row, folded(name))) {
                return propertiesOf(matter);
            }
        }
    }
    return {};
}

void Conventions::noteUnusedMeanings() {
    for (const Meaning& meaning : reading_.options.meanings) {
        if (!used_.contains(&meaning)) {
            reading_.note(NoteKind::warning, "",
                          "the options give a meaning to " + inQuotes(meaning.name) +
                              ", but no value, group, tag or entity of the project takes it");
        }
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
