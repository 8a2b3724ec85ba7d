#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knProjectileOptions knDefaultProjectileOptions() {
    return toC<knProjectileOptions>(ProjectileOptions{});
}

knTargetOptions knDefaultTargetOptions() {
    return toC<knTargetOptions>(TargetOptions{});
}

knProjectileSettings knDefaultProjectileSettings() {
    return toC<knProjectileSettings>(ProjectileSettings{});
}

knStatus knProjectiles_Add(knMechanicsId mechanics, b2BodyId body, const knProjectileOptions* options,
                           knProjectileId* projectile) {
    return call(KNACK_ANSWER(projectiles().add), mechanics, projectile, body, options);
}

knStatus knProjectiles_Set(knMechanicsId mechanics, knProjectileId projectile, const knProjectileOptions* options) {
    return call(KNACK_DO(projectiles().set), mechanics, projectile, options);
}

knStatus knProjectiles_Get(knMechanicsId mechanics, knProjectileId projectile, knProjectileOptions* options) {
    return call(KNACK_ANSWER(projectiles().get), mechanics, options, projectile);
}

knStatus knProjectiles_Remove(knMechanicsId mechanics, knProjectileId projectile) {
    return call(KNACK_DO(projectiles().remove), mechanics, projectile);
}

knStatus knProjectiles_Find(knMechanicsId mechanics, b2BodyId body, knProjectileId* projectile) {
    return call(KNACK_ANSWER(projectiles().find), mechanics, projectile, body);
}

knStatus knProjectiles_FindByShape(knMechanicsId mechanics, b2ShapeId shape, knProjectileId* projectile) {
    return call(KNACK_ANSWER(projectiles().find), mechanics, projectile, shape);
}

knStatus knProjectiles_Release(knMechanicsId mechanics, knProjectileId projectile) {
    return call(KNACK_DO(projectiles().release), mechanics, projectile);
}

knStatus knProjectiles_Stick(knMechanicsId mechanics, knProjectileId projectile, b2ShapeId host, knPose pose,
                             float age) {
    return call(KNACK_DO(projectiles().stick), mechanics, projectile, host, pose, age);
}

knStatus knProjectiles_Stuck(knMechanicsId mechanics, knProjectileId projectile, knOptionalStuckEvent* hit) {
    return call(KNACK_ANSWER(projectiles().stuck), mechanics, hit, projectile);
}

knStatus knProjectiles_StuckIn(knMechanicsId mechanics, b2BodyId host, knProjectileList* projectiles) {
    const auto list = [host](Attached self, knProjectileList& out) {
        const Status status = self->projectiles().stuckIn(host, self.lists->stuckIds);
        return status ? answerAnew(self.lists->stuckIds, out, self.lists->stuckIn) : status;
    };
    return call(list, mechanics, projectiles);
}

knStatus knProjectiles_AddTarget(knMechanicsId mechanics, knShapes shapes, const knTargetOptions* options,
                                 knTargetId* target) {
    return call(KNACK_ANSWER(projectiles().addTarget), mechanics, target, shapes, options);
}

knStatus knProjectiles_AddHurtbox(knMechanicsId mechanics, b2ShapeId sensor, uint64_t tag, knTargetId* target) {
    return call(KNACK_ANSWER(projectiles().addHurtbox), mechanics, target, sensor, tag);
}

knStatus knProjectiles_SetTarget(knMechanicsId mechanics, knTargetId target, const knTargetOptions* options) {
    return call(KNACK_DO(projectiles().set), mechanics, target, options);
}

knStatus knProjectiles_GetTarget(knMechanicsId mechanics, knTargetId target, knTargetOptions* options) {
    return call(KNACK_ANSWER(projectiles().get), mechanics, options, target);
}

knStatus knProjectiles_RemoveTarget(knMechanicsId mechanics, knTargetId target) {
    return call(KNACK_DO(projectiles().remove), mechanics, target);
}

knStatus knProjectiles_FindTarget(knMechanicsId mechanics, b2ShapeId shape, knTargetId* target) {
    return call(KNACK_ANSWER(projectiles().findTarget), mechanics, target, shape);
}

knStatus knProjectiles_SetSettings(knMechanicsId mechanics, const knProjectileSettings* settings) {
    return call(KNACK_DO(projectiles().setSettings), mechanics, settings);
}

knStatus knProjectiles_Settings(knMechanicsId mechanics, knProjectileSettings* settings) {
    return call(KNACK_ANSWER(projectiles().settings), mechanics, settings);
}

knStatus knProjectiles_SetVeto(knMechanicsId mechanics, knVetoFcn* veto, void* context) {
    const auto ask = [veto, context](const Impact& impact) {
        const auto shown = toC<knImpact>(impact);
        return std::bit_cast<Ruling>(veto(&shown, context));
    };
    return call([&](Attached self) { return self->projectiles().setVeto(veto != nullptr ? Veto{ask} : Veto{}); },
                mechanics);
}

#endif
