// The snippets of docs/projectiles.md: an arrow goes through a paper screen and sticks in a crate.

#include "game.hpp"

#include <knack/knack.hpp>
#include <knack/levels/build.hpp>

#include <cstdio>
#include <vector>

namespace {

constexpr knack::Tag playerTeam = 1;

struct Yard {
    knack::Body screen{};
    knack::Body crate{};
    knack::Body arrow{};
    knack::Body star{};
};

bool mark(knack::Mechanics& mechanics, const Yard& yard) {
    const auto [screen, crate, arrow, star] = yard;
    // [adopt]
    knack::Projectiles& projectiles = mechanics.projectiles();
    const auto wood = projectiles.addTarget(crate, {.hardness = 5});
    const auto shot = projectiles.add(arrow); // It points along its x axis.
    // [/adopt]

    // [kinds]
    const auto paper = projectiles.addTarget(screen, {.hardness = 0.5f, .pierceable = true});
    const auto thrown = projectiles.add(star, {.drag = 0,
                                               .sticking = knack::Sticking::anyPart,
                                               .attachment = knack::Attachment::merge,
                                               .lifetime = 30,
                                               .disposal = knack::Disposal::destroy});
    const auto limits = projectiles.setSettings({.unmarked = {.hardness = knack::impenetrable}, .maxStuck = 200});
    // [/kinds]

    // [veto]
    const auto vetoed = projectiles.setVeto([](const knack::Impact& impact) {
        const bool friendly = impact.tag == playerTeam && impact.targetTag == playerTeam;
        return friendly ? knack::Ruling::pass : knack::Ruling::allow;
    });
    // [/veto]
    return wood && shot && paper && thrown && limits && vetoed;
}

float damageOfLastStep(const knack::Mechanics& mechanics) {
    constexpr float damagePerNewtonSecond = 4;
    float damage = 0;
    // [events]
    for (const knack::StuckEvent& hit : mechanics.events().stuck) {
        damage += damagePerNewtonSecond * hit.impulse;
    }
    // [/events]
    return damage;
}

int pullAllOut(knack::Projectiles& projectiles, knack::Body crate) {
    int pulled = 0;
    // [pull]
    std::vector<knack::ProjectileId> stuck;
    if (projectiles.stuckIn(crate, stuck)) {
        for (const knack::ProjectileId arrow : stuck) {
            pulled += projectiles.release(arrow) ? 1 : 0;
        }
    }
    // [/pull]
    return pulled;
}

bool play(knack::World world) {
    using namespace knack::levels;
    const Polygon kite{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}};
    const auto built = build(
        world, {.bodies = {{.position = {4, 0}, .shapes = {{box(0.02f, 8)}}},
                           {.position = {10, 0}, .shapes = {{box(2, 8)}}},
                           {.type = BodyType::dynamic, .velocity = {50, 0}, .angularDamping = 3, .shapes = {{kite}}},
                           {.type = BodyType::dynamic, .position = {0, -9}, .shapes = {{circle(0.1f)}}}}});
    if (!built) {
        return false;
    }
    const Yard yard{built->bodies[0].body, built->bodies[1].body, built->bodies[2].body, built->bodies[3].body};
    knack::Mechanics mechanics{world};
    bool fine = mark(mechanics, yard);
    float damage = 0;
    for (int step = 0; fine && step < 60; ++step) {
        fine = bool{mechanics.step(1.0f / 60)};
        damage += damageOfLastStep(mechanics);
    }
    std::printf("The arrow did %.0f damage.\n", static_cast<double>(damage));
    return fine && damage > 0 && pullAllOut(mechanics.projectiles(), yard.crate) == 1;
}

} // namespace

int main() {
    Game game;
    return play(game.native()) ? 0 : 1;
}
