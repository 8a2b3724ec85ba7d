#pragma once

#include <knack/levels/load.hpp>

namespace fuzz {

/// Each program defines this.
void tryInput(std::string_view input);

/// Small limits, so that every run is quick, and no files: a path in an input never reaches the disk.
knack::levels::LoadOptions options();

/// Builds a level with its mechanics and steps it. Aborts if one that loaded can't be built, or if an error is blank.
void play(const knack::levels::LevelResult<knack::levels::Level>& level);

} // namespace fuzz
