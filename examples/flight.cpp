// Predicting a flight, aiming it, previewing it among obstacles, and finding a way over a wall.

#include <knack/knack.hpp>

#include <array>
#include <cmath>
#include <cstdio>

namespace {

// The game's own world, with a wall 6 m high at x = 5 and a ball at the origin: the only engine-specific part.
#if KNACK_BOX2D == 24
struct Court {
    Court() {
        b2BodyDef def;
        b2PolygonShape slab;
        slab.SetAsBox(0.25f, 6, {5, 0}, 0);
        world.CreateBody(&def)->CreateFixture(&slab, 0);
        def.type = b2_dynamicBody;
        b2CircleShape round;
        round.m_radius = 0.25f;
        ball = world.CreateBody(&def);
        ball->CreateFixture(&round, 1)->SetRestitution(0.5f);
    }
    void launch(b2Vec2 velocity) const { ball->SetLinearVelocity(velocity); }
    [[nodiscard]] b2Vec2 ballAt() const { return ball->GetPosition(); }

    b2World world{{0, -10}};
    b2Body* ball = nullptr;
};
#else
struct Court {
    Court() {
        b2BodyDef def = b2DefaultBodyDef();
        b2ShapeDef shape = b2DefaultShapeDef();
        const b2Polygon slab = b2MakeOffsetBox(0.25f, 6, {5, 0}, b2Rot_identity);
        b2CreatePolygonShape(b2CreateBody(world, &def), &shape, &slab);
        def.type = b2_dynamicBody;
        shape.material.restitution = 0.5f;
        const b2Circle round{{0, 0}, 0.25f};
        ball = b2CreateBody(world, &def);
        b2CreateCircleShape(ball, &shape, &round);
    }
    ~Court() { b2DestroyWorld(world); }
    void launch(b2Vec2 velocity) const { b2Body_SetLinearVelocity(ball, velocity); }
    [[nodiscard]] b2Vec2 ballAt() const { return b2Body_GetPosition(ball); }

    b2WorldDef settings = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&settings);
    b2BodyId ball{};
};
#endif

bool predictsFromPlainNumbers() {
    // [predict]
    const knack::Flight flight{.velocity = {10, 15}, .linearDamping = 0.5f};

    std::array<knack::FlightState, 31> dots;
    const knack::Status drawn = knack::replay(flight, dots, 6); // Every sixth step, with the engine's own bits.
    const auto later = knack::stateAt(flight, 180);             // Any one step, in constant time.
    const auto apex = knack::apexOf(flight);
    // [/predict]
    std::printf("peaks at %.2f m after %.2f s\n", apex->height, apex->time);
    return drawn && apex && std::abs(later->centre.x - dots.back().centre.x) < 0.001f;
}

bool aimsAndPreviews(const knack::Mechanics& mechanics, knack::Body ball) {
    // [aim]
    const knack::Flight flight = *mechanics.flightOf(ball);
    const auto arcs = knack::aimWithSpeed(flight, {15, 3}, 20, {.targetVelocity = {-2, 1}});
    if (!arcs) {
        std::printf("%s\n", arcs.error().message().c_str());
        return false;
    }
    // [/aim]

    // [preview]
    knack::Preview preview; // Keep it, and later previews allocate nothing.
    if (mechanics.preview(ball, arcs->low, preview, {.bounces = 2})) {
        for (const knack::PreviewHit& hit : preview.hits()) {
            std::printf("hits (%.2f, %.2f) in step %d\n", hit.point.x, hit.point.y, hit.step);
        }
    }
    // [/preview]
    const bool hitsWall = preview.hits().size() == 1;

    // [unfired]
    knack::Flight shot = flight;
    shot.position = {1, 2}; // The muzzle.
    shot.velocity = {12, 3};
    const bool asBody = static_cast<bool>(mechanics.preview(ball, shot, preview));
    const bool asCircle = static_cast<bool>(mechanics.preview(knack::Ball{.radius = 0.1f}, shot, preview));
    // [/unfired]
    return hitsWall && asBody && asCircle;
}

bool clearsTheWall(knack::Mechanics& mechanics, const Court& court) {
    const knack::Body ball = court.ball;
    knack::Preview preview;
    // [clear]
    const auto shot = mechanics.findClearShot(ball, *mechanics.flightOf(ball), {10, 0}, 16, preview);
    // [/clear]
    int progress = 0;
    knack::Result<knack::Shot> spread = shot;
    do {
        // [budget]
        spread = mechanics.findClearShot(ball, *mechanics.flightOf(ball), {10, 0}, 16, preview,
                                         {.budget = 4, .progress = &progress}); // An int that starts at 0.
        // [/budget]
    } while (spread.error().code == knack::ErrorCode::unfinished);
    court.launch(spread->velocity);
    for (long step = std::lround(shot->time * 60); step > 0 && mechanics.step(1.0f / 60); --step) {
    }
    return shot && spread && std::abs(court.ballAt().x - 10) < 0.1f;
}

} // namespace

int main() {
    Court court;
    knack::Mechanics mechanics{court.world};
    return predictsFromPlainNumbers() && aimsAndPreviews(mechanics, court.ball) && clearsTheWall(mechanics, court) ? 0
                                                                                                                   : 1;
}
