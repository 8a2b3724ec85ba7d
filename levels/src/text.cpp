#include "text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// Bytes of a name that a message shows.
constexpr std::size_t longestQuote = 60;

bool isSeparator(char c) {
    return c == ' ' || c == '_' || c == '-' || c == '.' || c == '\t';
}

char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string folded(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (!isSeparator(c)) {
            result += lowerCase(c);
        }
    }
    return result;
}

bool sameName(std::string_view a, std::string_view b) {
    auto i = a.begin();
    auto j = b.begin();
    while (true) {
        i = std::find_if_not(i, a.end(), isSeparator);
        j = std::find_if_not(j, b.end(), isSeparator);
        if (i == a.end() || j == b.end()) {
            return i == a.end() && j == b.end();
        }
        if (lowerCase(*i++) != lowerCase(*j++)) {
            return false;
        }
    }
}

std::optional<double> parseNumber(std::string_view text) {
    std::string digits{trimmed(text)};
    std::replace(digits.begin(), digits.end(), ',', '.');
    // libc++ has no std::from_chars() for a double.
    std::istringstream stream{digits};
    stream.imbue(std::locale::classic());
    double number = 0;
    return stream >> number && stream.eof() && std::isfinite(number) ? std::optional{number} : std::nullopt;
}

std::optional<bool> parseBool(std::string_view text) {
    text = trimmed(text);
    if (text == "1" || sameName(text, "true") || sameName(text, "yes")) {
        return true;
    }
    if (text == "0" || sameName(text, "false") || sameName(text, "no")) {
        return false;
    }
    return std::nullopt;
}

std::string numberText(double number) {
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 7).ptr};
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min(text.size(), longestQuote);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        --length; // Don't cut a UTF-8 sequence in two.
    }
    std::string shown{text.substr(0, length)};
    std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string label(std::string_view kind, std::size_t index, std::string_view name) {
    return std::string{kind} + " " + std::to_string(index) + (name.empty() ? "" : " " + inQuotes(name));
}

} // namespace knack::inline KNACK_PORT::levels::detail
