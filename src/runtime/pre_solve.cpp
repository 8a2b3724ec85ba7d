#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Whether the game itself asked the engine to report this shape's contacts.
bool gameAskedFor(const PreSolveContext& call, Side side) {
    const ShapeRecord* record = call.record(side);
    const bool forKnack = record != nullptr && record->reportedForKnack && record->listeners > 0;
    return !forKnack && port::isReported(call.part(side).shape);
}

bool askGame(const PreSolveContext& call, bool solid) {
    port::Contact& contact = call.contact;
    return contact.hasGame() ? contact.askGame(solid, gameAskedFor(call, Side::a) || gameAskedFor(call, Side::b))
                             : solid;
}

bool preSolveRegistered(Core& core, const PreSolveContext& call) {
    const bool held = core.oneWay.preSolve(call);
    const bool withProjectile = call.involves(ShapeRole::projectile);
    const bool withCharacter = call.involves(ShapeRole::character);
    const bool allowed = held && (!withProjectile || core.projectiles.allows(call));
    std::optional<SurfaceEffect> surfaces;
    if (allowed && call.involves(ShapeRole::surface)) {
        surfaces = core.surfaces.apply(call);
    }
    if (!askGame(call, allowed)) {
        if (held) {
            core.oneWay.overrule(call);
        }
        if (allowed && withCharacter) {
            core.characters.overrule(call);
        }
        return false;
    }
    if (surfaces) {
        core.surfaces.remember(call, *surfaces);
    }
    if (withProjectile) {
        core.projectiles.notice(call);
    }
    return !withCharacter || core.characters.preSolve(call);
}

} // namespace

bool preSolve(Core& core, port::Contact& contact) {
    const Registry& registry = core.context.registry;
    const PreSolveContext call{
        contact, {registry.find(contact.part(Side::a).shape), registry.find(contact.part(Side::b).shape)}};
    const bool unknown = call.records[0] == nullptr && call.records[1] == nullptr;
    // A step taken without beforeStep() is plain Box2D.
    if (unknown || core.context.phase != Phase::during) {
        return askGame(call, true);
    }
    return preSolveRegistered(core, call);
}

} // namespace knack::inline KNACK_PORT::detail
