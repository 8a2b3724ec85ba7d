#pragma once

// A game's own world and bodies: the only part of these examples that depends on the engine.

#include <knack/engine.hpp>

#include <cmath>

enum class Motion { fixed, kinematic, dynamic };

#if KNACK_BOX2D == 24
struct Game {
    b2Vec2 gravity{0, -10};
    b2World world{gravity};

    b2Body* addBox(Motion motion, b2Vec2 position, float width, float height) {
        b2BodyDef def;
        def.type = static_cast<b2BodyType>(motion);
        def.position = position;
        b2PolygonShape box;
        box.SetAsBox(width / 2, height / 2);
        b2Body* body = world.CreateBody(&def);
        body->CreateFixture(&box, 1)->SetFriction(0.6f);
        return body;
    }

    static b2Fixture* addBox(b2Body* body, b2Vec2 centre, float width, float height) {
        b2PolygonShape box;
        box.SetAsBox(width / 2, height / 2, centre, 0);
        return body->CreateFixture(&box, 1);
    }

    b2Body* addSensor(b2Vec2 position, float width, float height) {
        b2Body* body = addBox(Motion::fixed, position, width, height);
        body->GetFixtureList()->SetSensor(true);
        return body;
    }

    static knack::Pose poseOf(b2Body* body) { return {body->GetPosition(), body->GetAngle()}; }
    static void place(b2Body* body, knack::Pose pose) { body->SetTransform(pose.position, pose.angle); }
    static b2Fixture* shapeOf(b2Body* body) { return body->GetFixtureList(); }
    static void destroy(b2Fixture* shape) { shape->GetBody()->DestroyFixture(shape); }
    b2World* native() { return &world; }
    void step(float timeStep) { world.Step(timeStep, 8, 3); }
    static b2Vec2 positionOf(b2Body* body) { return body->GetPosition(); }
    static float speedOf(b2Body* body) { return body->GetLinearVelocity().x; }
    static b2Vec2 velocityOf(b2Body* body) { return body->GetLinearVelocity(); }
    static void destroy(b2Body* body) { body->GetWorld()->DestroyBody(body); }
    static void fixRotation(b2Body* body) { body->SetFixedRotation(true); }
    static void dampSpin(b2Body* body, float damping) { body->SetAngularDamping(damping); }
    static void enable(b2Body* body) { body->SetEnabled(true); }
    static void setVelocity(b2Body* body, b2Vec2 velocity) { body->SetLinearVelocity(velocity); }
};
#else
struct Game {
    b2Vec2 gravity{0, -10};
    b2WorldId world = [this] {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = gravity;
        return b2CreateWorld(&def);
    }();

    ~Game() { b2DestroyWorld(world); }

    b2BodyId addBox(Motion motion, b2Vec2 position, float width, float height) const {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = static_cast<b2BodyType>(motion);
        def.position = position;
        const b2BodyId body = b2CreateBody(world, &def);
        const b2ShapeDef shape = b2DefaultShapeDef();
        const b2Polygon box = b2MakeBox(width / 2, height / 2);
        b2CreatePolygonShape(body, &shape, &box);
        return body;
    }

    static b2ShapeId addBox(b2BodyId body, b2Vec2 centre, float width, float height) {
        const b2ShapeDef shape = b2DefaultShapeDef();
        const b2Polygon box = b2MakeOffsetBox(width / 2, height / 2, centre, b2Rot_identity);
        return b2CreatePolygonShape(body, &shape, &box);
    }

    [[nodiscard]] b2BodyId addSensor(b2Vec2 position, float width, float height) const {
        b2BodyDef def = b2DefaultBodyDef();
        def.position = position;
        const b2BodyId body = b2CreateBody(world, &def);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.isSensor = true;
        const b2Polygon box = b2MakeBox(width / 2, height / 2);
        b2CreatePolygonShape(body, &shape, &box);
        return body;
    }

    static knack::Pose poseOf(b2BodyId body) {
        const b2Rot rotation = b2Body_GetRotation(body);
        return {b2Body_GetPosition(body), std::atan2(rotation.s, rotation.c)};
    }

    static b2ShapeId shapeOf(b2BodyId body) {
        b2ShapeId shape{};
        b2Body_GetShapes(body, &shape, 1);
        return shape;
    }

    static void place(b2BodyId body, knack::Pose pose) {
        b2Body_SetTransform(body, pose.position, {std::cos(pose.angle), std::sin(pose.angle)});
    }
    static void destroy(b2ShapeId shape) { b2DestroyShape(shape, true); }
    [[nodiscard]] b2WorldId native() const { return world; }
    void step(float timeStep) const { b2World_Step(world, timeStep, 4); }
    static b2Vec2 positionOf(b2BodyId body) { return b2Body_GetPosition(body); }
    static float speedOf(b2BodyId body) { return b2Body_GetLinearVelocity(body).x; }
    static b2Vec2 velocityOf(b2BodyId body) { return b2Body_GetLinearVelocity(body); }
    static void destroy(b2BodyId body) { b2DestroyBody(body); }
#if KNACK_BOX2D == 31
    static void fixRotation(b2BodyId body) { b2Body_SetFixedRotation(body, true); }
#else
    static void fixRotation(b2BodyId body) { b2Body_SetMotionLocks(body, {false, false, true}); }
#endif
    static void dampSpin(b2BodyId body, float damping) { b2Body_SetAngularDamping(body, damping); }
    static void enable(b2BodyId body) { b2Body_Enable(body); }
    static void setVelocity(b2BodyId body, b2Vec2 velocity) { b2Body_SetLinearVelocity(body, velocity); }
};
#endif
