#pragma once

#include "engine/box2d3/contact.hpp"

#include <knack/stepping.hpp>

namespace knack::inline KNACK_PORT::detail::port {

class Hook final {
public:
    Hook(World world, const Callbacks& callbacks, const Receiver& receiver);
    ~Hook();
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;

    [[nodiscard]] bool isAttached() const { return isValid(world_); }
    /// The engine doesn't say, so only a step taken through step() is known.
    [[nodiscard]] bool isLocked() const { return stepping_; }
    bool renew() { return false; }

    void setCallbacks(const Callbacks& callbacks) { game_ = callbacks; }
    [[nodiscard]] const Callbacks& callbacks() const { return game_; }
    [[nodiscard]] bool filtersPass(Shape a, Shape b) const;

    [[nodiscard]] ExceptionTrap& trap() { return trap_; }
    [[nodiscard]] const ExceptionTrap& trap() const { return trap_; }

    void beginStep();
    void step(const Stepping& stepping);
    void endStep(const Stepping& stepping, bool keepMoves);
    [[nodiscard]] Motion lastMove(Body body) const;
    [[nodiscard]] std::optional<Transform> startOfStep(Body body) const;

    /// For a copy of a world: until its first step ends, every body is taken to have come at its present velocity.
    void assumeSimulated(float timeStep);

private:
    /// Where a step left a body. The engine forgets this, so it is kept for the last two steps.
    struct Sighting {
        b2Transform transform{};
        std::uint32_t step = 0;
        std::uint16_t generation = 0;
    };

    static bool preSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context);
    static bool customFilter(b2ShapeId a, b2ShapeId b, void* context);
    [[nodiscard]] bool gameFilterPasses(Shape a, Shape b) const;
    [[nodiscard]] const Sighting* sightingOf(Body body, std::uint32_t step) const;

    World world_;
    Callbacks game_;
    Receiver receiver_;
    ExceptionTrap trap_;
    std::array<std::vector<Sighting>, 2> sightings_; ///< By the step's parity, then by the body's index.
    std::uint32_t lastStep_ = 2;
    float lastTimeStep_ = 0;
    bool assumeSimulated_ = false;
    bool stepping_ = false;
};

} // namespace knack::inline KNACK_PORT::detail::port
