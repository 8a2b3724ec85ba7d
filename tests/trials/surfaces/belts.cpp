// Families of plain belts. The oracle is Coulomb friction: on the level, cargo gains friction × gravity each second
// until it moves with the belt, and then stays at that speed.

#include "surface_world.hpp"

namespace trials::surfaces {
namespace {

using knack::levels::Chain;
using knack::levels::Edge;

/// A floor of any kind, whose top is at y = 0 and runs 30 m each way.
BodyDef drawFloor(Trial& trial, float friction) {
    constexpr float reach = 30;
    const float way = trial.sign();
    const float joint = trial.uniform(-2, 2);
    const auto geometry = pickGeometry(trial, {box(2 * reach, 1, {0, -0.5f}), Edge{{-way * reach, 0}, {way * reach, 0}},
                                               Chain{.points = {{reach, 0}, {joint, 0}, {-reach, 0}}},
                                               Chain{.points = {{reach, 0}, {-reach, 0}, {0, -3}}, .loop = true}});
    return {.type = trial.pick({BodyType::fixed, BodyType::kinematic}),
            .shapes = {{.geometry = geometry, .friction = friction}}};
}

/// Cargo sleeps on a stopped belt. The belt starts, as slowly as 2 mm/s, runs for longer than the engine's wait for
/// sleep, and stops.
bool wakesAndSleeps(Trial& trial, Technique technique) {
    SurfaceWorld game{technique, drawStepRate(trial)};
    const float friction = trial.uniform(0.4f, 1);
    const float sign = trial.sign();
    const float speed = sign * trial.logUniform(0.002f, 4);
    const Body belt = game.world.add(drawFloor(trial, friction));
    const Body cargo = game.world.add(drawCargo(trial, {0, 0}, friction));
    game.addSurface(belt, {});

    // In half of the trials the belt starts at about the time when the cargo would fall asleep.
    const bool waitsForSleep = trial.chance();
    game.run(waitsForSleep ? 1.2f : trial.uniform(0.4f, 0.7f));
    if (waitsForSleep && isAwake(cargo)) {
        return false;
    }
    game.setSpeed(belt, speed);
    game.run(timeToReach(speed, friction));
    for (int left = game.stepsIn(1); left > 0; --left) {
        game.step();
        if (!isAwake(cargo) || !isAbout(velocity(cargo).x, speed)) {
            return false;
        }
    }
    game.setSpeed(belt, 0);
    game.run(timeToReach(speed, friction) + 0.6f);
    return !isAwake(cargo);
}

/// Belt and cargo are made and given their surfaces in any order, and the cargo may run too.
bool ignoresOrder(Trial& trial, Technique technique) {
    SurfaceWorld game{technique, drawStepRate(trial)};
    const float friction = trial.uniform(0.4f, 1);
    std::array defs{drawFloor(trial, friction), drawCargo(trial, {0, 0}, friction)};
    const std::array speeds{drawSpeed(trial, 3), trial.chance() ? drawSpeed(trial, 3) : 0.0f};
    const std::array ranges{knack::byNormal(1, 2), knack::byNormal(-2, -1)};

    std::array<Body, 2> bodies{};
    const int madeFirst = trial.integer(0, 1);
    for (const int i : {madeFirst, 1 - madeFirst}) {
        bodies[i] = game.world.add(defs[i]);
    }
    game.run(trial.pick({0.0f, 0.1f}));
    const int addedFirst = trial.integer(0, 1);
    for (const int i : {addedFirst, 1 - addedFirst}) {
        if (trial.chance()) {
            game.addSurface(bodies[i], {.regions = {{.where = ranges[i], .speed = speeds[i]}}});
        } else {
            game.addSurface(bodies[i], {.speed = speeds[i]});
        }
    }
    game.run(timeToReach(speeds[0] + speeds[1], friction));
    return isAbout(velocity(bodies[1]).x, speeds[0] + speeds[1]);
}

/// A wavy chain, gentle enough for friction to hold the cargo, which must cover the belt's distance along it.
bool ridesChains(Trial& trial, Technique technique) {
    SurfaceWorld game{technique};
    const float wavelength = trial.uniform(10, 20);
    const float wavenumber = 2 * pi / wavelength;
    const float amplitude = trial.uniform(0, 0.2f) / wavenumber;
    const float spacing = trial.uniform(0.25f, 1);
    const float speed = drawSpeed(trial, 4);
    Chain chain;
    for (int i = 0, count = static_cast<int>(32 / spacing); i < count; ++i) {
        const float x = 16 - spacing * static_cast<float>(i);
        chain.points.push_back({x, amplitude * (sandbox::portable::cos(wavenumber * x) - 1)});
    }
    if (trial.chance()) {
        chain.points.push_back({0, -20});
        chain.loop = true;
    }
    const Body belt = game.world.add({.shapes = {{.geometry = chain, .friction = 0.9f}}});
    const Body cargo = game.world.add(drawCargo(trial, {0, 0}, 0.9f));
    game.addSurface(belt, {.speed = speed});
    // It is the base that rides the belt: a turning box's centre takes a longer way over a crest.
    const Vec2 base = localPoint(cargo, {0, restingGap});

    game.run(timeToReach(speed, 0.6f));
    constexpr float seconds = 2;
    float covered = 0;
    for (int left = game.stepsIn(seconds); left > 0; --left) {
        const Vec2 from = worldPoint(cargo, base);
        game.step();
        const Vec2 move = worldPoint(cargo, base) - from;
        covered += std::copysign(length(move), move.x);
    }
    const float error = std::abs(covered - speed * seconds);
    trial.measure("distance error (%)", 100 * error / std::abs(speed * seconds));
    return error < 0.03f * std::abs(speed * seconds);
}

/// A belt of tiles, on one body or each on its own. Cargo that is up to speed must neither slow down nor hop.
bool crossesTiles(Trial& trial, Technique technique) {
    SurfaceWorld game{technique};
    const float width = trial.pick({0.25f, 0.5f, 1.0f, trial.uniform(0.3f, 2)});
    const float height = trial.uniform(0.2f, 1);
    const float speed = drawSpeed(trial, 6);
    const float friction = trial.uniform(0.5f, 1);
    const float seconds = 1.5f;
    const float length = std::abs(speed) * (timeToReach(speed, friction) + seconds) + 6;
    const bool oneBody = trial.chance();

    std::vector<BodyDef> tiles(oneBody ? 1 : 0);
    for (int i = 0; i <= static_cast<int>(length / width); ++i) {
        const Vec2 centre{std::copysign(1.0f, speed) * (width * static_cast<float>(i) - 3), -height / 2};
        if (oneBody) {
            tiles[0].shapes.push_back({.geometry = box(width, height, centre), .friction = friction});
        } else {
            tiles.push_back({.position = centre, .shapes = {{.geometry = box(width, height), .friction = friction}}});
        }
    }
    for (const BodyDef& def : tiles) {
        const Body tile = game.world.add(def);
        game.addSurface(tile, {.speed = speed});
        game.smoothSeams(tile);
    }
    BodyDef def = drawCargo(trial, {trial.uniform(-0.5f, 0.5f), 0}, friction);
    def.position.y += trial.uniform(-0.012f, 0.02f);
    const Body cargo = game.world.add(def);

    game.run(timeToReach(speed, friction));
    float worst = 0;
    for (int left = game.stepsIn(seconds); left > 0; --left) {
        game.step();
        worst = std::max(worst, distance(velocity(cargo), {speed, 0}) / std::abs(speed));
    }
    trial.measure("velocity error (%)", 100 * worst);
    return worst < (sandbox::engine::hasSubSteps ? 0.005f : 0.1f);
}

const Registration belts{[] {
    return std::vector{compared("sleep", wakesAndSleeps), compared("order", ignoresOrder),
                       compared("chains", ridesChains), compared("tiles", crossesTiles)};
}};

} // namespace
} // namespace trials::surfaces
