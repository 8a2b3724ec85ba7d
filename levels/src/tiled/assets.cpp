#include "tiled/assets.hpp"

#include "files/disk.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Pixels. It keeps every product finite; the limit in metres is checked later.
constexpr double mostPixels = 1e9;

Point parsePair(std::string_view pair) {
    const std::size_t comma = pair.find(',');
    const auto x = parseNumber(pair.substr(0, comma));
    const auto y = comma != pair.npos && comma == pair.rfind(',') ? parseNumber(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || std::abs(*x) > mostPixels || std::abs(*y) > mostPixels) {
        fail("a point must be x,y in pixels, with decimal points and no spaces, not " + inQuotes(pair));
    }
    return {*x, *y};
}

Outline readPoints(Node node) {
    Outline points;
    if (!node.isXml()) {
        for (const Node point : node.children()) {
            points.push_back(readPixels(point, "x", "y"));
        }
        return points;
    }
    const std::string text = node["points"].text();
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        points.push_back(parsePair(pair));
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

void readForm(Node node, Object& object) {
    constexpr std::array<std::pair<const char*, Form>, 6> forms{{{"ellipse", Form::ellipse},
                                                                 {"capsule", Form::capsule},
                                                                 {"point", Form::point},
                                                                 {"text", Form::text},
                                                                 {"polygon", Form::polygon},
                                                                 {"polyline", Form::polyline}}};
    for (const auto& [name, form] : forms) {
        const Node part = node[name];
        if (part && (form == Form::polygon || form == Form::polyline)) {
            object.form = form;
            object.points = readPoints(part);
        } else if (part && (part.isXml() || part.isObject() || part.flag())) {
            object.form = form;
        }
    }
}

Point readAlignment(Node node) {
    constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                    "right",   "bottomleft", "bottom",   "bottomright"};
    const std::string name = node.text();
    if (name.empty() || name == "unspecified") {
        return Tileset{}.alignment;
    }
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        node.refuse("one such as topleft, center or bottom");
    }
    const auto [row, column] = std::div(static_cast<int>(found - names.begin()), 3);
    return {column / 2.0, row / 2.0};
}

/// Old JSON keeps tiles in a dictionary by id.
std::uint32_t readTileId(Node collection, Node tile) {
    const double id = collection.isObject() ? parseNumber(tile.name()).value_or(-1) : tile["id"].number();
    if (id < 0 || id > INT32_MAX || id != std::floor(id)) {
        fail("a tile's id must be a whole number, 0 or more");
    }
    return static_cast<std::uint32_t>(id);
}

} // namespace

Point readPixels(Node node, const char* x, const char* y, Point fallback) {
    const auto read = [&](const char* name, double otherwise) {
        const double pixels = node[name].number(otherwise);
        if (std::abs(pixels) > mostPixels) {
            node[name].refuse("within " + numberText(mostPixels) + " pixels");
        }
        return pixels;
    };
    return {read(x, fallback.x), read(y, fallback.y)};
}

Gid readGid(Node node) {
    return {static_cast<std::uint32_t>(node.whole(INT32_MIN, UINT32_MAX))};
}

std::string readClass(Node node) {
    const std::string type = node["type"].text();
    return type.empty() ? node["class"].text() : type;
}

template <typename T, typename Read>
const T& Assets::external(std::map<std::string, T>& cache, const Scope& scope, Node reference, const Read& read) {
    const std::string path = pathBeside(scope.file, reference.text());
    if (const auto found = cache.find(path); found != cache.end()) {
        return found->second;
    }
    if (std::find(unfinished_.begin(), unfinished_.end(), path) != unfinished_.end()) {
        fail("the files form a cycle: " + inQuotes(reference.text()) + " needs itself");
    }
    if (unfinished_.size() >= maxNesting) {
        fail("files that name other files are nested over the limit of " + std::to_string(maxNesting) + " levels");
    }
    unfinished_.push_back(path);
    const Document document = reading_.openReferred(path, scope.file);
    T value = inFile(path, [&] { return read(document.root(), path); });
    unfinished_.pop_back();
    return cache.emplace(path, std::move(value)).first->second;
}

Scope Assets::readScope(Node root, const std::string& file) {
    Scope scope{file};
    const bool single = !root.isXml() && root["tileset"];
    for (const Node node : single ? std::vector{root["tileset"]} : root.list("tileset", "tilesets")) {
        const auto first = static_cast<std::uint32_t>(node["firstgid"].whole(1, INT32_MAX, 1));
        if (node["source"]) {
            scope.tilesets[first] = &external(tilesets_, scope, node["source"], [&](Node top, const std::string& path) {
                if (top.isXml() ? top.name() != "tileset" : top["layers"] || !(top["tilewidth"] || top["tiles"])) {
                    fail("this is not a Tiled tileset");
                }
                return readTileset(top, path);
            });
        } else {
            embedded_.push_back(std::make_unique<Tileset>(readTileset(node, file)));
            scope.tilesets[first] = embedded_.back().get();
        }
    }
    return scope;
}

