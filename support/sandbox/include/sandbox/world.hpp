#pragma once

#include <sandbox/types.hpp>

#include <knack/callbacks.hpp>
#include <knack/levels/build.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sandbox {

/// The version of the Box2D that the program is linked with, such as "2.4.1".
std::string engineVersion();

/// The environment variable KNACK_WORKERS, or else 1.
int defaultWorkers();

inline constexpr float defaultTimeStep = 1.0f / 60;

/// Each engine ignores the other's settings.
struct Solver {
    int subSteps = 4;           ///< Box2D 3.
    int velocityIterations = 8; ///< Box2D 2.4.
    int positionIterations = 3; ///< Box2D 2.4.
};

struct WorldOptions {
    Vec2 gravity{0, -10};
    int workers = defaultWorkers(); ///< The threads that step the world, the caller's included. Box2D 2.4 has one.
    Solver solver{};
    bool sleep = true;
    bool continuous = true;
};

/// A game's own callbacks. Any may be empty. On Box2D 3, the first two are called from several threads at once.
struct Hooks {
    std::function<bool(const Contact&)> preSolve{}; ///< False turns the contact off for this step.
    std::function<bool(Shape, Shape)> filter{};     ///< False vetoes a pair that the filter bits allow.
    std::function<void(Shape, Shape)> beginContact{};
    std::function<void(Shape, Shape)> endContact{};
};

/// Owns a Box2D world. A description that can't be built throws.
class World {
public:
    World() : World{WorldOptions{}} {}
    explicit World(const WorldOptions& options);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    [[nodiscard]] knack::World native() const;
    [[nodiscard]] Vec2 gravity() const;
    void setGravity(Vec2 to);
    [[nodiscard]] Solver& solver();
    /// Takes `origin` from every position. Box2D 3 has no such call, so there each body is placed, as a game would.
    void shiftOrigin(Vec2 origin);

    /// The engine's plain step, then deliverEvents().
    void step(float timeStep = defaultTimeStep);
    void run(int steps, float timeStep = defaultTimeStep);

    Body add(const BodyDef& body);
    /// Returns the first native shape that the description became.
    Shape addShape(Body body, const ShapeDef& shape);
    Joint addJoint(Body bodyA, Body bodyB, const JointDef& joint);
    /// Leaves the world's gravity alone.
    knack::levels::BuiltLevel addLevel(const Level& level);
    /// Lists and names a body that was made some other way. Box2D 3 can't list a world's bodies itself.
    void adopt(Body body, const std::string& name = {});

    void destroy(Body body);
    /// A segment of a chain takes the whole chain with it.
    void destroy(Shape shape);
    void destroy(Joint joint);

    /// The bodies that still exist, in order of creation.
    [[nodiscard]] std::vector<Body> bodies() const;
    /// Searches the list. On Box2D 2.4, a new body may have the address of a destroyed one.
    [[nodiscard]] bool exists(Body body) const;
    [[nodiscard]] std::string nameOf(Body body) const;
    /// The first body of that name, or `Body{}`.
    [[nodiscard]] Body find(std::string_view name) const;
    [[nodiscard]] std::vector<Joint> joints() const;
    /// Every contact that the last step solved, once.
    [[nodiscard]] std::vector<Contact> contacts() const;
    /// Of the bits of every body's pose, velocity and sleep, in order of creation.
    [[nodiscard]] std::uint64_t hash() const;

    /// The engine's ray cast: the nearest hit that is no sensor and that `accept`, if given, agrees to.
    [[nodiscard]] std::optional<RayHit> castRay(Vec2 from, Vec2 to,
                                                const std::function<bool(Shape)>& accept = {}) const;
    /// The engine's broad phase: each shape whose padded box meets this one, once.
    [[nodiscard]] std::vector<Shape> shapesNear(Bounds area) const;
    [[nodiscard]] std::vector<Shape> shapesAt(Vec2 point) const;

    /// Attaches a mouse joint to the dynamic body at a point, and returns that body, or `Body{}` if there is none.
    Body grab(Vec2 point);
    /// Does nothing when nothing is held, as when the body has been destroyed.
    void dragTo(Vec2 point);
    void release();

    /// Installs the game's callbacks, once. Call it before the first step, and before attaching Knack. On Box2D 3
    /// it turns on the events that they need, for present shapes and for those added later.
    void setHooks(Hooks hooks);
    /// Box2D 3 reports contacts that begin and end only after its step, so call this after any step but step()'s.
    void deliverEvents();

    /// What a game with hooks hands to Knack.
    [[nodiscard]] knack::Callbacks callbacks() const;
    /// Whether the engine is known to be in its step. Box2D 3 doesn't say.
    [[nodiscard]] bool isLocked() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sandbox
