#include <sandbox/random.hpp>

#include <cmath>
#include <numbers>

namespace sandbox {

std::uint64_t Random::bits() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

float Random::uniform(float low, float high) {
    const double unit = static_cast<double>(bits() >> 11) * 0x1p-53;
    return static_cast<float>(low + (double{high} - low) * unit);
}

float Random::logUniform(float low, float high) {
    return static_cast<float>(low * std::pow(double{high} / low, double{uniform(0, 1)}));
}

int Random::integer(int low, int high) {
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % choices));
}

bool Random::chance(float probability) {
    return uniform(0, 1) < probability;
}

float Random::sign() {
    return chance() ? 1.0f : -1.0f;
}

float Random::angle() {
    return uniform(-std::numbers::pi_v<float>, std::numbers::pi_v<float>);
}

knack::Vec2 Random::direction() {
    const double heading = angle();
    return {static_cast<float>(std::cos(heading)), static_cast<float>(std::sin(heading))};
}

knack::Vec2 Random::uniformVector(float shortest, float longest) {
    const knack::Vec2 way = direction();
    return uniform(shortest, longest) * way;
}

knack::Vec2 Random::logUniformVector(float shortest, float longest) {
    const knack::Vec2 way = direction();
    return logUniform(shortest, longest) * way;
}

knack::Vec2 Random::point(knack::Vec2 lower, knack::Vec2 upper) {
    return {uniform(lower.x, upper.x), uniform(lower.y, upper.y)};
}

} // namespace sandbox
