// A level that is made ahead of its runners and destroyed behind them. That work is timed with the step.

#include "harness/comparison.hpp"
#include "recipes/one_way.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <deque>
#include <memory>

namespace {

using namespace sandbox;

enum class Tiles { knack, recipe };

/// Lanes of one-way tiles, each tile a body. A chunk is four tiles of every lane, and one is replaced every ten steps.
class StreamedLevel {
public:
    static constexpr int stepsPerChunk = 10;

    StreamedLevel(Tiles tiles, int lanes) : lanes_{lanes} {
        if (tiles == Tiles::knack) {
            mechanics_.emplace(world_.native());
        } else {
            recipe_.emplace(world_.native(), recipes::OneWayKind::normal);
        }
        for (int i = 0; i < liveChunks; ++i) {
            addChunk();
        }
        for (int lane = 0; lane < lanes; ++lane) {
            for (int i = 0; i < runnersPerLane; ++i) {
                const Vec2 at{chunkWidth * static_cast<float>(i + 2), laneHeight * static_cast<float>(lane) + 0.41f};
                runners_.push_back(world_.add({.type = BodyType::dynamic, .position = at, .shapes = {{circle(0.4f)}}}));
            }
        }
        for (int i = 0; i < 3 * stepsPerChunk; ++i) {
            step();
        }
    }

    void step() {
        if (++steps_ % stepsPerChunk == 0) {
            for (int i = 0; i < tilesPerChunk * lanes_; ++i) {
                world_.destroy(tiles_.front());
                tiles_.pop_front();
            }
            addChunk();
        }
        for (const Body runner : runners_) {
            setVelocity(runner, {chunkWidth / (stepsPerChunk * defaultTimeStep), velocity(runner).y});
        }
        if (mechanics_) {
            must(mechanics_->step(defaultTimeStep));
        } else {
            world_.step();
        }
        if (position(runners_.front()).y < 0) {
            fail("a runner fell off the level");
        }
    }

private:
    static constexpr int liveChunks = 12;
    static constexpr int tilesPerChunk = 4;
    static constexpr int runnersPerLane = 8;
    static constexpr float tileSize = 0.5f;
    static constexpr float chunkWidth = tilesPerChunk * tileSize;
    static constexpr float laneHeight = 3;

    void addChunk() {
        for (int lane = 0; lane < lanes_; ++lane) {
            for (int i = 0; i < tilesPerChunk; ++i) {
                const Vec2 at{end_ + tileSize * static_cast<float>(i), laneHeight * static_cast<float>(lane)};
                const Body tile = tiles_.emplace_back(
                    world_.add({.position = at, .shapes = {{box(tileSize, tileSize, {0, -tileSize / 2})}}}));
                if (mechanics_) {
                    must(mechanics_->oneWay().add(tile));
                } else {
                    recipe_->add(shape(tile), 0);
                }
            }
        }
        end_ += chunkWidth;
    }

    World world_{{.workers = 1}};
    std::optional<knack::Mechanics> mechanics_;
    std::optional<recipes::OneWayRecipe> recipe_;
    int lanes_;
    int steps_ = 0;
    float end_ = 0;
    std::deque<Body> tiles_;
    std::vector<Body> runners_;
};

bench::Side streaming(Tiles tiles, int lanes) {
    return {[level = std::make_shared<StreamedLevel>(tiles, lanes)] { level->step(); }};
}

/// With 25 lanes, 100 chunks are 10,000 tiles.
const bench::Registration streamingComparisons{+[] {
    return std::vector<bench::Comparison>{
        {.name = "streaming",
         .baseline = "the normal recipe",
         .setUp = [] { return bench::steps(streaming(Tiles::knack, 25), streaming(Tiles::recipe, 25)); },
         .maxRounds = 100 * StreamedLevel::stepsPerChunk,
         .seconds = 30},
        {.name = "streaming_x10", .baseline = "Knack with a tenth of the lanes", .target = 11, .setUp = [] {
             return bench::steps(streaming(Tiles::knack, 250), streaming(Tiles::knack, 25));
         }}};
}};

} // namespace
