#pragma once

// The state of native bodies and joints. Points and vectors are in the world's frame unless they are named local.

#include <sandbox/coordinates.hpp>

#include <vector>

namespace sandbox {

Vec2 position(Body body);
/// Radians. Box2D 2.4 counts whole turns, and 3.1 stays from -pi to pi.
float angle(Body body);
Pose pose(Body body);
void setPose(Body body, Pose to);
Vec2 worldPoint(Body body, Vec2 local);
Vec2 worldVector(Body body, Vec2 local);
Vec2 localPoint(Body body, Vec2 point);
Vec2 localVector(Body body, Vec2 vector);

/// Of the centre of mass.
Vec2 velocity(Body body);
Vec2 velocityAt(Body body, Vec2 point);
float angularVelocity(Body body);
void setVelocity(Body body, Vec2 to);
void setAngularVelocity(Body body, float to);

float mass(Body body);
/// About the centre of mass, on both engines.
float inertia(Body body);
Vec2 centreOfMass(Body body);
Vec2 localCentreOfMass(Body body);
void setMass(Body body, const knack::levels::Mass& to);

// These wake the body. Without a point, they act at the centre of mass.
void applyForce(Body body, Vec2 force);
void applyForce(Body body, Vec2 force, Vec2 point);
void applyImpulse(Body body, Vec2 impulse);
void applyImpulse(Body body, Vec2 impulse, Vec2 point);
void applyTorque(Body body, float torque);

BodyType type(Body body);
float linearDamping(Body body);
float angularDamping(Body body);
float gravityScale(Body body);
bool isAwake(Body body);
bool isEnabled(Body body);
bool isBullet(Body body);
bool hasFixedRotation(Body body);
void* userData(Body body);
void setType(Body body, BodyType to);
void setLinearDamping(Body body, float to);
void setAngularDamping(Body body, float to);
void setGravityScale(Body body, float to);
void setAwake(Body body, bool to);
void setEnabled(Body body, bool to);
void setBullet(Body body, bool to);
void setFixedRotation(Body body, bool to);
void setSleepAllowed(Body body, bool to);
void setUserData(Body body, void* to);
/// Has the engine compute the body's new contacts afresh in every step, as all before Box2D 3.2 do.
void stopRecycling(Body body);
/// For a body of any world, such as a look-ahead's.
void destroy(Body body);

/// In order of creation. On Box2D 3, each segment of a chain is a shape.
std::vector<Shape> shapes(Body body);
/// One of `shapes(body)`.
Shape shape(Body body, int index = 0);
/// Tightly around all its shapes.
Bounds bounds(Body body);

/// The contacts that the last step solved: none of a sensor, and none that pre-solve turned off.
std::vector<Contact> contacts(Body body);
bool touching(Body a, Body b);

struct JointEnds {
    Body bodyA{};
    Body bodyB{};
    Vec2 anchorA{0, 0};
    Vec2 anchorB{0, 0};
};

std::vector<Joint> joints(Body body);
JointEnds ends(Joint joint);
/// Drives a revolute, prismatic or wheel joint, and wakes its bodies. Throws for any other kind.
void setMotor(Joint joint, const knack::levels::JointMotor& motor);

} // namespace sandbox
