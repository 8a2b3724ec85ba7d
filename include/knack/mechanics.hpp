#pragma once

/// @file
/// Attaches Knack to a game's world, and steps it.

#include <knack/blast.hpp>
#include <knack/callbacks.hpp>
#include <knack/capabilities.hpp>
#include <knack/characters.hpp>
#include <knack/events.hpp>
#include <knack/fields.hpp>
#include <knack/hitscan.hpp>
#include <knack/kinematic.hpp>
#include <knack/lookahead.hpp>
#include <knack/one_way.hpp>
#include <knack/preview.hpp>
#include <knack/projectiles.hpp>
#include <knack/queries.hpp>
#include <knack/snapshot.hpp>
#include <knack/stepping.hpp>
#include <knack/support.hpp>
#include <knack/surfaces.hpp>

#include <memory>

namespace knack::inline KNACK_PORT {

/// Knack, attached to one world. The world must outlive it. A second one on the same world takes over from the first.
///
/// The game keeps its world, user data and listeners, and may destroy any body, shape or joint between steps. Calls
/// made during a step are refused. `const` calls may run on several threads at once while nothing changes the world.
class KNACK_API Mechanics {
public:
    /// Attaches to a world, which may be running already. If `world` is not valid, every call says so.
    explicit Mechanics(World world, const Callbacks& callbacks = {});
#if KNACK_BOX2D == 24
    explicit Mechanics(b2World& world) : Mechanics{&world} {}
#endif
    /// Detaches, and puts back the listeners, callbacks and materials that the game had.
    ~Mechanics();
    /// What was moved from can only be assigned to or destroyed.
    Mechanics(Mechanics&& other) noexcept;
    Mechanics& operator=(Mechanics&& other) noexcept;

    [[nodiscard]] World world() const;
    /// Replaces the game's callbacks.
    Status setCallbacks(const Callbacks& callbacks);

    /// @name Stepping
    /// @{

    /// Steps the world by `timeStep` seconds, with the sub-steps or iterations of stepping().
    Status step(float timeStep);
    /// For a game that steps the world itself: call this, then the engine's step once, then afterStep().
    Status beforeStep(float timeStep);
    Status afterStep();
    [[nodiscard]] Events events() const;
    /// Whether a body or shape is still in this world, as one that an earlier event destroyed isn't. On Box2D 2.4,
    /// one that has been made since may have taken its address.
    [[nodiscard]] bool isAlive(Body body) const;
    /// @copydoc isAlive(Body) const
    [[nodiscard]] bool isAlive(Shape shape) const;

    /// Tells Knack how the world is stepped, if that isn't the default. Each step updates `timeStep`.
    Status setStepping(const Stepping& stepping);
    [[nodiscard]] Stepping stepping() const;
    /// Fixes the time step that flightOf(), previews and look-ahead assume, so that an aim line holds still while
    /// frames are uneven. Without one, they assume that of the last step.
    Status setPredictionStep(std::optional<float> timeStep);

    /// @}
    /// @name Platforms and ground
    /// @{

    [[nodiscard]] OneWay& oneWay();
    [[nodiscard]] const OneWay& oneWay() const;
    [[nodiscard]] Surfaces& surfaces();
    [[nodiscard]] const Surfaces& surfaces() const;

    /// What a body stands on, or ErrorCode::airborne. A platform being passed never counts.
    Result<Support> supportOf(Body body, const SupportOptions& options = {}) const;

    /// Stops bodies from snagging where these shapes meet their neighbours, as solid tiles and tiled belts do.
    /// A list may span several bodies. One-way platforms need no such call.
    Status smoothSeams(Shapes shapes, bool smooth = true);
    /// Gives a kinematic body the velocity that moves it as far as it can go in the coming step: it slides along
    /// walls, climbs steps, and rides lifts and belts. On the ground, `velocity` is relative to the ground, and leaves
    /// it if it points up. Call it before every step, after setting the velocities of platforms.
    Result<Slide> moveAndSlide(Body body, Vec2 velocity, float timeStep, const SlideOptions& options = {});

    [[nodiscard]] Characters& characters();
    [[nodiscard]] const Characters& characters() const;

    /// @}
    /// @name Fields and water
    /// @{
    [[nodiscard]] Fields& fields();
    [[nodiscard]] const Fields& fields() const;

    /// @}
    /// @name Queries
    /// @{
    [[nodiscard]] const Queries& queries() const;
    /// Fires an instant shot, and pushes what it hits. Returns the part of `out` that it filled, in order. The shot
    /// ends at `to`, at a hit that it doesn't pierce, or when `out` is full.
    Result<std::span<HitscanHit>> hitscan(Vec2 from, Vec2 to, std::span<HitscanHit> out,
                                          const HitscanOptions& options = {});
    /// The same, but pushes nothing.
    Result<std::span<HitscanHit>> queryHitscan(Vec2 from, Vec2 to, std::span<HitscanHit> out,
                                               const HitscanOptions& options = {}) const;

