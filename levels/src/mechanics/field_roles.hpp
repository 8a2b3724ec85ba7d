#pragma once

/// @file
/// The fields and water that a level's properties ask for.

#include "known_properties.hpp"

#include <knack/fields.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

struct FieldRoles {
    std::optional<UniformField> uniform{};
    std::optional<RadialField> radial{};
    std::optional<Water> water{};

    [[nodiscard]] bool isAny() const { return uniform || radial || water; }
};

/// Properties that are all 0 ask for nothing, since a Tiled class has no way to leave a number out.
[[nodiscard]] FieldRoles readFieldRoles(const KnownProperties& known);

} // namespace knack::inline KNACK_PORT::levels::detail
