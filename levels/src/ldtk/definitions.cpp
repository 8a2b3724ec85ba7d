#include "ldtk/definitions.hpp"

#include "text.hpp"
#include "tiled/conventions.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail::ldtk {

Definitions::Definitions(Node defs, ReadContext& reading) : reading_{reading}, conventions_{reading} {
    const auto readEach = [&](const char* key, const char* kind, void (Definitions::*read)(Node)) {
        for (const Node node : at("defs", [&] { return defs.list("", key); })) {
            const std::string name = at(std::string{"defs, "} + key, [&] { return node["identifier"].text(); });
            at(std::string{kind} + " definition " + inQuotes(name), [&] { (this->*read)(node); });
        }
    };
    readEach("layers", "layer", &Definitions::readLayer);
    readEach("tilesets", "tileset", &Definitions::readTileset);
    readEach("entities", "entity", &Definitions::readEntity);
    conventions_.noteUnusedMeanings();
    for (const std::string& name : reading.options.layers) {
        if (std::ranges::none_of(layers_, [&](const auto& entry) { return sameName(entry.second.name, name); })) {
            fail("the options name the layer " + inQuotes(name) + ", which the project doesn't have");
        }
    }
}

Filling Definitions::fillingOf(std::string name, Properties properties, const std::string& listedAs) {
    const bool collides = !properties.empty() && tiled::statedCollision(properties).value_or(true);
    const bool isSensor = tiled::materialFrom(properties).sensor;
    reading_.textBytes.spend(sizeof(Meaning) + listedAs.size());
    reading_.spendOn(properties);
    reading_.level.meanings.push_back({listedAs, collides ? properties : Properties{{"collides", false}}});
    return {std::move(name), std::move(properties), collides, isSensor};
}

bool isIntGrid(Node type) {
    const std::string name = type.text();
    if (name != "IntGrid" && name != "Entities" && name != "Tiles" && name != "AutoLayer") {
        type.refuse("IntGrid, Entities, Tiles or AutoLayer");
    }
    return name == "IntGrid";
}

// Before 0.8 a value has no number but its place, and every kind of layer has a list of them.
void Definitions::readLayer(Node node) {
    const std::string name = node["identifier"].text();
    const bool hasParallax = node["parallaxFactorX"].number() != 0 || node["parallaxFactorY"].number() != 0;
    LayerDefinition& layer =
        layers_[readUid(node["uid"])] = {name, conventions_.isScenery(name, hasParallax), conventions_.isLeftOut(name)};
    if (!isIntGrid(node[node["__type"] ? "__type" : "type"])) {
        return;
    }
    std::map<Uid, std::string> groups;
    for (const Node group : node.list("", "intGridValuesGroups")) {
        groups[readUid(group["uid"])] = group["identifier"].text();
    }
    std::int64_t place = 0;
    for (const Node entry : node.list("", "intGridValues")) {
        const ValueNames value{entry["value"].whole(1, INT32_MAX, ++place), entry["identifier"].text(),
                               groups[readUid(entry["groupUid"])]};
        reading_.textBytes.spend(value.group.size());
        const std::string own = value.name.empty() ? std::to_string(value.number) : value.name;
        layer.values[value.number] =
            fillingOf(own, conventions_.ofValue(name, layer.isScenery, value), (name + "/").append(own));
    }
}

// A tile that has several tags has the properties of them all.
void Definitions::readTileset(Node node) {
    TilesetDefinition& tileset = tilesets_[readUid(node["uid"])];
    tileset.tileSize = static_cast<double>(node["tileGridSize"].whole(1, largestCell, 1));
    for (const Node entry : node.list("", "enumTags")) {
        const std::string tag = entry["enumValueId"].text();
        const Filling filling = fillingOf(tag, conventions_.ofTileTag(tag), node["identifier"].text() + "/" + tag);
        for (const Node id : filling.collides ? entry.list("", "tileIds") : std::vector<Node>{}) {
            reading_.textBytes.spend(sizeof(Filling) + tag.size());
            Filling& tile = tileset.tiles.try_emplace(id.whole(0, INT32_MAX), Filling{tag, {}, true}).first->second;
            reading_.inherit(tile.properties, filling.properties);
        }
    }
}

void Definitions::readEntity(Node node) {
    std::vector<std::string> tags;
    for (const Node tag : node.list("", "tags")) {
        tags.push_back(tag.text());
    }
    const std::string name = node["identifier"].text();
    EntityDefinition& entity = entities_[readUid(node["uid"])] = {readPixels(node["width"], node["height"]),
                                                                  {node["pivotX"].number(), node["pivotY"].number()},
                                                                  node["renderMode"].text() == "Ellipse",
                                                                  conventions_.ofEntity(name, tags)};
    if (!entity.properties.empty()) {
        fillingOf(name, entity.properties, name);
    }
    entity.properties.push_back({"class", name});
    for (std::size_t i = 0; i < tags.size(); ++i) {
        entity.properties.push_back({"tags." + std::to_string(i), tags[i]});
    }
}

LayerDefinition& Definitions::layer(Node uid) {
    const auto found = layers_.find(readUid(uid));
    if (found == layers_.end()) {
        uid.refuse("that of one of the project's layer definitions");
    }
    return found->second;
}

const EntityDefinition& Definitions::entity(Node uid) const {
    const auto found = entities_.find(readUid(uid));
    if (found == entities_.end()) {
        uid.refuse("that of one of the project's entity definitions");
    }
    return found->second;
}

const TilesetDefinition* Definitions::tileset(Node uid) const {
    const auto found = uid ? tilesets_.find(readUid(uid)) : tilesets_.end();
    return found != tilesets_.end() && !found->second.tiles.empty() ? &found->second : nullptr;
}

const Filling& Definitions::value(LayerDefinition& layer, std::int64_t number) {
    const auto [entry, isNew] = layer.values.try_emplace(number);
    if (isNew) {
        reading_.note(NoteKind::skipped, "layer " + inQuotes(layer.name),
                      "its cells of value " + std::to_string(number) + " are empty, as it defines no such value");
    }
    return entry->second;
}

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
