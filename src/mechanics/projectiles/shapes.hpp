#pragma once

// A projectile's shapes: which they are, and what they collide with.

#include "mechanics/projectiles/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Around a body's solid shapes, in its own frame. Empty if it has none.
std::optional<Box> solidBoundsOf(Body body);

/// Makes a loose projectile's pieces and bounds those of the shapes that its body has now.
void readPieces(Context& context, Slot slot, ProjectileRow& row);
/// Whether the game has destroyed one of the shapes of a projectile's own body, as it does to swap them.
bool hasLostPiece(const Registry& registry, const ProjectileRow& row);
/// Has the registry forget that the pieces are a projectile's.
void dropPieces(Registry& registry, ProjectileRow& row);

/// Whether the pieces' contacts reach Knack's pre-solve. On Box2D 3 that costs, so a plain flight goes without.
void setListening(Registry& registry, ProjectileRow& row, bool listening);

/// Whether a live body is the one that a projectile flies through. Any thread may ask during the step.
inline bool isShooter(const Registry& registry, const ProjectileRow& row, Body body) {
    const BodyRecord* record = row.shooter ? registry.record(row.shooter) : nullptr;
    return record != nullptr && same(record->body, body);
}
/// Whether a projectile at some pose is out of contact range of its shooter, whose parts are at `placeOf(part)`.
template <typename PlaceOf>
bool isClearOf(Body shooter, PlaceOf&& placeOf, Body projectile, const Transform& pose) {
    bool clear = true;
    forEachSolidPart(shooter, [&](Part other) {
        const Convex convex = transformed(port::convexOf(other), placeOf(other));
        forEachSolidPart(projectile, [&](Part own) {
            clear = clear && separation(convex, transformed(port::convexOf(own), pose)).distance > 2 * contactGap;
        });
    });
    return clear;
}

/// Takes the pieces out of collision, or gives them back the game's filter.
void setTangible(Registry& registry, ProjectileRow& row, bool tangible);
/// Wakes whatever rests on the pieces.
void wakeAroundPieces(const Context& context, const ProjectileRow& row);

/// The projectile's passage through a part, or null. `record` is that of the part's shape, and may be null.
const Passage* findPassage(const ProjectileRow& row, const ShapeRecord* record, int child);
/// Appends the passages whose shapes still exist.
void appendPassages(const Registry& registry, const ProjectileRow& row, std::vector<Passing>& out);
void beginPassage(Registry& registry, ProjectileRow& row, Part part, Vec2 entry = {0, 0});

/// Ends each passage whose shape is gone, or for whose part `isNear(part)` is false.
template <typename IsNear>
void endClearPassages(Registry& registry, ProjectileRow& row, IsNear&& isNear) {
    std::erase_if(row.passages, [&](const Passage& passage) {
        const Shape shape = registry.shape(passage.shape);
        return isNone(shape) || !isNear(Part{shape, passage.child});
    });
    setListening(registry, row, row.needsListening());
}

} // namespace knack::inline KNACK_PORT::detail
