#pragma once

// A level file that is read again whenever it, or a file that it names, is saved.

#include <knack/levels/load.hpp>

#include <cstdint>
#include <map>
#include <memory>

namespace testbed {

class WatchedLevel {
public:
    /// Throws if the file can't be read or built.
    explicit WatchedLevel(std::string path, knack::levels::LoadOptions options = {});

    /// Looks at the files, and returns whether level() is new. After a bad save it stays, and problem() says why.
    bool refresh();

    /// The last version that could be read and built.
    [[nodiscard]] const std::shared_ptr<const knack::levels::Level>& level() const { return level_; }
    /// What is wrong with the files as they are now, or nothing.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    /// When a file was written, and its size. A missing file has a stamp too.
    using Stamp = std::pair<std::int64_t, std::uintmax_t>;

    static Stamp stampOf(const std::string& file);
    void read();

    std::string path_;
    knack::levels::LoadOptions options_;
    std::shared_ptr<const knack::levels::Level> level_;
    std::string problem_;
    std::map<std::string, Stamp> stamps_;
};

} // namespace testbed
