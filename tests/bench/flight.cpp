// Previews and aiming beside the formula recipe.

#include "recipes/flight.hpp"
#include "harness/comparison.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <stdexcept>

namespace {

using namespace sandbox;

constexpr int previewSteps = 180;

/// 10,000 shapes, 2 m apart on average, and shots that fly among them for all 180 steps: only the shapes that a shot
/// could touch are left out, so its box passes within centimetres of others.
struct Thicket {
    Thicket() {
        Random random{1};
        for (const float heading : {0.7f, 1.1f, 2.2f, 2.6f}) {
            launches.push_back(18 * direction(heading));
        }
        for (int placed = 0; placed < 10'000;) {
            const Vec2 at = random.point({-100, -100}, {100, 100});
            const float radius = random.uniform(0.2f, 0.6f);
            if (isOffEveryPath(at, radius + boxReach)) {
                const float side = radius * std::sqrt(2.0f);
                world.add({.position = at,
                           .angle = random.angle(),
                           .shapes = {++placed % 2 == 0 ? ShapeDef{circle(radius)} : ShapeDef{box(side, side)}}});
            }
        }
        must(mechanics.step(defaultTimeStep));
        crate = world.add({.type = BodyType::dynamic, .angularVelocity = 3, .shapes = {{box(0.5f, 0.5f)}}});
    }

    [[nodiscard]] bool isOffEveryPath(Vec2 point, float room) const {
        return std::all_of(launches.begin(), launches.end(), [&](Vec2 launch) {
            for (int step = 0; step <= previewSteps; ++step) {
                if (distance(recipes::Parabola{.velocity = launch}.pointAt(step), point) < room) {
                    return false;
                }
            }
            return true;
        });
    }

    /// To the box's corner, and enough more for the engines' margins and the gaps between steps.
    static constexpr float boxReach = 0.42f;

    World world;
    knack::Mechanics mechanics{world.native()};
    Body crate{};
    std::vector<Vec2> launches;
    knack::Preview preview;
    std::vector<Vec2> points;
};

bench::Pair setUpPreview() {
    const auto scene = std::make_shared<Thicket>();
    const auto sweep = [scene] {
        for (const Vec2 launch : scene->launches) {
            must(scene->mechanics.preview(scene->crate, launch, scene->preview, {.steps = previewSteps}));
            if (!scene->preview.hits().empty()) {
                throw std::logic_error{"the preview ended early"};
            }
        }
    };
    const auto castRays = [scene] {
        for (const Vec2 launch : scene->launches) {
            if (recipes::traceParabola(scene->world, {.velocity = launch}, previewSteps, scene->crate, scene->points)) {
                throw std::logic_error{"the rays ended early"};
            }
        }
    };
    return {.knack = {sweep}, .baseline = {castRays}};
}

/// 256 targets up to `spread` metres to either side and a quarter of that up or down. Some are out of range.
bench::Pair setUpAim(float spread, float slowest, float fastest, float damping) {
    Random random{2};
    std::vector<std::pair<Vec2, float>> problems(256);
    for (auto& [target, speed] : problems) {
        target = random.point({-spread, -spread / 4}, {spread, spread / 4});
        speed = random.uniform(slowest, fastest);
    }
    const auto withKnack = [problems, flight = knack::Flight{.linearDamping = damping}] {
        for (const auto& [target, speed] : problems) {
            bench::keep(knack::aimWithSpeed(flight, target, speed));
        }
    };
    const auto withTextbook = [problems] {
        for (const auto& [target, speed] : problems) {
            bench::keep(recipes::aimByTextbook(target, speed, 10));
        }
    };
    return {.knack = {withKnack}, .baseline = {withTextbook}};
}

/// An arrow with drag, beside a wall that is too high to shoot over.
struct Archery {
    Archery() {
        const knack::levels::Polygon kite{{{-0.7f, 0}, {0, -0.05f}, {0.3f, 0}, {0, 0.05f}}};
        arrow = world.add({.type = BodyType::dynamic, .position = {0, 1.5f}, .angularDamping = 3, .shapes = {{kite}}});
        must(mechanics.projectiles().add(arrow, {.drag = 0.1f}));
        world.add({.position = {0, -0.5f}, .shapes = {{box(200, 1)}}});
        world.add({.position = {15, 50}, .shapes = {{box(1, 100)}}});
        flight = must(mechanics.flightOf(arrow));
        flight.pointsAlongLaunch = true;
    }

    /// The baseline for a search: one preview of a three-second lob that meets nothing.
    void previewOnce() {
        knack::Flight lob = flight;
        lob.velocity = {-10, 20};
        must(mechanics.preview(arrow, lob, preview, {.steps = previewSteps}));
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    Body arrow{};
    knack::Flight flight;
    knack::Preview preview;
};

/// Targets from 5 to 50 m away.
bench::Pair setUpAimWithDrag() {
    constexpr int targets = 16;
    const auto scene = std::make_shared<Archery>();
    const auto aim = [scene] {
        for (int i = 0; i < targets; ++i) {
            const auto place = static_cast<float>(i);
            bench::keep(must(knack::aimWithSpeed(scene->flight, {-5 - 3 * place, place / 2}, 30)));
        }
    };
    const auto preview = [scene] {
        for (int i = 0; i < targets; ++i) {
            scene->previewOnce();
        }
    };
    return {.knack = {aim}, .baseline = {preview}};
}

bench::Pair setUpBlockedShot() {
    const auto scene = std::make_shared<Archery>();
    const auto search = [scene] {
        const auto shot = scene->mechanics.findClearShot(scene->arrow, scene->flight, {30, 2}, 30, scene->preview);
        if (shot || shot.error().code != knack::ErrorCode::blocked) {
            throw std::logic_error{"the shot was not blocked"};
        }
    };
    return {.knack = {search}, .baseline = {[scene] { scene->previewOnce(); }}};
}

std::vector<bench::Comparison> flightComparisons() {
    const char* textbook = "the textbook formula";
    return {
        {.name = "preview", .baseline = "180 rays", .target = bench::targetFor(0.25, 0.5), .setUp = setUpPreview},
        {.name = "aim", .baseline = textbook, .target = 3, .setUp = [] { return setUpAim(40, 15, 35, 0); }},
        {.name = "aim_far", .baseline = textbook, .target = 3, .setUp = [] { return setUpAim(100, 35, 60, 0); }},
        {.name = "aim_damped", .baseline = textbook, .target = 30, .setUp = [] { return setUpAim(40, 15, 35, 0.2f); }},
        {.name = "aim_drag", .baseline = "one preview", .setUp = setUpAimWithDrag},
        {.name = "clear_shot_blocked", .baseline = "one preview", .setUp = setUpBlockedShot}};
}

const bench::Registration flight{flightComparisons};

} // namespace
