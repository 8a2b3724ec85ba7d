#include "game/spawn.hpp"

#include "canvas/text.hpp"
#include "draw/outline.hpp"

#include <limits>

namespace testbed {
namespace {

/// How many places are tried on each side of the first.
constexpr int searchReach = 24;

/// 0, 1, -1, 2, -2 and so on.
float outwards(int i) {
    const int size = (i + 1) / 2;
    return static_cast<float>(i % 2 == 0 ? -size : size);
}

bool mentions(const std::string& name, const char* word) {
    return slug(name).find(word) != std::string::npos;
}

/// The solid faces in a strip of the world that is as wide as the player.
class Column {
public:
    Column(const sandbox::World& world, Bounds area, float x, float height) : x_{x}, height_{height} {
        const Bounds strip{{x - halfWidth(), area.lower.y}, {x + halfWidth(), area.upper.y}};
        for (const Shape shape : world.shapesNear(strip)) {
            if (sandbox::isSensor(shape)) {
                continue;
            }
            const bool fixed = sandbox::type(sandbox::bodyOf(shape)) == BodyType::fixed;
            for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
                for (const Face& face : facesOf(piece)) {
                    add(face, fixed, strip);
                }
            }
        }
    }

    [[nodiscard]] bool hasRoomAt(float feet) const {
        const Vec2 centre{x_, feet + height_ / 2};
        const Bounds room{{x_ - halfWidth(), feet}, {x_ + halfWidth(), feet + height_}};
        // Merged tiles are hollow, so "inside" is told by the faces overhead: more of them look up than down.
        int depth = 0;
        for (const Face& face : faces_) {
            const float reach = halfWidth() * std::abs(face.normal.x) + height_ / 2 * std::abs(face.normal.y);
            if (overlap(room, boxAround(face)) && std::abs(sandbox::dot(face.normal, centre - face.from)) < reach) {
                return false;
            }
            if (crosses(face) && levelOf(face) > centre.y) {
                depth += face.normal.y > 0 ? 1 : -1;
            }
        }
        return depth <= 0;
    }

    [[nodiscard]] bool hasRoofOver(float feet) const {
        return std::any_of(faces_.begin(), faces_.end(),
                           [&](const Face& face) { return crosses(face) && levelOf(face) > feet; });
    }

    /// The lowest floor is chosen, since a higher one may be the roof of the level.
    [[nodiscard]] std::optional<float> lowestFreeFloor() const {
        std::optional<float> lowest;
        for (const float floor : floors_) {
            if ((!lowest || floor < *lowest) && hasRoomAt(floor)) {
                lowest = floor;
            }
        }
        return lowest;
    }

private:
    static Bounds boxAround(const Face& face) { return united({face.from, face.from}, {face.to, face.to}); }

    [[nodiscard]] float halfWidth() const { return 0.3f * height_; }
    [[nodiscard]] bool crosses(const Face& face) const { return (face.from.x <= x_) != (face.to.x <= x_); }
    [[nodiscard]] float levelOf(const Face& face) const {
        return std::lerp(face.from.y, face.to.y, (x_ - face.from.x) / (face.to.x - face.from.x));
    }

    void add(const Face& face, bool fixed, Bounds strip) {
        constexpr float leastUpward = 0.85f; // The cosine of the steepest floor.
        if (!overlap(strip, boxAround(face))) {
            return;
        }
        faces_.push_back(face);
        if (fixed && crosses(face) && face.normal.y > leastUpward) {
            // High enough for the player's corners to clear that slope.
            floors_.push_back(levelOf(face) + 0.7f * halfWidth());
        }
    }

