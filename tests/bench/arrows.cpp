// Whole steps with 1,000 arrows: in flight beside the post-solve weld, and stuck.

#include "harness/comparison.hpp"
#include "recipes/projectiles.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>
#include <stdexcept>

namespace {

using namespace sandbox;
using knack::Attachment;

constexpr int arrowCount = 1000;
constexpr float arrowSpeed = 50;
constexpr float arrowDrag = 0.1f;
constexpr float strawHardness = 1;

BodyDef kiteArrow(Vec2 position, float heading) {
    const knack::levels::Polygon kite{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}};
    return {.type = BodyType::dynamic,
            .position = position,
            .angle = heading,
            .velocity = arrowSpeed * direction(heading),
            .angularDamping = 3,
            .shapes = {{.geometry = kite, .filter = {.group = -1}}}};
}

enum class Archer { knack, recipe };
enum class Aim {
    lanes,    ///< Along the rows of targets, passing within a metre of them and hitting none.
    anywhere, ///< Every way, under gravity.
};

/// 40 × 25 targets, half of them dynamic. Between steps, each arrow that has hit or left is replaced by a new one.
class ArrowField {
public:
    ArrowField(Archer archer, Aim aim) : world_{{.gravity = {0, aim == Aim::lanes ? 0.0f : -10.0f}}}, aim_{aim} {
        if (archer == Archer::knack) {
            mechanics_ = std::make_unique<knack::Mechanics>(world_.native());
        } else {
            recipe_ = std::make_unique<recipes::ArrowRecipe>(world_.native());
        }
        for (int i = 0; i < columns * rows; ++i) {
            const int row = i / columns;
            addTarget({pitch * static_cast<float>(i % columns), pitch * static_cast<float>(row)}, i % 2 == 0);
        }
        for (int i = 0; i < arrowCount; ++i) {
            arrows_.push_back(launch());
        }
        for (int i = 0; i < 60; ++i) {
            replaceSpent();
            step();
        }
    }

    void step() {
        if (mechanics_) {
            must(mechanics_->step(defaultTimeStep));
        } else {
            recipe_->applyDrag();
            world_.step();
            recipe_->weldHits();
        }
    }

    void replaceSpent() {
        for (Body& arrow : arrows_) {
            const Vec2 place = position(arrow);
            const bool inside =
                place.x > -pitch && place.x < columns * pitch && place.y > -pitch && place.y < rows * pitch;
            if (!inside || !joints(arrow).empty() || length(velocity(arrow)) < arrowSpeed / 4) {
                if (recipe_) {
                    recipe_->removeArrow(arrow);
                }
                world_.destroy(arrow);
                arrow = launch();
            }
        }
    }

private:
    static constexpr int columns = 40;
    static constexpr int rows = 25;
    static constexpr float pitch = 6;

    void addTarget(Vec2 place, bool fixed) {
        const Body body = world_.add({.type = fixed ? BodyType::fixed : BodyType::dynamic,
                                      .position = place,
                                      .linearDamping = 5,
                                      .angularDamping = 5,
                                      .gravityScale = 0,
                                      .shapes = {{.geometry = box(1, 1), .density = 20}}});
        if (mechanics_) {
            must(mechanics_->projectiles().addTarget(body, {.hardness = strawHardness}));
        } else {
            recipe_->addTarget(shape(body), strawHardness);
        }
    }

    Body launch() {
        const Vec2 cell{static_cast<float>(random_.integer(0, columns - 2)),
                        static_cast<float>(random_.integer(0, rows - 2))};
        const Vec2 offset{pitch / 2, aim_ == Aim::lanes ? random_.uniform(0.7f, 1.5f) : pitch / 2};
        BodyDef def = kiteArrow(pitch * cell + offset, aim_ == Aim::lanes ? 0 : random_.angle());
        def.bullet = recipe_ != nullptr;
        const Body arrow = world_.add(def);
        if (mechanics_) {
            must(mechanics_->projectiles().add(arrow, {.drag = arrowDrag}));
        } else {
            recipe_->addArrow(arrow, {0.6f, 0}, {-1.4f, 0}, arrowDrag);
        }
        return arrow;
    }

    World world_;
    Aim aim_;
    Random random_{1};
    std::unique_ptr<knack::Mechanics> mechanics_;
    std::unique_ptr<recipes::ArrowRecipe> recipe_;
    std::vector<Body> arrows_;
};

bench::Side fieldSide(Archer archer, Aim aim) {
    const auto field = std::make_shared<ArrowField>(archer, aim);
    return {.run = [field] { field->step(); }, .prepare = [field] { field->replaceSpent(); }};
}

enum class Hosts { turning, asleep };

/// 100 free discs with ten arrows in each.
struct Pincushions {
    Pincushions(Attachment attachment, Hosts hosts) {
        constexpr int arrowsEach = 10;
        std::vector<Body> discs;
        for (int i = 0; i < arrowCount / arrowsEach; ++i) {
            const Vec2 centre{10 * static_cast<float>(i), 0};
            discs.push_back(world.add({.type = BodyType::dynamic,
                                       .position = centre,
                                       .linearDamping = 10,
                                       .angularDamping = hosts == Hosts::asleep ? 10.0f : 0.0f,
                                       .shapes = {{.geometry = circle(1), .density = 10}}}));
            for (int k = 0; k < arrowsEach; ++k) {
                const float heading = 2 * pi * static_cast<float>(k) / arrowsEach;
                const Body arrow = world.add(kiteArrow(centre - 2 * direction(heading), heading));
                must(mechanics.projectiles().add(arrow, {.attachment = attachment}));
            }
        }
        must(mechanics.step(defaultTimeStep));
        if (mechanics.events().stuck.size() != arrowCount) {
            throw std::logic_error{"not every arrow stuck"};
        }
        for (const Body disc : discs) {
            setAngularVelocity(disc, hosts == Hosts::turning ? 2 : 0);
        }
        for (int i = 0; i < 90; ++i) {
            must(mechanics.step(defaultTimeStep));
        }
    }

    World world{{.gravity = {0, 0}}};
    knack::Mechanics mechanics{world.native()};
};

bench::Side stuckSide(Attachment attachment, Hosts hosts) {
    const auto scene = std::make_shared<Pincushions>(attachment, hosts);
    return {[scene] { must(scene->mechanics.step(defaultTimeStep)); }};
}

std::vector<bench::Comparison> arrowComparisons() {
    const auto flying = [](Aim aim) {
        return [aim] { return bench::steps(fieldSide(Archer::knack, aim), fieldSide(Archer::recipe, aim)); };
    };
    const auto merged = [] {
        return bench::steps(stuckSide(Attachment::merge, Hosts::turning), stuckSide(Attachment::weld, Hosts::turning));
    };
    const auto asleep = [] {
        return bench::steps(stuckSide(Attachment::weld, Hosts::asleep), stuckSide(Attachment::weld, Hosts::turning));
    };
    const std::string recipe = "the post-solve weld with bullets";
    const double target = bench::targetFor(1.0, 1.1);
    return {{.name = "arrows", .baseline = recipe, .target = target, .setUp = flying(Aim::anywhere)},
            {.name = "arrows_missing", .baseline = recipe, .target = 1.25, .setUp = flying(Aim::lanes)},
            {.name = "arrows_merged", .baseline = "the same 1,000 arrows welded", .setUp = merged},
            {.name = "arrows_asleep", .baseline = "the same 1,000 welded arrows awake", .setUp = asleep}};
}

const bench::Registration arrowRegistration{arrowComparisons};

} // namespace
