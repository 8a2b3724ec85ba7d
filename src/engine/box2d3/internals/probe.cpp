// Finds the engine's table of worlds, and checks layout.hpp against two scratch worlds whose contents are known.
// No check follows a pointer that an earlier one hasn't vouched for, and only the last writes anything.

#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals/layout.hpp"
#include "engine/box2d3/shims.hpp"

#include <algorithm>
#include <mutex>

namespace knack::inline KNACK_PORT::detail::port::internals {
namespace {

std::mutex& worldTableMutex() {
    static std::mutex mutex;
    return mutex;
}

/// Three balls that sink into a belt and two sensors, joined in a row, beside two chains. The scene is in the engine's
/// length unit. Each thing's user data is the address of its id.
class ScratchWorld {
public:
    static constexpr std::size_t ballCount = 3;
    static constexpr float beltSpeed = 0.375f;
    static constexpr float friction = 0.25f;

    ScratchWorld() {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = gravity;
        def.userData = this;
        def.workerCount = 1;
        def.enqueueTask = runTask;
        def.finishTask = [](void* /*task*/, void* /*self*/) {};
        def.userTaskContext = this;
        world = createWorld(def);
        if (exists()) {
            addGround();
            addBalls();
#if KNACK_BOX2D == 31
            b2World_SetPreSolveCallback(
                world,
                [](Shape a, Shape b, b2Manifold* manifold, void* self) {
                    static_cast<ScratchWorld*>(self)->notePreSolve(a, b, *manifold);
                    return true;
                },
                this);
#else
            b2World_SetPreSolveCallback(
                world,
                [](Shape a, Shape b, b2Manifold* manifold, void* self) {
                    static_cast<ScratchWorld*>(self)->notePreSolve(a, b, *manifold);
                },
                nullptr, this);
#endif
            step();
        }
    }

    ~ScratchWorld() {
        if (exists()) {
            destroyWorld(world);
        }
    }

    ScratchWorld(const ScratchWorld&) = delete;
    ScratchWorld& operator=(const ScratchWorld&) = delete;

    [[nodiscard]] bool exists() const { return b2World_IsValid(world); }
    void step() const { b2World_Step(world, 1.0f / 60, 4); }

    const float unit = b2GetLengthUnitsPerMeter();
    const Vec2 gravity{0.125f * unit, -7 * unit};
    World world{};
    std::array<Body, ballCount> balls{};
    std::array<Shape, ballCount> discs{};
    std::array<Joint, ballCount - 1> joints{};
    std::array<Shape, 2> sensors{};

    std::uintptr_t address = 0;                        ///< Of the world's private record.
    std::array<std::uintptr_t, ballCount> manifolds{}; ///< Of the first step's contacts, which lie side by side.
    std::size_t preSolves = 0;
    bool mixesAsDescribed = true;

private:
    int tasks_ = 0;

    template <typename Id>
    static void* mark(Id& id) {
        return &id;
    }

    /// A step's first task finds pairs, and its second rebuilds the trees. The context of the second is the world.
    void noteTask(void* context) {
        if (++tasks_ == 2) {
            address = reinterpret_cast<std::uintptr_t>(context);
        }
    }

#if KNACK_BOX2D == 31
    static void* runTask(b2TaskCallback* task, int count, int /*slice*/, void* context, void* self) {
        static_cast<ScratchWorld*>(self)->noteTask(context);
        task(0, count, 0, context);
        return nullptr;
    }
#else
    static void* runTask(b2TaskCallback* task, void* context, void* self) {
        static_cast<ScratchWorld*>(self)->noteTask(context);
        task(context);
        return nullptr;
    }
#endif

    void notePreSolve(Shape a, Shape b, b2Manifold& manifold) {
        if (preSolves < ballCount) {
            manifolds[preSolves++] = reinterpret_cast<std::uintptr_t>(&manifold);
            const ManifoldNeighbours& record = neighboursOf(manifold);
            mixesAsDescribed = mixesAsDescribed && record.shapes == std::array{a.index1 - 1, b.index1 - 1} &&
                               record.material.friction == friction && record.material.speed == beltSpeed;
        }
    }

    void addGround() {
        const b2BodyDef bodyDef = b2DefaultBodyDef();
        const Body ground = b2CreateBody(world, &bodyDef);
        const b2Polygon slab = b2MakeBox(9 * unit, unit);
        b2ShapeDef def = b2DefaultShapeDef();
        def.material.friction = friction;
        def.material.tangentSpeed = beltSpeed;
        def.enablePreSolveEvents = true;
        b2CreatePolygonShape(ground, &def, &slab);

        const b2Polygon zone = b2MakeBox(9 * unit, 3 * unit);
        def.isSensor = def.enableSensorEvents = true;
        const std::array<Vec2, 4> points{{{30 * unit, 0}, {29 * unit, 0}, {28 * unit, 0}, {27 * unit, 0}}};
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = points.data();
        chain.count = static_cast<int>(points.size());
        for (Shape& sensor : sensors) {
            sensor = b2CreatePolygonShape(ground, &def, &zone);
            b2CreateChain(ground, &chain);
        }
    }

