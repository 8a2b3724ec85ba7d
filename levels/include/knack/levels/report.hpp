#pragma once

/// @file
/// What reading and building a level report: an error that stops them, and notes that don't.

#include <knack/result.hpp>

#include <string>

namespace knack::inline KNACK_PORT::levels {

/// Why a level could not be read or built.
struct LevelError {
    std::string file{};  ///< The file at fault, which may be a tileset or template. Empty for a level made in code.
    std::string place{}; ///< Where, such as "line 12" or "body 3 'crate', shape 0". Empty for the whole file.
    std::string cause{}; ///< What is wrong there, such as "density must be from 0 to 1e+06, not -1".

    /// All three as one line: "file: place: cause".
    [[nodiscard]] std::string message() const;
};

template <typename T>
using LevelResult = Result<T, LevelError>;

/// Later releases may add kinds.
enum class NoteKind {
    skipped,      ///< It is not in the world.
    approximated, ///< It is in the world, but not exactly as described.
    warning,      ///< It is probably a mistake, such as a misspelt property.
};

/// Something that the level's designer should know.
struct Note {
    NoteKind kind = NoteKind::warning;
    std::string place{}; ///< As in LevelError.
    std::string text{};

    /// All three as one line: "skipped: joint 4: Box2D 3 has no gear joint".
    [[nodiscard]] std::string message() const;
};

} // namespace knack::inline KNACK_PORT::levels
