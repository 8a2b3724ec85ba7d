#include "cli/commands.hpp"

#include "canvas/text.hpp"
#include "scene/file_scene.hpp"

#include <fmt/core.h>

#include <map>

namespace testbed {
namespace {

// In the order of BodyType, Geometry and JointKind.
constexpr std::array bodyNames{"static", "kinematic", "dynamic"};
constexpr std::array geometryNames{"circle", "capsule", "polygon", "edge", "chain"};
constexpr std::array jointNames{"revolute", "prismatic", "distance", "wheel",  "weld", "rope",
                                "motor",    "mouse",     "friction", "pulley", "gear"};
static_assert(geometryNames.size() == std::variant_size_v<knack::levels::Geometry>);
static_assert(jointNames.size() == std::variant_size_v<knack::levels::JointKind>);

using Tally = std::map<std::string, int>;

void printTally(std::string_view heading, const Tally& tally) {
    // A map may have a thousand kinds of marker.
    constexpr std::size_t mostKinds = 12;
    int total = 0;
    std::vector<std::string> parts;
    for (const auto& [kind, count] : tally) {
        total += count;
        parts.push_back(fmt::format("{} {}", count, printable(kind)));
    }
    if (parts.size() > mostKinds) {
        parts.resize(mostKinds);
        parts.emplace_back("...");
    }
    fmt::print("  {:<12}{}{}\n", heading, total, parts.empty() ? "" : " (" + listed(parts) + ")");
}

void printContents(const Level& level) {
    Tally bodies;
    Tally shapes;
    Tally joints;
    Tally markers;
    Tally properties;
    const auto countProperties = [&](const knack::levels::Properties& list) {
        for (const knack::levels::Property& property : list) {
            ++properties[property.name];
        }
    };
    for (const BodyDef& body : level.bodies) {
        ++bodies[bodyNames[static_cast<std::size_t>(body.type)]];
        countProperties(body.properties);
        for (const ShapeDef& shape : body.shapes) {
            ++shapes[geometryNames[shape.geometry.index()]];
            countProperties(shape.properties);
        }
    }
    for (const sandbox::JointDef& joint : level.joints) {
        ++joints[jointNames[joint.kind.index()]];
    }
    for (const knack::levels::Marker& marker : level.markers) {
        const std::string& kind = marker.type.empty() ? marker.name : marker.type;
        ++markers[kind.empty() ? "unnamed" : kind];
    }
    printTally("bodies", bodies);
    printTally("shapes", shapes);
    printTally("joints", joints);
    printTally("markers", markers);
    printTally("properties", properties);
    fmt::print("  {:<12}({}, {}) m/s²\n", "gravity", level.gravity.x + 0.0f, level.gravity.y + 0.0f);
}

std::string describe(const knack::levels::Properties& properties) {
    using namespace knack::levels;
    if (boolProperty(properties, "collides") == false) {
        return "nothing";
    }
    std::vector<std::string> parts;
    for (const Property& property : properties) {
        const Properties one{property};
        const std::string number = fmt::format("{}", numberProperty(one, property.name).value_or(0));
        const bool* flag = std::get_if<bool>(&property.value);
        if (property.name != "collides") {
            parts.push_back(flag != nullptr && *flag
                                ? property.name
                                : property.name + " = " + textProperty(one, property.name).value_or(number));
        }
    }
    return parts.empty() ? "solid" : listed(parts);
}

void printProject(const std::vector<knack::levels::LevelEntry>& entries, const Level& level) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const knack::levels::LevelEntry& entry : entries) {
        names.push_back(entry.world.empty() ? entry.name : entry.world + "/" + entry.name);
    }
    fmt::print("  {:<12}{} ({})\n", "levels", names.size(), printable(listed(names)));
    for (const knack::levels::Meaning& meaning : level.meanings) {
        fmt::print("  {:<12}{}: {}\n", "meaning", printable(meaning.name), printable(describe(meaning.properties)));
    }
}

} // namespace

void checkFile(const std::string& path, const knack::levels::LoadOptions& options) {
    const Level level = loadLevel(path, options);
    SceneContext context{{}};
    const std::vector<knack::levels::Note> notes = context.addLevel(level).notes;
    fmt::print("{}, on Box2D {}\n", printable(path), sandbox::engineVersion());
    printContents(level);
    if (const auto entries = knack::levels::listLevels(path, options); entries && !entries->empty()) {
        printProject(*entries, level);
    }
    for (const knack::levels::Note& note : notes) {
        fmt::print("{}\n", printable(note.message()));
    }
    if (notes.empty()) {
        fmt::print("Everything in it is built exactly as described.\n");
    }
}

} // namespace testbed
