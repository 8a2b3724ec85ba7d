#pragma once

#include "base/event_list.hpp"
#include "engine/editing.hpp"
#include "query/impact_rule.hpp"
#include "world/registry.hpp"

#include <knack/projectiles.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The gap within which both engines make a contact, in metres.
inline constexpr Metres contactGap{0.02f};
/// The approach speed from which a touch counts as a hit, in m/s. It is the engines' own threshold for a bounce.
inline constexpr MetresPerSecond hitSpeed{1};

/// One of a projectile's shapes.
struct ProjectilePiece {
    ShapeRef shape{};
    ShapeRef copy{}; ///< On the host, while merged.
    Filter filter{}; ///< The game's, while the piece is intangible.

    /// The one that is in play.
    [[nodiscard]] ShapeRef active() const { return copy ? copy : shape; }
};

/// A part that a projectile doesn't collide with until it is clear of it.
struct Passage {
    ShapeRef shape{};
    int child = 0;
    Vec2 entry{0, 0}; ///< The normal of the face that it pierced, or zero if it pierced none.
};

/// Room for the passages that a projectile usually has at once, so that piercing doesn't allocate.
inline constexpr std::size_t usualPassages = 4;

/// What attaching changes on a projectile's body, to be put back.
struct FreeState {
    port::MassData mass{};
    float linearDamping = 0;
    float angularDamping = 0;
    bool bullet = false;
    bool fixedRotation = false;
};

/// How a stuck projectile is held.
struct StuckState {
    BodyRef host{};
    ShapeRef shape{};
    int child = 0;
    /// Where the host and the projectile were last seen. If either is elsewhere before a step, the game has moved it.
    Transform hostTransform{};
    Transform bodyTransform{};
    Attachment attachment = Attachment::weld;
    bool anchored = false; ///< The host isn't dynamic.
    double since = 0;      ///< By ProjectileTables::clock.
    Transform seat{};      ///< The projectile's transform in the host's frame.
    Vec2 wayOut{0, 0};     ///< The move that takes it back to the surface, in the host's frame.
    Vec2 weldAnchor{0, 0}; ///< In the projectile's frame. It tells Knack's weld from the game's joints.
    Vec2 velocity{0, 0};   ///< Of the projectile's centre of mass, when last seen.
    float spin = 0;
    ImpactData data{}; ///< In the host's frame.
    FreeState free{};
    port::MassData addedMass{}; ///< What merging gave the host, in the host's frame.
};

enum class Readiness {
    fresh,
    released, ///< It may still lie against its last host, so only a real hit sticks it again.
    spent,
};

/// What every step reads of a projectile in flight comes first, to share cache lines.
struct ProjectileRow {
    BodyRef body{};
    Box bounds{}; ///< Of its solid shapes, in its own frame.
    std::vector<Passage> passages{};
    ProjectileOptions options{}; ///< Without the shooter.
    BodyRef shooter{};
    Readiness readiness = Readiness::fresh;
    bool listening = false;
    Rebound rebound{}; ///< Its point is measured from the position of `reboundShape`'s body, as the game may shift the
                       ///< world.
    ShapeRef reboundShape{};
    std::vector<ProjectilePiece> pieces{};
    std::optional<StuckState> stuck{};
    std::vector<ShapeRef> hurtboxes{}; ///< Those that it is in.

    /// Whether the step must ask about its contacts.
    [[nodiscard]] bool needsListening() const { return stuck || shooter || !passages.empty(); }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(passages, pieces, hurtboxes); }
};

struct TargetRow {
    TargetOptions options{};
    std::vector<ShapeRef> shapes{};

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(shapes); }
};

/// What it takes to tell, without its row, that a stuck projectile is still asleep where it was.
struct Repose {
    BodyRef body{};
    ShapeRef hostShape{};
    Transform hostTransform{};
    bool merged = false;
    bool hostMoves = false; ///< It is not static.
    double until = 0;       ///< By ProjectileTables::clock. 0 for a projectile that needs a full review.
};

struct StuckEntry {
    Slot projectile = noSlot;
    BodyRef host{};
    Repose repose{};
};

/// Whom a pending event is about.
struct EventSubjects {
    BodyRef projectile{};
    ShapeRef shape{};
    BodyRef host{};      ///< May outlive the shape. Null if the projectile never stuck.
    Vec2 point{0, 0};    ///< The event's, in the target's frame.
    Vec2 normal{0, 0};   ///< Likewise.
    Vec2 toCentre{0, 0}; ///< From the point to the projectile's centre at the impact, in the world.
};

template <typename Event>
struct ImpactList {
    EventList<Event> events;
    std::vector<EventSubjects> subjects;

    void add(const Event& event, const EventSubjects& those) {
        events.add(event);
        subjects.push_back(those);
    }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(events, subjects); }
};

struct ProjectileTables {
    SlotTable<ProjectileRow> projectiles;
    SlotTable<TargetRow> targets;
    /// Each projectile is in one of these two, oldest first.
    std::vector<Slot> loose;
    std::vector<StuckEntry> stuck;
    ProjectileSettings settings{};
    double clock = 0;            ///< Seconds stepped.
    bool optionsChanged = false; ///< Those of a stuck projectile have, since the last step.
    bool hasHurtboxes = false;   ///< Some target is, or was, a sensor.

    ImpactList<StuckEvent> stuckEvents;
    ImpactList<Impact> bouncedEvents;
    ImpactList<Impact> piercedEvents;
    ImpactList<ReleasedEvent> releasedEvents;
    ImpactList<Impact> hurtboxEvents;

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(projectiles, targets, loose, stuck, stuckEvents, bouncedEvents, piercedEvents,
                           releasedEvents, hurtboxEvents);
    }
};

} // namespace knack::inline KNACK_PORT::detail
