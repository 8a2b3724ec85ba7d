#include "mechanics/characters/figure.hpp"

#include "engine/editing.hpp"
#include "world/checks.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

void remixContactsOf(Shape shape) {
    port::remixContacts({&shape, 1});
}

/// The least share of its height that a core is squashed to. The engines refuse shapes with no size.
constexpr float leastSquash = 0.1f;

/// Calls `visit(record, convex)` for each live shape that has an inside.
template <typename Shapes, typename Visit>
void forEachCore(const Registry& registry, Shapes& shapes, Visit&& visit) {
    for (auto& each : shapes) {
        if (const Shape shape = registry.shape(each.shape); !isNone(shape)) {
            if (const Convex convex = port::convexOf({shape, 0}); !convex.isLine()) {
                visit(each, convex);
            }
        }
    }
}

void reshape(Registry& registry, ShapeRef ref, const Convex& convex, std::span<const Vec2> vertices) {
    port::setCore(registry.shape(ref), polygon(vertices.first(static_cast<std::size_t>(convex.count)), convex.radius));
    registry.reidentify(ref);
}

} // namespace

void adoptShapes(Registry& registry, Character& character, Slot slot, Body body) {
    port::forEachShape(body, [&](Shape shape) {
        const ShapeRecord* known = registry.find(shape);
        if ((known != nullptr && (known->roles.has(ShapeRole::character) || known->original)) ||
            port::isSensor(shape)) {
            return;
        }
        ShapeRecord& record = registry.track(shape);
        record.roles[ShapeRole::character] = slot;
        const Material own = port::materialOf(shape);
        character.shapes.push_back({record.self, own});
        port::setMaterial(shape, {own.speed, 0, 0});
        remixContactsOf(shape);
        registry.listen(record.self);
    });
}

void releaseShapes(Registry& registry, Character& character) {
    unsquash(registry, character);
    for (const CharacterShape& each : character.shapes) {
        if (const Shape shape = registry.shape(each.shape); !isNone(shape)) {
            port::setMaterial(shape, {port::materialOf(shape).speed, each.own.friction, each.own.restitution});
            remixContactsOf(shape);
        }
        if (ShapeRecord* record = registry.record(each.shape)) {
            record->roles[ShapeRole::character] = noSlot;
            registry.stopListening(each.shape);
        }
    }
    character.shapes.clear();
}

// Every vertex moves towards the level of the lowest circle's centre, or of the soles if they are flat.
void squash(Registry& registry, Character& character, Vec2 up, float height) {
    float sole = largestValue;
    float base = 0;
    forEachCore(registry, character.shapes, [&](const CharacterShape&, const Convex& convex) {
        if (const float lowest = -extent(convex, -up); lowest < sole) {
            sole = lowest;
            base = lowest + convex.radius;
        }
    });
    float share = 1;
    forEachCore(registry, character.shapes, [&](const CharacterShape&, const Convex& convex) {
        if (const float reach = extent(convex, up) - convex.radius - base; reach > 0) {
            share = std::clamp((sole + height - convex.radius - base) / reach, leastSquash, share);
        }
    });
    forEachCore(registry, character.shapes, [&](CharacterShape& each, const Convex& convex) {
        std::array<Vec2, maxVertices> vertices{};
        each.standing = vertices;
        for (int i = 0; i < convex.count; ++i) {
            (*each.standing)[i] = convex.vertices[i];
            vertices[i] = convex.vertices[i] - ((1 - share) * (dot(convex.vertices[i], up) - base)) * up;
        }
        reshape(registry, each.shape, convex, vertices);
    });
}

float squashedBy(const Registry& registry, const Character& character, Vec2 up) {
    float top = -largestValue;
    float standingTop = -largestValue;
    forEachCore(registry, character.shapes, [&](const CharacterShape& each, Convex convex) {
        top = std::max(top, extent(convex, up));
        convex.vertices = each.standing.value_or(convex.vertices);
        standingTop = std::max(standingTop, extent(convex, up));
    });
    return standingTop - top;
}

void unsquash(Registry& registry, Character& character) {
    forEachCore(registry, character.shapes, [&](CharacterShape& each, const Convex& convex) {
        if (each.standing) {
            reshape(registry, each.shape, convex, *each.standing);
            each.standing.reset();
        }
    });
}

} // namespace knack::inline KNACK_PORT::detail
