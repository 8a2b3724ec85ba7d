#include "shims.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/portable.hpp>

#include <sandbox/must.hpp>

#include <cmath>

namespace sandbox {

static_assert(static_cast<int>(BodyType::fixed) == b2_staticBody &&
              static_cast<int>(BodyType::dynamic) == b2_dynamicBody);

Vec2 position(Body body) {
    return fromGame(b2Body_GetPosition(body));
}

float angle(Body body) {
    // The engine's own trigonometry is only good to about a thousandth of a radian.
    const b2Rot rotation = b2Body_GetRotation(body);
    return gameTurn(static_cast<float>(std::atan2(double{rotation.s}, double{rotation.c})));
}

void setPose(Body body, Pose to) {
    b2Body_SetTransform(body, toGame(to.position),
                        {portable::cos(gameTurn(to.angle)), portable::sin(gameTurn(to.angle))});
}

Vec2 worldPoint(Body body, Vec2 local) {
    return fromGame(b2Body_GetWorldPoint(body, toGame(local)));
}

Vec2 worldVector(Body body, Vec2 local) {
    return fromGame(b2Body_GetWorldVector(body, toGame(local)));
}

Vec2 localPoint(Body body, Vec2 point) {
    return fromGame(b2Body_GetLocalPoint(body, toGame(point)));
}

Vec2 localVector(Body body, Vec2 vector) {
    return fromGame(b2Body_GetLocalVector(body, toGame(vector)));
}

Vec2 velocity(Body body) {
    return fromGame(b2Body_GetLinearVelocity(body));
}

Vec2 velocityAt(Body body, Vec2 point) {
    return fromGame(b2Body_GetWorldPointVelocity(body, toGame(point)));
}

float angularVelocity(Body body) {
    return gameTurn(b2Body_GetAngularVelocity(body));
}

void setVelocity(Body body, Vec2 to) {
    b2Body_SetLinearVelocity(body, toGame(to));
}

void setAngularVelocity(Body body, float to) {
    b2Body_SetAngularVelocity(body, gameTurn(to));
}

float mass(Body body) {
    return b2Body_GetMass(body);
}

float inertia(Body body) {
    return fromGame(fromGame(b2Body_GetRotationalInertia(body)));
}

Vec2 centreOfMass(Body body) {
    return fromGame(box2d3::worldCentre(body));
}

Vec2 localCentreOfMass(Body body) {
    return fromGame(box2d3::localCentre(body));
}

void setMass(Body body, const knack::levels::Mass& to) {
    b2Body_SetMassData(body, {to.mass, toGame(to.centre), toGame(toGame(to.inertia))});
}

void applyForce(Body body, Vec2 force) {
    b2Body_ApplyForceToCenter(body, toGame(force), true);
}

void applyForce(Body body, Vec2 force, Vec2 point) {
    b2Body_ApplyForce(body, toGame(force), toGame(point), true);
}

void applyImpulse(Body body, Vec2 impulse) {
    b2Body_ApplyLinearImpulseToCenter(body, toGame(impulse), true);
}

void applyImpulse(Body body, Vec2 impulse, Vec2 point) {
    b2Body_ApplyLinearImpulse(body, toGame(impulse), toGame(point), true);
}

void applyTorque(Body body, float torque) {
    b2Body_ApplyTorque(body, gameTurn(toGame(toGame(torque))), true);
}

BodyType type(Body body) {
    return static_cast<BodyType>(b2Body_GetType(body));
}

float linearDamping(Body body) {
    return b2Body_GetLinearDamping(body);
}

float angularDamping(Body body) {
    return b2Body_GetAngularDamping(body);
}

float gravityScale(Body body) {
    return b2Body_GetGravityScale(body);
}

bool isAwake(Body body) {
    return b2Body_IsAwake(body);
}

bool isEnabled(Body body) {
    return b2Body_IsEnabled(body);
}

bool isBullet(Body body) {
    return b2Body_IsBullet(body);
}

bool hasFixedRotation(Body body) {
    return box2d3::hasFixedRotation(body);
}

void* userData(Body body) {
    return b2Body_GetUserData(body);
}

void setType(Body body, BodyType to) {
    b2Body_SetType(body, static_cast<b2BodyType>(to));
}

void setLinearDamping(Body body, float to) {
    b2Body_SetLinearDamping(body, to);
}

void setAngularDamping(Body body, float to) {
    b2Body_SetAngularDamping(body, to);
}

void setGravityScale(Body body, float to) {
    b2Body_SetGravityScale(body, to);
}

void setAwake(Body body, bool to) {
    b2Body_SetAwake(body, to);
}

void setEnabled(Body body, bool to) {
    (to ? b2Body_Enable : b2Body_Disable)(body);
}

void stopRecycling([[maybe_unused]] Body body) {
#if KNACK_BOX2D >= 32
    b2Body_EnableContactRecycling(body, false);
#endif
}

void setBullet(Body body, bool to) {
    b2Body_SetBullet(body, to);
}

void setFixedRotation(Body body, bool to) {
    box2d3::setFixedRotation(body, to);
}

void setSleepAllowed(Body body, bool to) {
    b2Body_EnableSleep(body, to);
}

void setUserData(Body body, void* to) {
    b2Body_SetUserData(body, to);
}

void destroy(Body body) {
    b2DestroyBody(body);
}

std::vector<Shape> shapes(Body body) {
    std::vector<Shape> found(b2Body_GetShapeCount(body));
    b2Body_GetShapes(body, found.data(), static_cast<int>(found.size()));
    return {found.rbegin(), found.rend()};
}

std::vector<Joint> joints(Body body) {
    std::vector<Joint> found(b2Body_GetJointCount(body));
    b2Body_GetJoints(body, found.data(), static_cast<int>(found.size()));
    return {found.rbegin(), found.rend()};
}

JointEnds ends(Joint joint) {
    const Body a = b2Joint_GetBodyA(joint);
    const Body b = b2Joint_GetBodyB(joint);
    return {a, b, fromGame(box2d3::worldAnchorA(joint)), worldPoint(b, fromGame(box2d3::localAnchorB(joint)))};
}

void setMotor(Joint joint, const knack::levels::JointMotor& motor) {
    const bool slides = b2Joint_GetType(joint) == b2_prismaticJoint;
    const float speed = slides ? toGame(motor.speed) : gameTurn(motor.speed);
    const float most = toGame(slides ? motor.maxForce : toGame(motor.maxForce));
    const auto drive = [&](auto enable, auto setSpeed, auto setLimit) {
        enable(joint, motor.enabled);
        setSpeed(joint, speed);
        setLimit(joint, most);
        b2Joint_WakeBodies(joint);
    };
    switch (b2Joint_GetType(joint)) {
    case b2_revoluteJoint:
        return drive(b2RevoluteJoint_EnableMotor, b2RevoluteJoint_SetMotorSpeed, b2RevoluteJoint_SetMaxMotorTorque);
    case b2_prismaticJoint:
        return drive(b2PrismaticJoint_EnableMotor, b2PrismaticJoint_SetMotorSpeed, b2PrismaticJoint_SetMaxMotorForce);
    case b2_wheelJoint:
        return drive(b2WheelJoint_EnableMotor, b2WheelJoint_SetMotorSpeed, b2WheelJoint_SetMaxMotorTorque);
    default: fail("this kind of joint has no motor");
    }
}

} // namespace sandbox
