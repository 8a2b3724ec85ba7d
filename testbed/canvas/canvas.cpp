#include "canvas/canvas.hpp"

#include "canvas/text.hpp"

#include <sandbox/maths.hpp>

namespace testbed {

using sandbox::pi;

Path arc(Vec2 centre, float radius, float from, float to) {
    constexpr float longestTurn = sandbox::radians(6);
    const int count = std::max(1, static_cast<int>(std::ceil(std::abs(to - from) / longestTurn)));
    Path points;
    for (int i = 0; i <= count; ++i) {
        points.push_back(centre + radius * sandbox::direction(from + (to - from) * i / count));
    }
    return points;
}

Path ring(Vec2 centre, float radius) {
    Path points = arc(centre, radius, 0, 2 * pi);
    points.pop_back();
    return points;
}

Path placed(Path local, knack::Pose pose) {
    for (Vec2& point : local) {
        point = pose.position + sandbox::rotated(point, pose.angle);
    }
    return local;
}

Bounds boundsOf(std::span<const Vec2> points) {
    Bounds all = points.empty() ? Bounds{} : Bounds{points[0], points[0]};
    for (const Vec2 point : points) {
        all = united(all, {point, point});
    }
    return all;
}

bool Canvas::shows(Bounds area) const {
    constexpr float widestMark = 20; // Pixels.
    return overlap(area, grown(view_.visible(), metres(widestMark)));
}

Path Canvas::toPixels(const Path& points) const {
    // A point this close to the last adds nothing to the picture, and upsets the joins of thick lines.
    constexpr float shortestStep = 0.3f;
    Path pixels;
    for (const Vec2 point : points) {
        const Vec2 pixel = view_.toPixel(point);
        if (pixels.empty() || sandbox::distance(pixel, pixels.back()) > shortestStep) {
            pixels.push_back(pixel);
        }
    }
    return pixels;
}

void Canvas::fill(const Path& outline, Colour colour) {
    fill({&outline, 1}, colour);
}

void Canvas::fill(std::span<const Path> rings, Colour colour) {
    std::vector<Path> pixels;
    for (const Path& each : rings) {
        if (Path points = shows(boundsOf(each)) ? toPixels(each) : Path{}; points.size() >= 3) {
            pixels.push_back(std::move(points));
        }
    }
    if (!pixels.empty()) {
        renderer_->fill(pixels, colour);
    }
}

void Canvas::stroke(const Path& points, Ends ends, Pen pen) {
    if (points.empty() || !shows(boundsOf(points))) {
        return;
    }
    const Path pixels = toPixels(points);
    if (pixels.size() == 1) {
        renderer_->disc(pixels[0], pen.width / 2, pen.colour);
    } else {
        renderer_->stroke(pixels, pixels.size() > 2 ? ends : Ends::open, pen);
    }
}

void Canvas::outline(const Path& points, Pen pen) {
    stroke(points, Ends::joined, pen);
}

void Canvas::polyline(const Path& points, Pen pen) {
    stroke(points, Ends::open, pen);
}

void Canvas::line(Vec2 from, Vec2 to, Pen pen) {
    polyline({from, to}, pen);
}

void Canvas::dashed(const Path& points, Pen pen) {
    constexpr float dashPixels = 6;
    constexpr float mostDashes = 2000; // For one segment, however far the view is zoomed in.
    const float dash = metres(dashPixels);
    float phase = 0; // How far into a dash and its gap the segment starts.
    for (std::size_t i = 1; i < points.size(); ++i) {
        const float size = sandbox::distance(points[i - 1], points[i]);
        const Vec2 along = sandbox::normalised(points[i] - points[i - 1]);
        const int count = static_cast<int>(std::min(mostDashes, std::ceil((size + phase) / (2 * dash))));
        for (int k = 0; k < count; ++k) {
            const float start = 2 * dash * k - phase;
            if (start + dash > 0) {
                line(points[i - 1] + std::max(start, 0.0f) * along,
                     points[i - 1] + std::min(start + dash, size) * along, pen);
            }
        }
        phase = std::fmod(phase + size, 2 * dash);
    }
}

void Canvas::arrow(Vec2 from, Vec2 to, Pen pen) {
    const float head = std::min(metres(4 + 2.5f * pen.width), sandbox::distance(from, to));
    const Vec2 back = head * sandbox::normalised(from - to);
    line(from, to + 0.7f * back, pen);
    fill(Path{to, to + sandbox::rotated(back, -0.45f), to + sandbox::rotated(back, 0.45f)}, pen.colour);
}

void Canvas::dot(Vec2 at, float pixelRadius, Colour colour) {
    if (shows({at, at})) {
        renderer_->disc(view_.toPixel(at), pixelRadius, colour);
    }
}

void Canvas::text(Vec2 at, std::string_view line, const TextStyle& style) {
    if (shows(grown({at, at}, metres(style.size * line.size())))) {
        caption(view_.toPixel(at), line, style);
    }
}

void Canvas::caption(Vec2 pixel, std::string_view line, const TextStyle& style) {
    renderer_->text(pixel, printable(line), style);
}

void Canvas::name(Bounds area, std::string_view name) {
    if (shows(area)) {
        renderer_->name(boundsOf(Path{view_.toPixel(area.lower), view_.toPixel(area.upper)}), printable(name));
    }
}

} // namespace testbed
