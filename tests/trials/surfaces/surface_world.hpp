#pragma once

#include "harness/family.hpp"
#include "recipes/belts.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

namespace trials::surfaces {

using namespace sandbox;
using knack::levels::Geometry;

inline constexpr float gravity = 10;
/// How far above the ground a body is put so that it rests there on either engine, in metres.
inline constexpr float restingGap = 0.012f;

enum class Technique { knack, angleRange };

/// A world whose surfaces are run by Knack or by the recipe.
class SurfaceWorld {
public:
    explicit SurfaceWorld(Technique technique, float stepRate = 60);

    /// The recipe has regions by normal only.
    void addSurface(Body body, const knack::SurfaceOptions& options);
    /// For a body whose surface has no regions.
    void setSpeed(Body body, float speed);
    /// The recipe has no answer to seams.
    void smoothSeams(Body body);
    [[nodiscard]] bool hasKnack() const { return mechanics_.has_value(); }
    /// With Knack only.
    knack::Surfaces& surfaces() { return mechanics_->surfaces(); }
    [[nodiscard]] const knack::Mechanics& mechanics() const { return *mechanics_; }

    void step();
    void run(float seconds);
    [[nodiscard]] int stepsIn(float seconds) const { return static_cast<int>(std::ceil(seconds / timeStep)); }

    World world{{.gravity = {0, -gravity}}};
    float timeStep;

private:
    std::optional<knack::Mechanics> mechanics_;
    std::optional<recipes::AngleRangeBelts> recipe_;
};

/// A family that Knack and the recipe both attempt.
Family compared(std::string name, bool (*passes)(Trial&, Technique));
/// A family that the recipe has no means to attempt.
Family knackOnly(std::string name, bool (*passes)(Trial&));

/// 30, 60, 120 or 144 Hz.
float drawStepRate(Trial& trial);
/// Either way, from 0.5 m/s to `fastest`.
float drawSpeed(Trial& trial, float fastest);
Geometry pickGeometry(Trial& trial, const std::vector<Geometry>& choices);
/// A box, a low box that may turn, a disc or a capsule, which stands on `foot`.
BodyDef drawCargo(Trial& trial, Vec2 foot, float friction);

/// The time in which friction brings cargo on the level to a speed, with a margin for settling.
inline float timeToReach(float speed, float friction) {
    return std::abs(speed) / (friction * gravity) + 0.3f;
}

/// Whether a speed is within 1% of the expected one, or 0.2 mm/s if that is more.
inline bool isAbout(float speed, float expected) {
    return std::abs(speed - expected) <= std::max(0.01f * std::abs(expected), 2e-4f);
}

/// With its speeds in the game's units.
knack::SurfaceOptions toGame(knack::SurfaceOptions options);

} // namespace trials::surfaces
