#include "tiled/conventions.hpp"
#include "tiled/layer.hpp"
#include "tiled/raw_shape.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// An object's box in its own frame.
struct Box {
    Point topLeft{};
    Point size{};
};

Box boxOf(const Object& object) {
    if (object.form == Form::tile) {
        const Point size = object.size.x != 0 && object.size.y != 0 ? object.size : flippedSize(object.use, {});
        return {Affine::scale(-size.x, -size.y)(object.use.tileset->alignment), size};
    }
    if (object.form == Form::point) {
        return {};
    }
    if ((object.form != Form::polygon && object.form != Form::polyline) || object.points.empty()) {
        return {{}, object.size};
    }
    Point low = object.points[0];
    Point high = low;
    for (const Point p : object.points) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    return {low, high - low};
}

/// The object's shapes in metres, around the centre of its box.
std::vector<TilePart> partsAround(const Object& object, const Box& box, const Map& map) {
    const Affine boxToBody = map.toWorld() * Affine::move(-0.5 * box.size);
    if (object.form == Form::tile) {
        return partsOf(object.use, box.size, boxToBody, map.reading);
    }
    return {{rawShapeOf(object).mapped(boxToBody * Affine::move(-1 * box.topLeft))}};
}

void addParts(BodyDef& body, std::vector<TilePart> parts, ReadContext& reading) {
    for (TilePart& part : parts) {
        Properties nearestFirst = part.properties;
        reading.inherit(nearestFirst, body.properties);
        ShapeDef shape = materialFrom(nearestFirst);
        shape.geometry = part.raw.geometry();
        shape.name = std::move(part.name);
        shape.properties = std::move(part.properties);
        if (part.raw.isFaceted) {
            reading.note(NoteKind::approximated, body.place, std::string{facetedText});
        }
        reading.addShape(body, std::move(shape));
    }
}

void addObject(Object object, const Layer& layer, const Map& map) {
    Properties properties = std::move(object.properties);
    addClass(properties, object.type);
    if (object.form == Form::tile) {
        map.reading.inherit(
            properties, notOverridden(propertiesOf(object.use, map.reading), object.use.tile->sources, object.sources));
        object.type = object.type.empty() ? object.use.tile->type : object.type;
    }
    map.reading.inherit(properties, layer.properties);

    const Box box = boxOf(object);
    const Vec2 centre = toVec(map.toWorld()(layer.offset + placement(object)(box.topLeft + 0.5 * box.size)));
    const float angle = toFloat(0 - object.rotation);
    const std::string id = object.id != 0 ? std::to_string(object.id) : "";
    if (hasShape(object) && collides(properties, object.use, layer, map)) {
        BodyDef body = bodyFrom(std::move(properties));
        body.name = object.name;
        body.place = object.place;
        body.id = id;
        body.position = centre;
        body.angle = angle;
        addParts(body, partsAround(object, box, map), map.reading);
        map.reading.addBody(std::move(body));
    } else if (layer.role != CollisionRole::parallax) {
        map.reading.textBytes.spend(layer.name.size());
        const Vec2 size = toVec(1 / map.pixelsPerMetre * Point{std::abs(box.size.x), std::abs(box.size.y)});
        map.reading.level.markers.push_back(
            {object.name, object.type, centre, angle, size, std::move(properties), layer.name, id});
    }
}

} // namespace

void readObjectLayer(Node node, const Layer& layer, const Map& map) {
    for (const Node entry : node.list("object", "objects")) {
        Object object = map.assets.readObject(entry, map.scope, layer.place);
        // The error gains the layer's place on its way out.
        at(object.place.substr(layer.place.size() + 2), [&] { addObject(std::move(object), layer, map); });
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
