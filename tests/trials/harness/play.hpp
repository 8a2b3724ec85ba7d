#pragma once

// A play is a trial in which a seeded agent does to a random level all that a game may do, while invariants are
// checked after every step. It goes a step at a time, so the testbed can show it: `knack play MECHANIC:SEED:INDEX`.

#include "harness/family.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/world.hpp>

#include <memory>
#include <optional>

namespace trials {

/// A broken invariant, as a plain phrase: "the hero fell through a floor".
using Violation = std::optional<std::string>;

class Play {
public:
    Play() = default;
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    virtual ~Play() = default;

    /// Makes the agent's moves, takes one step, and checks the invariants.
    virtual Violation step() = 0;
    [[nodiscard]] virtual bool isOver() const = 0;

    // The testbed draws these. It asks only the plays of Knack's own method.
    [[nodiscard]] virtual const sandbox::World& world() const = 0;
    [[nodiscard]] virtual const knack::Mechanics& mechanics() const = 0;
    /// The part of the world worth showing now. Without one, the testbed frames all that the play began with.
    [[nodiscard]] virtual std::optional<sandbox::Bounds> frame() const { return std::nullopt; }
};

/// A method whose trial is to play to the end, or to the first violation.
Method playMethod(std::string name, PlayMaker make);

/// A mechanic's family named "play", in which Knack may not fail at all. `--quick` runs a tenth of `count`.
Family playFamily(std::string mechanic, std::vector<Method> methods, int count);

} // namespace trials
