// The tour in C: every mechanic in a line or two.

#include <knack/knack.h>

#include <stdio.h>
#include <stdlib.h>

// [must]
static void must(knStatus status) {
    if (status.code != kn_errorCodeNone) {
        puts(status.message);
        exit(1);
    }
}
// [/must]

static b2BodyId addBox(b2WorldId world, b2BodyType type, b2Vec2 position, float width, float height) {
    b2BodyDef bodyDef = b2DefaultBodyDef();
    bodyDef.type = type;
    bodyDef.position = position;
    const b2BodyId body = b2CreateBody(world, &bodyDef);
    const b2ShapeDef shapeDef = b2DefaultShapeDef();
    const b2Polygon box = b2MakeBox(width / 2, height / 2);
    b2CreatePolygonShape(body, &shapeDef, &box);
    return body;
}

static void addMechanics(knMechanicsId mechanics, b2BodyId belt, b2BodyId crate) {
    knSurfaceOptions running = knDefaultSurfaceOptions();
    running.speed = 2;
    knSurfaceId conveyor;
    must(knSurfaces_Add(mechanics, (knShapes){.body = belt}, &running, &conveyor));

    knTargetOptions soft = knDefaultTargetOptions();
    soft.hardness = 5;
    knTargetId wood;
    must(knProjectiles_AddTarget(mechanics, (knShapes){.body = crate}, &soft, &wood));
}

/// Returns whether the preview hit anything.
static bool shoot(knMechanicsId mechanics, b2BodyId arrow, b2Vec2 target) {
    knFlight flight;
    must(knMechanics_FlightOf(mechanics, arrow, &flight));
    const knAimOptions aim = knDefaultAimOptions();
    knArcs arcs;
    must(knAimWithSpeed(&flight, target, 30, &aim, &arcs));

    knPreview* preview = knCreatePreview();
    const knPreviewOptions options = knDefaultPreviewOptions();
    must(knMechanics_PreviewShot(mechanics, arrow, arcs.low, &options, preview));
    knPreviewHitList hits;
    must(knPreview_Hits(preview, &hits));
    knDestroyPreview(preview);

    b2Body_SetLinearVelocity(arrow, arcs.low.velocity);
    return hits.count > 0;
}

int main(void) {
    const b2WorldDef worldDef = b2DefaultWorldDef();
    const b2WorldId world = b2CreateWorld(&worldDef);
    const b2BodyId belt = addBox(world, b2_staticBody, (b2Vec2){0, -0.5f}, 60, 1);
    const b2BodyId ledge = addBox(world, b2_staticBody, (b2Vec2){-20, 3}, 5, 0.5f);
    const b2BodyId crate = addBox(world, b2_dynamicBody, (b2Vec2){8, 2}, 4, 4);
    const b2BodyId arrow = addBox(world, b2_dynamicBody, (b2Vec2){-5, 2}, 2, 0.2f);

    // [attach]
    knMechanicsId mechanics;
    must(knCreateMechanics(world, (knCallbacks){0}, &mechanics));

    const knOneWayOptions upward = knDefaultOneWayOptions();
    knOneWayId platform;
    must(knOneWay_Add(mechanics, (knShapes){.body = ledge}, &upward, &platform));
    // [/attach]
    addMechanics(mechanics, belt, crate);
    const knProjectileOptions tipFirst = knDefaultProjectileOptions();
    knProjectileId sticky;
    must(knProjectiles_Add(mechanics, arrow, &tipFirst, &sticky));
    const bool previewed = shoot(mechanics, arrow, (b2Vec2){8, 2});

    knBlastOptions blast = knDefaultBlastOptions();
    blast.origin = (b2Vec2){12, 1};
    blast.area = knDisc(5);
    blast.impulse = 50;
    knBlastHitList hits;
    must(knMechanics_Blast(mechanics, &blast, &hits));

    for (int step = 0; step < 60; ++step) {
        // [step]
        must(knMechanics_Step(mechanics, 1.0f / 60));
        knEvents events;
        must(knMechanics_Events(mechanics, &events));
        for (int i = 0; i < events.stuck.count; ++i) {
            printf("stuck %.2f m deep\n", events.stuck.items[i].impact.depth);
        }
        // [/step]
    }

    knOptionalStuckEvent stuck;
    must(knProjectiles_Stuck(mechanics, sticky, &stuck));
    must(knDestroyMechanics(mechanics));
    b2DestroyWorld(world);
    return previewed && hits.count > 0 && stuck.isSet ? 0 : 1;
}
