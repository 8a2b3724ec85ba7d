#include "engine/port.hpp"

#if KNACK_BOX2D == 31

#include <cstddef>
#include <cstring>

namespace knack::inline KNACK_PORT::detail::port {
namespace {

// Box2D 3.1 mixes a contact's friction, restitution and speed, stores them in its record of the contact, and then
// calls pre-solve with a pointer to the manifold in that same record. So they can be changed from there, for one
// contact and one step, as on Box2D 2.4. The record is private, and this is the only file that knows of it.

/// The fields on either side of the manifold in Box2D 3.1.1's record, in every configuration of the engine.
struct ContactRecord {
    std::array<int, 2> shapeIndices;
    std::array<float, 4> inverseMasses;
    b2Manifold manifold;
    float friction;
    float restitution;
    float rollingResistance;
    float speed;
    std::uint32_t flags;
};

static_assert(sizeof(b2Manifold) == 112 && offsetof(ContactRecord, manifold) == 24);

constexpr std::uint32_t knownFlags = 0x003F0000;
constexpr std::uint32_t preSolveFlag = 0x00200000;

template <typename T>
T readAt(const std::byte* record, std::size_t offset) {
    T value{};
    std::memcpy(&value, record + offset, sizeof value);
    return value;
}

void writeAt(std::byte* record, std::size_t offset, float value) {
    std::memcpy(record + offset, &value, sizeof value);
}

/// Continuous collision passes a manifold on the stack, which has no record. Its calls are known by their anchors,
/// and by coming after the solver, which the engine's profile shows. Whatever is left must name the contact's shapes.
std::byte* recordOf(Contact& contact) {
    const Shape a = contact.part(Side::a).shape;
    const Shape b = contact.part(Side::b).shape;
    if (b2World_GetProfile(b2Shape_GetWorld(a)).solveConstraints != 0 || contact.isContinuous()) {
        return nullptr;
    }
    std::byte* record = reinterpret_cast<std::byte*>(&contact.native()) - offsetof(ContactRecord, manifold);
    const auto shapes = readAt<std::array<int, 2>>(record, offsetof(ContactRecord, shapeIndices));
    const auto flags = readAt<std::uint32_t>(record, offsetof(ContactRecord, flags));
    const bool matches = shapes[0] == a.index1 - 1 && shapes[1] == b.index1 - 1 && (flags & ~knownFlags) == 0 &&
                         (flags & preSolveFlag) != 0;
    return matches ? record : nullptr;
}

} // namespace

bool hasContactMaterials() {
    const b2Version version = b2GetVersion();
    return version.major == 3 && version.minor == 1 && version.revision == 1;
}

ContactMaterial::ContactMaterial(Contact& contact) : record_{recordOf(contact)} {}

float ContactMaterial::friction() const {
    return readAt<float>(record_, offsetof(ContactRecord, friction));
}

void ContactMaterial::setSpeed(float speed) const {
    writeAt(record_, offsetof(ContactRecord, speed), speed);
}

void ContactMaterial::setFriction(float friction) const {
    writeAt(record_, offsetof(ContactRecord, friction), friction);
}

void ContactMaterial::setRestitution(float restitution) const {
    writeAt(record_, offsetof(ContactRecord, restitution), restitution);
}

void SleepGuard::letGo() {
    for (const Body body : held_) {
        if (b2Body_IsValid(body)) {
            b2Body_EnableSleep(body, true);
        }
    }
    held_.clear();
}

std::span<const b2BodyMoveEvent> SleepGuard::movesOf(World world) {
    if (!b2World_IsSleepingEnabled(world)) {
        return {};
    }
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    return {events.moveEvents, static_cast<std::size_t>(events.moveCount)};
}

bool SleepGuard::isNearSleep(Body body) {
    if (!b2Body_IsValid(body) || !b2Body_IsSleepEnabled(body)) {
        return false;
    }
    const float threshold = b2Body_GetSleepThreshold(body);
    return lengthSquared(velocityOf(body)) <= threshold * threshold && isAwake(body) && isDynamic(body);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
