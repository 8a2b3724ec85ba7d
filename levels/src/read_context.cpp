#include "read_context.hpp"

#include "build/check.hpp"
#include "files/disk.hpp"
#include "geometry/outline.hpp"
#include "known_properties.hpp"
#include "text.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// A polygon of two points is an edge, and so is an open two-sided chain of two.
void simplifyLine(Geometry& geometry) {
    if (const auto* polygon = std::get_if<Polygon>(&geometry); polygon != nullptr && polygon->points.size() == 2) {
        geometry = Edge{polygon->points[0], polygon->points[1]};
    }
    auto* chain = std::get_if<Chain>(&geometry);
    if (chain == nullptr) {
        return;
    }
    const Outline points = welded(toPoints(chain->points), shortestSegment, chain->loop);
    chain->points = toVecs(points);
    if (points.size() > 3 && length(points.back() - points.front()) < shortestSegment) {
        *chain = {toVecs(welded(points, shortestSegment, true)), true, chain->sides};
    }
    chain->loop = chain->loop && chain->points.size() >= 3;
    if (chain->points.size() == 2 && chain->sides == Sides::both && !chain->before && !chain->after) {
        geometry = Edge{chain->points[0], chain->points[1]};
    }
}

struct HasSize {
    /// A negative radius is kept, to be refused with the other bad numbers.
    bool operator()(const Circle& circle) const { return circle.radius < 0 || circle.radius >= smallestSize; }
    bool operator()(const Capsule& capsule) const { return (*this)(Circle{capsule.radius}); }
    bool operator()(const Polygon& polygon) const { return !simplified(toPoints(polygon.points)).empty(); }
    bool operator()(const Chain& chain) const { return chain.points.size() >= 2; }
    bool operator()(const Edge& edge) const {
        return length(toPoint(edge.point2) - toPoint(edge.point1)) >= shortestSegment;
    }
};

std::size_t shapeCount(const Geometry& geometry) {
    if (const auto* chain = std::get_if<Chain>(&geometry)) {
        return 1 + chain->points.size() * (chain->sides == Sides::both ? 2 : 1);
    }
    const auto* polygon = std::get_if<Polygon>(&geometry);
    return polygon != nullptr ? std::max<std::size_t>(1, polygon->points.size() / 4) : 1;
}

/// Why a polygon can't be filled, or nothing if it can.
std::string whyHollow(const Polygon& polygon) {
    if (polygon.points.size() > maxPolygonPoints) {
        return "the polygon has over " + std::to_string(maxPolygonPoints) + " points";
    }
    const Outline points = toPoints(polygon.points);
    const Outline outline = simplified(points);
    // The halves of a figure of eight may cancel, and leave no area.
    const bool cancels = outline.empty() && !isStraight(points);
    return cancels || meetsItself(outline) ? "the polygon's outline crosses or touches itself" : "";
}

bool hasMass(const ShapeDef& shape) {
    return shape.density > 0 && !std::holds_alternative<Edge>(shape.geometry) &&
           !std::holds_alternative<Chain>(shape.geometry);
}

} // namespace

ReadContext::ReadContext(const LoadOptions& loadOptions)
    : options{loadOptions}, tiles{options.limits.tiles, "tiles"}, shapes{options.limits.shapes, "shapes"},
      tileEdges{options.limits.shapes, "shapes (edges of tiles)"},
      textBytes{options.limits.textBytes, "bytes of names and properties"},
      fileBytes_{options.limits.fileBytes, "bytes of files"}, elements_{options.limits.elements, "elements"} {}

Document ReadContext::open(const std::string& path) {
    if (!options.readFile) {
        level.files.push_back(path);
        return {readFromDisk(path, fileBytes_), elements_};
    }
    const auto bytes = options.readFile(path);
    if (!bytes) {
        fail("there is no such file");
    }
    return open(path, *bytes);
}

Document ReadContext::open(const std::string& path, std::string_view bytes) {
    fileBytes_.spend(bytes.size());
    level.files.push_back(path);
    return {std::string{bytes}, elements_};
}

Document ReadContext::openReferred(const std::string& path, const std::string& referrer) {
    try {
        return open(path);
    } catch (LevelError& error) {
        error.file = path;
        error.cause += " (" + referrer + " refers to it)";
        throw;
    }
}

void ReadContext::note(NoteKind kind, std::string place, std::string text) {
    textBytes.spend(sizeof(Note) + place.size() + text.size());
    level.notes.push_back({kind, std::move(place), std::move(text)});
}

void ReadContext::noteNearMiss(const std::string& name, const std::string& place) {
    if (seenNames_.insert(name).second) {
        if (const std::string_view meant = nearMiss(name); !meant.empty()) {
            note(NoteKind::warning, place,
                 "the property " + inQuotes(name) + " does nothing in Knack; did you mean " + inQuotes(meant) + "?");
        }
    }
}

void ReadContext::spendOn(const Properties& properties) {
    for (const Property& property : properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        textBytes.spend(sizeof(Property) + property.name.size() + (text != nullptr ? text->size() : 0));
    }
}

void ReadContext::inherit(Properties& properties, const Properties& further) {
    spendOn(further);
    properties.insert(properties.end(), further.begin(), further.end());
}

double ReadContext::readGravityAndScale(double cellHeight) {
    constexpr double smallestScale = 1e-3;
    constexpr double largest = 1e6;
    const KnownProperties known{level.properties};
    level.gravity = {0, 0 - known.number("gravity", 10, -largest, largest)};
    const char* name = known.has("pixels_per_meter") ? "pixels_per_meter" : "pixels_per_metre";
    if (options.pixelsPerMetre != 0) {
        checkRange("the option pixelsPerMetre", options.pixelsPerMetre, smallestScale, largest);
        level.pixelsPerMetre = options.pixelsPerMetre;
    } else {
        const bool isSet = known.number(name, 0, 0, largest) != 0;
        level.pixelsPerMetre = isSet ? known.number(name, 0, smallestScale, largest) : toFloat(cellHeight);
    }
    return level.pixelsPerMetre;
}

void ReadContext::addShape(BodyDef& body, ShapeDef shape) {
    const auto place = [&] { return shape.place.empty() ? body.place : body.place + ", " + shape.place; };
    shapes.spend(shapeCount(shape.geometry));
    checkPoints(shape.geometry);
    if (auto* polygon = std::get_if<Polygon>(&shape.geometry)) {
        if (const std::string reason = whyHollow(*polygon); !reason.empty()) {
            note(NoteKind::approximated, place(), reason + ", so it is a hollow loop");
            shape.geometry = Chain{std::move(polygon->points), true, Sides::both};
            shapes.spend(shapeCount(shape.geometry));
        }
    }
    simplifyLine(shape.geometry);
    if (!std::visit(HasSize{}, shape.geometry)) {
        note(NoteKind::skipped, place(), "the shape has no size, or is too small for Box2D");
        return;
    }
    body.shapes.push_back(std::move(shape));
}

void ReadContext::addBody(BodyDef body) {
    // A dynamic body without mass neither falls nor can be pushed. Editors show it as weighing 1 kg.
    if (body.type == BodyType::dynamic && !body.mass && std::none_of(body.shapes.begin(), body.shapes.end(), hasMass)) {
        body.mass = Mass{};
    }
    level.bodies.push_back(std::move(body));
}

} // namespace knack::inline KNACK_PORT::levels::detail
