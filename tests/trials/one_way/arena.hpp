#pragma once

#include "harness/family.hpp"
#include "recipes/one_way.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <optional>

namespace trials::one_way {

using namespace sandbox;

/// What makes the platforms one-way. `solid` leaves them ordinary, as an oracle.
enum class Way { knack, beginContact, normal, feet, solid };

inline constexpr float gravity = 10;
/// How closely a body must follow free flight, and how far below a face it may rest, in metres.
inline constexpr float allowedError = 0.02f;
/// Feet that peak this far above a face must land on it. From `allowedError` below up to this, either is right.
inline constexpr float sureClearance = 0.03f;

/// A world with platforms. Everything is given with y up and near the origin; the arena moves it somewhere random, and
/// turns it, gravity included, by `tilt`.
class Arena {
public:
    Arena(Trial& trial, Way way, float tilt = 0);

    /// A platform's face is at its body's y = 0.
    Body addPlatform(BodyDef platform);
    /// Ordinary ground whose seams Knack is asked to smooth.
    Body addSmoothed(BodyDef ground);
    Body add(BodyDef body);
    void step();

    [[nodiscard]] Vec2 velocityOf(Body body) const { return rotated(velocity(body), -tilt_); }
    void setVelocityOf(Body body, Vec2 to) const { setVelocity(body, rotated(to, tilt_)); }
    [[nodiscard]] Vec2 positionOf(Body body) const { return rotated(position(body) - origin_, -tilt_); }

    Trial& trial;
    World world;

private:
    Vec2 origin_;
    float tilt_;
    std::optional<knack::Mechanics> mechanics_;
    std::optional<recipes::OneWayRecipe> recipe_;
};

/// A rider, and a twin that collides with nothing and so shows its free flight.
class Flyer {
public:
    /// The bodies' origins are at their feet, and later bodies are hinged to the first at their centres of mass.
    Flyer(Arena& arena, const std::vector<BodyDef>& bodies);

    /// Whether it follows free flight until it lands on the highest platform that its feet cleared, and stays there.
    /// `platforms` go from the lowest up.
    bool fliesAndLands(const std::vector<Body>& platforms, int steps);
    /// Whether it follows free flight throughout.
    bool fliesFreely(int steps);

private:
    [[nodiscard]] bool isOnCourse() const;
    bool settlesOn(Body platform);

    Arena& arena_;
    std::vector<Body> real_;
    std::vector<Body> twin_;
};

/// How far the lowest point of some bodies is above a platform's face.
float feetAbove(Body platform, const std::vector<Body>& bodies);

/// A box, edge or chain of that width, with its face at y = 0.
ShapeDef anyPlatformShape(Trial& trial, float width);
/// An upright box, a ball or a capsule, with its feet at y = 0.
BodyDef anyRider(Trial& trial);
BodyDef boxRider(float width, float height);
/// The speed that takes a body up by `height` in the engine's steps, to within a few millimetres.
float jumpSpeed(float height);

/// A family that tries Knack and the three recipes.
Family familyOf(const std::string& name, bool (*passes)(Trial&, Way));

} // namespace trials::one_way
