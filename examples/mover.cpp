// Box2D 3's own capsule mover jumps up through a one-way ledge, lands on it, and drops back.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cfloat>
#include <cstdio>
#include <vector>

#if KNACK_BOX2D == 24

int main() {
    std::puts("Box2D 2.4 has no mover. See kinematic.cpp.");
}

#else

namespace {

struct Mover {
    const knack::Mechanics& mechanics;
    b2Vec2 position{0, 0.01f};
    b2Vec2 velocity{0, 0};
    b2Vec2 move{0, 0};
    knack::QueryOptions options{};
    std::vector<b2CollisionPlane> planes{};

    [[nodiscard]] b2Capsule capsule() const { return {position + b2Vec2{0, 0.3f}, position + b2Vec2{0, 1.5f}, 0.3f}; }
    [[nodiscard]] knack::QueryShape outline() const {
        return knack::QueryShape::capsule(capsule().center1, capsule().center2, capsule().radius);
    }

    // [planes]
    static bool collect(b2ShapeId shape, const b2PlaneResult* result, void* context) {
        Mover& mover = *static_cast<Mover*>(context);
        if (mover.mechanics.queries().stopsMover(shape, mover.outline(), mover.move, mover.options)) {
            mover.planes.push_back({result->plane, FLT_MAX, 0, true});
        }
        return true;
    }
    // [/planes]

    void collide() {
        const b2Capsule own = capsule();
        planes.clear();
#if KNACK_BOX2D == 31
        b2World_CollideMover(mechanics.world(), &own, b2DefaultQueryFilter(), collect, this);
#else
        b2World_CollideMover(mechanics.world(), {0, 0}, &own, b2DefaultQueryFilter(), collect, this);
#endif
    }

    void step(float timeStep) {
        velocity.y -= 25 * timeStep;
        const b2Vec2 target = position + timeStep * velocity;
        // [iterate]
        for (int round = 0; round < 5; ++round) {
            move = target - position;
            collide(); // b2World_CollideMover(), with the callback above.
            const auto [allowed, iterations] = b2SolvePlanes(move, planes.data(), static_cast<int>(planes.size()));
            position += *mechanics.queries().castMover(outline(), allowed, options) * allowed;
        }
        // [/iterate]
        velocity = b2ClipVector(velocity, planes.data(), static_cast<int>(planes.size()));
    }

    bool endsAt(int steps, float height) {
        for (int i = 0; i < steps; ++i) {
            step(1.0f / 60);
        }
        return std::abs(position.y - height) < 0.02f;
    }
};

} // namespace

int main() {
    const Game game;
    knack::Mechanics mechanics{game.world};
    game.addBox(Motion::fixed, {0, -0.5f}, 40, 1);
    const bool added = static_cast<bool>(mechanics.oneWay().add(game.addBox(Motion::fixed, {0, 2.4f}, 5, 0.2f)));
    Mover mover{.mechanics = mechanics, .velocity = {0, 13}};
    const bool landed = mover.endsAt(120, 2.5f);

    mover.options.platformMode = knack::OneWayMode::open;
    const bool stayed = mover.endsAt(6, 2.5f);
    mover.options.platformMode.reset();
    return added && landed && !stayed && mover.endsAt(120, 0) ? 0 : 1;
}

#endif
