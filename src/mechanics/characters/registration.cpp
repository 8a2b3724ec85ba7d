// The characters' public calls, and their records' lives.

#include "engine/editing.hpp"
#include "mechanics/characters/figure.hpp"
#include "mechanics/characters/system.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

struct NumericOption {
    std::string_view name;
    float CharacterOptions::* member;
    bool positive = false;
};

constexpr std::array<NumericOption, 23> numericOptions{{
    {"runSpeed", &CharacterOptions::runSpeed},
    {"jumpHeight", &CharacterOptions::jumpHeight, true},
    {"jumpTime", &CharacterOptions::jumpTime, true},
    {"acceleration", &CharacterOptions::acceleration},
    {"braking", &CharacterOptions::braking},
    {"airAcceleration", &CharacterOptions::airAcceleration},
    {"airBraking", &CharacterOptions::airBraking},
    {"gripFriction", &CharacterOptions::gripFriction},
    {"maxSlope", &CharacterOptions::maxSlope},
    {"stepHeight", &CharacterOptions::stepHeight},
    {"releaseGravity", &CharacterOptions::releaseGravity, true},
    {"fallGravity", &CharacterOptions::fallGravity, true},
    {"maxFallSpeed", &CharacterOptions::maxFallSpeed, true},
    {"coyoteTime", &CharacterOptions::coyoteTime},
    {"jumpBuffer", &CharacterOptions::jumpBuffer},
    {"cornerCorrection", &CharacterOptions::cornerCorrection},
    {"wallSlideSpeed", &CharacterOptions::wallSlideSpeed},
    {"wallJumpSpeed", &CharacterOptions::wallJumpSpeed},
    {"crouchHeight", &CharacterOptions::crouchHeight},
    {"crouchSpeed", &CharacterOptions::crouchSpeed},
    {"climbSpeed", &CharacterOptions::climbSpeed},
    {"swimSpeed", &CharacterOptions::swimSpeed},
    {"knockbackBraking", &CharacterOptions::knockbackBraking, true},
}};

Status checkCharacter(const CharacterOptions& options) {
    constexpr float shortestJump = 0.001f;
    Checks checks;
    for (const auto& [name, member, positive] : numericOptions) {
        if (positive) {
            checks.positive(name, options.*member);
        }
        checks.notNegative(name, options.*member);
    }
    return checks.also(checkFooting(options.maxSlope, options.stepHeight))
        .that(options.jumpTime >= shortestJump, "jumpTime", "must be at least 0.001")
        .that(isCount(options.airJumps, 0), "airJumps", "must be from 0 to 1000")
        .massive("pushForce", options.pushForce)
        .that(options.pushForce >= 0, "pushForce", "must not be negative")
        .finite("up", options.up)
        .status();
}

void setOptions(Character& character, const CharacterOptions& options) {
    character.options = options;
    character.floorCosine = footingOf(options.up, options.maxSlope, options.stepHeight).floorCosine;
}

} // namespace

Result<CharacterId> CharacterSystem::add(Body body, const CharacterOptions& options) {
    if (const Status status = context_.admitChange("body", body); !status) {
        return status.error();
    }
    bool solid = false;
    port::forEachShape(body, [&](Shape shape) { solid = solid || !port::isSensor(shape); });
    const Status status = Checks{}
                              .that(port::isDynamic(body), "body", "must be dynamic")
                              .that(port::hasFixedRotation(body), "body", "must have fixed rotation")
                              .that(solid, "body", "has no solid shape")
                              .that(port::massOf(body) > 0, "body", "has no mass; give a shape a density")
                              .also(checkCharacter(options))
                              .status();
    if (!status) {
        return status.error();
    }
    if (find(body)) {
        return Error{ErrorCode::alreadyRegistered, "body", "is a character already; change it with set()"};
    }
    BodyRecord& record = context_.registry.track(body);
    const Ref<Character> ref =
        tables.characters.insert({.body = record.self, .motion = {.velocity = port::velocityOf(body)}});
    record.roles[BodyRole::character] = ref.slot;
    setOptions(tables.characters[ref.slot], options);
    adoptShapes(context_.registry, tables.characters[ref.slot], ref.slot, body);
    port::wake(body);
    return context_.handleOf<CharacterId>(ref);
}

Status CharacterSystem::set(CharacterId id, const CharacterOptions& options) {
    const Status status = Checks{}.also(check(context_.admitChange(), id)).also(checkCharacter(options)).status();
    if (status) {
        Character& character = tables.characters[id.index];
        const float floorCosine = character.floorCosine;
        setOptions(character, options);
        if (character.floorCosine != floorCosine) {
            port::wake(context_.registry.body(character.body));
        }
    }
    return status;
}

