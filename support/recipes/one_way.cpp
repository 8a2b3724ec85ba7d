#include "recipes/one_way.hpp"

#include "one_way_engine.hpp"

namespace recipes {

OneWayRecipe::OneWayRecipe(knack::World world, OneWayKind kind) : callbacks_{std::make_unique<Callbacks>()} {
    callbacks_->world = world;
    callbacks_->kind = kind;
    callbacks_->install();
}

OneWayRecipe::~OneWayRecipe() {
    callbacks_->uninstall();
}

void OneWayRecipe::add(knack::Shape platform, float faceHeight) {
    Callbacks::mark(platform, &callbacks_->faces.emplace_back(faceHeight));
}

void OneWayRecipe::afterStep() {
    callbacks_->afterStep();
}

} // namespace recipes
