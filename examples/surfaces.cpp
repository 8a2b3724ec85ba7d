// A belt, a block with several regions, and a vehicle that drives itself.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cmath>
#include <cstdio>
#include <numbers>

namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Steps for a second, and says whether the body then moves at the expected speed.
bool reaches(knack::Mechanics& mechanics, const char* name, knack::Body body, float expected) {
    for (int step = 0; step < 60; ++step) {
        if (!mechanics.step(1.0f / 60)) {
            return false;
        }
    }
    std::printf("%s: %.2f m/s\n", name, Game::speedOf(body));
    return std::abs(Game::speedOf(body) - expected) < 0.05f;
}

bool rideABelt(Game& game, knack::Mechanics& mechanics) {
    const knack::Body conveyor = game.addBox(Motion::fixed, {0, 0}, 40, 1);
    const knack::Body crate = game.addBox(Motion::dynamic, {0, 1}, 1, 1);

    // [belt]
    const auto belt = mechanics.surfaces().add(conveyor, {.speed = 2});
    // [/belt]
    if (!belt || !reaches(mechanics, "crate", crate, 2)) {
        return false;
    }

    // [control]
    const knack::Status reversed = mechanics.surfaces().setSpeed(*belt, -2);

    const double textureLength = 0.5; // Metres.
    const double scroll = std::fmod(*mechanics.surfaces().distance(*belt), textureLength);
    // [/control]
    std::printf("texture scrolled by %.2f m\n", scroll);
    return reversed && reaches(mechanics, "crate", crate, -2);
}

bool rideRegions(Game& game, knack::Mechanics& mechanics) {
    const knack::Body block = game.addBox(Motion::fixed, {0, 10}, 10, 1);
    const knack::Body feeder = game.addBox(Motion::fixed, {0, 20}, 20, 1);
    const knack::Body crate = game.addBox(Motion::dynamic, {-4, 11}, 1, 1);
    const knack::Body parcel = game.addBox(Motion::dynamic, {0, 21}, 1, 1);

    // [regions]
    const knack::SurfaceRegion beltTop{.where = knack::byNormal(pi / 4, 3 * pi / 4), .speed = 3};
    const knack::SurfaceRegion icyLeft{.where = knack::byNormal(3 * pi / 4, -3 * pi / 4), .friction = 0.0f};
    const knack::SurfaceRegion bouncyRight{.where = knack::byNormal(-pi / 4, pi / 4), .restitution = 0.9f};
    const auto sides = mechanics.surfaces().add(block, {.regions = {beltTop, icyLeft, bouncyRight}});
    // [/regions]

    // [profile]
    // 1 m/s for the first 2 m, rising to 4 m/s at 8 m.
    const auto ramp = mechanics.surfaces().add(feeder, {.speed = 1, .profile = {{2, 1}, {8, 4}}});
    // [/profile]
    return sides && ramp && reaches(mechanics, "crate", crate, 3) && reaches(mechanics, "parcel", parcel, 4);
}

bool driveAVehicle(Game& game, knack::Mechanics& mechanics) {
    static_cast<void>(game.addBox(Motion::fixed, {0, 30}, 40, 1));
    const knack::Body vehicle = game.addBox(Motion::dynamic, {0, 31}, 3, 1);

    // [drive]
    knack::SurfaceRegion tracks{.where = knack::underside, .maxAcceleration = 3.0f};
    const auto drive = mechanics.surfaces().add(vehicle, {.regions = {tracks}});

    const auto control = [&](float throttle) { // From -1 to 1.
        tracks.speed = 8 * throttle;
        tracks.coasting = throttle == 0;
        return mechanics.surfaces().setRegion(*drive, 0, tracks);
    };
    // [/drive]
    return control(1) && reaches(mechanics, "driving", vehicle, 3) && control(0) &&
           reaches(mechanics, "coasting", vehicle, 3);
}

} // namespace

int main() {
    Game game;
    knack::Mechanics mechanics{game.world};
    return rideABelt(game, mechanics) && rideRegions(game, mechanics) && driveAVehicle(game, mechanics) ? 0 : 1;
}
