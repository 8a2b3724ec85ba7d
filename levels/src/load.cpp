#include <knack/levels/load.hpp>

#include "build/plan.hpp"
#include "mechanics/roles.hpp"
#include "read_context.hpp"

#include <tuple>

namespace knack::inline KNACK_PORT::levels {
namespace detail {
namespace {

bool isLdtk(Node root) {
    return root.isObject() && root["jsonVersion"] && (root["defs"] || root["levels"]);
}

void readByContent(Node root, const std::string& path, ReadContext& reading) {
    const std::string kind = root.isXml() ? std::string{root.name()} : root.isObject() ? root["type"].text() : "";
    if (kind == "tileset" || kind == "template") {
        fail("this is a Tiled " + kind + "; load a map that uses it");
    }
    if (isLdtk(root)) {
        readLdtk(root, path, reading);
    } else if (root.isObject() && root["layerInstances"]) {
        fail("this is one level of an LDtk project, without its definitions; load the .ldtk file and name the level");
    } else if (kind == "map" || (root.isObject() && root["layers"] && root["tilewidth"])) {
        readTiled(root, path, reading);
    } else if (root.isObject() && root["metaworld"]) {
        fail("this is a R.U.B.E editor file; export the scene as raw info (JSON) and load that");
    } else if (root.isObject() && (root["body"] || root["gravity"] || root["stepsPerSecond"])) {
        readRube(root, reading);
    } else {
        fail("this is neither a Tiled map nor a R.U.B.E scene nor an LDtk project");
    }
}

template <typename Open>
LevelResult<Level> loadWith(const std::string& path, const LoadOptions& options, const Open& open) {
    return asResult([&] {
        return inFile(path, [&] {
            ReadContext reading{options};
            readByContent(open(reading).root(), path, reading);
            checkLevel(reading.level);
            std::vector<Note> notesOfBuilding;
            std::ignore = readRoles(reading.level, notesOfBuilding);
            return std::move(reading.level);
        });
    });
}

} // namespace
} // namespace detail

LevelResult<Level> load(const std::string& path, const LoadOptions& options) {
    return detail::loadWith(path, options, [&](detail::ReadContext& reading) { return reading.open(path); });
}

LevelResult<std::vector<LevelEntry>> listLevels(const std::string& path, const LoadOptions& options) {
    using namespace detail;
    return asResult([&] {
        return inFile(path, [&] {
            ReadContext reading{options};
            const Document document = reading.open(path);
            return isLdtk(document.root()) ? listLdtkLevels(document.root(), reading) : std::vector<LevelEntry>{};
        });
    });
}

LevelResult<Level> loadText(std::string_view text, const std::string& path, const LoadOptions& options) {
    return detail::loadWith(path, options, [&](detail::ReadContext& reading) { return reading.open(path, text); });
}

} // namespace knack::inline KNACK_PORT::levels
