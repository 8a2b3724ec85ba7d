#include "harness.hpp"

void fuzz::tryInput(std::string_view input) {
    play(knack::levels::loadText(input, "scene.json", options()));
}
