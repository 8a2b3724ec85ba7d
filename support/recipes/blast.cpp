#include "recipes/blast.hpp"

#include <sandbox/sandbox.hpp>

#include <algorithm>

namespace recipes {
namespace {

using knack::Vec2;

std::function<bool(knack::Shape)> allButShooter(const RayBlast& blast) {
    if (knack::same(blast.shooter, knack::Body{})) {
        return {};
    }
    return [&blast](knack::Shape shape) { return !knack::same(sandbox::bodyOf(shape), blast.shooter); };
}

std::vector<Vec2> verticesToAimAt(knack::Shape shape, Vec2 origin) {
    constexpr float inset = 0.99f; // So that a ray at a corner or a side doesn't slip past by a rounding error.
    std::vector<Vec2> targets;
    for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
        Vec2 middle{0, 0};
        for (const Vec2 point : piece.points()) {
            middle += (1.0f / static_cast<float>(piece.count)) * point;
        }
        for (const Vec2 point : piece.points()) {
            targets.push_back(middle + inset * (point - middle));
            if (piece.radius > 0) {
                const Vec2 along = sandbox::normalised(point - origin);
                const Vec2 side = inset * piece.radius * Vec2{-along.y, along.x};
                targets.insert(targets.end(), {point + side, point - side});
            }
        }
    }
    return targets;
}

} // namespace

void castFan(const sandbox::World& world, const RayBlast& blast, int rays, std::vector<RayPush>& pushes) {
    pushes.clear();
    const auto accept = allButShooter(blast);
    const float share = 1.0f / static_cast<float>(rays);
    const float stride = blast.width > 0 ? 0 : share * blast.angle;
    const Vec2 turn = sandbox::direction(stride);
    Vec2 direction = sandbox::direction(blast.heading - 0.5f * stride * static_cast<float>(rays - 1));
    for (int ray = 0; ray < rays; ++ray) {
        const float aside = blast.width * ((static_cast<float>(ray) + 0.5f) * share - 0.5f);
        const Vec2 from = blast.origin + aside * Vec2{-direction.y, direction.x};
        if (const auto hit = world.castRay(from, from + blast.radius * direction, accept)) {
            pushes.push_back({sandbox::bodyOf(hit->shape), hit->point, direction, hit->fraction * blast.radius,
                              blast.impulse * share * (1 - hit->fraction)});
        }
        direction = {turn.x * direction.x - turn.y * direction.y, turn.y * direction.x + turn.x * direction.y};
    }
}

void applyPushes(const std::vector<RayPush>& pushes) {
    for (const RayPush& push : pushes) {
        if (sandbox::type(push.body) == sandbox::BodyType::dynamic) {
            sandbox::applyImpulse(push.body, push.impulse * push.direction, push.point);
        }
    }
}

void castAtVertices(const sandbox::World& world, const RayBlast& blast, std::vector<RayPush>& pushes) {
    pushes.clear();
    const auto accept = allButShooter(blast);
    const Vec2 heading = sandbox::direction(blast.heading);
    const Vec2 left{-heading.y, heading.x};
    const Vec2 corner{blast.radius + blast.width, blast.radius + blast.width};
    for (const knack::Shape shape : world.shapesNear({blast.origin - corner, blast.origin + corner})) {
        const knack::Body body = sandbox::bodyOf(shape);
        const auto isOnBody = [body](const RayPush& push) { return knack::same(push.body, body); };
        for (const Vec2 target : verticesToAimAt(shape, blast.origin)) {
            const float aside = sandbox::dot(target - blast.origin, left);
            const Vec2 from = blast.width > 0 ? blast.origin + aside * left : blast.origin;
            const Vec2 direction = sandbox::normalised(target - from);
            const bool inArea = blast.width > 0
                                    ? 2 * std::abs(aside) <= blast.width && sandbox::dot(direction, heading) > 0
                                    : sandbox::dot(direction, heading) >= std::cos(0.5f * blast.angle) - 1e-6f;
            if (!inArea || std::any_of(pushes.begin(), pushes.end(), isOnBody)) {
                continue;
            }
            const auto hit = world.castRay(from, from + blast.radius * direction, accept);
            if (hit && knack::same(sandbox::bodyOf(hit->shape), body)) {
                pushes.push_back({body, hit->point, direction, hit->fraction * blast.radius, 0});
            }
        }
    }
}

} // namespace recipes
