#pragma once

#include "base/command_queue.hpp"
#include "base/hasher.hpp"
#include "mechanics/characters/controller.hpp"

namespace knack::inline KNACK_PORT::detail {

class CharacterSystem {
public:
    static constexpr std::tuple eventKinds{EventKind{&Events::characters, &CharacterEvent::body}};

    CharacterSystem(Context& context, OneWaySystem& oneWay, const SurfaceSystem& surfaces, Slider& slider)
        : context_{context}, services_{context, oneWay, surfaces, slider} {}

    // The public calls (registration.cpp)
    Result<CharacterId> add(Body body, const CharacterOptions& options);
    Status set(CharacterId id, const CharacterOptions& options);
    Result<CharacterOptions> get(CharacterId id) const;
    Status remove(CharacterId id);
    [[nodiscard]] CharacterId find(Body body) const;
    Status control(CharacterId id, const CharacterInput& input);
    Status startMove(CharacterId id, const CharacterMove& move);
    Result<CharacterState> state(CharacterId id) const;
    Status setLadder(const Shapes& sensors, bool ladder);
    [[nodiscard]] bool isLadder(Shape shape) const { return context_.slotOf(shape, ShapeRole::ladder) != noSlot; }

    /// Makes a live body ordinary again, if it is a character.
    void release(Body body);
    void onGone(const ShapeRecord& record);
    void onGone(const BodyRecord& record);
    void detach();
    void hash(Hasher& hasher) const;
    void fill(Events& events) const { events.characters = tables.events.published(); }

    // The step (step.cpp)
    void beforeStep();
    /// Keeps a contact that all else has left solid from spoiling a planned move. Returns whether it stays solid.
    [[nodiscard]] bool preSolve(const PreSolveContext& call) const;
    /// Hears that the game refused a character's contact.
    void overrule(const PreSolveContext& call);
    void afterStep();

    CharacterTables tables;

private:
    /// A character that the engine is moving in this step. Gravity and damping are off for it until the step ends.
    struct Moving {
        Body body{}; ///< None for a character that isn't moving.
        CharacterPlan plan{};
        float gravityScale = 0;
        float damping = 0;
    };

    struct Refusal {
        Slot character = noSlot;
        Shape shape{};
    };

    Status check(const Status& admitted, CharacterId id) const;
    [[nodiscard]] bool mayGoOnSleeping(const Character& character, Body body) const;
    void start(Slot slot, Character& character, Body body);
    static void giveBack(const Moving& moving);
    void finish(Character& character, Body body, const CharacterPlan& plan) const;
    [[nodiscard]] bool keepsContact(const PreSolveContext& call, Side side, const Moving& moving) const;

    Context& context_;
    CharacterServices services_;
    std::vector<Moving> moving_; ///< By slot, during a step.
    CommandQueue<Refusal> refusals_;
    std::vector<Shape> gathered_;
};

} // namespace knack::inline KNACK_PORT::detail
