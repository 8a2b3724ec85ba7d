#include "text.hpp"
#include "tiled/conventions.hpp"
#include "tiled/layer.hpp"
#include "tiled/raw_shape.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail {
namespace tiled {
namespace {

/// Pixels.
constexpr std::int64_t largestCell = 100'000;

/// Parallax factors that multiply to within this of 1 cancel.
constexpr double parallaxRounding = 1e-4;

class LayerWalker {
public:
    explicit LayerWalker(const Map& map) : map_{map}, wanted_{map.reading.options.layers} {}

    void walkAll() {
        walk(map_.root, {.roleInFront = wanted_.empty() ? CollisionRole::byMarks : CollisionRole::leftOut});
        for (const std::string& name : wanted_) {
            if (!found_.contains(folded(name))) {
                fail("the options name the layer " + inQuotes(name) + ", but the map has only: " + listed_);
            }
        }
    }

private:
    /// Bytes of layer names that a message lists.
    static constexpr std::size_t longestList = 400;

    void walk(Node parent, const Layer& group) {
        for (const Node node : parent.isXml() ? parent.children() : parent.list("", "layers")) {
            const std::string kind = node.isXml() ? std::string{node.name()} : node["type"].text();
            const bool hasTiles = kind == "layer" || kind == "tilelayer";
            if (!hasTiles && kind != "objectgroup" && kind != "group") {
                continue;
            }
            const std::string name = node["name"].text();
            const std::string place =
                node["id"] ? label("layer", node["id"].whole(0, UINT32_MAX), name) : "layer " + inQuotes(name);
            const Layer layer = at(place, [&] { return readLayer(node, {name, place}, group); });
            if (kind == "group") {
                walk(node, layer);
            } else {
                at(place, [&] { (hasTiles ? readTileLayer : readObjectLayer)(node, layer, map_); });
            }
        }
    }

    Layer readLayer(Node node, Layer layer, const Layer& group) {
        layer.offset = group.offset + readPixels(node, "offsetx", "offsety");
        layer.properties = readProperties(node, layer.place, map_.reading);
        map_.reading.inherit(layer.properties, group.properties);
        decideRole(node, layer, group);
        if (layer.role == CollisionRole::parallax &&
            (namesCollision(layer.name) || statedCollision(layer.properties) == true)) {
            map_.reading.note(NoteKind::skipped, layer.place, "a layer with parallax is scenery, and doesn't collide");
        }
        found_.insert(folded(layer.name));
        if (listed_.size() < longestList) {
            listed_ += (listed_.empty() ? "" : ", ") + inQuotes(layer.name);
        }
        return layer;
    }

    void decideRole(Node node, Layer& layer, const Layer& group) const {
        if (std::any_of(wanted_.begin(), wanted_.end(),
                        [&](const auto& wanted) { return sameName(wanted, layer.name); })) {
            layer.role = layer.roleInFront = CollisionRole::solid;
            return;
        }
        const bool named = namesCollision(layer.name) || namesCollision(node["class"].text());
        layer.roleInFront =
            group.roleInFront == CollisionRole::byMarks && named ? CollisionRole::solid : group.roleInFront;
        layer.parallax = {group.parallax.x * node["parallaxx"].number(1),
                          group.parallax.y * node["parallaxy"].number(1)};
        layer.role =
            length(layer.parallax - Point{1, 1}) <= parallaxRounding ? layer.roleInFront : CollisionRole::parallax;
    }

    const Map& map_;
    const std::vector<std::string>& wanted_;
    std::set<std::string> found_;
    std::string listed_;
};

} // namespace

bool collides(const Properties& properties, const TileUse& use, const Layer& layer, const Map& map) {
    if (layer.role == CollisionRole::leftOut || layer.role == CollisionRole::parallax) {
        return false;
    }
    if (const auto stated = statedCollision(properties)) {
        return *stated;
    }
    const auto& ranges = map.reading.options.solidTiles;
    const auto isListed = [&](TileRange range) { return use.gid.id() >= range.first && use.gid.id() <= range.last; };
    return layer.role == CollisionRole::solid || impliesCollision(properties) ||
           (use.tile != nullptr && (hasShapes(*use.tile) || std::any_of(ranges.begin(), ranges.end(), isListed)));
}

} // namespace tiled

void readTiled(Node root, const std::string& path, ReadContext& reading) {
    const std::string orientation = root["orientation"].text();
    if (!orientation.empty() && orientation != "orthogonal") {
        fail("the map is " + inQuotes(orientation) + ", and only orthogonal maps can be read");
    }
    Level& level = reading.level;
    level.properties = tiled::readProperties(root, "the map", reading);
    const Point cell{static_cast<double>(root["tilewidth"].whole(1, tiled::largestCell)),
                     static_cast<double>(root["tileheight"].whole(1, tiled::largestCell))};
    const double scale = reading.readGravityAndScale(cell.y);

    tiled::Assets assets{reading};
    const tiled::Map map{reading, assets, root, assets.readScope(root, path), cell, scale, root["infinite"].flag()};
    tiled::LayerWalker{map}.walkAll();
    if (std::all_of(level.bodies.begin(), level.bodies.end(),
                    [](const BodyDef& body) { return body.shapes.empty(); })) {
        reading.note(NoteKind::warning, "", std::string{tiled::howToMarkCollision});
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail
