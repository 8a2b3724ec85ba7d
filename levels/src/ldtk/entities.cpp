#include "ldtk/entities.hpp"

#include "text.hpp"
#include "tiled/conventions.hpp"
#include "tiled/raw_shape.hpp"

namespace knack::inline KNACK_PORT::levels::detail::ldtk {
namespace {

/// `type` is that of the field, even for an item of its list.
void addField(Node value, const std::string& name, const std::string& type, const LayerFrame& frame, Properties& out,
              ReadContext& reading) {
    reading.textBytes.spend(sizeof(Property) + name.size());
    const auto is = [&](const std::string& plain) { return type == plain || type == "Array<" + plain + ">"; };
    if (!value) {
        return;
    }
    if (value.isArray()) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            addField(value.item(i), name + "." + std::to_string(i), type, frame, out, reading);
        }
    } else if (is("Point")) {
        out.push_back({name, frame.toWorld(frame.cell * (readPixels(value["cx"], value["cy"]) + Point{0.5, 0.5}))});
    } else if (is("EntityRef")) {
        out.push_back({name, value["entityIid"].text()});
    } else if (is("Float")) {
        out.push_back({name, value.number()});
    } else if (is("Color") && value.text().starts_with('#')) {
        out.push_back({name, "#ff" + folded(value.text().substr(1))});
    } else if (value.isObject()) {
        for (const Node member : value.children()) {
            addField(value[std::string{member.name()}.c_str()], (name + ".").append(member.name()), "", frame, out,
                     reading);
        }
    } else {
        out.push_back({name, value.value()});
    }
}

void addBody(Marker marker, bool isEllipse, const std::string& place, ReadContext& reading) {
    BodyDef body = tiled::bodyFrom(std::move(marker.properties));
    body.name = marker.name;
    body.position = marker.position;
    body.place = place;
    body.id = marker.id;
    const tiled::Object outline{.form = isEllipse ? tiled::Form::ellipse : tiled::Form::rectangle,
                                .size = toPoint(marker.size)};
    const tiled::RawShape raw = rawShapeOf(outline).mapped(Affine::move(-0.5 * outline.size));
    if (raw.isFaceted) {
        reading.note(NoteKind::approximated, place, std::string{tiled::facetedText});
    }
    ShapeDef shape = tiled::materialFrom(body.properties);
    shape.geometry = raw.geometry();
    reading.addShape(body, std::move(shape));
    reading.addBody(std::move(body));
}

// Before 0.8, only its definition has an entity's size and pivot.
Marker markerOf(Node node, const EntityDefinition& definition, const LayerFrame& frame) {
    const Point size = readPixels(node["width"], node["height"], definition.size);
    const Node own = node["__pivot"];
    const Point pivot = own ? Point{own.item(0).number(), own.item(1).number()} : definition.pivot;
    if (size.x < 0 || size.y < 0 || !(length(pivot) < largestCell)) {
        fail("its width and height must not be negative, and its pivot must be from 0 to 1");
    }
    const Point centre =
        readPixels(node["px"].item(0), node["px"].item(1)) + Affine::scale(size.x, size.y)(Point{0.5, 0.5} - pivot);
    return {.type = node["__identifier"].text(),
            .position = frame.toWorld(centre),
            .size = toVec(1 / frame.pixelsPerMetre * size),
            .id = node["iid"].text()};
}

} // namespace

Properties readFields(Node owner, const LayerFrame& frame, const std::string& place, ReadContext& reading) {
    Properties properties;
    for (const Node field : owner.list("", "fieldInstances")) {
        const std::string name = field["__identifier"].text();
        reading.noteNearMiss(name, place);
        at([&] { return "field " + inQuotes(name); },
           [&] { addField(field["__value"], name, field["__type"].text(), frame, properties, reading); });
    }
    return properties;
}

void readEntities(Node layer, const LayerDefinition& definition, const Definitions& definitions,
                  const LayerFrame& frame, const std::string& place, ReadContext& reading) {
    std::size_t index = 0;
    for (const Node node : layer.list("", "entityInstances")) {
        const std::string own = label("entity", index++, node.isObject() ? node["__identifier"].text() : "");
        at(own, [&] {
            const std::string whole = (place + ", ").append(own);
            const EntityDefinition& kind = definitions.entity(node["defUid"]);
            Marker marker = markerOf(node, kind, frame);
            marker.properties = readFields(node, frame, whole, reading);
            reading.inherit(marker.properties, kind.properties);
            reading.textBytes.spend(sizeof(BodyDef) + whole.size() + definition.name.size());
            const std::string name = textProperty(marker.properties, "name").value_or("");
            marker.name = name.empty() ? marker.type : name;
            marker.layer = definition.name;
            const std::optional<bool> stated = tiled::statedCollision(marker.properties);
            if (!definition.isScenery && !definition.isLeftOut &&
                (stated ? *stated : tiled::impliesCollision(marker.properties))) {
                addBody(std::move(marker), kind.isEllipse, whole, reading);
            } else {
                reading.level.markers.push_back(std::move(marker));
            }
        });
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
