#include <sandbox/bodies.hpp>

#include <sandbox/must.hpp>

#include <bit>

namespace sandbox {

static_assert(static_cast<int>(BodyType::fixed) == b2_staticBody &&
              static_cast<int>(BodyType::dynamic) == b2_dynamicBody);

Vec2 position(Body body) {
    return body->GetPosition();
}

float angle(Body body) {
    return body->GetAngle();
}

void setPose(Body body, Pose to) {
    body->SetTransform(to.position, to.angle);
}

Vec2 worldPoint(Body body, Vec2 local) {
    return body->GetWorldPoint(local);
}

Vec2 worldVector(Body body, Vec2 local) {
    return body->GetWorldVector(local);
}

Vec2 localPoint(Body body, Vec2 point) {
    return body->GetLocalPoint(point);
}

Vec2 localVector(Body body, Vec2 vector) {
    return body->GetLocalVector(vector);
}

Vec2 velocity(Body body) {
    return body->GetLinearVelocity();
}

Vec2 velocityAt(Body body, Vec2 point) {
    return body->GetLinearVelocityFromWorldPoint(point);
}

float angularVelocity(Body body) {
    return body->GetAngularVelocity();
}

void setVelocity(Body body, Vec2 to) {
    body->SetLinearVelocity(to);
}

void setAngularVelocity(Body body, float to) {
    body->SetAngularVelocity(to);
}

float mass(Body body) {
    return body->GetMass();
}

float inertia(Body body) {
    return body->GetInertia() - body->GetMass() * body->GetLocalCenter().LengthSquared();
}

Vec2 centreOfMass(Body body) {
    return body->GetWorldCenter();
}

Vec2 localCentreOfMass(Body body) {
    return body->GetLocalCenter();
}

void setMass(Body body, const knack::levels::Mass& to) {
    const float aboutOrigin = to.inertia > 0 ? to.inertia + to.mass * to.centre.LengthSquared() : 0;
    const b2MassData data{to.mass, to.centre, aboutOrigin};
    body->SetMassData(&data);
}

void applyForce(Body body, Vec2 force) {
    body->ApplyForceToCenter(force, true);
}

void applyForce(Body body, Vec2 force, Vec2 point) {
    body->ApplyForce(force, point, true);
}

void applyImpulse(Body body, Vec2 impulse) {
    body->ApplyLinearImpulseToCenter(impulse, true);
}

void applyImpulse(Body body, Vec2 impulse, Vec2 point) {
    body->ApplyLinearImpulse(impulse, point, true);
}

void applyTorque(Body body, float torque) {
    body->ApplyTorque(torque, true);
}

BodyType type(Body body) {
    return static_cast<BodyType>(body->GetType());
}

float linearDamping(Body body) {
    return body->GetLinearDamping();
}

float angularDamping(Body body) {
    return body->GetAngularDamping();
}

float gravityScale(Body body) {
    return body->GetGravityScale();
}

bool isAwake(Body body) {
    return body->IsAwake();
}

bool isEnabled(Body body) {
    return body->IsEnabled();
}

bool isBullet(Body body) {
    return body->IsBullet();
}

bool hasFixedRotation(Body body) {
    return body->IsFixedRotation();
}

void* userData(Body body) {
    return std::bit_cast<void*>(body->GetUserData().pointer);
}

void setType(Body body, BodyType to) {
    body->SetType(static_cast<b2BodyType>(to));
}

void setLinearDamping(Body body, float to) {
    body->SetLinearDamping(to);
}

void setAngularDamping(Body body, float to) {
    body->SetAngularDamping(to);
}

void setGravityScale(Body body, float to) {
    body->SetGravityScale(to);
}

void setAwake(Body body, bool to) {
    body->SetAwake(to);
}

void setEnabled(Body body, bool to) {
    body->SetEnabled(to);
}

void stopRecycling(Body /*body*/) {}

void setBullet(Body body, bool to) {
    body->SetBullet(to);
}

void setFixedRotation(Body body, bool to) {
    body->SetFixedRotation(to);
}

void setSleepAllowed(Body body, bool to) {
    body->SetSleepingAllowed(to);
}

void setUserData(Body body, void* to) {
    body->GetUserData().pointer = std::bit_cast<std::uintptr_t>(to);
}

void destroy(Body body) {
    body->GetWorld()->DestroyBody(body);
}

std::vector<Shape> shapes(Body body) {
    std::vector<Shape> found;
    for (b2Fixture* each = body->GetFixtureList(); each != nullptr; each = each->GetNext()) {
        found.push_back(each);
    }
    return {found.rbegin(), found.rend()};
}

std::vector<Joint> joints(Body body) {
    std::vector<Joint> found;
    for (const b2JointEdge* edge = body->GetJointList(); edge != nullptr; edge = edge->next) {
        found.push_back(edge->joint);
    }
    return {found.rbegin(), found.rend()};
}

JointEnds ends(Joint joint) {
    return {joint->GetBodyA(), joint->GetBodyB(), joint->GetAnchorA(), joint->GetAnchorB()};
}

void setMotor(Joint joint, const knack::levels::JointMotor& motor) {
    const auto drive = [&motor](auto* driven) {
        driven->EnableMotor(motor.enabled);
        driven->SetMotorSpeed(motor.speed);
        return driven;
    };
    switch (joint->GetType()) {
    case e_revoluteJoint: drive(static_cast<b2RevoluteJoint*>(joint))->SetMaxMotorTorque(motor.maxForce); break;
    case e_prismaticJoint: drive(static_cast<b2PrismaticJoint*>(joint))->SetMaxMotorForce(motor.maxForce); break;
    case e_wheelJoint: drive(static_cast<b2WheelJoint*>(joint))->SetMaxMotorTorque(motor.maxForce); break;
    default: fail("this kind of joint has no motor");
    }
    joint->GetBodyA()->SetAwake(true);
    joint->GetBodyB()->SetAwake(true);
}

} // namespace sandbox
