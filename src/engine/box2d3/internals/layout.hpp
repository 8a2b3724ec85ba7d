#pragma once

// A description of the engine's private records, for Box2D 3.1.1 and 3.2. Only the fields that Knack uses have names of
// their own. The compiler lays these out as it does the engine's on any target, and probe.cpp checks that it has.

#include "engine/box2d3/internals.hpp"

#include <cstdint>
#include <span>

#if KNACK_BOX2D >= 32
#include <box2d/constants.h>
#endif

namespace knack::inline KNACK_PORT::detail::port::internals {

inline constexpr int noIndex = -1;
inline constexpr int awakeSet = 2;

/// Stands for `Count` fields of four bytes.
template <std::size_t Count>
using Words = std::array<std::int32_t, Count>;

template <typename Item>
struct Array {
    Item* data;
    int count;
    int capacity;

    [[nodiscard]] std::span<Item> items() const { return {data, static_cast<std::size_t>(count)}; }
};

struct BitSet {
    std::uint64_t* blocks;
    std::uint32_t capacity;
    std::uint32_t count;
};

struct IdPool {
    Array<int> free;
    int next;
};

struct HashItem {
    std::uint64_t key;
    std::uint32_t hash;
};

struct HashSet {
    HashItem* items;
    std::uint32_t capacity;
    std::uint32_t count;
};

#if KNACK_BOX2D == 31

inline constexpr std::size_t colourCount = 12;

struct BodyEntry {
    std::array<char, 32> name;
    void* userData;
    int set;
    int indexInSet;
    Words<13> linksAndMass;
    float sleepTime;
    int moveEvent;
    int index;
    b2BodyType type;
    std::uint16_t generation;
    std::array<bool, 4> switches;
};

struct ShapeEntry {
    int index;
    Words<22> linksAndBounds;
    b2Filter filter;
    void* userData;
    std::uint32_t colour;
    b2Polygon geometry;
    std::uint16_t generation;
    std::array<bool, 5> switches;
};

using BodyFlags = std::array<bool, 5>;
using JointLinks = Words<15>;

#else

inline constexpr std::size_t colourCount = B2_GRAPH_COLOR_COUNT;

struct BodyEntry {
    void* userData;
    int set;
    int indexInSet;
    Words<12> linksAndMass;
    float sleepTime;
    float safetyFactor;
    int moveEvent;
    int index;
    std::uint32_t flags;
    b2BodyType type;
    std::uint16_t generation;
    std::array<char, B2_NAME_LENGTH + 1> name;
};

struct ShapeEntry {
    int index;
    Words<5> links;
    b2SurfaceMaterial material;
    Words<13> bounds;
    b2Filter filter;
    void* userData;
    b2Polygon geometry;
    std::uint16_t generation;
    std::array<bool, 2> eventSwitches;
    bool customFiltering;
    std::array<bool, 3> otherSwitches;
};

using BodyFlags = std::uint32_t;
using JointLinks = Words<14>;

#endif

struct JointEntry {
    void* userData;
    JointLinks links;
    std::uint16_t generation;
};

struct BodySim {
    b2Transform transform;
    Words<8> sweep;
    Vec2 force;
    float torque;
    Words<7> massAndDamping;
    int body;
    BodyFlags flags;
};

/// The fields on either side of the manifold in a ContactSim.
struct ManifoldNeighbours {
    std::array<int, 2> shapes;
    std::array<float, 4> inverseMasses;
    b2Manifold manifold;
    MixedMaterial material;
};

// From here to the graph's colours, the records are described only for 3.1.1. On 3.2 the engine copies them itself.

struct BodyMotion {
    Vec2 velocity;
    Words<6> rest;
};

struct JointSim {
    int joint;
    int bodyA;
    Words<47> rest;
};

/// A validating engine adds two fields, so the size is Layout::contactSimSize.
struct ContactSim;

struct ContactEntry {
    Words<14> links;
    int index;
    Words<2> flags;
};

struct IslandEntry {
    Words<2> place;
    int index;
    Words<11> members;
};

struct ChainEntry {
    int index;
    Words<2> links;
    int shapeCount;
    int materialCount;
    int* shapes;
    b2SurfaceMaterial* materials;
    std::uint16_t generation;
};

struct SensorOverlap {
    int shape;
    std::uint16_t generation;
};

struct SensorEntry {
    std::array<Array<SensorOverlap>, 2> overlaps;
    int shape;
};

inline constexpr std::size_t treeNodeSize = 40;

struct GraphColour {
    BitSet bodies;
    Array<ContactSim> contacts;
    Array<JointSim> joints;
    void* scratch;
#if KNACK_BOX2D >= 32
    int scratchCount;
#endif
};

/// The static, the disabled or the awake bodies, or one sleeping island.
struct SolverSet {
    Array<BodySim> bodies;
    Array<BodyMotion> motions;
    Array<JointSim> joints;
    Array<ContactSim> contacts;
    Array<int> islands;
    int index; ///< `noIndex` if the set is free, and then it owns no memory.
};

struct BroadPhase {
    std::array<b2DynamicTree, b2_bodyTypeCount> trees;
#if KNACK_BOX2D == 31
    HashSet moved;
#else
    std::array<BitSet, b2_bodyTypeCount> moved;
#endif
    Array<int> moves;
    std::array<void*, 2> scratch;
    Words<2> scratchCounts;
    HashSet pairs;
};

struct EventArrays {
    Array<b2BodyMoveEvent> moves;
    Array<b2SensorBeginTouchEvent> sensorBegins;
    Array<b2ContactBeginTouchEvent> contactBegins;
    std::array<Array<b2SensorEndTouchEvent>, 2> sensorEnds;
    std::array<Array<b2ContactEndTouchEvent>, 2> contactEnds;
    int pendingEnds; ///< Which of the two arrays of end events is being filled. The game reads the other.
    Array<b2ContactHitEvent> hits;
#if KNACK_BOX2D >= 32
    Array<b2JointEvent> joints;
#endif

