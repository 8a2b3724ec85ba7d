#pragma once

// What each command does once its arguments are read. They throw a UsageError, or any other error for a bad file.

#include "files/picture.hpp"

#include <knack/levels/load.hpp>

#include <optional>

namespace testbed {

/// What `play` and `run` share.
struct SceneRequest {
    std::string scene{}; ///< A scene's name or a file's path.
    std::optional<int> steps{};
    float rate = 60;
    std::optional<int> workers{};
    std::vector<std::string> settings{};
    PictureSize size{};
    bool json = false;
    knack::levels::LoadOptions load{};
};

struct RunRequest : SceneRequest {
    std::string blast{}; ///< "X,Y,RADIUS", or empty.
    std::string out{};
    bool hash = false;
    bool names = false;
};

struct PlayRequest : SceneRequest {
    bool demo = false;
    std::string screenshot{};
};

std::string engineVersion();
bool isScene(const std::string& name);

void listScenes(bool withSettings);
void checkFile(const std::string& path, const knack::levels::LoadOptions& options);
void runScene(const RunRequest& request);
void playScene(const PlayRequest& request);

} // namespace testbed
