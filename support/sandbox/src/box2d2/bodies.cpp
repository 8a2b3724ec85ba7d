#include <sandbox/bodies.hpp>

#include <sandbox/must.hpp>

#include <bit>

namespace sandbox {

static_assert(static_cast<int>(BodyType::fixed) == b2_staticBody &&
              static_cast<int>(BodyType::dynamic) == b2_dynamicBody);

Vec2 position(Body body) {
    return fromGame(body->GetPosition());
}

float angle(Body body) {
    return gameTurn(body->GetAngle());
}

void setPose(Body body, Pose to) {
    body->SetTransform(toGame(to.position), gameTurn(to.angle));
}

Vec2 worldPoint(Body body, Vec2 local) {
    return fromGame(body->GetWorldPoint(toGame(local)));
}

Vec2 worldVector(Body body, Vec2 local) {
    return fromGame(body->GetWorldVector(toGame(local)));
}

Vec2 localPoint(Body body, Vec2 point) {
    return fromGame(body->GetLocalPoint(toGame(point)));
}

Vec2 localVector(Body body, Vec2 vector) {
    return fromGame(body->GetLocalVector(toGame(vector)));
}

Vec2 velocity(Body body) {
    return fromGame(body->GetLinearVelocity());
}

Vec2 velocityAt(Body body, Vec2 point) {
    return fromGame(body->GetLinearVelocityFromWorldPoint(toGame(point)));
}

float angularVelocity(Body body) {
    return gameTurn(body->GetAngularVelocity());
}

void setVelocity(Body body, Vec2 to) {
    body->SetLinearVelocity(toGame(to));
}

void setAngularVelocity(Body body, float to) {
    body->SetAngularVelocity(gameTurn(to));
}

float mass(Body body) {
    return body->GetMass();
}

float inertia(Body body) {
    return fromGame(fromGame(body->GetInertia() - body->GetMass() * body->GetLocalCenter().LengthSquared()));
}

Vec2 centreOfMass(Body body) {
    return fromGame(body->GetWorldCenter());
}

Vec2 localCentreOfMass(Body body) {
    return fromGame(body->GetLocalCenter());
}

void setMass(Body body, const knack::levels::Mass& to) {
    const float aboutOrigin = to.inertia > 0 ? to.inertia + to.mass * to.centre.LengthSquared() : 0;
    const b2MassData data{to.mass, toGame(to.centre), toGame(toGame(aboutOrigin))};
    body->SetMassData(&data);
}

void applyForce(Body body, Vec2 force) {
    body->ApplyForceToCenter(toGame(force), true);
}

void applyForce(Body body, Vec2 force, Vec2 point) {
    body->ApplyForce(toGame(force), toGame(point), true);
}

void applyImpulse(Body body, Vec2 impulse) {
    body->ApplyLinearImpulseToCenter(toGame(impulse), true);
}

void applyImpulse(Body body, Vec2 impulse, Vec2 point) {
    body->ApplyLinearImpulse(toGame(impulse), toGame(point), true);
}

void applyTorque(Body body, float torque) {
    body->ApplyTorque(gameTurn(toGame(toGame(torque))), true);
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
    return {joint->GetBodyA(), joint->GetBodyB(), fromGame(joint->GetAnchorA()), fromGame(joint->GetAnchorB())};
}

void setMotor(Joint joint, const knack::levels::JointMotor& motor) {
    const bool slides = joint->GetType() == e_prismaticJoint;
    const float speed = slides ? toGame(motor.speed) : gameTurn(motor.speed);
    const float most = toGame(slides ? motor.maxForce : toGame(motor.maxForce));
    const auto drive = [&](auto* driven) {
        driven->EnableMotor(motor.enabled);
        driven->SetMotorSpeed(speed);
        return driven;
    };
    switch (joint->GetType()) {
    case e_revoluteJoint: drive(static_cast<b2RevoluteJoint*>(joint))->SetMaxMotorTorque(most); break;
    case e_prismaticJoint: drive(static_cast<b2PrismaticJoint*>(joint))->SetMaxMotorForce(most); break;
    case e_wheelJoint: drive(static_cast<b2WheelJoint*>(joint))->SetMaxMotorTorque(most); break;
    default: fail("this kind of joint has no motor");
    }
    joint->GetBodyA()->SetAwake(true);
    joint->GetBodyB()->SetAwake(true);
}

} // namespace sandbox
