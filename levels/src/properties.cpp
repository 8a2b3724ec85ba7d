#include <knack/levels/properties.hpp>

#include "text.hpp"

#include <cmath>

namespace knack::inline KNACK_PORT::levels {
namespace {

template <typename T>
const T* valueAs(const Property* property) {
    return property != nullptr ? std::get_if<T>(&property->value) : nullptr;
}

/// Someone who types "1,250" may mean either of two numbers.
bool mayGroupThousands(std::string_view text) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && text.front() != '0';
}

} // namespace

const Property* findProperty(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (detail::sameName(property.name, name)) {
            return &property;
        }
    }
    return nullptr;
}

std::optional<bool> boolProperty(const Properties& properties, std::string_view name) {
    const Property* property = findProperty(properties, name);
    if (const auto* flag = valueAs<bool>(property)) {
        return *flag;
    }
    if (const auto* text = valueAs<std::string>(property)) {
        return detail::parseBool(*text);
    }
    const auto number = numberProperty(properties, name);
    return number == 0.0 || number == 1.0 ? std::optional{number == 1.0} : std::nullopt;
}

std::optional<double> numberProperty(const Properties& properties, std::string_view name) {
    const Property* property = findProperty(properties, name);
    if (const auto* number = valueAs<double>(property); number != nullptr && std::isfinite(*number)) {
        return *number;
    }
    if (const auto* whole = valueAs<std::int64_t>(property)) {
        return static_cast<double>(*whole);
    }
    const auto* text = valueAs<std::string>(property);
    return text != nullptr && !mayGroupThousands(detail::trimmed(*text)) ? detail::parseNumber(*text) : std::nullopt;
}

std::optional<std::string> textProperty(const Properties& properties, std::string_view name) {
    const auto* text = valueAs<std::string>(findProperty(properties, name));
    return text != nullptr ? std::optional{*text} : std::nullopt;
}

std::string referenceProperty(const Properties& properties, std::string_view name) {
    const auto* number = valueAs<std::int64_t>(findProperty(properties, name));
    return number != nullptr && *number != 0 ? std::to_string(*number) : textProperty(properties, name).value_or("");
}

} // namespace knack::inline KNACK_PORT::levels
