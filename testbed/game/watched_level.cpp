#include "game/watched_level.hpp"

#include <knack/levels/load.hpp>
#include <knack/levels/mechanics.hpp>
#include <sandbox/must.hpp>
#include <sandbox/world.hpp>

#include <algorithm>
#include <filesystem>

namespace testbed {
namespace {

/// Some faults show only when a level is built, so it is tried in a world of its own.
knack::levels::LevelResult<sandbox::Level> loadAndTry(const std::string& path,
                                                      const knack::levels::LoadOptions& options) {
    auto level = knack::levels::load(path, options);
    if (level) {
        const sandbox::World world{{.workers = 1}};
        knack::Mechanics mechanics{world.native()};
        if (const auto built = knack::levels::build(mechanics, *level); !built) {
            return built.error();
        }
    }
    return level;
}

} // namespace

WatchedLevel::WatchedLevel(std::string path, knack::levels::LoadOptions options)
    : path_{std::move(path)}, options_{std::move(options)}, stamps_{{path_, stampOf(path_)}} {
    read();
    if (!level_) {
        sandbox::fail(problem_);
    }
}

WatchedLevel::Stamp WatchedLevel::stampOf(const std::string& file) {
    std::error_code missing;
    return {std::filesystem::last_write_time(file, missing).time_since_epoch().count(),
            std::filesystem::file_size(file, missing)};
}

bool WatchedLevel::refresh() {
    // The stamps are taken before the reading, so a save that is still under way is noticed again.
    bool saved = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stampOf(file);
        saved = saved || now != stamp;
        stamp = now;
    }
    if (saved) {
        read();
    }
    return saved && problem_.empty();
}

void WatchedLevel::read() {
    const auto watch = [this](const std::string& file) { stamps_.try_emplace(file, stampOf(file)); };
    auto level = loadAndTry(path_, options_);
    if (!level) {
        problem_ = level.error().message();
        watch(level.error().file);
        return;
    }
    problem_.clear();
    level_ = std::make_shared<const sandbox::Level>(*std::move(level));
    std::erase_if(stamps_, [this](const auto& entry) {
        return entry.first != path_ && std::count(level_->files.begin(), level_->files.end(), entry.first) == 0;
    });
    for (const std::string& file : level_->files) {
        watch(file);
    }
}

} // namespace testbed
