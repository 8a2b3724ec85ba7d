#pragma once

/// @file
/// The geometry of objects and tiles, on its way from pixels to metres.

#include "tiled/assets.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// A shape in any frame, in double precision.
struct RawShape {
    enum class Kind {
        area,  ///< A closed outline.
        line,  ///< An open one.
        round, ///< A circle with one point, or a capsule with two.
    };

    Kind kind = Kind::area;
    Outline points{};
    double radius = 0;
    bool isFaceted = false; ///< It stands for a curve.

    [[nodiscard]] RawShape mapped(const Affine& map) const;
    [[nodiscard]] Geometry geometry() const;
};

/// What a faceted RawShape is noted with.
inline constexpr std::string_view facetedText = "Box2D has no ellipse, so it is a polygon of 24 sides";

/// Whether an object has a size, unlike a point or a text.
[[nodiscard]] bool hasShape(const Object& object);

/// From an object's own frame to its layer's or tile's.
[[nodiscard]] Affine placement(const Object& object);

/// The shape of an object that is not a tile, in its own frame.
[[nodiscard]] RawShape rawShapeOf(const Object& object);

[[nodiscard]] RawShape rectangle(Point size);

/// From a tile's image to a box of `size` with its top left at the origin: flipped, scaled and offset.
[[nodiscard]] Affine tileInBox(const TileUse& use, Point size);

/// The size of a tile's image once it is flipped, or `fallback` if the tileset doesn't say.
[[nodiscard]] Point flippedSize(const TileUse& use, Point fallback);

/// One shape of a tile, in the frame of its image.
struct TilePart {
    RawShape raw{};
    std::string name{};
    Properties properties{}; ///< The shape's own.
};

/// The shapes drawn in a tile and mapped, or if there are none its whole image.
[[nodiscard]] std::vector<TilePart> partsOf(const TileUse& use, Point size, const Affine& boxToFrame,
                                            ReadContext& reading);

[[nodiscard]] bool hasShapes(const Tile& tile);

/// A tile's properties and class, and then its tileset's properties.
[[nodiscard]] Properties propertiesOf(const TileUse& use, ReadContext& reading);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
