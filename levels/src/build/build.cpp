#include <knack/levels/build.hpp>

#include "build/check.hpp"
#include "build/converter.hpp"
#include "build/native.hpp"
#include "build/stability.hpp"
#include "failure.hpp"
#include "text.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels {
namespace detail {
namespace {

using BodyPlan = std::vector<ShapePlan>;

void checkOpen(World world) {
    if (!native::isOpen(world)) {
        fail("the world or body doesn't exist, or the world is in its step");
    }
}

BodyPlan planBody(const BodyDef& body) {
    checkBody(body);
    BodyPlan plan;
    for (const ShapeDef& shape : body.shapes) {
        plan.push_back(at([&] { return placeOfShape(shape, plan.size()); }, [&] { return planShape(shape); }));
        if ((shape.filter.category & ~native::usableCategories) != 0) {
            plan.back().notes.push_back({NoteKind::approximated, "", "Box2D 2.4 has only 16 collision categories"});
        }
    }
    if (body.type == BodyType::dynamic) {
        checkInertia(plan, body.mass);
    }
    return plan;
}

BuiltBody createPlanned(World world, const BodyDef& body, const BodyPlan& plan) {
    BuiltBody built{native::createBody(world, body), body.name, {}, body.id};
    for (std::size_t i = 0; i < plan.size(); ++i) {
        built.shapes.push_back(native::createShape(built.body, body.shapes[i], plan[i]));
    }
    native::updateMass(built.body);
    native::finishBody(built.body, body);
    return built;
}

BuiltBody createConverted(World world, const BodyDef& body, const BodyPlan& plan, const Converter& converter) {
    if (!converter.changesAnything()) {
        return createPlanned(world, body, plan);
    }
    BodyPlan converted(plan.size());
    std::transform(plan.begin(), plan.end(), converted.begin(), converter);
    return createPlanned(world, converter(body), converted);
}

void checkIndex(std::string_view field, std::size_t index, std::size_t count) {
    if (index >= count) {
        fail(std::string{field} + " is " + std::to_string(index) + ", but there are only " + std::to_string(count));
    }
}

void checkEnds(const JointDef& joint, bool sameBody, bool bIsDynamic) {
    if (sameBody) {
        fail("it joins a body to itself");
    }
    if (std::holds_alternative<MouseJoint>(joint.kind) && !bIsDynamic) {
        fail("a mouse joint's bodyB must be dynamic");
    }
}

/// The body that a gear turns through one of its joints.
std::size_t gearedBody(const Level& level, std::string_view field, std::size_t index) {
    checkIndex(field, index, level.joints.size());
    const JointDef& joint = level.joints[index];
    if (!std::holds_alternative<RevoluteJoint>(joint.kind) && !std::holds_alternative<PrismaticJoint>(joint.kind)) {
        fail(std::string{field} + " must be a revolute or prismatic joint");
    }
    if (joint.bodyB >= level.bodies.size() || level.bodies[joint.bodyB].type != BodyType::dynamic) {
        fail("the bodyB of " + std::string{field} + " must be dynamic");
    }
    // Box2D 2.4 solves a gear with all four bodies, even one that is disabled and so has no state in the solver.
    if (joint.bodyA < level.bodies.size() && !level.bodies[joint.bodyA].enabled) {
        fail("the bodyA of " + std::string{field} + " must be enabled");
    }
    return joint.bodyB;
}

/// The bodies that a joint acts on. A gear's follow from its joints.
std::pair<std::size_t, std::size_t> jointEnds(const Level& level, const JointDef& joint) {
    if (const auto* gear = std::get_if<GearJoint>(&joint.kind)) {
        return {gearedBody(level, "joint1", gear->joint1), gearedBody(level, "joint2", gear->joint2)};
    }
    checkIndex("bodyA", joint.bodyA, level.bodies.size());
    checkIndex("bodyB", joint.bodyB, level.bodies.size());
    return {joint.bodyA, joint.bodyB};
}

void planJoints(const Level& level, const std::vector<BodyPlan>& plans, std::vector<Note>& notes) {
    for (std::size_t i = 0; i < level.joints.size(); ++i) {
        const JointDef& joint = level.joints[i];
        const auto place = [&] { return label("joint", i, joint.name); };
        at(place, [&] {
            checkJoint(joint);
            const auto [a, b] = jointEnds(level, joint);
            checkEnds(joint, a == b, level.bodies[b].type == BodyType::dynamic);
        });
        if (const std::string_view reason = instabilityOf(level, plans, joint); !reason.empty()) {
            notes.push_back({NoteKind::skipped, place(), std::string{reason}});
        } else if (const auto note = native::jointNote(joint)) {
            notes.push_back({note->kind, place(), note->text});
        }
    }
}

std::vector<BodyPlan> planLevel(const Level& level, std::vector<Note>& notes) {
    checkGravity(level.gravity);
    std::vector<BodyPlan> plans;
    for (const BodyDef& body : level.bodies) {
        const auto place = [&, index = plans.size()] { return placeOfBody(body, index); };
        plans.push_back(at(place, [&] { return planBody(body); }));
        for (std::size_t i = 0; i < body.shapes.size(); ++i) {
            for (const Note& note : plans.back()[i].notes) {
                notes.push_back({note.kind, place() + ", " + placeOfShape(body.shapes[i], i), note.text});
            }
        }
    }
    planJoints(level, plans, notes);
    return plans;
}

void createJoints(const Level& level, const std::vector<BodyPlan>& plans, const Converter& converter,
                  BuiltLevel& built) {
    built.joints.resize(level.joints.size());
    for (const bool gears : {false, true}) {
        for (std::size_t i = 0; i < level.joints.size(); ++i) {
            const JointDef& joint = level.joints[i];
            if (std::holds_alternative<GearJoint>(joint.kind) == gears && instabilityOf(level, plans, joint).empty()) {
                const auto [a, b] = jointEnds(level, joint);
                built.joints[i] = native::createJoint(built.bodies[a].body, built.bodies[b].body,
                                                      converter(joint, level.joints), built.joints);
            }
        }
    }
}

} // namespace

std::string placeOfBody(const BodyDef& body, std::size_t index) {
    return body.place.empty() ? label("body", index, body.name) : body.place;
}

std::string placeOfShape(const ShapeDef& shape, std::size_t index) {
    return shape.place.empty() ? label("shape", index, shape.name) : shape.place;
}

std::string fileOf(const Level& level) {
    return level.files.empty() ? "" : level.files.front();
}

void checkLevel(const Level& level) {
    std::vector<Note> notes;
    planLevel(level, notes);
}

} // namespace detail

