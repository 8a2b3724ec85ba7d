#include "build/native.hpp"

#if KNACK_BOX2D != 24

#include "geometry/outline.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail::native {
namespace {

struct ShapeMaker {
    b2BodyId body;
    b2ShapeDef def;
    BuiltShape built;

    void operator()(const Circle& circle) {
        const b2Circle shape{circle.centre, circle.radius};
        built.shapes.push_back(b2CreateCircleShape(body, &def, &shape));
    }

    void operator()(const Capsule& capsule) {
        const b2Capsule shape{capsule.centre1, capsule.centre2, capsule.radius};
        built.shapes.push_back(b2CreateCapsuleShape(body, &def, &shape));
    }

    /// Filled in directly, because b2ComputeHull() reorders the corners and drops any within 2 cm of another.
    void operator()(const Polygon& polygon) {
        const Outline points = toPoints(polygon.points);
        b2Polygon shape{};
        shape.count = static_cast<int>(points.size());
        shape.radius = polygon.radius;
        shape.centroid = toVec(momentsOf(points).centroid());
        for (std::size_t i = 0; i < points.size(); ++i) {
            shape.vertices[i] = polygon.points[i];
            shape.normals[i] = toVec(rightNormal(points[i], points[(i + 1) % points.size()]));
        }
        built.shapes.push_back(b2CreatePolygonShape(body, &def, &shape));
    }

    void operator()(const Edge& edge) {
        const b2Segment shape{edge.point1, edge.point2};
        built.shapes.push_back(b2CreateSegmentShape(body, &def, &shape));
    }

    void operator()(const Chain& chain) {
        // An open chain's first and last points are only ghosts. A loop needs four points, so a triangle is open.
        std::vector<Vec2> points = chain.points;
        const bool triangle = chain.loop && points.size() == 3;
        if (triangle) {
            points = {points[2], points[0], points[1], points[2], points[0], points[1]};
        } else if (!chain.loop) {
            points.insert(points.begin(), *chain.before);
            points.push_back(*chain.after);
        }
        b2ChainDef chainDef = b2DefaultChainDef();
        chainDef.points = points.data();
        chainDef.count = static_cast<int>(points.size());
        chainDef.isLoop = chain.loop && !triangle;
        chainDef.materials = &def.material;
        chainDef.materialCount = 1;
        chainDef.filter = def.filter;
        chainDef.enableSensorEvents = def.enableSensorEvents;
        const b2ChainId id = b2CreateChain(body, &chainDef);
        built.chains.push_back(id);

        const int count = b2Chain_GetSegmentCount(id);
        built.shapes.resize(built.shapes.size() + static_cast<std::size_t>(count));
        b2Chain_GetSegments(id, &*(built.shapes.end() - count), count);
        std::for_each(built.shapes.end() - count, built.shapes.end(),
                      [](Shape each) { b2Shape_EnableContactEvents(each, true); });
    }
};

} // namespace

bool isOpen(World world) {
    return b2World_IsValid(world);
}

World worldOf(Body body) {
    return b2Body_IsValid(body) ? b2Body_GetWorld(body) : World{};
}

bool inSameWorld(Body a, Body b) {
    return a.world0 == b.world0;
}

bool isDynamic(Body body) {
    return b2Body_GetType(body) == b2_dynamicBody;
}

Body createBody(World world, const BodyDef& body) {
    b2BodyDef def = b2DefaultBodyDef();
    def.name = body.name.c_str();
    def.type = static_cast<b2BodyType>(body.type);
    def.position = body.position;
    // b2MakeRot() is an approximation that is off by up to a tenth of a degree.
    const Vec2 xAxis = toVec(Affine::turn(body.angle).xAxis);
    def.rotation = {xAxis.x, xAxis.y};
    def.isBullet = body.bullet;
#if KNACK_BOX2D == 31
    def.fixedRotation = body.fixedRotation;
#else
    def.motionLocks.angularZ = body.fixedRotation;
#endif
    def.enableSleep = body.allowSleep;
    def.isAwake = body.awake;
    def.isEnabled = body.enabled;
    def.gravityScale = body.gravityScale;
    def.linearDamping = body.linearDamping;
    def.angularDamping = body.angularDamping;
    return b2CreateBody(world, &def);
}

BuiltShape createShape(Body body, const ShapeDef& shape, const ShapePlan& plan) {
    ShapeMaker maker{body, b2DefaultShapeDef(), {}};
    maker.def.density = plan.density;
    maker.def.material.friction = shape.friction;
    maker.def.material.restitution = shape.restitution;
    maker.def.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
    maker.def.isSensor = shape.sensor;
    maker.def.enableSensorEvents = true; // Without it on both shapes, a sensor senses nothing.
    maker.def.enableContactEvents = true;
#if KNACK_BOX2D >= 32
    maker.def.enableCustomFiltering = true; // There is no setter, and on the other engines the game's filter is asked.
#endif
    maker.def.updateBodyMass = false;
    for (const Geometry& piece : plan.pieces) {
        std::visit(maker, piece);
    }
    return std::move(maker.built);
}

void updateMass(Body body) {
    b2Body_ApplyMassFromShapes(body);
}

// Box2D 3.2 asserts that the mass has been set since the last shape was added.
void keepMass([[maybe_unused]] Body body) {
#if KNACK_BOX2D >= 32
    b2Body_SetMassData(body, b2Body_GetMassData(body));
#endif
}

void finishBody(Body body, const BodyDef& def) {
    if (def.mass && def.type == BodyType::dynamic) {
        b2Body_SetMassData(body, {def.mass->mass, def.mass->centre, def.fixedRotation ? 0 : def.mass->inertia});
    }
    b2Body_SetLinearVelocity(body, def.velocity);
    b2Body_SetAngularVelocity(body, def.angularVelocity);
}

} // namespace knack::inline KNACK_PORT::levels::detail::native

#endif
