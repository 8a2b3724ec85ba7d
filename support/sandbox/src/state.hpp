#pragma once

// What the engine-neutral part of the sandbox needs from each engine's part.

#include <sandbox/world.hpp>

#include <unordered_map>

namespace sandbox {

/// The native world and whatever must live as long as it. Each engine defines it.
struct Engine;

struct EngineDeleter {
    void operator()(Engine* engine) const;
};

struct World::State {
    Hooks hooks;
    Solver solver;
    std::unordered_map<std::uint64_t, std::string> names;
    Body mouseAnchor{};
    std::unique_ptr<Engine, EngineDeleter> engine;
};

Engine* makeEngine(const WorldOptions& options);

/// Tells the engine's part about a new body or shape.
void track(Engine& engine, Body body, const Hooks& hooks);
void enableEvents(Shape shape, const Hooks& hooks);

/// The live bodies in order of creation, the mouse joint's anchor among them.
std::vector<Body> allBodies(const Engine& engine);

/// A number that no other live body of the world has. Slots are reused, so there are never many.
std::uint64_t slotOf(Body body);

void setMouseTarget(Joint joint, Vec2 point);

} // namespace sandbox
