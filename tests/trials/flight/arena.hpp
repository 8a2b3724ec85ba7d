#pragma once

#include "shot_scene.hpp"

namespace flight_trials {

/// A walled level that a game keeps changing. Its obstacles don't collide with each other.
class Arena {
public:
    Arena(Trial& trial, ShotScene& scene);

    /// Does one random thing to an obstacle, or to any if `body` is none of them.
    void change(Body body);
    /// Moves all the world, the projectile too, to somewhere up to 10 km from the origin.
    void shift();
    /// Stops the dynamic obstacles, as a preview takes them to stay where they are.
    void calm();

    [[nodiscard]] Vec2 centre() const { return centre_; }
    Vec2 anyPoint();

private:
    Body addObstacle(Vec2 at);
    ShapeDef anyShape();
    void changeBelt(Body body);

    Trial& trial_;
    ShotScene& scene_;
    Vec2 centre_{0, 0};
    std::vector<Body> obstacles_;
};

} // namespace flight_trials
