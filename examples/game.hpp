#pragma once

// A game's own world and bodies: the only part of these examples that depends on the engine.

#include <knack/engine.hpp>

enum class Motion { fixed, dynamic };

#if KNACK_BOX2D == 24
struct Game {
    b2World world{{0, -10}};

    b2Body* addBox(Motion motion, b2Vec2 position, float width, float height) {
        b2BodyDef def;
        def.type = motion == Motion::dynamic ? b2_dynamicBody : b2_staticBody;
        def.position = position;
        b2PolygonShape box;
        box.SetAsBox(width / 2, height / 2);
        b2Body* body = world.CreateBody(&def);
        body->CreateFixture(&box, 1)->SetFriction(0.6f);
        return body;
    }

    b2World* native() { return &world; }
    void step(float timeStep) { world.Step(timeStep, 8, 3); }
    static b2Vec2 positionOf(b2Body* body) { return body->GetPosition(); }
    static float speedOf(b2Body* body) { return body->GetLinearVelocity().x; }
    static b2Vec2 velocityOf(b2Body* body) { return body->GetLinearVelocity(); }
    static void destroy(b2Body* body) { body->GetWorld()->DestroyBody(body); }
    static void enable(b2Body* body) { body->SetEnabled(true); }
    static void setVelocity(b2Body* body, b2Vec2 velocity) { body->SetLinearVelocity(velocity); }
};
#else
struct Game {
    b2WorldDef worldDef = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&worldDef);

    ~Game() { b2DestroyWorld(world); }

    [[nodiscard]] b2BodyId addBox(Motion motion, b2Vec2 position, float width, float height) const {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = motion == Motion::dynamic ? b2_dynamicBody : b2_staticBody;
        def.position = position;
        const b2BodyId body = b2CreateBody(world, &def);
        const b2ShapeDef shape = b2DefaultShapeDef();
        const b2Polygon box = b2MakeBox(width / 2, height / 2);
        b2CreatePolygonShape(body, &shape, &box);
        return body;
    }

    [[nodiscard]] b2WorldId native() const { return world; }
    void step(float timeStep) const { b2World_Step(world, timeStep, 4); }
    static b2Vec2 positionOf(b2BodyId body) { return b2Body_GetPosition(body); }
    static float speedOf(b2BodyId body) { return b2Body_GetLinearVelocity(body).x; }
    static b2Vec2 velocityOf(b2BodyId body) { return b2Body_GetLinearVelocity(body); }
    static void destroy(b2BodyId body) { b2DestroyBody(body); }
    static void enable(b2BodyId body) { b2Body_Enable(body); }
    static void setVelocity(b2BodyId body, b2Vec2 velocity) { b2Body_SetLinearVelocity(body, velocity); }
};
#endif
