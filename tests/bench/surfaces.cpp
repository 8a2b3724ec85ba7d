#include "harness/comparison.hpp"
#include "recipes/belts.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/must.hpp>
#include <sandbox/sandbox.hpp>

namespace {

using namespace sandbox;

constexpr float beltSpeed = 1;
constexpr int ridersPerBelt = 10;
constexpr float beltLength = 20;
constexpr float beltSpacing = 10; // A linked belt's lower run sags by several metres.
/// The belts turn back after this many steps, so that no rider falls off however long the benchmark runs.
constexpr int stepsEachWay = 240;

float meanX(const std::vector<Body>& bodies) {
    float sum = 0;
    for (const Body body : bodies) {
        sum += position(body).x;
    }
    return sum / static_cast<float>(bodies.size());
}

/// Rows of belts with ten boxes on each. The tops are at y = row × beltSpacing.
class BeltWorld {
public:
    BeltWorld() : world{WorldOptions{.workers = 1}} {}
    BeltWorld(const BeltWorld&) = delete;
    BeltWorld& operator=(const BeltWorld&) = delete;
    virtual ~BeltWorld() = default;

    virtual void step() = 0;

    void turnBackInTime() {
        if (steps_++ % stepsEachWay == 0) {
            speed_ = -speed_;
            setSpeed(speed_);
        }
    }

    /// Loads the belts, and makes sure that they carry their riders.
    void start(int rows) {
        std::vector<Body> riders;
        for (int row = 0; row < rows; ++row) {
            const float top = beltSpacing * static_cast<float>(row);
            addBelt(top);
            for (int i = 0; i < ridersPerBelt; ++i) {
                riders.push_back(world.add({.type = BodyType::dynamic,
                                            .position = {1.1f * static_cast<float>(i) - 7, top + 0.22f},
                                            .shapes = {{box(0.7f, 0.4f)}}}));
            }
        }
        run(120);
        const float from = meanX(riders);
        run(60);
        const float share = (meanX(riders) - from) / (beltSpeed * 60 * defaultTimeStep);
        if (std::abs(share - 1) > 0.2f) {
            fail("the riders moved " + std::to_string(share) + " times as far as their belts");
        }
    }

protected:
    virtual void addBelt(float top) = 0;
    virtual void setSpeed(float speed) = 0;

    Shape addSlab(float top) {
        return shape(world.add({.position = {0, top - 0.5f}, .shapes = {{box(beltLength, 1)}}}));
    }

    World world;

private:
    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            turnBackInTime();
            step();
        }
    }

    int steps_ = 0;
    float speed_ = -beltSpeed;
};

enum class Cover { whole, topOnly };

class KnackWorld final : public BeltWorld {
public:
    explicit KnackWorld(Cover cover) : cover_{cover} {}
    void step() override { must(mechanics_.step(defaultTimeStep)); }

private:
    void addBelt(float top) override { belts_.push_back(must(mechanics_.surfaces().add(addSlab(top)))); }

    void setSpeed(float speed) override {
        const knack::SurfaceOptions whole{.speed = speed};
        const knack::SurfaceOptions topOnly{.regions = {{.where = knack::byNormal(1, 2), .speed = speed}}};
        for (const knack::SurfaceId belt : belts_) {
            must(mechanics_.surfaces().set(belt, cover_ == Cover::whole ? whole : topOnly));
        }
    }

    Cover cover_;
    knack::Mechanics mechanics_{world.native()};
    std::vector<knack::SurfaceId> belts_;
};

class RecipeWorld final : public BeltWorld {
public:
    explicit RecipeWorld(Cover cover) : cover_{cover} {}

    void step() override {
        recipe_.beforeStep();
        world.step();
    }

private:
    void addBelt(float top) override {
        belts_.push_back(addSlab(top));
        recipe_.add(belts_.back(), cover_ == Cover::whole ? recipes::AngleRange{} : recipes::AngleRange{1, 2});
    }

    void setSpeed(float speed) override {
        for (const Shape belt : belts_) {
            recipe_.setSpeed(belt, speed);
        }
    }

    Cover cover_;
    recipes::AngleRangeBelts recipe_{world.native()};
    std::vector<Shape> belts_;
};

