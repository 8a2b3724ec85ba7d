#include "draw/paint.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/shapes.hpp>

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

void paint(knack::Shape shape, Colour colour) {
    sandbox::setUserData(shape, std::bit_cast<void*>(std::uintptr_t{std::bit_cast<std::uint32_t>(colour)}));
}

knack::Body paint(knack::Body body, Colour colour) {
    for (const knack::Shape shape : sandbox::shapes(body)) {
        paint(shape, colour);
    }
    return body;
}

std::optional<Colour> paintOf(knack::Shape shape) {
    const auto bits = static_cast<std::uint32_t>(std::bit_cast<std::uintptr_t>(sandbox::userData(shape)));
    return bits == 0 ? std::nullopt : std::optional{std::bit_cast<Colour>(bits)};
}

void paintFromProperties(const knack::levels::BuiltBody& built, const knack::levels::BodyDef& body) {
    if (const auto colour = colourIn(body.properties)) {
        paint(built.body, *colour);
    }
    for (std::size_t i = 0; i < built.shapes.size(); ++i) {
        if (const auto colour = colourIn(body.shapes[i].properties)) {
            for (const knack::Shape shape : built.shapes[i].shapes) {
                paint(shape, *colour);
            }
        }
    }
}

} // namespace testbed
