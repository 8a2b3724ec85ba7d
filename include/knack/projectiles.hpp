#pragma once

/// @file
/// Arrows, throwing stars and sticky bombs: they fly point first, sink into what is soft enough, and hold.

#include <knack/handle.hpp>
#include <knack/result.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace knack::inline KNACK_PORT {

namespace detail {
class ProjectileSystem;
struct Core;
struct TargetKind;
} // namespace detail

class Projectiles;
using ProjectileId = Handle<Projectiles>;
using TargetId = Handle<detail::TargetKind>;

/// Which part of a projectile can stick.
enum class Sticking {
    tipFirst, ///< Its front quarter, while it flies within 60° of the way that it points.
    anyPart,
    never, ///< It still has drag, reports bounces and doesn't tunnel.
};

/// How a stuck projectile is held in its host.
enum class Attachment {
    weld,   ///< By a weld joint. In a character, or a light host that is full of welds, it is merged instead.
    merge,  ///< The host gets copies of its shapes, and its mass. Its own body is disabled, and follows the host.
    freeze, ///< Its body becomes static. In a host that can move, it is welded instead.
};

/// What becomes of a stuck projectile when its lifetime ends, or the cap pushes it out.
enum class Disposal {
    drop,    ///< It falls out, and doesn't stick again until Projectiles::set() is called for it.
    destroy, ///< Knack destroys its body.
};

struct ProjectileOptions {
    /// Its two ends, in the body's frame. If both are zero, they are the ends of its shapes along the body's x axis.
    Vec2 tip{0, 0};
    Vec2 tail{0, 0}; ///< @copydoc tip
    /// Tail drag, per metre, 0 or more. With some angular damping on the body, 0.1 flies like an arrow and 0.5 like a
    /// parachute. Use 0 for things that tumble.
    float drag = 0.1f / detail::defaultLength(1);
    Sticking sticking = Sticking::tipFirst;
    /// It glances off when its path is further than this from the surface's normal. Radians, 0 to π/2; 75° by default.
    float maxAngle = 1.3089969f;
    /// The share of its length that the hardest hit sinks in, 0 to 1. A hit 50 m/s faster than needed sinks half that.
    float maxDepth = 0.5f;
    Attachment attachment = Attachment::weld;
    /// Whether it still collides while stuck, so that it can be stood on. If not, its mask is cleared until it is free.
    bool solid = false;
    std::optional<float> breakForce{}; ///< The force that tears it out, in newtons, above 0.
    std::optional<float> lifetime{};   ///< How long it stays stuck, in seconds, above 0.
    Disposal disposal = Disposal::drop;
    /// A body that it flies through, in previews too. Once stuck and `solid`, it collides with that too.
    Body shooter{};
    Tag tag = 0;
    /// Whether `shooter` becomes none once the two have parted, so that a shot that comes back can hit it.
    bool hitsShooterOnceClear = false;
    /// Whether it keeps its filter while it is stuck and not `solid`, so that sensors see it, as a pick-up.
    bool sensed = false;
};

/// A hardness that nothing sticks in.
inline constexpr float impenetrable = 1e9f;

struct TargetOptions {
    float hardness = 0; ///< A projectile sticks only if Impact::impulse is above this. N·s, 0 or more.
    float minSpeed = 0; ///< And only if Impact::speed is above this. m/s, 0 or more.
    /// Whether a projectile that would sink deeper than the shape is thick flies on, slower. Edges have no thickness.
    bool pierceable = false;
    Tag tag = 0;
};

struct ProjectileSettings {
    TargetOptions unmarked{};      ///< For shapes that were never added as targets.
    std::optional<int> maxStuck{}; ///< How many stay stuck, 1 or more. The oldest goes first.
};

/// A projectile meeting a shape. In an event, a body or shape that was gone by the end of the step is none.
struct Impact {
    ProjectileId projectile{};
    Body body{};       ///< The projectile's.
    Tag tag = 0;       ///< The projectile's.
    Shape shape{};     ///< What it hit.
    Body target{};     ///< The body of `shape`.
    Tag targetTag = 0; ///< From the TargetOptions of `shape`.
    Vec2 point{0, 0};  ///< On the target's outline, in the world. A blast here goes off on the side that was hit.
    Vec2 normal{0, 0}; ///< Out of the target.
    float speed = 0;   ///< How fast its centre of mass came at the surface, along the normal, in m/s.
    float impulse = 0; ///< `speed` times the reduced mass of the two bodies, in N·s.
    float depth = 0;   ///< How far it sank along its path, or the thickness that it pierced. Metres; 0 for a bounce.
};