/// Each belt is a loop of hinged links round two driven wheels, whose upper run slides on a smooth bed.
class LinkedWorld final : public BeltWorld {
public:
    void step() override { world.step(); }

private:
    static constexpr float wheelRadius = 0.9f;
    static constexpr float thickness = 0.1f;
    static constexpr float loopRadius = wheelRadius + thickness / 2;
    static constexpr float loopLength = 2 * beltLength + 2 * pi * loopRadius;
    static constexpr int links = 92; // Of about half a metre.

    /// The hinge with this index, going clockwise from the top left.
    static Vec2 hingeAt(int index) {
        const float along = loopLength * static_cast<float>(index % links) / links;
        const float side = along < loopLength / 2 ? 1 : -1;
        const float inHalf = std::fmod(along, loopLength / 2);
        const float turn = std::max(0.0f, inHalf - beltLength) / loopRadius;
        return side * (Vec2{std::min(inHalf, beltLength) - beltLength / 2, 0} + loopRadius * direction(pi / 2 - turn));
    }

    void addBelt(float top) override {
        const Vec2 centre{0, top - wheelRadius - thickness};
        const Body bed =
            world.add({.position = centre,
                       .shapes = {{.geometry = knack::levels::Chain{{{beltLength / 2, wheelRadius - 0.02f},
                                                                     {-beltLength / 2, wheelRadius - 0.02f}}},
                                   .friction = 0}}});
        for (const float x : {-beltLength / 2, beltLength / 2}) {
            const Body wheel = world.add({.type = BodyType::dynamic,
                                          .position = centre + Vec2{x, 0},
                                          .shapes = {{.geometry = circle(wheelRadius), .density = 10, .friction = 2}}});
            axles_.push_back(world.addJoint(bed, wheel, {.kind = knack::levels::RevoluteJoint{}, .anchorA = {x, 0}}));
        }
        std::vector<Body> loop;
        for (int i = 0; i < links; ++i) {
            const Vec2 span = hingeAt(i + 1) - hingeAt(i);
            loop.push_back(
                world.add({.type = BodyType::dynamic,
                           .position = centre + hingeAt(i) + 0.5f * span,
                           .angle = std::atan2(span.y, span.x),
                           .shapes = {{.geometry = box(length(span), thickness), .density = 20, .friction = 1}}}));
        }
        for (int i = 0; i < links; ++i) {
            const Body next = loop[(i + 1) % links];
            const Vec2 hinge = centre + hingeAt(i + 1);
            world.addJoint(loop[i], next,
                           {.kind = knack::levels::RevoluteJoint{},
                            .anchorA = localPoint(loop[i], hinge),
                            .anchorB = localPoint(next, hinge)});
        }
    }

    void setSpeed(float speed) override {
        for (const Joint axle : axles_) {
            setMotor(axle, {.speed = -speed / loopRadius, .maxForce = 1e5f});
        }
    }

    std::vector<Joint> axles_;
};

bench::Side sideOf(const std::shared_ptr<BeltWorld>& game, int rows) {
    game->start(rows);
    return {.run = [game] { game->step(); }, .prepare = [game] { game->turnBackInTime(); }};
}

bench::Pair besideRecipe(Cover cover) {
    return bench::steps(sideOf(std::make_shared<KnackWorld>(cover), 100),
                        sideOf(std::make_shared<RecipeWorld>(cover), 100));
}

bench::Pair besideLinks() {
    return bench::steps(sideOf(std::make_shared<KnackWorld>(Cover::whole), 5),
                        sideOf(std::make_shared<LinkedWorld>(), 5));
}

const bench::Registration beltComparisons{[] {
    return std::vector<bench::Comparison>{
        {.name = "belt_riders",
         .baseline = "the recipe",
         .target = 1.03,
         .setUp = [] { return besideRecipe(Cover::whole); }},
        {.name = "belt_regions",
         .baseline = "the angle-range recipe",
         .setUp = [] { return besideRecipe(Cover::topOnly); }},
        {.name = "belt_linked", .baseline = "links and wheels", .setUp = besideLinks}};
}};

} // namespace