    void addBalls() {
        for (std::size_t i = 0; i < ballCount; ++i) {
            b2BodyDef bodyDef = b2DefaultBodyDef();
            bodyDef.type = b2_dynamicBody;
            bodyDef.position = {3 * static_cast<float>(i) * unit, 1.9f * unit};
            bodyDef.userData = mark(balls[i]);
            balls[i] = b2CreateBody(world, &bodyDef);

            b2ShapeDef def = b2DefaultShapeDef();
            def.material.friction = friction;
            def.enableSensorEvents = def.enableContactEvents = true;
            def.userData = mark(discs[i]);
#if KNACK_BOX2D >= 32
            def.enableCustomFiltering = i == 1;
#endif
            const b2Circle disc{{0, 0}, unit};
            discs[i] = b2CreateCircleShape(balls[i], &def, &disc);
        }
        for (std::size_t i = 0; i < joints.size(); ++i) {
            b2DistanceJointDef def = b2DefaultDistanceJointDef();
            def.length = 3 * unit;
            shims::baseOf(def).bodyIdA = balls[i];
            shims::baseOf(def).bodyIdB = balls[i + 1];
            shims::baseOf(def).userData = mark(joints[i]);
            joints[i] = b2CreateDistanceJoint(world, &def);
        }
    }
};

bool isDescribedVersion() {
    const b2Version version = b2GetVersion();
    return 10 * version.major + version.minor == KNACK_BOX2D && version.revision == (KNACK_BOX2D == 31 ? 1 : 0);
}

bool hasWorldFields(const Layout& found, const ScratchWorld& scratch) {
    const WorldEntry& world = found.entryOf(scratch.world);
    const b2Counters counts = b2World_GetCounters(scratch.world);
    return world.userData == &scratch && world.gravity == scratch.gravity && world.stepCount == 1 &&
           world.index + 1 == scratch.world.index1 && world.generation == scratch.world.generation && world.inUse &&
           !world.locked && world.bodies.count == counts.bodyCount && world.shapes.count == counts.shapeCount &&
           world.joints.count == counts.jointCount && world.contacts.count == counts.contactCount &&
           world.chains.count == 2 && world.sensors.count == 2 && world.sets.count == awakeSet + 1 &&
           static_cast<int>(world.broadPhase.pairs.count) == counts.contactCount;
}

bool hasEventArrays(const Layout& found, const ScratchWorld& scratch) {
    const EventArrays& events = found.entryOf(scratch.world).events;
    if (events.pendingEnds != 1) {
        return false;
    }
    const b2BodyEvents bodies = b2World_GetBodyEvents(scratch.world);
    const b2SensorEvents sensors = b2World_GetSensorEvents(scratch.world);
    const b2ContactEvents contacts = b2World_GetContactEvents(scratch.world);
#if KNACK_BOX2D >= 32
    if (events.joints.data != b2World_GetJointEvents(scratch.world).jointEvents) {
        return false;
    }
#endif
    return events.moves.data == bodies.moveEvents && events.moves.count == bodies.moveCount &&
           events.sensorBegins.data == sensors.beginEvents && events.sensorEnds[0].data == sensors.endEvents &&
           events.contactBegins.data == contacts.beginEvents && events.contactBegins.count == contacts.beginCount &&
           events.contactEnds[0].data == contacts.endEvents && events.hits.data == contacts.hitEvents;
}

/// Records past the first of an array are only where they are looked for if their size is right.
bool hasBodiesShapesAndJoints(const Layout& found, const ScratchWorld& scratch) {
    const Vec2 push{3, 5};
    const auto isBody = [&](const Body& id) {
        const BodyEntry& body = found.entryOf(id);
        const Array<SolverSet>& sets = found.entryOf(scratch.world).sets;
        if (body.userData != &id || body.index != id.index1 - 1 || body.generation != id.generation ||
            body.set != awakeSet || body.moveEvent != body.indexInSet || sets.data[awakeSet].index != awakeSet) {
            return false;
        }
        b2Body_ApplyForceToCenter(id, push, false);
        return found.simOf(id).body == body.index && found.simOf(id).force == push;
    };
    const auto isShape = [&](const Shape& id) {
        const ShapeEntry& shape = found.entryOf(id);
#if KNACK_BOX2D >= 32
        if (shape.customFiltering != (&id == &scratch.discs[1])) {
            return false;
        }
#endif
        return shape.userData == &id && shape.index == id.index1 - 1 && shape.generation == id.generation;
    };
    const auto isJoint = [&](const Joint& id) {
        return found.entryOf(id).userData == &id && found.entryOf(id).generation == id.generation;
    };
    return std::ranges::all_of(scratch.balls, isBody) && std::ranges::all_of(scratch.discs, isShape) &&
           std::ranges::all_of(scratch.joints, isJoint) && scratch.mixesAsDescribed &&
           scratch.preSolves == ScratchWorld::ballCount;
}

#if KNACK_BOX2D == 31
/// The records that only a snapshot of Knack's own making copies.
bool hasSolverRecords(const Layout& found, const ScratchWorld& scratch) {
    const WorldEntry& world = found.entryOf(scratch.world);
    const auto isNumbered = [](const auto& entry, const auto& array) { return entry.index == &entry - array.data; };
    const auto areNumbered = [&](const auto& array) {
        return std::ranges::all_of(array.items(), [&](const auto& entry) { return isNumbered(entry, array); });
    };
    const auto isFreeOrNumbered = [&](const IslandEntry& island) {
        return island.index == noIndex || isNumbered(island, world.islands);
    };
    const auto isUsed = [](const HashItem& item) { return item.key != 0; };
    const HashSet& pairs = world.broadPhase.pairs;
    const b2DynamicTree& tree = world.broadPhase.trees[b2_staticBody];
    const std::size_t treeBytes = sizeof tree + treeNodeSize * static_cast<std::size_t>(tree.nodeCapacity);
    const SensorEntry& sensor = world.sensors.data[1];
    const Body last = scratch.balls.back();

    // Putting the row to sleep gathers its joints in one array.
    const Vec2 velocity = world.sets.data[awakeSet].motions.data[found.entryOf(last).indexInSet].velocity;
    const bool movesAsDescribed = velocity == b2Body_GetLinearVelocity(last);
    b2Body_SetAwake(last, false);
    const Array<JointSim>& joints = world.sets.data[found.entryOf(last).set].joints;
    const auto isJoint = [&](const JointSim& sim) { return sim.bodyA == sim.joint + scratch.balls[0].index1 - 1; };

    return movesAsDescribed && joints.count == 2 && std::ranges::all_of(joints.items(), isJoint) &&
           areNumbered(world.contacts) && areNumbered(world.chains) && world.chains.data[1].shapeCount == 1 &&
           std::ranges::all_of(world.islands.items(), isFreeOrNumbered) &&
           sensor.shape == scratch.sensors[1].index1 - 1 && sensor.overlaps[1].count == ScratchWorld::ballCount &&
           sensor.overlaps[1].data[1].shape == scratch.discs[1].index1 - 1 &&
           std::count_if(pairs.items, pairs.items + pairs.capacity, isUsed) == static_cast<int>(pairs.count) &&
           static_cast<std::size_t>(b2DynamicTree_GetByteCount(&tree)) == treeBytes &&
           scratch.manifolds[2] - scratch.manifolds[1] == found.contactSimSize;
}
#endif

bool rollsBack(const Layout& found, const ScratchWorld& scratch) {
    const auto play = [&] {
        b2Body_SetLinearVelocity(scratch.balls[0], {scratch.unit, scratch.unit});
        for (int i = 0; i < 4; ++i) {
            scratch.step();
        }
        return b2Body_GetPosition(scratch.balls.back());
    };
    WorldImage image;
    saveWorld(found, scratch.world, image);
    const Vec2 end = play();
    restoreWorld(found, scratch.world, image);
    return play() == end && b2Body_GetUserData(scratch.balls[0]) == scratch.balls.data();
}

Layout probe() {
    if (!isDescribedVersion()) {
        return {"has no snapshots: Knack knows the memory of Box2D 3.1.1 and 3.2.0, and this is another version"};
    }
    const ScratchWorld first;
    const ScratchWorld second;
    if (!first.exists() || !second.exists()) {
        return {"has no snapshots: Box2D had no room for the two worlds that Knack checks its memory with"};
    }
    const auto tableOf = [](const ScratchWorld& scratch) {
        return scratch.address - sizeof(WorldEntry) * (scratch.world.index1 - 1U);
    };
    const Layout found{.worlds = reinterpret_cast<WorldEntry*>(tableOf(first)), // NOLINT(performance-no-int-to-ptr)
                       .contactSimSize = first.manifolds[1] - first.manifolds[0]};
    bool matches = tableOf(first) == tableOf(second) && hasWorldFields(found, first) && hasEventArrays(found, first) &&
                   hasBodiesShapesAndJoints(found, first);
#if KNACK_BOX2D == 31
    matches = matches && hasSolverRecords(found, first);
#endif
    if (!matches || !rollsBack(found, first)) {
        return {"has no snapshots: this Box2D has been modified, and its memory is not as Knack expects"};
    }
    return found;
}

} // namespace

const Layout& layout() {
    static const Layout found = probe();
    return found;
}

std::string_view refusal() {
    return layout().refusal;
}

World createWorld(const b2WorldDef& def) {
    const std::scoped_lock lock{worldTableMutex()};
    return b2CreateWorld(&def);
}

void destroyWorld(World world) {
    const std::scoped_lock lock{worldTableMutex()};
    b2DestroyWorld(world);
}

} // namespace knack::inline KNACK_PORT::detail::port::internals

#endif