struct StuckEvent : Impact {
    Attachment attachment = Attachment::weld; ///< What holds it: another kind if the one asked for can't work.
    float age = 0;                            ///< For how many seconds it has been stuck.
};

enum class ReleaseCause {
    pulled,   ///< By Projectiles::release() or remove(); or the game disabled or moved it, or enabled a merged one.
    broken,   ///< By more than its breaking force, or the game destroyed its weld or one of its merged shapes.
    expired,  ///< Its lifetime ended.
    crowded,  ///< ProjectileSettings::maxStuck was reached.
    hostGone, ///< The shape that held it was destroyed, or its body was destroyed or disabled.
};

/// The impact that stuck a projectile, with `point` and `normal` where the host has carried them, and why it is over.
struct ReleasedEvent : Impact {
    ReleaseCause cause = ReleaseCause::pulled;
    bool destroyed = false; ///< Knack destroyed the projectile's body, as Disposal::destroy asks.
};

/// The game's answer to an impact.
enum class Ruling {
    allow,  ///< Leave it to hardness and angle.
    bounce, ///< Neither stick nor pierce.
    pass,   ///< Fly through this shape as if it weren't there, with no event.
};

/// Asked before each impact, even a slow touch, and by previews. Impact::depth is above 0 if it would stick or pierce.
/// It must not change the world, and must be thread-safe if previews run on several threads.
using Veto = std::function<Ruling(const Impact&)>;

/// The projectiles and targets of a world. Get it from Mechanics::projectiles().
class KNACK_API Projectiles {
public:
    /// Makes a body a projectile, with the shapes that it has now. It needs no bullet flag, and flies whenever it is
    /// dynamic, enabled and awake. Projectiles bounce off each other.
    Result<ProjectileId> add(Body body, const ProjectileOptions& options = {});
    /// Changes the options, and reads the body's shapes again. A new `attachment` applies from the next hit.
    Status set(ProjectileId projectile, const ProjectileOptions& options);
    /// The options, with the tip and tail filled in.
    Result<ProjectileOptions> get(ProjectileId projectile) const;
    /// Makes it an ordinary body again, and pulls it out if it is stuck.
    Status remove(ProjectileId projectile);
    /// The projectile that a body is, or a null handle.
    [[nodiscard]] ProjectileId find(Body body) const;
    /// The projectile that a shape is part of, even as a copy merged into a host, or a null handle.
    [[nodiscard]] ProjectileId find(Shape shape) const;

    /// Pulls a stuck projectile back out of its host, and frees it. It can stick again.
    Status release(ProjectileId projectile);
    /// Sticks a loose projectile in a shape with no impact and no event, as when a saved game is loaded. At `pose`, in
    /// the world, it must touch the shape. `age` counts towards its lifetime.
    Status stick(ProjectileId projectile, Shape host, Pose pose, float age = 0);
    /// The hit that holds a projectile, with `point` and `normal` where they are now. Empty if it isn't stuck.
    [[nodiscard]] std::optional<StuckEvent> stuck(ProjectileId projectile) const;
    /// Replaces `out` with what is stuck in a body, oldest first.
    Status stuckIn(Body host, std::vector<ProjectileId>& out) const;

    /// Says how hard some shapes are.
    Result<TargetId> addTarget(Shapes shapes, const TargetOptions& options = {});
    /// Makes a sensor a target that projectiles fly through. Each that enters it is in Events::hurtboxHits, at any
    /// speed.
    Result<TargetId> addHurtbox(Shape sensor, Tag tag = 0);
    Status set(TargetId target, const TargetOptions& options);
    Result<TargetOptions> get(TargetId target) const;
    /// Makes the shapes unmarked again. What is stuck in them stays.
    Status remove(TargetId target);
    /// The target that a shape is part of, or a null handle.
    [[nodiscard]] TargetId findTarget(Shape shape) const;

    Status setSettings(const ProjectileSettings& settings);
    [[nodiscard]] ProjectileSettings settings() const;
    /// Replaces the veto. An empty one allows everything.
    Status setVeto(Veto veto);

    Projectiles(const Projectiles&) = delete;
    Projectiles& operator=(const Projectiles&) = delete;

private:
    friend struct detail::Core;
    explicit Projectiles(detail::ProjectileSystem& system) : system_{&system} {}
    detail::ProjectileSystem* system_;
};

} // namespace knack::inline KNACK_PORT