    /// @}
    /// @name Trajectories
    /// @{

    /// How a dynamic body would fly from where it is, with stepping(), tail drag and fields. It may be disabled.
    /// After a failure, the value is a flight that every call refuses.
    Result<Flight> flightOf(Body body) const;

    /// Writes into `out` what a body would hit if it were given `velocity` now. Other bodies are taken to stay where
    /// they are, and the game's own pre-solve is not asked. The world is left as it is.
    Status preview(Body body, Vec2 velocity, Preview& out, const PreviewOptions& options = {}) const;
    /// The same for an aimed shot, which is also turned to its `bodyAngle` and pushed by its `force`. It is a template
    /// only so that a velocity in braces is never taken for a Shot.
    template <std::same_as<Shot> Aimed>
    Status preview(Body body, const Aimed& shot, Preview& out, const PreviewOptions& options = {}) const {
        Result<Flight> flight = flightOf(body);
        flight->velocity = shot.velocity;
        flight->angle = shot.bodyAngle;
        flight->force = shot.force;
        return flight ? preview(Flyer{body}, *flight, out, options) : flight.error();
    }
    /// The same for any flight, such as that of a shot not yet fired. The world's fields always act on it.
    Status preview(const Flyer& flyer, const Flight& flight, Preview& out, const PreviewOptions& options = {}) const;

    /// A shot of at most `maxSpeed` m/s that hits nothing on its way to a target: the gentlest that it finds.
    /// `out` gets its preview. If every arc is ErrorCode::blocked, `out` shows what stops the gentlest, or among
    /// fields the one that comes nearest.
    Result<Shot> findClearShot(const Flyer& flyer, const Flight& flight, Vec2 target, float maxSpeed, Preview& out,
                               const ClearShotOptions& options = {}) const;

    /// @}
    /// @name Projectiles
    /// @{

    [[nodiscard]] Projectiles& projectiles();
    [[nodiscard]] const Projectiles& projectiles() const;

    /// @}
    /// @name Rollback and look-ahead
    /// @{

    /// Saves the world and all of Knack's state. Fails with ErrorCode::unsupported on a modified engine.
    Status save(Snapshot& snapshot);
    /// Puts the world back as it was saved, with the same addresses or ids, and tells no listener. What has been
    /// destroyed since is back, and what has been made since is gone, handles included. Box2D 3's event arrays hold
    /// what they held then. Snapshots may be restored in any order.
    Status restore(const Snapshot& snapshot);
    /// A hash of the world and of Knack's state. Peers that run one build and make the same calls get the same value.
    Result<std::uint64_t> stateHash() const;

    /// Simulates the next steps, and leaves the world bit for bit as it was. The game's filter and pre-solve are asked
    /// as usual; its other listeners hear nothing. Returns the forecast of the last attempt.
    Result<Forecast> lookAhead(const LookAheadOptions& options, LookAheadBuffer& buffer);
    /// The look-ahead under way, or null. A callback can use it to hold back its side effects, or to read a copy.
    [[nodiscard]] Future* future() const;

    /// @}
    /// @name Blasts
    /// @{

    /// Sets off a blast: queryBlast() and applyBlast() in one. The hits last until the next step ends, so the game may
    /// set off more blasts while it reads them.
    Result<std::span<const BlastHit>> blast(const BlastOptions& options);
    /// Works out what a blast would do, and changes nothing but `result`.
    Status queryBlast(const BlastOptions& options, BlastResult& result) const;
    /// Gives each hit's impulse and torque to its body, waking it, and adds the hits to the next step's events.
    /// Returns the hits as blast() does, less any on bodies that have been destroyed since the query.
    Result<std::span<const BlastHit>> applyBlast(const BlastResult& result);

    /// Lets a share of every blast through these shapes, as through glass. 0 to 1; all shapes start at 0.
    /// The shapes of one call are one pane, which weakens a ray once.
    Status setBlastTransmission(Shapes shapes, float share);
    Result<float> blastTransmission(Shape shape) const;

    /// @}

    /// Hands the platform, seams, surface, target, transmission, ladder and fields of some shapes on to others of the
    /// same body, as for a crater or a crouch. Make the new ones, call this, and then destroy the old. A shape that was
    /// edited in place goes in both lists. Stuck projectiles stay if they are still in the body's solid shapes, and
    /// otherwise fall.
    Status replaceShapes(Shapes old, Shapes replacements);

    /// Drops all that Knack knows of a shape, or of a body and its shapes. Call it before destroying one only in the
    /// case that Box2D 2.4 hides: a body without fixtures, or in a 32-bit build a fixture, makes way for an identical
    /// one.
    Status forget(Shape shape);
    /// @copydoc forget(Shape)
    Status forget(Body body);

private:
    friend struct detail::Core;
    std::unique_ptr<detail::Core> core_;
};

} // namespace knack::inline KNACK_PORT
