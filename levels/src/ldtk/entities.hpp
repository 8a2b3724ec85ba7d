#pragma once

/// @file
/// Entities, and the fields that they and levels have.

#include "ldtk/definitions.hpp"

namespace knack::inline KNACK_PORT::levels::detail::ldtk {

/// Where a layer of a level lies.
struct LayerFrame {
    Point origin{};  ///< In pixels, with y down.
    double cell = 1; ///< Pixels.
    double pixelsPerMetre = 1;

    [[nodiscard]] Vec2 toWorld(Point pixels) const {
        return toVec(Affine::scale(1 / pixelsPerMetre, -1 / pixelsPerMetre)(origin + pixels));
    }
};

/// A field that is null is left out, a list's items are named "field.0", and a point is its cell's centre in the world.
[[nodiscard]] Properties readFields(Node owner, const LayerFrame& frame, const std::string& place,
                                    ReadContext& reading);

/// Adds a layer's entities as bodies or markers.
void readEntities(Node layer, const LayerDefinition& definition, const Definitions& definitions,
                  const LayerFrame& frame, const std::string& place, ReadContext& reading);

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
