#pragma once

// All that Knack does with the private members of Box2D 2.4. Only the files in internals/ reach them.

#include "base/key_map.hpp"

#include <knack/engine.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace knack::inline KNACK_PORT::detail::port {
namespace internals {

/// The world has a setter for this listener but no getter, so attaching would otherwise lose the game's.
b2DestructionListener* destructionListenerOf(const b2World& world);

/// What a body carries into the next step that has no getter.
struct HiddenBodyState {
    Vec2 force{0, 0};
    float torque = 0;
    float sleepTime = 0;
};
HiddenBodyState hiddenStateOf(const b2Body& body);

/// The getter gives the inertia about the origin, from which this can't be had exactly.
float centralInertiaOf(const b2Body& body);

} // namespace internals

/// An exact copy of a world's state, to be put back into the same world at the same addresses.
///
/// Bodies, fixtures, shapes, joints and contacts live in the chunks of the world's block allocator, which are neither
/// moved nor freed while the world lasts, so they are copied as bytes. The rest is the broad phase, the world's own
/// fields, and two arrays for each chain. Listeners, the filter and the debug draw are left alone.
class WorldSnapshot {
public:
    /// Why there are no snapshots, or nothing.
    static std::string_view refusal() {
        return isSupported() ? ""
                             : "has no snapshots: they need an unmodified 64-bit Box2D 2.4 without B2_USER_SETTINGS";
    }

    void save(World world);
    void restore(World world);
    [[nodiscard]] std::size_t bytes() const;

private:
    /// A chain's arrays are on the heap, and the engine frees them with it.
    struct Chain {
        b2Fixture* fixture = nullptr;
        int count = 0; ///< Of vertices.
        b2Vec2* vertices = nullptr;
        b2FixtureProxy* proxies = nullptr; ///< Null if they are few enough to be in a chunk.
        b2Body* body = nullptr;
    };

    /// Whether the engine's memory is laid out as this class expects. It builds a small world to find out.
    static bool isSupported();
    static bool allocatorIsAsExpected();
    static bool restoresExactly();
    static void addChains(b2Body& body, std::vector<Chain>& out);
    static void listChains(World world, std::vector<Chain>& out);
    void restoreChunks(World world) const;
    void restoreBroadPhase(World world) const;
    void restoreChains(World world);

    std::vector<std::byte> fields_;
    std::vector<std::byte> chunks_;
    std::array<void*, b2_blockSizeCount> freeLists_{};
    std::vector<b2TreeNode> nodes_;
    std::vector<int32> moves_;
    std::vector<Chain> chains_;
    std::vector<std::byte> chainArrays_;
    std::vector<Chain> present_; ///< Scratch: the chains that a restore finds.
};

/// Takes bodies, with their contacts and joints, off the lists that a step walks. They stay in the broad phase, so
/// queries find them and they can be thawed when something comes near. Only a WorldSnapshot undoes it all.
class Freezer {
public:
    /// Freezes all but `keep` and what those touch or are jointed to. What is left keeps its order, so is solved alike.
    void freezeAllBut(World world, std::span<const Body> keep);
    /// Thaws a body, and what it touches or is jointed to. It may be called from the contact filter.
    void thaw(Body body);
    void thaw(Joint joint);
    /// Thaws what has been joined to a moving body since the last step.
    void thawJoined(World world);
    [[nodiscard]] static bool isFrozen(Body body);

private:
    void markNeighbours(b2Body& body);
    /// Thaws the marked bodies, and all that they lead to.
    void spread(World world);

    KeyMap ranks_; ///< Where all that has been thawed was in its list.
    std::vector<b2Body*> thawedBodies_;
    std::vector<b2Contact*> thawedContacts_;
    std::vector<b2Joint*> thawedJoints_;
};

} // namespace knack::inline KNACK_PORT::detail::port
