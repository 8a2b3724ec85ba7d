// One character's move in one step. The move is planned against the level before the engine steps, and the engine then
// carries it out, so dynamic bodies push the character and are pushed by it as usual.
#pragma once

#include "mechanics/characters/ladders.hpp"
#include "mechanics/characters/tables.hpp"
#include "mechanics/one_way/system.hpp"
#include "mechanics/surfaces/system.hpp"
#include "query/slider.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What a controller works with.
struct CharacterServices {
    Context& context;
    OneWaySystem& oneWay;
    const SurfaceSystem& surfaces;
    Slider& slider;
};

/// What the engine is to do with a character in the coming step.
struct CharacterPlan {
    Vec2 velocity{0, 0}; ///< Takes it to where the move ends.
    Vec2 press{0, 0};    ///< Its velocity into dynamic ground, which is for the solver to stop.
    Vec2 gain{0, 0};     ///< The velocity that a force will add during the step.
    Vec2 climb{0, 0};    ///< The part of its shift that gets it up steps.
};

/// Whether the ground that a step left a character on still exists.
inline bool isStillThere(const Context& context, const Support& ground, const GroundAnchor& anchor) {
    return port::isValid(context.world, ground.shape) && port::fingerprintOf(ground.shape) == anchor.fingerprint;
}

class Controller {
public:
    Controller(const CharacterServices& services, Character& character, const CharacterEvent& subject,
               EventList<CharacterEvent>& events);

    /// Brings the character's state up to the end of the coming step. Gives nothing for a body with no solid shape.
    std::optional<CharacterPlan> plan();
    /// Sets the state of a character that the engine won't move.
    void suspend();

private:
    /// A floor, and how it moves.
    struct Ground {
        Support support{};
        Vec2 tangent{0, 0}; ///< To the character's right.
        Vec2 shift{0, 0};   ///< How far it carries the character in the step.
        float grip = 1;
        float restitution = 0;
        bool dynamic = false;
        bool oneWay = false;
    };

    // Before the move (controller.cpp)
    bool readSurroundings();
    void turnUpright();
    void followPlacedGround();
    void updateCrouch();
    [[nodiscard]] Ground groundOf(const MoverContact& contact) const;
    void findGround();
    /// Returns whether there was a one-way platform to drop through.
    bool dropThrough();
    void updateLadder();
    void updateSwimming();
    // After it
    void finish(const SlideOutcome& outcome);
    void finishOnGround(const Ground& ground, const SlideOutcome& outcome);
    void setGrounded(bool grounded, float speed = 0);
    void report(CharacterEventKind kind, float speed = 0);

    // The move (locomotion.cpp)
    SlideRequest chooseMove();
    void absorbBlow();
    void tryJump();
    SlideRequest run(const Ground& ground);
    SlideRequest fly();
    SlideRequest climb(const LadderHold& ladder);
    SlideRequest swim();
    SlideRequest continueOwnMove();
    /// Takes a speed along a direction to where the input leads by the end of the step, and returns the distance.
    float steer(float& speed, Vec2 along, float acceleration, float braking);
    /// Takes the upward speed to the end of the step, and returns the rise.
    float fall(float& upward);
    /// Puts the character's weight on dynamic ground, and returns its velocity into it.
    [[nodiscard]] Vec2 loadGround(const Ground& ground) const;
    /// Gives dynamic ground the reaction to a change of the character's velocity.
    void pushOff(const Ground& ground, Vec2 change) const;
    [[nodiscard]] float gravity() const { return 2 * options_.jumpHeight / (options_.jumpTime * options_.jumpTime); }
    /// The fields' upward push, as large beside its own gravity as it is beside the world's.
    [[nodiscard]] float updraught() const;

    const CharacterServices& services_;
    Slider& slider_;
    Character& character_;
    const CharacterOptions& options_;
    const CharacterInput& input_;
    CharacterMotion& motion_;
    CharacterState& state_;
    CharacterEvent subject_; ///< Names the character.
    EventList<CharacterEvent>& events_;
    Body body_;
    float timeStep_;
    Vec2 up_;
    Vec2 right_;
    Vec2 velocity_;
    Vec2 blow_; ///< The change of velocity that wasn't the controller's.
    FieldEffect fields_;
    Vec2 placedVelocity_{0, 0}; ///< Of ground that the game moves by placing it.
    Vec2 press_{0, 0};
    Vec2 gain_{0, 0};
    std::optional<Ground> ground_{}; ///< What it runs on in this step.
    std::optional<LadderHold> ladder_{};
};

} // namespace knack::inline KNACK_PORT::detail
