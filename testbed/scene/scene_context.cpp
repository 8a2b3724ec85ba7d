#include "scene/scene_context.hpp"

#include "draw/body_colours.hpp"

#include <knack/levels/mechanics.hpp>

namespace testbed {

knack::levels::BuiltLevel SceneContext::addLevel(const Level& level) {
    world.setGravity(level.gravity);
    knack::levels::BuiltLevel built = must(knack::levels::build(mechanics, level));
    for (std::size_t i = 0; i < built.bodies.size(); ++i) {
        world.adopt(built.bodies[i].body, built.bodies[i].name);
        if (const std::optional<Colour> colour = colourProperty(level.bodies[i])) {
            paint(built.bodies[i].body, *colour);
        }
    }
    return built;
}

knack::Forecast SceneContext::lookAhead(const knack::LookAheadOptions& options, knack::LookAheadBuffer& buffer) const {
    const Stopwatch watch = timeQuery();
    return must(const_cast<knack::Mechanics&>(mechanics).lookAhead(options, buffer));
}

void SceneContext::report(std::string type, Body body, Body target) {
    const auto nameOf = [this](Body each) {
        return knack::same(each, Body{}) ? std::nullopt : std::optional{world.nameOf(each)};
    };
    log.push_back({clock.steps, std::move(type), nameOf(body).value_or(""), nameOf(target)});
}

} // namespace testbed
