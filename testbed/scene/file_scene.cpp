#include "scene/file_scene.hpp"

#include <knack/levels/load.hpp>

#include <fmt/core.h>

namespace testbed {
namespace {

class FileScene : public CopyableScene<FileScene> {
public:
    explicit FileScene(std::shared_ptr<const Level> level) : level_{std::move(level)} {}

    void build(SceneContext& context) override {
        context.addLevel(*level_);
        frame_ = frameAround(context.world);
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override { return frame_; }

    void draw(const SceneContext& /*context*/, Canvas& canvas) const override {
        // Maps are full of scenery, so only the markers that have no size are shown: spawn points and the like.
        for (const knack::levels::Marker& marker : level_->markers) {
            if (sandbox::length(marker.size) == 0) {
                canvas.dot(marker.position, 3, palette::sensor);
                canvas.text(marker.position + Vec2{0, canvas.metres(12)}, marker.name, {.size = 11});
            }
        }
    }

    [[nodiscard]] std::string status(const SceneContext& context) const override {
        const Vec2 size = frame_.upper - frame_.lower;
        return fmt::format("bodies: {}   joints: {}   frame: {:.0f} × {:.0f} m   step {}", level_->bodies.size(),
                           level_->joints.size(), size.x, size.y, context.clock.steps);
    }

private:
    std::shared_ptr<const Level> level_;
    Bounds frame_{};
};

} // namespace

Level loadLevel(const std::string& path, const knack::levels::LoadOptions& options) {
    return must(knack::levels::load(path, options));
}

Bounds frameAround(const sandbox::World& world) {
    constexpr float marginShare = 0.04f;
    constexpr float leastMargin = 0.5f; // Metres. It also gives a size to the frame of a single point.
    std::optional<Bounds> all;
    for (const Body body : world.bodies()) {
        if (!sandbox::shapes(body).empty()) {
            const Bounds one = sandbox::bounds(body);
            all = united(all.value_or(one), one);
        }
    }
    const Bounds content = all.value_or(Bounds{{-10, -5}, {10, 5}});
    const Vec2 size = content.upper - content.lower;
    return grown(content, std::max(leastMargin, marginShare * std::max(size.x, size.y)));
}

SceneInfo fileScene(const std::string& path, const knack::levels::LoadOptions& options) {
    const auto level = std::make_shared<const Level>(loadLevel(path, options));
    return {.name = path.substr(path.find_last_of("/\\") + 1), .summary = "A level from a file.", .make = [level] {
                return std::make_unique<FileScene>(level);
            }};
}

} // namespace testbed
