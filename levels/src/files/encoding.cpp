#include "files/encoding.hpp"

#include "failure.hpp"
#include "text.hpp"

#include <iconv.h>

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// Returns whether `out` got all of it, and not only what comes before a fault.
bool convert(std::string_view bytes, const char* from, const char* to, std::string& out) {
    out.resize(3 * bytes.size());
    char* source = const_cast<char*>(bytes.data());
    char* target = out.data();
    std::size_t unread = bytes.size();
    std::size_t room = out.size();
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        fail(std::string{"this system can't read "} + from + " text; save the file as UTF-8");
    }
    iconv(converter, &source, &unread, &target, &room);
    iconv_close(converter);
    out.resize(out.size() - room);
    return unread == 0;
}

/// XML and JSON begin with an ASCII character, so where the zero bytes or a byte-order mark lie tells the encoding.
const char* encodingOf(std::string_view bytes) {
    const auto isZero = [&](std::size_t index) { return index < bytes.size() && bytes[index] == 0; };
    if (isZero(0) || bytes.starts_with("\xFE\xFF")) {
        return isZero(1) ? "UTF-32BE" : "UTF-16BE";
    }
    if (isZero(1) || bytes.starts_with("\xFF\xFE")) {
        return isZero(2) && isZero(3) ? "UTF-32LE" : "UTF-16LE";
    }
    const std::string declaration = folded(bytes.starts_with("<?xml") ? bytes.substr(0, bytes.find('>')) : "");
    const auto names = {"iso88591\"", "iso88591'", "latin1", "windows1252", "cp1252"};
    const auto isDeclared = [&](const char* name) { return declaration.find(name) != std::string::npos; };
    return std::ranges::any_of(names, isDeclared) ? "WINDOWS-1252" : "UTF-8";
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<signed char>(c) > 0; });
}

} // namespace

bool isUnicode(std::string_view text) {
    std::string unused;
    return isAscii(text) || convert(text, "UTF-8", "UTF-16LE", unused);
}

std::string toUtf8(std::string bytes) {
    if (isAscii(bytes)) {
        return bytes;
    }
    std::string text;
    if (!convert(bytes, encodingOf(bytes), "UTF-8", text)) {
        failAtOffset(text, text.size(), "this is not UTF-8 or UTF-16 text; if it is a level, save it as UTF-8");
    }
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

void failAtOffset(std::string_view text, std::size_t offset, std::string cause) {
    const std::string_view before = text.substr(0, offset);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    throw LevelError{"", "line " + std::to_string(line) + ", column " + std::to_string(column), std::move(cause)};
}

} // namespace knack::inline KNACK_PORT::levels::detail
