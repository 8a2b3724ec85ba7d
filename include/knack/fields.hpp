/// @file
/// Wind, gravity wells and water, which previews and aiming see through.
#pragma once

#include <knack/handle.hpp>
#include <knack/result.hpp>

#include <optional>

namespace knack::inline KNACK_PORT {

namespace detail {
struct Core;
}

class Fields;
using FieldId = Handle<Fields>;

enum class FieldKind { uniform, radial, water };

/// What a field does to those under it: of lower priority, or of the same and older. Water is never replaced.
enum class FieldBlend {
    add,
    replace,
    replaceGravity, ///< It replaces them, and the world's gravity too.
};

/// The same throughout its region. It acts on a dynamic body while that body's centre of mass is inside.
struct UniformField {
    Vec2 acceleration{0, 0}; ///< m/s², whatever the body's mass.
    Vec2 force{0, 0};        ///< Newtons, so heavy bodies yield less.
    /// The velocity of air that drags a body by its exposed width, in m/s. Zero is still air, which only slows.
    std::optional<Vec2> wind{};
    float airDensity = 1.225f; ///< As the densities of shapes, 0 or more. The drag is ½ · density · width · speed².
    bool local = false;        ///< Whether the three vectors turn with the region's body.
    float damping = 0;         ///< 1/s, 0 or more. It takes a body to the velocity of the region and its wind.
    float angularDamping = 0;  ///< 1/s, 0 or more.
    /// For a game seen from above: the m/s² at which the ground brakes a body until it stops. 0 or more.
    float groundFriction = 0;
    /// Whether `acceleration` is gravity: a body's gravity scale multiplies it, and it sets which way is up.
    /// With FieldBlend::replaceGravity it always is.
    bool isGravity = false;
    FieldBlend blend = FieldBlend::add;
    int priority = 0;
    Categories categories = allCategories; ///< It acts on the bodies that have a solid shape of one of these.
};

/// How a radial field changes with the distance r from its centre.
enum class RadialFalloff {
    constant,
    linear,        ///< 1 − r / radius, and nothing beyond.
    inverse,       ///< radius / r.
    inverseSquare, ///< (radius / r)², as a planet's gravity.
};

/// Towards a centre, away from it, or round it. It acts as a UniformField does.
struct RadialField {
    float acceleration = 0; ///< m/s² towards the centre. Negative repels.
    float swirl = 0;        ///< m/s² round the centre, anticlockwise on the screen.
    RadialFalloff falloff = RadialFalloff::constant;
    /// Metres, 0 or more. 0 means the region's furthest point for a linear falloff, and else 1 m.
    float radius = 0;
    /// In the frame of the first shape's body. Without one, it is the middle of the region, or the world's origin.
    std::optional<Vec2> centre{};
    bool isGravity = true; ///< As in UniformField. The swirl never is.
    FieldBlend blend = FieldBlend::add;
    int priority = 0;
    Categories categories = allCategories; ///< As in UniformField.
};

/// It acts on the parts of a body's solid shapes that are in its region. No number may be negative.
struct Water {
    float density = 1; ///< As the densities of shapes: one of half this floats half under.
    /// The drag on a sunken body is ½ · this · density · width · speed². Too low lets corks leap; too high is syrup.
    float drag = 1;
    float lift = 0; ///< The same for the sideways force on a slanted edge, which makes a plank glide or a keel hold.
    /// 1/s, of the velocity and spin of a body that floats or is sunk. Too low bobs on and on; too high hardly bobs.
    float damping = 1.5f;
    Vec2 current{0, 0};                    ///< m/s, besides the velocity of the region's body.
    int priority = 0;                      ///< Where waters overlap, only the highest counts, or else the newest.
    Categories categories = allCategories; ///< As in UniformField.
};

/// Pass `knack::wholeWorld` in place of a field's sensors.
struct WholeWorld {};
inline constexpr WholeWorld wholeWorld{};

/// Later releases may add kinds.
enum class FieldEventKind {
    entered,
    left,     ///< Also when the field is removed, but not when the body is destroyed.
    splashed, ///< A dry body entered water at 0.5 m/s or more.
};

struct FieldEvent {
    FieldId field{};
    Body body{};
    FieldEventKind kind = FieldEventKind::entered;
    Vec2 point{0, 0}; ///< Of a splash: where on the surface. Otherwise the body's centre of mass.
    float speed = 0;  ///< Of a splash: relative to the water, in m/s.
};

/// The fields and waters of a world. Get it from Mechanics::fields().
class KNACK_API Fields {
public:
    /// The region is the game's own sensors, on any bodies, and moves with them. It needs no sensor events, and the
    /// sensors' filters don't matter. A sensor may serve several fields. No field acts on the body that carries it.
    Result<FieldId> addUniform(Shapes sensors, const UniformField& options);
    Result<FieldId> addUniform(WholeWorld, const UniformField& options);
    /// @copydoc addUniform(Shapes, const UniformField&)
    Result<FieldId> addRadial(Shapes sensors, const RadialField& options);
    Result<FieldId> addRadial(WholeWorld, const RadialField& options);
    /// @copydoc addUniform(Shapes, const UniformField&)
    Result<FieldId> addWater(Shapes sensors, const Water& options = {});
    Result<FieldId> addWater(WholeWorld, const Water& options = {});

    /// A change wakes the bodies in the field. Each call takes only its own kind of field.
    Status setUniform(FieldId field, const UniformField& options);
    Status setRadial(FieldId field, const RadialField& options);
    Status setWater(FieldId field, const Water& options);
    Result<UniformField> getUniform(FieldId field) const;
    Result<RadialField> getRadial(FieldId field) const;
    Result<Water> getWater(FieldId field) const;
    Status remove(FieldId field);
    /// The newest field of a kind that a sensor serves, or a null handle.
    [[nodiscard]] FieldId find(Shape sensor, FieldKind kind) const;

    /// The share of a body's solid area that is under water now, from 0 to 1.
    Result<float> submergedShare(Body body) const;
    /// The gravity that a body feels where it is now, in m/s²: the world's and the fields', times its gravity scale.
    Result<Vec2> gravityOn(Body body) const;

    Fields(const Fields&) = delete;
    Fields& operator=(const Fields&) = delete;

private:
    friend struct detail::Core;
    explicit Fields(detail::Core& core) : core_{&core} {}
    detail::Core* core_;
};

} // namespace knack::inline KNACK_PORT
