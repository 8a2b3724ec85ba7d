#include "components/blast.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

constexpr double flashSeconds = 0.5;

} // namespace

void detonate(SceneContext& context, const knack::BlastOptions& options, knack::BlastResult& result) {
    const Stopwatch watch = context.timeQuery();
    must(context.mechanics.queryBlast(options, result));
    for (const knack::BlastHit& hit : must(context.mechanics.applyBlast(result))) {
        context.report("blast_hit", hit.body);
        context.log.back().exposure = hit.exposure;
    }
}

std::vector<Path> litRegion(knack::BlastResult& result) {
    std::vector<Path> region;
    for (const std::span<const Vec2> polygon : result.outline()) {
        region.emplace_back(polygon.begin(), polygon.end());
    }
    return region;
}

void drawLit(Canvas& canvas, const std::vector<Path>& region, Colour colour, float strength) {
    for (const Path& polygon : region) {
        canvas.fill(polygon, faded(colour, 0.6f * strength));
        canvas.outline(polygon, {faded(colour, 2 * strength), 1.2f});
    }
}

void drawBlastHits(Canvas& canvas, const knack::BlastResult& result) {
    constexpr float arrowSeconds = 0.25f; // An arrow is as long as the body would travel in this time.
    for (const knack::BlastHit& hit : result.hits()) {
        if (sandbox::type(hit.body) != BodyType::dynamic) {
            continue;
        }
        const Vec2 centre = sandbox::centreOfMass(hit.body);
        const Vec2 push = arrowSeconds / sandbox::mass(hit.body) * hit.impulse;
        canvas.arrow(centre, centre + push, {palette::text, 1.8f});
        const Vec2 above{centre.x, sandbox::bounds(hit.body).upper.y + canvas.metres(9)};
        const Vec2 below{centre.x, sandbox::bounds(hit.body).lower.y - canvas.metres(9)};
        canvas.text(push.y > 0 ? below : above, fmt::format("{:.0f}%", std::max(1.0f, 100 * hit.exposure)),
                    {palette::text, 11, Align::centre, Weight::bold});
    }
}

void Flashes::add(const SceneContext& context, knack::BlastResult& result) {
    std::erase_if(flashes_, [&](const Flash& flash) { return context.clock.time - flash.time > flashSeconds; });
    flashes_.push_back({litRegion(result), context.clock.time});
}

void Flashes::draw(const SceneContext& context, Canvas& canvas) const {
    for (const Flash& flash : flashes_) {
        const auto left = static_cast<float>(1 - (context.clock.time - flash.time) / flashSeconds);
        if (left > 0) {
            drawLit(canvas, flash.region, mixed(palette::blast, palette::belt, left), left);
        }
    }
}

} // namespace testbed
