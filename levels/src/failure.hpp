#pragma once

/// @file
/// Inside this library a bad level is an exception. Every public call turns it into its result.

#include <knack/levels/report.hpp>

#include <string>

namespace knack::inline KNACK_PORT::levels::detail {

[[noreturn]] inline void fail(std::string cause) {
    throw LevelError{.cause = std::move(cause)};
}

/// Runs `work`, and if it fails, puts `place()` in front of the error's place.
template <typename Place, typename Work>
    requires std::is_invocable_v<Place>
decltype(auto) at(const Place& place, const Work& work) {
    try {
        return work();
    } catch (LevelError& error) {
        if (error.file.empty()) {
            error.place = error.place.empty() ? place() : place() + ", " + error.place;
        }
        throw;
    }
}

template <typename Work>
decltype(auto) at(const std::string& place, const Work& work) {
    return at([&] { return std::string{place}; }, work);
}

/// Runs `work`, and if it fails in no other file, blames this one.
template <typename Work>
decltype(auto) inFile(const std::string& file, const Work& work) {
    try {
        return work();
    } catch (LevelError& error) {
        if (error.file.empty()) {
            error.file = file;
        }
        throw;
    }
}

template <typename Work>
auto asResult(const Work& work) -> LevelResult<decltype(work())> {
    try {
        return work();
    } catch (LevelError& error) {
        return std::move(error);
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail
