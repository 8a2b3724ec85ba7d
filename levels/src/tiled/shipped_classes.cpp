#include "tiled/shipped_classes.hpp"

#include "files/document.hpp"
#include "text.hpp"

#include <algorithm>
#include <map>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

constexpr std::string_view tiledTypes =
#include "tiled_types.inc"
    ;

const std::map<std::string, Properties, std::less<>>& defaultsByClass() {
    static const auto classes = [] {
        Budget unlimited{SIZE_MAX, ""};
        const Document document{std::string{tiledTypes}, unlimited};
        std::map<std::string, Properties, std::less<>> read;
        for (const Node type : document.root().children()) {
            for (const Node member : type["members"].children()) {
                read[type["name"].text()].push_back({member["name"].text(), member["value"].value()});
            }
        }
        return read;
    }();
    return classes;
}

bool isAtDefault(const Property& property, const Properties& defaults) {
    const Property* usual = findProperty(defaults, property.name);
    const std::optional<double> number = numberProperty(defaults, property.name);
    return usual != nullptr &&
           (number ? numberProperty({property}, property.name) == number : usual->value == property.value);
}

} // namespace

void dropResolvedDefaults(std::string_view className, Properties& properties, std::size_t first) {
    if (!className.starts_with("Knack") || !defaultsByClass().contains(className)) {
        return;
    }
    const Properties& defaults = defaultsByClass().find(className)->second;
    const auto written = properties.begin() + static_cast<std::ptrdiff_t>(first);
    const auto isWritten = [&](const Property& member) {
        return std::any_of(written, properties.end(), [&](const Property& each) { return each.name == member.name; });
    };
    if (std::ranges::all_of(defaults, isWritten)) {
        const auto isUnchanged = [&](const Property& each) { return isAtDefault(each, defaults); };
        properties.erase(std::remove_if(written, properties.end(), isUnchanged), properties.end());
    }
}

std::string_view classWithMembers(const std::vector<std::string>& names) {
    for (const auto& entry : defaultsByClass()) {
        const auto isMember = [&](std::string_view name) { return findProperty(entry.second, name) != nullptr; };
        if (!names.empty() && std::ranges::all_of(names, isMember)) {
            return entry.first;
        }
    }
    return {};
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
