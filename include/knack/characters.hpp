/// @file
/// Platformer characters: dynamic bodies that run, jump and climb as tightly as hand-written ones.
#pragma once

#include <knack/handle.hpp>
#include <knack/result.hpp>
#include <knack/support.hpp>

namespace knack::inline KNACK_PORT {

namespace detail {
class CharacterSystem;
struct Core;
} // namespace detail

class Characters;
using CharacterId = Handle<Characters>;

/// Lengths are in metres and times in seconds. No value may be negative.
struct CharacterOptions {
    /// Top speed along the ground. Too low trudges; too high outruns what the player can see.
    float runSpeed = detail::defaultLength(6);
    /// How high a held jump lifts the feet. Too low misses ledges; too high skips the level. Above 0.
    float jumpHeight = detail::defaultLength(2);
    /// The time to the apex. Too low is twitchy, too high floats. With the height it sets the character's own gravity,
    /// 2 · height / time², which takes the place of the world's. Above 0.
    float jumpTime = 0.4f;

    /// m/s² towards a higher speed. Too low feels heavy; too high makes small moves hard.
    float acceleration = detail::defaultLength(50);
    /// m/s² when it slows down or turns. Too low skids off ledges; too high stops dead.
    float braking = detail::defaultLength(70);
    /// The same two in the air. Too low commits the player to each jump; too high takes away all momentum.
    float airAcceleration = detail::defaultLength(35);
    float airBraking = detail::defaultLength(25); ///< @copydoc airAcceleration
    /// Ground with less friction than this gives that share of the acceleration and braking, down to a twentieth.
    /// Too low ignores ice; too high makes every floor ice.
    float gripFriction = 0.2f;
    /// The steepest slope that it stands on, in radians up to 1.5. Too low slides off ramps; too high walks up cliffs.
    float maxSlope = 0.87266463f;
    /// The highest step that it walks up, and is held to on the way down. Too low trips on kerbs; too high pops up
    /// walls.
    float stepHeight = detail::defaultLength(0.3f);

    /// Multiplies gravity once a rising jump is released. At 1 every jump is full; too high cuts it off. Above 0.
    float releaseGravity = 3;
    /// Multiplies gravity on the way down. Too low drifts; too high slams. Above 0.
    float fallGravity = 1;
    /// Too low parachutes; too high leaves no time to steer. Above 0.
    float maxFallSpeed = detail::defaultLength(20);
    /// How long after leaving a ledge or wall a jump still works. Too low seems to miss presses; too high shows.
    float coyoteTime = 0.1f;
    /// How long before landing a press still counts. Too low seems to miss presses; too high jumps unasked.
    float jumpBuffer = 0.1f;
    /// Jumps in the air between landings, up to 1,000. 1 is a double jump; many are flight.
    int airJumps = 0;
    /// How far a jump is moved aside to get the head past a corner. Too low bumps; too high visibly jerks.
    float cornerCorrection = detail::defaultLength(0.15f);

    /// The speed of a fall while it presses on a wall; 0 is off. Too low hangs there; too high is no slide.
    float wallSlideSpeed = 0;
    /// The speed away from the wall in a wall jump; 0 is off. Too low hugs the wall; too high can't get back to it.
    float wallJumpSpeed = 0;
    /// Its height when crouched; 0 is off. Too low fits through cracks; too high fits no tunnel. Circles keep their
    /// size.
    float crouchHeight = 0;
    /// Top speed when crouched. Too low is a chore; too high leaves no reason to stand.
    float crouchSpeed = detail::defaultLength(3);
    /// On ladders. Too low is a chore; too high overshoots landings.
    float climbSpeed = detail::defaultLength(3);