Tileset Assets::readTileset(Node node, const std::string& file) {
    Tileset tileset{.name = node["name"].text()};
    const std::string place = "tileset " + inQuotes(tileset.name);
    at(place, [&] {
        tileset.offset = readPixels(node["tileoffset"], "x", "y");
        tileset.alignment = readAlignment(node["objectalignment"]);
        tileset.fitsGrid = node["tilerendersize"].text() == "grid";
        tileset.keepsAspect = node["fillmode"].text() == "preserve-aspect-fit";
        tileset.count = static_cast<std::uint32_t>(node["tilecount"].whole(0, INT32_MAX));
        tileset.plainTile.size = readPixels(node, "tilewidth", "tileheight");
        tileset.properties = readProperties(node, place, reading_);

        const Node tiles = node.isXml() ? Node{} : node["tiles"];
        for (const Node entry : tiles.isObject() ? tiles.children() : node.list("tile", "tiles")) {
            const std::uint32_t id = readTileId(tiles, entry);
            Tile& tile = tileset.tiles.emplace(id, tileset.plainTile).first->second;
            const std::string where = label("tile", id, "");
            at(where, [&] { readTile(entry, tile, {file}, (place + ", ").append(where)); });
        }
        const Node old = node["tileproperties"];
        for (const Node entry : old.isObject() ? old.children() : std::vector<Node>{}) {
            Tile& tile = tileset.tiles.emplace(readTileId(old, entry), tileset.plainTile).first->second;
            tile.properties = readPropertyList(entry, place, reading_);
        }
    });
    return tileset;
}

void Assets::readTile(Node node, Tile& tile, const Scope& scope, const std::string& place) {
    tile.type = readClass(node);
    tile.size = node.isXml() ? readPixels(node["image"], "width", "height", tile.size)
                             : readPixels(node, "imagewidth", "imageheight", tile.size);
    tile.size = readPixels(node, "width", "height", tile.size);
    tile.properties = readProperties(node, place, reading_, &tile.sources);
    const Node group = node["objectgroup"];
    const Point offset = readPixels(group, "offsetx", "offsety");
    const Properties shared = readProperties(group, place, reading_);
    for (const Node shape : group.list("object", "objects")) {
        Object object = readObject(shape, scope, place);
        object.position = object.position + offset;
        reading_.inherit(object.properties, shared);
        tile.shapes.push_back(std::move(object));
    }
}

Object Assets::fromTemplate(Node reference, const Scope& scope) {
    const Object& original = external(templates_, scope, reference, [&](Node top, const std::string& path) {
        if (!top["object"] || (top.isXml() && top.name() != "template")) {
            fail("this is not a Tiled template");
        }
        return readObject(top["object"], readScope(top, path), "template " + inQuotes(reference.text()));
    });
    reading_.textBytes.spend(original.name.size() + original.type.size() + original.points.size() * sizeof(Point));
    reading_.spendOn(original.properties);
    return original;
}

Object Assets::readObject(Node node, const Scope& scope, const std::string& owner) {
    const auto id = static_cast<std::size_t>(node["id"].whole(0, UINT32_MAX));
    const std::string ownName = node["name"].text();
    return at(label("object", id, ownName), [&] {
        Object object = node["template"] ? fromTemplate(node["template"], scope) : Object{};
        object.name = node["name"] ? ownName : object.name;
        object.place = owner + ", " + label("object", id, object.name);
        if (std::string type = readClass(node); !type.empty()) {
            object.type = std::move(type);
        }
        object.position = readPixels(node, "x", "y");
        object.size = readPixels(node, "width", "height", object.size);
        if (node["rotation"]) {
            object.rotation = std::remainder(node["rotation"].number(), 360) * std::numbers::pi / 180;
        }
        readForm(node, object);
        if (const Gid gid = readGid(node["gid"]); gid.id() != 0) {
            object.form = Form::tile;
            object.use = findTile(gid, scope, object.place);
        }
        PropertySources sources;
        Properties properties = readProperties(node, object.place, reading_, &sources);
        reading_.inherit(properties, notOverridden(std::move(object.properties), object.sources, sources));
        sources.names.merge(object.sources.names);
        sources.ofMember.merge(object.sources.ofMember);
        object.properties = std::move(properties);
        object.sources = std::move(sources);
        object.id = id;
        return object;
    });
}

TileUse Assets::findTile(Gid gid, const Scope& scope, const std::string& place) {
    auto found = scope.tilesets.upper_bound(gid.id());
    if (found == scope.tilesets.begin()) {
        fail("the tile id " + std::to_string(gid.id()) + " is in no tileset");
    }
    const auto& [first, tileset] = *--found;
    if (const auto tile = tileset->tiles.find(gid.id() - first); tile != tileset->tiles.end()) {
        return {tileset, &tile->second, gid};
    }
    // Tiled keeps such ids, as when a tileset's image has shrunk.
    if (tileset->count != 0 && gid.id() - first >= tileset->count && overrun_.insert(tileset).second) {
        reading_.note(NoteKind::warning, place,
                      "the tile id " + std::to_string(gid.id()) + " is past the end of tileset " +
                          inQuotes(tileset->name) + ", so it counts as a plain tile");
    }
    return {tileset, &tileset->plainTile, gid};
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
