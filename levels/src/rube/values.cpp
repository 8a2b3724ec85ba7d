#include "rube/values.hpp"

#include "geometry/point.hpp"
#include "text.hpp"

#include <bit>
#include <charconv>

namespace knack::inline KNACK_PORT::levels::detail::rube {
namespace {

/// From [red, green, blue, alpha] to "#aarrggbb".
std::string readColour(Node node) {
    const std::vector<Node> channels = node.children();
    if (channels.size() != 4) {
        node.refuse("4 numbers");
    }
    std::string text = "#";
    for (const std::size_t channel : {3, 0, 1, 2}) {
        const auto byte = channels[channel].whole(0, 255);
        text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
    return text;
}

std::optional<decltype(Property::value)> readValue(Node property) {
    if (const Node node = property["bool"]) {
        return node.flag();
    }
    if (const Node node = property["int"]) {
        return node.whole(INT32_MIN, UINT32_MAX);
    }
    if (const Node node = property["float"]; node || node.isNull()) {
        return static_cast<double>(readFloat(node));
    }
    if (const Node node = property["vec2"]) {
        return readVector(node);
    }
    if (const Node node = property["color"]) {
        return readColour(node);
    }
    if (const Node node = property["string"]) {
        return node.text();
    }
    return std::nullopt;
}

} // namespace

float readFloat(Node node, float fallback) {
    const std::string text = node.isText() ? node.text() : "";
    std::uint32_t bits = 0;
    const bool isHex =
        text.size() == 8 && std::from_chars(text.data(), text.data() + 8, bits, 16).ptr == text.data() + 8;
    const float number = isHex ? std::bit_cast<float>(bits) : toFloat(node.number(fallback));
    if (!std::isfinite(number)) {
        node.refuse("a finite number");
    }
    return number;
}

Vec2 readVector(Node node) {
    if (node.isObject()) {
        return at([&] { return std::string{node.name()}; },
                  [&] { return Vec2{readFloat(node["x"]), readFloat(node["y"])}; });
    }
    if (node.isArray() || readFloat(node) != 0) {
        node.refuse("an object with x and y, or 0");
    }
    return {0, 0};
}

std::vector<Vec2> readVertices(Node node) {
    const std::vector<Node> xs = node.list("", "x");
    const std::vector<Node> ys = node.list("", "y");
    if (xs.size() != ys.size()) {
        fail("vertices has " + std::to_string(xs.size()) + " x values but " + std::to_string(ys.size()) + " y values");
    }
    std::vector<Vec2> points;
    points.reserve(xs.size());
    for (std::size_t i = 0; i < xs.size(); ++i) {
        points.push_back(Vec2{readFloat(xs[i]), readFloat(ys[i])});
    }
    return points;
}

Properties readProperties(Node owner, const std::string& place, ReadContext& reading) {
    Properties properties;
    for (const Node node : owner.list("", "customProperties")) {
        const std::string name = node["name"].text();
        if (auto value = at([&] { return "property " + inQuotes(name); }, [&] { return readValue(node); })) {
            reading.noteNearMiss(name, place);
            properties.push_back({name, std::move(*value)});
        } else {
            reading.note(NoteKind::skipped, place, "the property " + inQuotes(name) + " has no value of a known type");
        }
    }
    return properties;
}

} // namespace knack::inline KNACK_PORT::levels::detail::rube
