#pragma once

/// @file
/// The custom properties that designers put on things, for Knack's mechanics and for the game.

#include <knack/coordinates.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace knack::inline KNACK_PORT::levels {

/// A named value: `{"one_way", true}`. A colour is the text "#aarrggbb".
struct Property {
    std::string name{};
    std::variant<bool, std::int64_t, double, std::string, Vec2> value{};
};

/// Properties in order of nearness: of two with the same name, the first counts.
using Properties = std::vector<Property>;

/// The property of that name, or null. Letter case and separators don't matter: `one_way` finds `One Way`.
[[nodiscard]] const Property* findProperty(const Properties& properties, std::string_view name);

/// A property as true or false. Also reads 0, 1, "true", "false", "yes" and "no". Empty if missing or anything else.
[[nodiscard]] std::optional<bool> boolProperty(const Properties& properties, std::string_view name);

/// A property as a finite number. Also reads text such as "2.5" and "2,5", but not "1,250", which is ambiguous.
/// Empty if missing or anything else.
[[nodiscard]] std::optional<double> numberProperty(const Properties& properties, std::string_view name);

/// A property as text. Empty if it is missing or is not text.
[[nodiscard]] std::optional<std::string> textProperty(const Properties& properties, std::string_view name);

/// The id that a reference to a Tiled object or an LDtk entity holds. Empty if it is missing or refers to nothing.
[[nodiscard]] std::string referenceProperty(const Properties& properties, std::string_view name);

} // namespace knack::inline KNACK_PORT::levels