    template <typename Visit>
    void forEach(Visit&& visit) {
        const auto visitAll = [&](auto&... arrays) { (visit(arrays), ...); };
        visitAll(moves, sensorBegins, contactBegins, sensorEnds[0], sensorEnds[1], contactEnds[0], contactEnds[1],
                 hits);
#if KNACK_BOX2D >= 32
        visit(joints);
#endif
    }
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is the engine's
struct WorldEntry {
    void* arena;
    Words<4> arenaCounts;
    Array<void*> arenaItems;
    BroadPhase broadPhase;
    std::array<GraphColour, colourCount> colours;
    IdPool bodyIds;
    Array<BodyEntry> bodies;
    IdPool setIds;
    Array<SolverSet> sets;
    IdPool jointIds;
    Array<JointEntry> joints;
    IdPool contactIds;
    Array<ContactEntry> contacts;
    IdPool islandIds;
    Array<IslandEntry> islands;
    IdPool shapeIds;
    IdPool chainIds;
    Array<ShapeEntry> shapes;
    Array<ChainEntry> chains;
    Array<SensorEntry> sensors;
    std::array<Array<void*>, 2> workerScratch;
    EventArrays events;
    std::array<BitSet, 4> debugSets;
    std::uint64_t stepCount;
    int islandToSplit;
    Vec2 gravity;
    Words<7> tuning;
    std::array<void*, 2> mixingCallbacks;
    std::uint16_t generation;
    b2Profile profile;
#if KNACK_BOX2D == 31
    std::array<void*, 4> contactCallbacks;
    int workerCount;
    std::array<void*, 4> tasks;
    void* userData;
#else
    b2Capacity peak;
    std::array<void*, 5> contactCallbacks;
    int workerCount;
    std::array<void*, 5> tasks;
    void* userData;
    void* recording;
    float inverseStep;
#endif
    float inverseSubStep;
    Words<2> taskCounts;
    std::uint16_t index;
    bool sleeps;
    bool locked;
    std::array<bool, KNACK_BOX2D == 31 ? 3 : 4> solverSwitches;
    bool inUse;
};

/// What the probe found.
struct Layout {
    std::string_view refusal{};
    WorldEntry* worlds = nullptr; ///< The engine's table of them.
    std::size_t contactSimSize = 0;

    [[nodiscard]] WorldEntry& entryOf(World world) const { return worlds[world.index1 - 1]; }
    [[nodiscard]] BodyEntry& entryOf(Body body) const { return worlds[body.world0].bodies.data[body.index1 - 1]; }
    [[nodiscard]] ShapeEntry& entryOf(Shape shape) const { return worlds[shape.world0].shapes.data[shape.index1 - 1]; }
    [[nodiscard]] JointEntry& entryOf(Joint joint) const { return worlds[joint.world0].joints.data[joint.index1 - 1]; }
    [[nodiscard]] BodySim& simOf(Body body) const {
        const BodyEntry& entry = entryOf(body);
        return worlds[body.world0].sets.data[entry.set].bodies.data[entry.indexInSet];
    }
};

const Layout& layout();

inline ManifoldNeighbours& neighboursOf(b2Manifold& manifold) {
    return *reinterpret_cast<ManifoldNeighbours*>(reinterpret_cast<std::byte*>(&manifold) -
                                                  offsetof(ManifoldNeighbours, manifold));
}

void saveWorld(const Layout& known, World world, WorldImage& image);
void restoreWorld(const Layout& known, World world, const WorldImage& image);

} // namespace knack::inline KNACK_PORT::detail::port::internals
