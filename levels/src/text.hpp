#pragma once

/// @file
/// Names and numbers as text, whatever the locale.

#include <knack/engine.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace knack::inline KNACK_PORT::levels::detail {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A name in lower case and without separators: "One Way" gives "oneway".
[[nodiscard]] std::string folded(std::string_view name);

/// Whether two names fold to the same.
[[nodiscard]] bool sameName(std::string_view a, std::string_view b);

/// A finite number with a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

[[nodiscard]] std::optional<bool> parseBool(std::string_view text);

[[nodiscard]] std::string numberText(double number);

/// Text from a file, in quotes, and made short and plain enough for a message.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// "body 3 'crate'", or "body 3" if it has no name.
[[nodiscard]] std::string label(std::string_view kind, std::size_t index, std::string_view name);

} // namespace knack::inline KNACK_PORT::levels::detail
