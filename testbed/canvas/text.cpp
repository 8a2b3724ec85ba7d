#include "canvas/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace testbed {
namespace {

/// The length of the character that starts the text, or 0 if it is not one that UTF-8 and XML allow.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return 1;
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7fU >> length);
    for (const char each : text.substr(1, length - 1)) {
        if ((each & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (each & 0x3f);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool nonCharacter = (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
    return code >= least[length - 2] && code <= 0x10ffff && !surrogate && !nonCharacter ? length : 0;
}

/// The fewest letters to add, drop, change or swap with a neighbour.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

} // namespace

std::string validUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const std::size_t length = characterLength(text);
        valid += length == 0 ? "\xef\xbf\xbd" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return valid;
}

std::string printable(std::string_view text) {
    std::string shown = validUtf8(text);
    std::replace_if(shown.begin(), shown.end(), [](unsigned char each) { return each < ' ' || each == 0x7f; }, ' ');
    return shown;
}

std::string slug(std::string_view text) {
    std::string plain{text};
    for (char& each : plain) {
        if (each == ' ' || each == '_') {
            each = '-';
        } else if (each >= 'A' && each <= 'Z') {
            each = static_cast<char>(each - 'A' + 'a');
        }
    }
    return plain;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
    const std::string typed = slug(word);
    std::string best;
    std::size_t least = typed.size() / 3 + 2;
    for (const std::string& candidate : candidates) {
        const bool shortened = typed.size() >= 3 && candidate.starts_with(typed);
        const std::size_t distance = shortened ? 1 : editDistance(typed, candidate);
        if (distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best.empty() ? best : " Did you mean \"" + best + "\"?";
}

std::string listed(std::span<const std::string> words) {
    std::string list;
    for (const std::string& word : words) {
        list.append(list.empty() ? "" : ", ").append(word);
    }
    return list;
}

} // namespace testbed
