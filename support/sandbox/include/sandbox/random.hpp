#pragma once

#include <knack/engine.hpp>

#include <cstdint>
#include <initializer_list>

namespace sandbox {

/// A seeded generator (SplitMix64) whose draws, unlike those of the standard distributions, are the same with every
/// standard library. Compilers evaluate a call's arguments in different orders, so draw in separate statements or
/// inside braces.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_{seed} {}

    std::uint64_t bits();
    /// From `low` up to `high`.
    float uniform(float low, float high);
    /// As likely in one decade as in the next. Both ends are positive.
    float logUniform(float low, float high);
    /// From `low` to `high`, both included.
    int integer(int low, int high);
    bool chance(float probability = 0.5f);
    /// -1 or 1.
    float sign();
    /// From -pi to pi.
    float angle();
    /// A unit vector.
    knack::Vec2 direction();
    /// A vector in any direction, whose length is uniform() or logUniform().
    knack::Vec2 uniformVector(float shortest, float longest);
    knack::Vec2 logUniformVector(float shortest, float longest);
    /// A point of the rectangle with these corners.
    knack::Vec2 point(knack::Vec2 lower, knack::Vec2 upper);

    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[integer(0, static_cast<int>(choices.size()) - 1)];
    }

private:
    std::uint64_t state_;
};

} // namespace sandbox
