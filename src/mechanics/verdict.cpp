#include "mechanics/core.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Whether the game itself asked the engine to report this shape's contacts.
bool gameAskedFor(const Encounter& encounter, Side side) {
    const ShapeRecord* record = encounter.record(side);
    const bool forKnack = record != nullptr && record->reportedForKnack && record->listeners > 0;
    return !forKnack && port::isReported(encounter.part(side).shape);
}

bool askGame(const Encounter& encounter, bool solid) {
    port::Contact& contact = encounter.contact;
    return contact.hasGame()
               ? contact.askGame(solid, gameAskedFor(encounter, Side::a) || gameAskedFor(encounter, Side::b))
               : solid;
}

bool verdictOnKnown(Core& core, const Encounter& encounter) {
    const bool held = core.oneWay.judge(encounter);
    const bool withProjectile = encounter.involves(ShapeRole::projectile);
    const bool allowed = held && (!withProjectile || core.projectiles.allows(encounter));
    std::optional<SurfaceVerdict> surfaces;
    if (allowed && encounter.involves(ShapeRole::surface)) {
        surfaces = core.surfaces.apply(encounter);
    }
    if (!askGame(encounter, allowed)) {
        if (held) {
            core.oneWay.overrule(encounter);
        }
        return false;
    }
    if (surfaces) {
        core.surfaces.remember(encounter, *surfaces);
    }
    if (withProjectile) {
        core.projectiles.notice(encounter);
    }
    return true;
}

} // namespace

bool verdictOn(Core& core, port::Contact& contact) {
    const Registry& registry = core.context.registry;
    const Encounter encounter{contact,
                              {registry.find(contact.part(Side::a).shape), registry.find(contact.part(Side::b).shape)}};
    const bool unknown = encounter.records[0] == nullptr && encounter.records[1] == nullptr;
    // A step taken without beforeStep() is plain Box2D.
    if (unknown || core.context.phase != Phase::during) {
        return askGame(encounter, true);
    }
    return verdictOnKnown(core, encounter);
}

} // namespace knack::inline KNACK_PORT::detail
