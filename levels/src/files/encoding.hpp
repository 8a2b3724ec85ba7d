#pragma once

#include <knack/engine.hpp>

#include <string>
#include <string_view>

namespace knack::inline KNACK_PORT::levels::detail {

/// A file's text as valid UTF-8 without a byte-order mark. It may be UTF-8, UTF-16, UTF-32, or XML that declares
/// Latin-1 or Windows-1252.
[[nodiscard]] std::string toUtf8(std::string bytes);

/// Whether text is valid UTF-8.
[[nodiscard]] bool isUnicode(std::string_view text);

/// Fails with the place "line 12, column 3".
[[noreturn]] void failAtOffset(std::string_view text, std::size_t offset, std::string cause);

} // namespace knack::inline KNACK_PORT::levels::detail
