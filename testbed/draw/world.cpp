#include "draw/world.hpp"

#include "draw/body_colours.hpp"
#include "draw/fields.hpp"
#include "draw/mechanic_markers.hpp"
#include "draw/outline.hpp"

#include <sandbox/sandbox.hpp>

namespace testbed {
namespace {

using knack::Body;
using knack::Shape;
using sandbox::BodyType;

/// A body's shapes of one colour.
struct Silhouette {
    Colour colour{};
    std::vector<Path> solids{};
    std::vector<Path> runs{};
};

Colour colourOf(const knack::Mechanics& mechanics, Shape shape) {
    const Body body = sandbox::bodyOf(shape);
    if (mechanics.projectiles().find(shape)) {
        return mechanics.projectiles().find(body) ? paintOf(body).value_or(palette::projectile) : palette::projectile;
    }
    const BodyType type = sandbox::type(body);
    const Colour plain = type == BodyType::fixed       ? palette::fixed
                         : type == BodyType::kinematic ? palette::kinematic
                                                       : palette::dynamic;
    const Colour colour = paintOf(body).value_or(materialColour(mechanics, shape).value_or(plain));
    const bool resting = (type == BodyType::dynamic && !sandbox::isAwake(body)) || !sandbox::isEnabled(body);
    return resting ? mixed(colour, palette::fixed, 0.3f) : colour;
}

/// Loops that enclose something are filled, so that merged tiles look as solid as they are.
void drawRuns(Canvas& canvas, const std::vector<Path>& runs, Colour colour, Colour inside) {
    std::vector<Path> loops;
    float area = 0;
    float bothWays = 0;
    for (const Path& run : runs) {
        if (isLoop(run)) {
            loops.emplace_back(run.begin(), run.end() - 1);
            area += signedArea(run);
            bothWays += std::abs(signedArea(run));
        }
    }
    // A loop that is solid from both sides is there twice, once each way, and its areas cancel but for rounding.
    if (area > 0.001f * bothWays) {
        canvas.fill(loops, inside);
    }
    for (const Path& run : runs) {
        canvas.polyline(run, {colour, 2});
    }
}

void drawSilhouette(Canvas& canvas, const Silhouette& silhouette, BodyType type) {
    const Colour colour = silhouette.colour;
    const Colour inside = mixed(palette::background, colour, type == BodyType::fixed ? 0.3f : 0.66f);
    if (type == BodyType::fixed) {
        // The fills hide every line but the outer half of the outermost, so scenery looks like one piece.
        for (const Path& solid : silhouette.solids) {
            canvas.outline(solid, {colour, 2.5f});
        }
        for (const Path& solid : silhouette.solids) {
            canvas.fill(solid, inside);
        }
    } else {
        for (const Path& solid : silhouette.solids) {
            canvas.fill(solid, faded(inside, 0.92f));
            canvas.outline(solid, {colour, 1.4f});
        }
    }
    drawRuns(canvas, silhouette.runs, colour, inside);
}

void drawSensor(Canvas& canvas, Shape shape) {
    const Colour colour = paintOf(sandbox::bodyOf(shape)).value_or(palette::sensor);
    for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
        Path outline = outlineOf(piece);
        canvas.fill(outline, faded(colour, 0.07f));
        outline.push_back(outline.front());
        canvas.dashed(outline, {faded(colour, 0.7f), 1});
    }
}

void addShape(std::vector<Silhouette>& silhouettes, Shape shape, Colour colour) {
    if (silhouettes.empty() || silhouettes.back().colour != colour) {
        silhouettes.push_back({colour});
    }
    Silhouette& silhouette = silhouettes.back();
    for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
        if (isLine(piece)) {
            extendRuns(silhouette.runs, piece.points()[0], piece.points()[1]);
        } else {
            silhouette.solids.push_back(outlineOf(piece));
        }
    }
}

/// A spoke on each circle shows it turning.
void drawSpokes(Canvas& canvas, Shape shape, Colour colour) {
    const Body body = sandbox::bodyOf(shape);
    if (sandbox::type(body) == BodyType::fixed || sandbox::hasFixedRotation(body)) {
        return;
    }
    for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
        if (piece.kind == sandbox::Piece::Kind::circle) {
            const Vec2 centre = piece.points()[0];
            canvas.line(centre, centre + sandbox::worldVector(body, {piece.radius, 0}), {colour, 1.2f});
        }
    }
}

void drawBody(Canvas& canvas, const knack::Mechanics& mechanics, Body body) {
    std::vector<Silhouette> silhouettes;
    std::vector<Shape> solids;
    for (const Shape shape : sandbox::shapes(body)) {
        if (!sandbox::isSensor(shape)) {
            addShape(silhouettes, shape, colourOf(mechanics, shape));
            solids.push_back(shape);
        } else if (!drawField(canvas, mechanics.fields(), shape)) {
            drawSensor(canvas, shape);
            drawMarks(canvas, mechanics, shape);
        }
    }
    for (const Silhouette& silhouette : silhouettes) {
        drawSilhouette(canvas, silhouette, sandbox::type(body));
    }
    for (const Shape shape : solids) {
        drawSpokes(canvas, shape, colourOf(mechanics, shape));
        drawMarks(canvas, mechanics, shape);
    }
}

void drawJoint(Canvas& canvas, knack::Joint joint) {
    const sandbox::JointEnds ends = sandbox::ends(joint);
    canvas.line(ends.anchorA, ends.anchorB, {faded(palette::joint, 0.55f), 1.2f});
    canvas.dot(ends.anchorA, 1.8f, palette::joint);
    canvas.dot(ends.anchorB, 1.8f, palette::joint);
}

} // namespace

void drawGrid(Canvas& canvas) {
    constexpr float closest = 22; // Pixels.
    constexpr float ratio = 5;
    const float spacing = std::pow(ratio, std::ceil(std::log(canvas.metres(closest)) / std::log(ratio)));
    const auto [lower, upper] = canvas.view().visible();
    const Vec2 first{std::ceil(lower.x / spacing) * spacing, std::ceil(lower.y / spacing) * spacing};
    const Vec2 pixels = canvas.view().pixels.upper - canvas.view().pixels.lower;
    const int count = static_cast<int>(std::max(pixels.x, pixels.y) / closest);
    for (int i = 0; i <= count; ++i) {
        const Vec2 at = first + Vec2{spacing * i, spacing * i};
        canvas.line({at.x, lower.y}, {at.x, upper.y}, {palette::grid, 1});
        canvas.line({lower.x, at.y}, {upper.x, at.y}, {palette::grid, 1});
    }
}

void drawWorld(Canvas& canvas, const sandbox::World& world, const knack::Mechanics& mechanics) {
    const std::vector<Body> bodies = world.bodies();
    for (const BodyType layer : {BodyType::fixed, BodyType::kinematic, BodyType::dynamic}) {
        for (const Body body : bodies) {
            if (sandbox::type(body) != layer || paintOf(body) == unseen) {
                continue;
            }
            const Bounds area = sandbox::bounds(body);
            if (canvas.shows(area)) {
                drawBody(canvas, mechanics, body);
                canvas.name(area, world.nameOf(body));
            }
        }
    }
    for (const knack::Joint joint : world.joints()) {
        drawJoint(canvas, joint);
    }
}

void drawNames(Canvas& canvas, const sandbox::World& world) {
    for (const Body body : world.bodies()) {
        const Vec2 middle = sandbox::shapes(body).empty() ? sandbox::position(body) : centreOf(sandbox::bounds(body));
        canvas.text(middle, world.nameOf(body), {.colour = palette::text, .size = 11});
    }
}

} // namespace testbed
