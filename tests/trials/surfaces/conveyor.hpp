#pragma once

#include "surface_world.hpp"

namespace trials::surfaces {

/// How a straight belt 20 m long is made. Its top runs through its origin.
struct Layout {
    enum class Build { bodyPerTile, tilesOnOneBody, chain };

    Build build = Build::bodyPerTile;
    float tileWidth = 1; ///< Or the length of a chain's segment. Metres.
    float slope = 0;     ///< Radians.
    float friction = 1;

    /// The same belt as a single shape.
    [[nodiscard]] Layout asOneBox() const;
    /// The index of the tile at a distance from the origin.
    [[nodiscard]] int tileAt(float x) const;
};

Layout drawLayout(Trial& trial);

/// A belt in a game, and what a game may do to it that should make no difference to its cargo.
class Conveyor {
public:
    Conveyor(SurfaceWorld& game, const Layout& layout);

    [[nodiscard]] Vec2 origin() const { return position(bodies_[0]); }
    [[nodiscard]] float slope() const { return layout_.slope; }
    [[nodiscard]] float speed() const { return speed_; }
    /// The velocity of the belt's bodies.
    [[nodiscard]] Vec2 drift() const { return velocity(bodies_[0]); }

    void setSpeed(float speed);
    /// Makes the bodies kinematic, or static if the velocity is zero.
    void setDrift(Vec2 drift);
    /// Destroys the body that has this tile, and makes it again.
    void replaceTile(int tile);
    /// The same for only that body's shapes.
    void swapShapes(int tile);
    /// Takes the surfaces off and puts them on again, as whole ones or as regions of the top.
    void resurface(bool asRegions);
    void disableAndEnable();

private:
    [[nodiscard]] std::size_t bodyFor(int tile) const { return bodies_.size() > 1 ? tile : 0; }
    [[nodiscard]] knack::SurfaceOptions options() const;
    void surface(Body body);

    SurfaceWorld& game_;
    Layout layout_;
    std::vector<BodyDef> defs_;
    std::vector<Body> bodies_;
    float speed_ = 0;
    bool asRegions_ = false;
};

} // namespace trials::surfaces
