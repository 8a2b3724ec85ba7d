#pragma once

/// @file
/// The classes in tiled-types.json.

#include <knack/levels/properties.hpp>

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// Exporting with "Resolve object types and properties" writes every member of a class, and not only those that were
/// changed. If `properties` from `first` on has them all, this erases those at their defaults.
void dropResolvedDefaults(std::string_view className, Properties& properties, std::size_t first);

/// The class that has all of these members, or nothing.
[[nodiscard]] std::string_view classWithMembers(const std::vector<std::string>& names);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
