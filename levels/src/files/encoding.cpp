#include "files/encoding.hpp"

#include "failure.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

using namespace std::string_view_literals;

bool isCharacter(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/// How many bytes follow the first in a character's UTF-8.
unsigned continuationBytes(char32_t code) {
    return code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
}

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    unsigned rest = continuationBytes(code);
    text += static_cast<char>(leads[rest] | code >> (6 * rest));
    while (rest-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
    }
}

struct WideEncoding {
    std::string_view mark;
    bool bigEndian;

    [[nodiscard]] char32_t unitAt(std::string_view bytes, std::size_t offset) const {
        char32_t code = 0;
        for (std::size_t i = 0; i < mark.size(); ++i) {
            code = code << 8U | static_cast<unsigned char>(bytes[offset + (bigEndian ? i : mark.size() - 1 - i)]);
        }
        return code;
    }

    /// Without a mark, it shows in the first character, which is ASCII in both XML and JSON.
    [[nodiscard]] bool matches(std::string_view bytes) const {
        return bytes.starts_with(mark) ||
               (bytes.size() >= mark.size() && unitAt(bytes, 0) >= '\t' && unitAt(bytes, 0) <= '{');
    }

    [[nodiscard]] std::string decode(std::string_view bytes) const {
        const std::size_t width = mark.size();
        std::string text;
        for (std::size_t i = bytes.starts_with(mark) ? width : 0; i < bytes.size(); i += width) {
            char32_t code = i + width <= bytes.size() ? unitAt(bytes, i) : 0xD800;
            if (width == 2 && code >> 10U == 0x36 && i + 4 <= bytes.size() && unitAt(bytes, i + 2) >> 10U == 0x37) {
                i += 2;
                code = 0x10000 + ((code & 0x3FFU) << 10U | (unitAt(bytes, i) & 0x3FFU));
            }
            if (!isCharacter(code)) {
                failAtOffset(text, text.size(),
                             width == 2 ? "the UTF-16 text is damaged" : "the UTF-32 text is damaged");
            }
            appendUtf8(text, code);
        }
        return text;
    }
};

bool declaresWesternEncoding(std::string_view bytes) {
    const std::string declaration = folded(bytes.starts_with("<?xml") ? bytes.substr(0, bytes.find('>')) : "");
    const std::array names{"iso88591\"", "iso88591'", "latin1", "windows1252", "cp1252"};
    return std::any_of(names.begin(), names.end(),
                       [&](auto name) { return declaration.find(name) != std::string::npos; });
}

/// Windows-1252 is Latin-1 with printable characters in place of the control codes 0x80 to 0x9F.
std::string fromWindows1252(std::string_view bytes) {
    constexpr std::u32string_view printable = U"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160"
                                              U"\u2039\u0152\uFFFD\u017D\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022"
                                              U"\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::string text;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        appendUtf8(text, byte >= 0x80 && byte < 0xA0 ? printable[byte - 0x80U] : byte);
    }
    return text;
}

} // namespace

std::size_t firstInvalidUtf8(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto lead = static_cast<unsigned char>(text[i]);
        if (lead < 0x80) {
            continue;
        }
        const unsigned rest = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        bool valid = lead >= 0xC0 && lead < 0xF8 && i + rest < text.size();
        char32_t code = lead & (0x3FU >> rest);
        for (unsigned k = 1; valid && k <= rest; ++k) {
            const auto byte = static_cast<unsigned char>(text[i + k]);
            valid = byte >> 6U == 2;
            code = code << 6U | (byte & 0x3FU);
        }
        if (!valid || !isCharacter(code) || continuationBytes(code) != rest) {
            return i;
        }
        i += rest;
    }
    return std::string_view::npos;
}

std::string toUtf8(std::string bytes) {
    constexpr std::array<WideEncoding, 4> wide{
        {{"\xFF\xFE\0\0"sv, false}, {"\0\0\xFE\xFF"sv, true}, {"\xFF\xFE"sv, false}, {"\xFE\xFF"sv, true}}};
    for (const WideEncoding& encoding : wide) {
        if (encoding.matches(bytes)) {
            return encoding.decode(bytes);
        }
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    } else if (declaresWesternEncoding(bytes)) {
        return fromWindows1252(bytes);
    }
    if (const std::size_t offset = firstInvalidUtf8(bytes); offset != std::string_view::npos) {
        failAtOffset(bytes, offset, "this is not UTF-8 or UTF-16 text; if it is a level, save it as UTF-8");
    }
    return bytes;
}

void failAtOffset(std::string_view text, std::size_t offset, std::string cause) {
    const std::string_view before = text.substr(0, offset);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    throw LevelError{"", "line " + std::to_string(line) + ", column " + std::to_string(column), std::move(cause)};
}

} // namespace knack::inline KNACK_PORT::levels::detail
