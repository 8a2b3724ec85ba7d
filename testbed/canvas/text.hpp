#pragma once

// Names come from people's files, so they may hold any bytes.

#include <span>
#include <string>
#include <string_view>

namespace testbed {

/// The text with U+FFFD for each byte that is not part of a UTF-8 character.
std::string validUtf8(std::string_view text);

/// Valid UTF-8 with a space for each control character, fit for a picture, XML or a terminal.
std::string printable(std::string_view text);

/// Lower case, with hyphens for spaces and underscores: "Launch speed" is "launch-speed".
std::string slug(std::string_view text);

/// ` Did you mean "x"?` for the candidate that `word` is most likely a slip for, or nothing if none is close.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

/// "a, b, c".
std::string listed(std::span<const std::string> words);

} // namespace testbed