Result<CharacterOptions> CharacterSystem::get(CharacterId id) const {
    const Status status = check(context_.admitRead(), id);
    return status ? Result{tables.characters[id.index].options} : status.error();
}

Status CharacterSystem::remove(CharacterId id) {
    const Status status = check(context_.admitChange(), id);
    if (status) {
        release(context_.registry.body(tables.characters[id.index].body));
    }
    return status;
}

CharacterId CharacterSystem::find(Body body) const {
    return context_.handleAt<CharacterId>(tables.characters, context_.slotOf(body, BodyRole::character));
}

Status CharacterSystem::control(CharacterId id, const CharacterInput& input) {
    const Status status = Checks{}
                              .also(check(context_.admitChange(), id))
                              .finite("move", input.move)
                              .finite("climb", input.climb)
                              .status();
    if (status) {
        Character& character = tables.characters[id.index];
        if (input.jump && !character.input.jump) {
            character.motion.jumpGrace = character.options.jumpBuffer;
        }
        character.motion.dropPressed = character.motion.dropPressed || input.drop;
        character.input = input;
        character.input.move = std::clamp(input.move, -1.0f, 1.0f);
        character.input.climb = std::clamp(input.climb, -1.0f, 1.0f);
    }
    return status;
}

Status CharacterSystem::startMove(CharacterId id, const CharacterMove& move) {
    const Status status = Checks{}
                              .also(check(context_.admitChange(), id))
                              .finite("velocity", move.velocity)
                              .notNegative("duration", move.duration)
                              .status();
    if (status) {
        tables.characters[id.index].motion.move = move;
        tables.characters[id.index].state.inMove = move.duration > 0;
    }
    return status;
}

Result<CharacterState> CharacterSystem::state(CharacterId id) const {
    const Status status = check(context_.admitRead(), id);
    return status ? Result{tables.characters[id.index].state} : status.error();
}

Status CharacterSystem::setLadder(const Shapes& sensors, bool ladder) {
    const Status status = context_.gather(sensors, gathered_, Spread::anyBodies, ShapeKinds::sensors);
    for (const Shape shape : status ? std::span{gathered_} : std::span<Shape>{}) {
        context_.registry.track(shape).roles[ShapeRole::ladder] = ladder ? 0 : noSlot;
    }
    return status;
}

Status CharacterSystem::check(const Status& admitted, CharacterId id) const {
    const Character* character = admitted ? tables.characters.find(context_.refOf<Character>(id)) : nullptr;
    if (admitted && (character == nullptr || isNone(context_.registry.body(character->body)))) {
        return staleHandle("character");
    }
    return admitted;
}

void CharacterSystem::release(Body body) {
    if (const Slot slot = context_.registry.slotOf(body, BodyRole::character); slot != noSlot) {
        BodyRecord& record = context_.registry.track(body);
        onGone(record);
        record.roles[BodyRole::character] = noSlot;
        port::wake(body);
    }
}

void CharacterSystem::onGone(const ShapeRecord& record) {
    if (const Slot slot = record.roles[ShapeRole::character]; tables.characters.isUsed(slot)) {
        std::erase_if(tables.characters[slot].shapes,
                      [&](const CharacterShape& each) { return each.shape == record.self; });
    }
}

void CharacterSystem::onGone(const BodyRecord& record) {
    if (const Slot slot = record.roles[BodyRole::character]; slot != noSlot) {
        releaseShapes(context_.registry, tables.characters[slot]);
        tables.characters.erase(slot);
    }
}

void CharacterSystem::detach() {
    std::for_each(moving_.begin(), moving_.end(), giveBack);
    moving_.clear();
    tables.characters.forEach([this](Slot, Character& character) { releaseShapes(context_.registry, character); });
}

void CharacterSystem::hash(Hasher& hasher) const {
    tables.characters.forEach([&](Slot slot, const Character& character) {
        const CharacterOptions& options = character.options;
        for (const NumericOption& option : numericOptions) {
            hasher.add(options.*option.member);
        }
        const CharacterInput& input = character.input;
        const CharacterMotion& motion = character.motion;
        const CharacterState& state = character.state;
        hasher.add(slot, options.airJumps, options.pushForce, options.clings, options.up, character.refused.size());
        hasher.add(input.move, input.jump, input.crouch, input.climb, input.drop);
        hasher.add(motion.velocity, motion.up, motion.drift, motion.knockbackTime, motion.groundGrace, motion.wallGrace,
                   motion.awayFromWall, motion.jumpGrace, motion.airJumpsMade, motion.dropPressed, motion.rising,
                   motion.underCeiling, motion.crushed, motion.move.velocity, motion.move.duration);
        hasher.add(state.grounded, state.ground.point, state.speed, state.wallNormal, state.crouched, state.climbing,
                   state.swimming);
    });
}

} // namespace knack::inline KNACK_PORT::detail
