// Calling load() links both readers, and so every library that they need.

#include <knack/levels/load.hpp>

int main() {
    const auto level = knack::levels::load("missing.tmx");
    return !level && level.error().file.ends_with("missing.tmx") ? 0 : 1;
}
