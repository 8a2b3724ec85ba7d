#include "range.hpp"

#include <stdexcept>

namespace shooting {

BodyDef arrowDef(Vec2 position, Vec2 velocity) {
    return {.type = BodyType::dynamic,
            .position = position,
            .angle = std::atan2(velocity.y, velocity.x),
            .velocity = velocity,
            .shapes = {{levels::Polygon{{{-1.4f, 0}, {0, -0.1f}, arrowTip, {0, 0.1f}}}}}};
}

BodyDef blockDef(Vec2 face, float width, float height, BodyType type) {
    return {.type = type, .position = {face.x + width / 2, face.y}, .shapes = {{box(width, height)}}};
}

Body Range::addTarget(const BodyDef& def, const TargetOptions& options) {
    const Body body = world.add(def);
    must(projectiles.addTarget(body, options));
    return body;
}

Shot Range::launch(const BodyDef& def, const ProjectileOptions& options) {
    const Body body = world.add(def);
    return {body, must(projectiles.add(body, options))};
}

Shot Range::shoot(float speed, const ProjectileOptions& options) {
    return launch(arrowDef({0, 0}, {speed, 0}), options);
}

void Range::run(int steps, float step) {
    for (int i = 0; i < steps; ++i) {
        must(mechanics.step(step));
        const Events events = mechanics.events();
        stuck.insert(stuck.end(), events.stuck.begin(), events.stuck.end());
        bounced.insert(bounced.end(), events.bounced.begin(), events.bounced.end());
        pierced.insert(pierced.end(), events.pierced.begin(), events.pierced.end());
        released.insert(released.end(), events.released.begin(), events.released.end());
    }
}

StuckEvent Range::runUntilStuck() {
    const std::size_t before = stuck.size();
    for (int i = 0; i < 300; ++i) {
        run(1);
        if (stuck.size() > before) {
            return stuck[before];
        }
    }
    throw std::runtime_error{"nothing stuck"};
}

float kineticEnergyOf(const std::vector<Body>& bodies) {
    float twice = 0;
    for (const Body body : bodies) {
        const float spin = angularVelocity(body);
        twice += isEnabled(body) ? mass(body) * dot(velocity(body), velocity(body)) + inertia(body) * spin * spin : 0;
    }
    return twice / 2;
}

std::string EachAttachment::nameOf(const testing::TestParamInfo<Attachment>& info) {
    return std::array{"weld", "merge", "freeze"}[static_cast<std::size_t>(info.param)];
}

} // namespace shooting
