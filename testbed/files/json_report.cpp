#include "files/json_report.hpp"

#include "canvas/text.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

std::string jsonText(std::string_view text) {
    std::string quoted = "\"";
    for (const char each : validUtf8(text)) {
        if (each == '"' || each == '\\') {
            quoted += {'\\', each};
        } else if (static_cast<unsigned char>(each) < ' ') {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(each));
        } else {
            quoted += each;
        }
    }
    return quoted + '"';
}

/// The fewest digits that give the same float back. Adding 0 turns -0 into 0.
std::string jsonNumber(float value) {
    return std::isfinite(value) ? fmt::format("{}", value + 0.0f) : "null";
}

std::string jsonPair(Vec2 vector) {
    return fmt::format("[{}, {}]", jsonNumber(vector.x), jsonNumber(vector.y));
}

std::string jsonBody(const sandbox::World& world, Body body) {
    return fmt::format(R"({{"name": {}, "position": {}, "angle": {}, "velocity": {}, "awake": {}}})",
                       jsonText(world.nameOf(body)), jsonPair(sandbox::position(body)),
                       jsonNumber(sandbox::angle(body)), jsonPair(sandbox::velocity(body)), sandbox::isAwake(body));
}

std::string jsonEvent(const LogEntry& entry) {
    return fmt::format(R"({{"step": {}, "type": {}, "body": {}{}{}}})", entry.step, jsonText(entry.type),
                       jsonText(entry.body), entry.target ? R"(, "target": )" + jsonText(*entry.target) : "",
                       entry.exposure ? R"(, "exposure": )" + jsonNumber(*entry.exposure) : "");
}

template <typename Item, typename Write>
std::string jsonList(const std::vector<Item>& items, Write write) {
    std::string list;
    for (const Item& item : items) {
        list.append(list.empty() ? "" : ",\n            ").append(write(item));
    }
    return '[' + list + ']';
}

} // namespace

std::string toJson(const SceneContext& context) {
    return fmt::format("{{\"engine\": {}, \"steps\": {},\n \"bodies\": {},\n \"events\": {}}}\n",
                       jsonText(sandbox::engineVersion()), context.clock.steps,
                       jsonList(context.world.bodies(), [&](Body body) { return jsonBody(context.world, body); }),
                       jsonList(context.log, jsonEvent));
}

} // namespace testbed
