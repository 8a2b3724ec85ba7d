#include "recipes/projectiles.hpp"

#include "arrow_engine.hpp"

#include <deque>

namespace recipes {

struct ArrowRecipe::State {
    explicit State(knack::World world) : engine{world} {}

    ArrowEngine engine;
    std::deque<ArrowRole> roles;
    std::vector<FlyingArrow> flying;
    std::vector<ArrowWeld> welds;
};

ArrowRecipe::ArrowRecipe(knack::World world) : state_{std::make_unique<State>(world)} {}
ArrowRecipe::~ArrowRecipe() = default;

void ArrowRecipe::addArrow(Body arrow, Vec2 tip, Vec2 tail, float drag) {
    state_->roles.push_back({.isArrow = true, .tip = tip});
    for (const Shape shape : sandbox::shapes(arrow)) {
        sandbox::setUserData(shape, &state_->roles.back());
        ArrowEngine::watch(shape);
    }
    state_->flying.push_back({arrow, tail, drag});
}

void ArrowRecipe::removeArrow(Body arrow) {
    std::erase_if(state_->flying, [&](const FlyingArrow& flying) { return knack::same(flying.body, arrow); });
}

void ArrowRecipe::addTarget(Shape target, float hardness) {
    state_->roles.push_back({.hardness = hardness});
    sandbox::setUserData(target, &state_->roles.back());
}

void ArrowRecipe::applyDrag() {
    for (const FlyingArrow& arrow : state_->flying) {
        ArrowEngine::drag(arrow);
    }
}

std::span<const ArrowWeld> ArrowRecipe::weldHits() {
    ArrowEngine& engine = state_->engine;
    engine.collectHits();
    state_->welds.clear();
    for (const ArrowHit& hit : engine.hits) {
        state_->welds.push_back({hit.arrow, hit.target, engine.weld(hit)});
        removeArrow(hit.arrow);
    }
    // An arrow that has stuck is no arrow any more, so later steps don't weld it again.
    for (const ArrowHit& hit : engine.hits) {
        for (const Shape shape : sandbox::shapes(hit.arrow)) {
            sandbox::setUserData(shape, nullptr);
        }
    }
    engine.hits.clear();
    return state_->welds;
}

} // namespace recipes
