#include "harness.hpp"

/// The input is a project. It also stands for each file that it names, and a level's own file gets a project round it.
void fuzz::tryInput(std::string_view input) {
    auto whole = options();
    whole.wholeWorld = input.size() % 2 == 0;
    whole.readFile = [&](const std::string& /*path*/) { return std::optional{std::string{input}}; };
    auto level = knack::levels::load("input", whole);
    if (!level && level.error().cause.starts_with("this is one level")) {
        level = knack::levels::loadText(R"({"jsonVersion": "1", "levels": [{"externalRelPath": "input"}], "defs":
            {"layers": [{"uid": 3, "__type": "IntGrid", "intGridValues": [{"value": 1}]}]}})",
                                        "project", whole);
    }
    static_cast<void>(knack::levels::listLevels("input", whole));
    play(level);
}