    float x_;
    float height_;
    std::vector<Face> faces_;
    std::vector<float> floors_;
};

std::optional<Vec2> freePlaceNear(const sandbox::World& world, Bounds area, Vec2 wanted, float height) {
    const float spacing = height / 4;
    std::optional<Vec2> best;
    const auto isNearer = [&](Vec2 place) {
        return !best || sandbox::distance(place, wanted) < sandbox::distance(*best, wanted);
    };
    for (int i = 0; i <= 2 * searchReach; ++i) {
        const float x = wanted.x + spacing * outwards(i);
        if (!isNearer({x, wanted.y})) {
            break;
        }
        const Column column{world, area, x, height};
        for (int j = 0; j <= 2 * searchReach; ++j) {
            // Markers are drawn resting on the ground, so the first try is just above.
            const Vec2 place{x, wanted.y + spacing * (outwards(j) + 0.1f)};
            if (isNearer(place) && column.hasRoomAt(place.y)) {
                best = place;
            }
        }
    }
    return best;
}

/// The x of the middle one of the dynamic bodies, which are what a level is about, or else of the area.
float middleOfTheAction(const sandbox::World& world, Bounds area) {
    std::vector<float> places;
    for (const Body body : world.bodies()) {
        if (sandbox::type(body) == BodyType::dynamic) {
            places.push_back(sandbox::centreOfMass(body).x);
        }
    }
    std::sort(places.begin(), places.end());
    return places.empty() ? centreOf(area).x : places[places.size() / 2];
}

float topOfScenery(const sandbox::World& world) {
    float top = std::numeric_limits<float>::lowest();
    for (const Body body : world.bodies()) {
        if (sandbox::type(body) == BodyType::fixed && !sandbox::shapes(body).empty()) {
            top = std::max(top, sandbox::bounds(body).upper.y);
        }
    }
    return top;
}

std::optional<Vec2> freeFloor(const sandbox::World& world, Bounds area, float height) {
    const float middle = middleOfTheAction(world, area);
    const float top = topOfScenery(world);
    // The very top may be the outside of a cave, so it is taken only if no floor has a roof over it.
    std::optional<Vec2> onTop;
    // First close by, and then all over.
    for (const float spacing : {height / 2, (area.upper.x - area.lower.x) / searchReach}) {
        for (int i = 0; i <= 2 * searchReach; ++i) {
            const float x = middle + spacing * outwards(i);
            const Column column{world, area, x, height};
            const std::optional<float> floor = column.lowestFreeFloor();
            if (!floor) {
                continue;
            }
            if (column.hasRoofOver(*floor) || (!onTop && *floor < top)) {
                return Vec2{x, *floor};
            }
            onTop = onTop.value_or(Vec2{x, *floor});
        }
    }
    return onTop;
}

Spawn spawnAt(const knack::levels::Marker& marker) {
    constexpr float shortest = 0.5f; // Metres.
    constexpr float tallest = 6;
    return {marker.position - Vec2{0, marker.size.y / 2},
            marker.size.y > 0 ? std::clamp(marker.size.y, shortest, tallest) : usualPlayerHeight};
}

} // namespace

Spawn spawnOf(const Level& level) {
    const std::array words{"spawn", "player", "hero", "start"};
    // A whole name is surer than a part: "player" comes before "enemy spawn". A layer's name is the least sure.
    const std::array<bool (*)(const knack::levels::Marker&, const char*), 4> tests{
        [](const auto& marker, const char* word) { return slug(marker.name) == word || slug(marker.type) == word; },
        [](const auto& marker, const char*) { return mentions(marker.name + ' ' + marker.type, "player"); },
        [](const auto& marker, const char* word) { return mentions(marker.name + ' ' + marker.type, word); },
        [](const auto& marker, const char* word) { return mentions(marker.layer, word); }};
    for (const auto test : tests) {
        for (const char* word : words) {
            for (const knack::levels::Marker& marker : level.markers) {
                if (test(marker, word)) {
                    return spawnAt(marker);
                }
            }
        }
    }
    for (const char* word : words) {
        for (const BodyDef& body : level.bodies) {
            if (mentions(body.name, word)) {
                return {body.position};
            }
        }
    }
    return {};
}

Vec2 freePlace(const sandbox::World& world, Bounds area, std::optional<Vec2> wanted, float height) {
    std::optional<Vec2> place = wanted ? freePlaceNear(world, area, *wanted, height) : std::nullopt;
    if (!place) {
        place = freeFloor(world, area, height);
    }
    if (!place) {
        place = freePlaceNear(world, area, centreOf(area), height);
    }
    return place.value_or(Vec2{centreOf(area).x, area.upper.y});
}

} // namespace testbed
