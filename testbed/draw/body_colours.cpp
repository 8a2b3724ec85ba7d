#include "draw/body_colours.hpp"

#include <sandbox/bodies.hpp>

#include <bit>
#include <charconv>

namespace testbed {
namespace {

std::optional<Colour> colourIn(const knack::levels::Properties& properties) {
    for (const char* name : {"colour", "color"}) {
        const std::string text = knack::levels::textProperty(properties, name).value_or("");
        const char* end = text.data() + text.size();
        std::uint32_t bits = 0;
        if ((text.size() == 7 || text.size() == 9) && text[0] == '#' &&
            std::from_chars(text.data() + 1, end, bits, 16).ptr == end) {
            return rgb(bits);
        }
    }
    return {};
}

} // namespace

knack::Body paint(knack::Body body, Colour colour) {
    sandbox::setUserData(body, std::bit_cast<void*>(std::uintptr_t{std::bit_cast<std::uint32_t>(colour)}));
    return body;
}

std::optional<Colour> paintOf(knack::Body body) {
    const auto bits = static_cast<std::uint32_t>(std::bit_cast<std::uintptr_t>(sandbox::userData(body)));
    return bits == 0 ? std::nullopt : std::optional{std::bit_cast<Colour>(bits)};
}

std::optional<Colour> colourProperty(const knack::levels::BodyDef& body) {
    std::optional<Colour> colour = colourIn(body.properties);
    for (auto shape = body.shapes.begin(); !colour && shape != body.shapes.end(); ++shape) {
        colour = colourIn(shape->properties);
    }
    return colour;
}

} // namespace testbed