Body BuiltLevel::bodyWithId(std::string_view id) const {
    const auto found = std::find_if(bodies.begin(), bodies.end(), [&](const BuiltBody& body) { return body.id == id; });
    return id.empty() || found == bodies.end() ? Body{} : found->body;
}

Body BuiltLevel::findBody(std::string_view name) const {
    for (const BuiltBody& built : bodies) {
        if (built.name == name) {
            return built.body;
        }
    }
    return {};
}

LevelResult<BuiltLevel> build(World world, const Level& level) {
    return build(world, level, Conversion::none);
}

LevelResult<BuiltLevel> build(World world, const Level& level, Conversion conversion) {
    return detail::asResult([&] {
        detail::checkOpen(world);
        BuiltLevel built{.notes = level.notes};
        const auto plans = detail::inFile(detail::fileOf(level), [&] { return detail::planLevel(level, built.notes); });
        const detail::Converter converter{conversion};
        for (std::size_t i = 0; i < plans.size(); ++i) {
            built.bodies.push_back(detail::createConverted(world, level.bodies[i], plans[i], converter));
        }
        detail::createJoints(level, plans, converter, built);
        detail::native::silenceFixedSensors(built);
        return built;
    });
}

LevelResult<BuiltBody> buildBody(World world, const BodyDef& body) {
    return buildBody(world, body, Conversion::none);
}

LevelResult<BuiltBody> buildBody(World world, const BodyDef& body, Conversion conversion) {
    return detail::asResult([&] {
        detail::checkOpen(world);
        return detail::createConverted(world, body, detail::planBody(body), detail::Converter{conversion});
    });
}

LevelResult<BuiltShape> buildShape(Body body, const ShapeDef& shape) {
    return buildShape(body, shape, Conversion::none);
}

LevelResult<BuiltShape> buildShape(Body body, const ShapeDef& shape, Conversion conversion) {
    using namespace detail;
    return asResult([&] {
        checkOpen(native::worldOf(body));
        const BodyType type = native::isDynamic(body) ? BodyType::dynamic : BodyType::fixed;
        BuiltShape built = native::createShape(
            body, shape, Converter{conversion}(planBody({.type = type, .shapes = {shape}}).front()));
        if (shape.density > 0) {
            native::updateMass(body);
        } else {
            native::keepMass(body);
        }
        return built;
    });
}

LevelResult<Joint> buildJoint(Body bodyA, Body bodyB, const JointDef& joint) {
    return buildJoint(bodyA, bodyB, joint, Conversion::none);
}

LevelResult<Joint> buildJoint(Body bodyA, Body bodyB, const JointDef& joint, Conversion conversion) {
    using namespace detail;
    return asResult([&] {
        checkOpen(native::worldOf(bodyA));
        checkOpen(native::worldOf(bodyB));
        if (!native::inSameWorld(bodyA, bodyB)) {
            fail("the bodies are in different worlds");
        }
        checkJoint(joint);
        checkEnds(joint, same(bodyA, bodyB), native::isDynamic(bodyB));
        if (const auto note = native::jointNote(joint); note && note->kind == NoteKind::skipped) {
            fail(note->text);
        }
        if (std::holds_alternative<GearJoint>(joint.kind)) {
            fail("a gear joint can only be built as part of a Level");
        }
        return native::createJoint(bodyA, bodyB, Converter{conversion}(joint, {}), {});
    });
}

} // namespace knack::inline KNACK_PORT::levels
