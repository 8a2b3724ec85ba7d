#pragma once

// All that Knack does with the private memory of Box2D 3. Only the files in internals/ reach it.

#include <knack/engine.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace knack::inline KNACK_PORT::detail::port {
namespace internals {

/// Why the private memory can't be used, or nothing. The first call in a process finds out, in two scratch worlds.
std::string_view refusal();
inline bool isLayoutKnown() {
    return refusal().empty();
}

/// The engine's table of worlds has no lock, so Knack makes and destroys all of its own through these two.
World createWorld(const b2WorldDef& def);
void destroyWorld(World world);

/// Whether the engine asks the game's custom filter about this shape's pairs. If that can't be read, it is true.
bool hasCustomFiltering(Shape shape);

// The rest may be called only if the layout is known.

/// Whether the step under way has finished with its contacts, and so is in continuous collision.
bool isPastSolver(World world);

/// What the engine has mixed from the materials of a contact's shapes, for this step.
struct MixedMaterial {
    float friction;
    float restitution;
    float rollingResistance;
    float speed;
};
/// `manifold` must be the one that the engine passed to a pre-solve that is not part of continuous collision.
MixedMaterial& mixedMaterialOf(b2Manifold& manifold);

/// What a body carries into the next step that has no getter.
struct HiddenBodyState {
    Vec2 force{0, 0};
    float torque = 0;
    float sleepTime = 0;
};
HiddenBodyState hiddenStateOf(Body body);

/// One more than the highest `index1` that a body has had.
std::size_t bodyIndexLimit(World world);
/// The body with this `index1`, or none.
Body bodyAt(World world, std::size_t index1);
/// Appends to `out`.
void listAwakeBodies(World world, std::vector<Body>& out);
/// Putting a body to sleep marks its last move event, which may be another body's by now. This prevents that.
void forgetMoveEvent(Body body);

/// Gives a world copies of its event arrays for as long as it lives, so that steps don't move or change the originals.
class EventArrayGuard {
public:
    explicit EventArrayGuard(World world);
    ~EventArrayGuard();
    EventArrayGuard(const EventArrayGuard&) = delete;
    EventArrayGuard& operator=(const EventArrayGuard&) = delete;

private:
    struct Original {
        void* data = nullptr;
        int count = 0;
        int capacity = 0;
    };
    static constexpr std::size_t mostArrays = 9;

    World world_;
    std::array<Original, mostArrays> originals_{};
};

/// A world's state as bytes. The vector only grows, so a warmed-up save allocates nothing.
struct WorldImage {
    std::vector<std::byte> storage;
    std::size_t used = 0;
};

} // namespace internals

/// An exact copy of a world's state and event arrays, to be put back into the same world. The callbacks, the workers
/// and the world's own user data are left alone.
class WorldSnapshot {
public:
    /// Why there are no snapshots, or nothing.
    static std::string_view refusal() { return internals::refusal(); }

    void save(World world);
    void restore(World world) const;
    [[nodiscard]] std::size_t bytes() const { return image_.storage.capacity(); }

private:
    internals::WorldImage image_;
};

} // namespace knack::inline KNACK_PORT::detail::port
