#pragma once

#include "files/budget.hpp"

namespace knack::inline KNACK_PORT::levels::detail {

/// The path of the file that `file` names as `reference`, which may have backslashes.
[[nodiscard]] std::string pathBeside(const std::string& file, std::string reference);

/// Fails for anything but an ordinary file, such as a folder or a pipe.
[[nodiscard]] std::string readFromDisk(const std::string& path, Budget& bytes);

} // namespace knack::inline KNACK_PORT::levels::detail
