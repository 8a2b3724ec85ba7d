#pragma once

#include "runtime/lookahead/rollback_state.hpp"

#include <optional>
#include <span>

namespace knack::inline KNACK_PORT::detail {

/// What one call of Mechanics::lookAhead() is to simulate.
struct LookAheadRequest {
    Mechanics* live = nullptr;
    std::span<const Body> bodies{};
    std::optional<Box> vicinity{};
};

/// The world in which a look-ahead runs. It keeps the id remap up to date. The calls come in this order:
/// open(), then for each attempt begin() and its steps, then close().
class Simulation {
public:
    explicit Simulation(WatchList& watchList) : watchList_{watchList} {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    virtual void open(const LookAheadRequest& request) = 0;
    /// Sets the world to the present. Returns Knack on the simulated world, or null if no world could be made.
    virtual Mechanics* begin() = 0;
    /// Takes in whatever the moving bodies may need in the coming step, and takes it.
    virtual void step() = 0;
    /// Leaves the game's world as it was found.
    virtual void close() = 0;

    /// Takes in one of the game's that was left out. Anything else is ignored. Not during a step.
    virtual void admit(Body original) = 0;
    virtual void admit(Shape original) = 0;
    virtual void admit(Joint original) = 0;
    [[nodiscard]] virtual bool includes(Body original) const = 0;
    /// Hears that a simulated body is being followed.
    virtual void watch(Body /*simulated*/) {}

protected:
    ~Simulation() = default;
    [[nodiscard]] WatchList& watchList() const { return watchList_; }
    [[nodiscard]] IdRemap& remap() const { return watchList_.remap; }

private:
    WatchList& watchList_;
};

/// The game's own world, restored afterwards. It is exact unless far bodies are frozen, and the game's pointers work.
class InPlaceSimulation final : public Simulation {
public:
    using Simulation::Simulation;

    void open(const LookAheadRequest& request) override;
    Mechanics* begin() override;
    void step() override;
    void close() override;
    void admit(Body original) override;
    void admit(Shape original) override;
    void admit(Joint original) override;
    [[nodiscard]] bool includes(Body original) const override;

private:
    void pairEverything();
    [[nodiscard]] bool exists(Body original) const;

    LookAheadRequest request_;
    bool played_ = false; ///< The world is no longer as the image has it.
    port::WorldSnapshot snapshot_;
    SavedTables present_;
    port::Freezer freezer_;
    std::optional<port::CallbackProxy> callbackProxy_;
    std::vector<Body> bodies_;
    std::vector<Joint> joints_;
};

/// A new world for each attempt, made through the engine's public API. A local one grows as its bodies move.
class CopiedSimulation final : public Simulation {
public:
    using Simulation::Simulation;

    void open(const LookAheadRequest& request) override { request_ = request; }
    Mechanics* begin() override;
    void step() override;
    void close() override;
    void admit(Body original) override;
    void admit(Shape original) override;
    void admit(Joint original) override;
    [[nodiscard]] bool includes(Body original) const override;
    void watch(Body simulated) override;

private:
    /// A simulated body, and a box around it in which all of the game's shapes have been copied.
    struct Mover {
        Body body{};
        Box covered{};
    };

    [[nodiscard]] const Core& live() const { return Core::of(*request_.live); }
    void adoptTables();
    [[nodiscard]] knack::Ruling askVeto(Impact impact) const;
    Body copyOf(Body original);
    void copyShape(Shape original);
    void copyShapesOf(Body original);
    void copyWithBody(Shape original);
    void copyAllIn(const Box& box);
    void wantRestOfProjectile(const ShapeRecord& record);
    void finishBody(Body original);
    void finishBodies();
    void findContacts();
    void grow();

    LookAheadRequest request_;
    World world_{};
    std::optional<Mechanics> mechanics_;
    OneWayTables spare_; ///< The last copy's, as copying over a level's platforms is quicker than making them anew.
    std::optional<port::CallbackProxy> callbackProxy_;
    std::vector<Body> unfinished_; ///< The game's bodies whose copies have no shapes or joints yet.
    std::vector<Shape> wanted_;    ///< The game's shapes that what has been copied can't do without.
    KeyMap whole_;                 ///< The game's bodies whose shapes have all been copied.
    std::vector<Mover> movers_;
    std::vector<Shape> shapes_;
    std::vector<Joint> joints_;
};

} // namespace knack::inline KNACK_PORT::detail
