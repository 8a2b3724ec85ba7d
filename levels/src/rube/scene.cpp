#include "geometry/point.hpp"
#include "rube/values.hpp"
#include "text.hpp"

namespace knack::inline KNACK_PORT::levels::detail {
namespace rube {
namespace {

/// The share of a saved inertia that may be rounding error, since it was summed in floats.
constexpr double inertiaRounding = 2e-6;

std::optional<Vec2> readGhost(Node shape, const char* flag, const char* vertex) {
    return shape[flag].flag() ? std::optional{readVector(shape[vertex])} : std::nullopt;
}

/// Scenes date from when every edge and chain was solid from both sides.
std::optional<Geometry> readGeometry(Node fixture) {
    if (const Node circle = fixture["circle"]) {
        return Circle{readFloat(circle["radius"]), readVector(circle["center"])};
    }
    if (const Node polygon = fixture["polygon"]) {
        return Polygon{readVertices(polygon["vertices"])};
    }
    if (const Node edge = fixture["edge"]) {
        return Chain{{readVector(edge["vertex1"]), readVector(edge["vertex2"])},
                     false,
                     Sides::both,
                     readGhost(edge, "hasVertex0", "vertex0"),
                     readGhost(edge, "hasVertex3", "vertex3")};
    }
    if (const Node loop = fixture["loop"]) {
        return Chain{readVertices(loop["vertices"]), true, Sides::both};
    }
    if (const Node chain = fixture["chain"]) {
        return Chain{readVertices(chain["vertices"]), false, Sides::both,
                     readGhost(chain, "hasPrevVertex", "prevVertex"), readGhost(chain, "hasNextVertex", "nextVertex")};
    }
    return std::nullopt;
}

/// Scenes have 16 categories, so all 16 means all.
Categories readCategories(Node node, std::int64_t fallback) {
    const auto bits = static_cast<std::uint32_t>(node.whole(INT32_MIN, UINT32_MAX, fallback));
    return bits == 0xFFFF || bits == UINT32_MAX ? allCategories : bits;
}

void readFixture(Node node, const std::string& place, BodyDef& body, ReadContext& reading) {
    auto geometry = readGeometry(node);
    if (!geometry) {
        reading.note(NoteKind::skipped, body.place + ", " + place, "it has no circle, polygon, edge, loop or chain");
        return;
    }
    const Categories category = readCategories(node["filter-categoryBits"], 1);
    reading.addShape(body, {.geometry = std::move(*geometry),
                            .density = readFloat(node["density"]),
                            .friction = readFloat(node["friction"]),
                            .restitution = readFloat(node["restitution"]),
                            .sensor = node["sensor"].flag(),
                            .filter = {category == allCategories ? 0xFFFF : category,
                                       readCategories(node["filter-maskBits"], 0xFFFF),
                                       static_cast<int>(node["filter-groupIndex"].whole(INT16_MIN, INT16_MAX))},
                            .name = node["name"].text(),
                            .properties = readProperties(node, body.place + ", " + place, reading),
                            .place = place});
}

/// The file's inertia is about the body's origin.
std::optional<Mass> readMass(Node body) {
    const float mass = readFloat(body["massData-mass"]);
    if (mass == 0) {
        return std::nullopt;
    }
    const Vec2 centre = readVector(body["massData-center"]);
    const double aboutOrigin = body["fixedRotation"].flag() ? 0 : readFloat(body["massData-I"]);
    const double aboutCentre = aboutOrigin - mass * dot(toPoint(centre), toPoint(centre));
    if (aboutOrigin == 0 || std::abs(aboutCentre) <= inertiaRounding * aboutOrigin) {
        return Mass{mass, centre, 0};
    }
    if (aboutCentre < 0) {
        fail("massData-I is about the body's origin, so it must be at least mass times the square of massData-center");
    }
    return Mass{mass, centre, toFloat(aboutCentre)};
}

// To R.U.B.E's loader, a world that doesn't allow sleep in so many words forbids it, yet leaves its sleepers asleep.
void readBody(Node node, const std::string& place, Node worldSleeps, ReadContext& reading) {
    BodyDef body{.name = node["name"].text(),
                 .type = static_cast<BodyType>(node["type"].whole(0, 2)),
                 .position = readVector(node["position"]),
                 .angle = readFloat(node["angle"]),
                 .velocity = readVector(node["linearVelocity"]),
                 .angularVelocity = readFloat(node["angularVelocity"]),
                 .linearDamping = readFloat(node["linearDamping"]),
                 .angularDamping = readFloat(node["angularDamping"]),
                 .gravityScale = readFloat(node["gravityScale"], 1),
                 .bullet = node["bullet"].flag(),
                 .fixedRotation = node["fixedRotation"].flag(),
                 .allowSleep = node["allowSleep"].flag(true) && worldSleeps.flag(!node["awake"].flag()),
                 .awake = node["awake"].flag(),
                 .enabled = node["active"].flag(true),
                 .properties = readProperties(node, place, reading),
                 .place = place};
    if (body.type == BodyType::dynamic) {
        body.mass = readMass(node);
    }
    std::size_t index = 0;
    for (const Node fixture : node.list("", "fixture")) {
        const std::string where = label("fixture", index++, fixture.isObject() ? fixture["name"].text() : "");
        at(where, [&] { readFixture(fixture, where, body, reading); });
    }
    reading.addBody(std::move(body));
}

void addJoint(Node node, const std::string& place, ReadContext& reading) {
    JointDef joint = readJoint(node);
    joint.properties = readProperties(node, place, reading);
    const auto& bodies = reading.level.bodies;
    if (std::holds_alternative<MouseJoint>(joint.kind) && joint.bodyB < bodies.size()) {
        // A mouse joint's anchor is saved in world coordinates.
        const BodyDef& held = bodies[joint.bodyB];
        joint.anchorB = toVec(Affine::turn(-held.angle)(toPoint(joint.anchorB) - toPoint(held.position)));
    }
    reading.level.joints.push_back(std::move(joint));
}

/// Calls `read(node, place)` for each item of one of the scene's lists.
template <typename Read>
void readEach(Node root, const char* kind, const Read& read) {
    std::size_t index = 0;
    for (const Node node : root.list("", kind)) {
        const std::string name = at([&] { return label(kind, index, ""); }, [&] { return node["name"].text(); });
        const std::string place = label(kind, index++, name);
        at(place, [&] { read(node, place); });
    }
}

} // namespace
} // namespace rube

void readRube(Node root, ReadContext& reading) {
    Level& level = reading.level;
    level.gravity = rube::readVector(root["gravity"]);
    level.properties = rube::readProperties(root, "the world", reading);
    for (const char* setting : {"stepsPerSecond", "velocityIterations", "positionIterations"}) {
        if (root[setting]) {
            level.properties.push_back({setting, static_cast<double>(rube::readFloat(root[setting]))});
        }
    }
    const Node sleeps = root["allowSleep"];
    rube::readEach(root, "body",
                   [&](Node node, const std::string& place) { rube::readBody(node, place, sleeps, reading); });
    rube::readEach(root, "joint", [&](Node node, const std::string& place) { rube::addJoint(node, place, reading); });
}

} // namespace knack::inline KNACK_PORT::levels::detail