    /// The most force that it pushes bodies with, in newtons. Too low can't shift a crate; too high bulldozes.
    float pushForce = detail::defaultLength(500);
    /// The most m/s² that it changes speed by after a blast or a blow. Too low slides on and on; too high shrugs it
    /// off. Above 0.
    float knockbackBraking = detail::defaultLength(10);
    /// Whether it stays on a lift that slows down faster than it could fall. Turn it off for catapults.
    bool clings = true;
    /// Zero means against the gravity that the body feels, or up the screen. When this turns, so does the body.
    Vec2 up{0, 0};
    /// In water. Too low is a chore; too high flies. With 0 it doesn't swim, and walks on the bottom.
    float swimSpeed = detail::defaultLength(3);
};

/// What the player holds down. An axis is clamped to its range.
struct CharacterInput {
    float move = 0;      ///< −1 to 1: left to right on the screen, while it is upright.
    bool jump = false;   ///< Each press jumps once, and higher the longer it is held.
    bool crouch = false; ///< It stays crouched afterwards until there is headroom.
    float climb = 0;     ///< −1 to 1: down or up, on a ladder or in water. It takes hold of a ladder from 0.3.
    bool drop = false;   ///< Off a ladder, or through the one-way platform that it is on, in place of a jump.
};

/// A move of the game's own, such as a dash. The input and gravity have no say while it lasts.
struct CharacterMove {
    /// On the ground this is relative to the ground, and follows it unless it points up.
    Vec2 velocity{0, 0};
    float duration = 0; ///< Seconds. 0 ends the move that is under way.
};

/// How the last step left a character.
struct CharacterState {
    bool grounded = false;
    /// What it stands on, if it is grounded. The game may have destroyed that since.
    Support ground{};
    float speed = 0;       ///< To its right, relative to the water, or the ground that it is on or has left, in m/s.
    bool onWall = false;   ///< It touches a wall that isn't dynamic.
    Vec2 wallNormal{0, 0}; ///< Out of that wall.
    bool crouched = false;
    bool climbing = false;
    bool inMove = false; ///< A CharacterMove is under way.
    bool swimming = false;
    float upSpeed = 0; ///< In m/s, relative to its ladder or the water. 0 on the ground.
};

/// Later releases may add kinds.
enum class CharacterEventKind {
    jumped,
    landed,     ///< It takes turns with `leftGround`.
    leftGround, ///< For any reason, a jump included.
    hitCeiling,
    crushed, ///< Something that can't yield has pressed it into something else by 2 cm.
};

struct CharacterEvent {
    CharacterId character{};
    Body body{};
    CharacterEventKind kind = CharacterEventKind::jumped;
    float speed = 0; ///< Of the take-off, or into the ground or the ceiling, in m/s.
};

/// The characters of a world. Get it from Mechanics::characters().
class KNACK_API Characters {
public:
    /// Takes a dynamic body with fixed rotation and any shapes, which the game may replace later. Its solid shapes have
    /// no friction or restitution until it is removed. Gravity's scale and damping don't act on it.
    Result<CharacterId> add(Body body, const CharacterOptions& options = {});
    Status set(CharacterId character, const CharacterOptions& options);
    Result<CharacterOptions> get(CharacterId character) const;
    /// Makes it an ordinary body again, at its full height.
    Status remove(CharacterId character);
    /// The character that a body is, or a null handle.
    [[nodiscard]] CharacterId find(Body body) const;

    /// The input holds until the next call. A jump or drop that is pressed and released between two steps still counts.
    Status control(CharacterId character, const CharacterInput& input);
    Status startMove(CharacterId character, const CharacterMove& move);
    Result<CharacterState> state(CharacterId character) const;

    /// Makes sensors climbable, or no longer so. They may be on any bodies, which may move.
    Status setLadder(Shapes sensors, bool ladder = true);
    [[nodiscard]] bool isLadder(Shape shape) const;

    Characters(const Characters&) = delete;
    Characters& operator=(const Characters&) = delete;

private:
    friend struct detail::Core;
    explicit Characters(detail::CharacterSystem& system) : system_{&system} {}
    detail::CharacterSystem* system_;
};

} // namespace knack::inline KNACK_PORT
