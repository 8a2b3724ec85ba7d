#pragma once

#include "query/touch_query.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What the platforms remember of a body and one of their parts.
enum class Standing { unknown, held, passing };

/// What one-way platforms and seams say of a touch. The mechanic implements it, so this layer needn't include it.
class PlatformRule {
public:
    /// Whether a contact that the engine has made, or would make, stays solid.
    [[nodiscard]] virtual bool keepsContact(const TouchQuery& query) const = 0;
    /// Whether a shape is a one-way platform that isn't in its solid mode.
    [[nodiscard]] virtual bool isOneWay(Shape shape) const = 0;
    /// Whether a rider, given in a platform's frame, is far enough through it to stand on a solid face.
    [[nodiscard]] virtual bool isOnFace(Part part, const Convex& rider) const = 0;
    /// Whether something with no size, in the given categories, is stopped where it meets a shape's outline.
    /// `normal` points out of the shape, in the world. One-sided chains are left to the caller.
    [[nodiscard]] virtual bool stopsRay(Shape shape, Vec2 normal, Categories categories) const = 0;
    /// Whether a shape is a platform, in any mode, that these categories can pass.
    [[nodiscard]] virtual bool admits(Shape shape, Categories categories) const = 0;
    /// Whether a platform is solid to normals that aren't those of its face, so that its seams matter to a ray.
    [[nodiscard]] virtual bool hasSolidEnds(Shape shape) const = 0;
    [[nodiscard]] virtual Standing standingOf(Body rider, Part part) const = 0;
    /// The move that puts a rider, which is in a platform, on its face. Both are in the world.
    [[nodiscard]] virtual Vec2 wayOnto(Part part, const Convex& rider) const = 0;

protected:
    ~PlatformRule() = default;
};

/// The one rule for whether two shapes collide. Sweeps, previews and blasts ask it, and it asks the same code as the
/// step does, so they can't disagree. It only reads. It can't know what the game's pre-solve would say.
class CollisionRule {
public:
    CollisionRule(const Context& context, const PlatformRule& platforms) : context_{context}, platforms_{platforms} {}

    /// Whether a shape can stop anything: it is neither a sensor nor a stuck projectile that doesn't collide.
    [[nodiscard]] bool isSolid(Shape shape) const {
        const ShapeRecord* record = context_.registry.find(shape);
        return !port::isSensor(shape) && (record == nullptr || !record->intangible);
    }

    /// The half that doesn't depend on where they are: sensors, bodies, kinds of shape, joints, filter bits, groups and
    /// the game's filter. The mover is taken to be dynamic and enabled, as it will be in flight.
    [[nodiscard]] bool canMeet(Shape mover, Shape target) const;

    /// The half that does: whether this touch stops the mover, given one-sided chains, one-way platforms and seams.
    /// It may also be asked of shapes that overlap.
    [[nodiscard]] bool stops(const TouchQuery& query) const;

    /// Where the engine has made a contact, it has judged the sides of chains by a rule of its own, so ask only this.
    [[nodiscard]] const PlatformRule& platforms() const { return platforms_; }

private:
    const Context& context_;
    const PlatformRule& platforms_;
};

} // namespace knack::inline KNACK_PORT::detail
