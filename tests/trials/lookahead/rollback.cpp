// Snapshots restored in any order, in a world where bodies, shapes, chains and joints come and go all the time.

#include "harness/family.hpp"
#include "scenes.hpp"

#include <sandbox/must.hpp>

namespace trials::lookahead {
namespace {

constexpr int historySteps = 600;
constexpr int stepsBetweenSaves = 40;

/// One step's changes. They depend only on the seed and on the world, so a restored world repeats them.
void churn(Scene& scene, std::uint64_t seed) {
    sandbox::Random dice{seed};
    const std::vector<knack::Body> bodies = scene.world.bodies();
    // The first body is the room, which stays.
    const auto anyBody = [&] { return bodies[dice.integer(1, static_cast<int>(bodies.size()) - 1)]; };
    const knack::Body body = anyBody();
    const knack::Body other = anyBody();
    const bool moves = sandbox::type(body) == sandbox::BodyType::dynamic;
    const int choice = dice.integer(0, 40);
    if (choice < 3) {
        scene.world.add(rubble(dice, dice.point({-12, 5}, {12, 12})));
    } else if (choice == 3) {
        const knack::Body ground = scene.world.add(roughGround(dice, dice.uniform(0, 4)));
        sandbox::must(scene.mechanics.oneWay().add(ground));
        sandbox::must(scene.mechanics.surfaces().add(ground, {.speed = dice.uniform(-2, 2)}));
    } else if (choice < 8 && bodies.size() > 8) {
        scene.world.destroy(body);
    } else if (choice == 8 && moves) {
        scene.world.addShape(body, {sandbox::circle(0.3f, 0.5f * dice.direction())});
    } else if (choice == 9 && sandbox::shapes(body).size() > 1) {
        scene.world.destroy(sandbox::shape(body));
    } else if (choice == 10 && moves && !knack::same(body, other)) {
        sandbox::setAwake(body, true); // Box2D 3.1.1 fails its own validation on joining a sleeper.
        sandbox::setAwake(other, true);
        scene.world.addJoint(other, body, {.kind = knack::levels::DistanceJoint{3, {0.5f, 0.5f}}});
    } else if (choice == 11 && (!sandbox::engine::misplacesJointsOfSleepers || sandbox::joints(body).empty())) {
        sandbox::setEnabled(body, !sandbox::isEnabled(body));
    }
    scene.settle(1);
}

bool restoresInAnyOrder(Trial& trial) {
    Scene scene;
    buildPile(scene, trial);
    const std::uint64_t seed = trial.bits();
    const auto hashes = [&] { return std::pair{scene.world.hash(), sandbox::must(scene.mechanics.stateHash())}; };
    std::vector<knack::Snapshot> snapshots(historySteps / stepsBetweenSaves);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> history;
    for (int step = 0; step < historySteps; ++step) {
        if (step % stepsBetweenSaves == 0) {
            sandbox::must(scene.mechanics.save(snapshots[step / stepsBetweenSaves]));
        }
        churn(scene, seed + step);
        history.push_back(hashes());
    }
    // The last jump replays the whole history.
    for (int jumpsLeft = 8; jumpsLeft >= 0; --jumpsLeft) {
        const int index = jumpsLeft == 0 ? 0 : trial.integer(0, static_cast<int>(snapshots.size()) - 1);
        sandbox::must(scene.mechanics.restore(snapshots[index]));
        const int first = index * stepsBetweenSaves;
        for (int step = first; step < (jumpsLeft == 0 ? historySteps : first + stepsBetweenSaves); ++step) {
            churn(scene, seed + step);
            if (hashes() != history[step]) {
                return false;
            }
        }
        // A future that never was, to be thrown away.
        for (int step = 0; step < 20; ++step) {
            churn(scene, trial.bits());
        }
    }
    return true;
}

const Registration rollback{{.mechanic = "lookahead",
                             .name = "rollback",
                             .methods = {{"knack", restoresInAnyOrder}},
                             .allowedFailureShare = 0,
                             .defaultTrials = 20}};

} // namespace
} // namespace trials::lookahead
