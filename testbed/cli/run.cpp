#include "cli/commands.hpp"

#include "canvas/text.hpp"
#include "cli/progress.hpp"
#include "cli/scene_request.hpp"
#include "components/blast.hpp"
#include "draw/world.hpp"
#include "files/gif.hpp"
#include "files/json_report.hpp"
#include "scene/file_scene.hpp"

#include <fmt/core.h>

#include <charconv>

namespace testbed {
namespace {

enum class Format { none, png, svg, gif };

Format formatOf(const std::string& path) {
    const std::string name = slug(path);
    for (const auto& [ending, format] :
         {std::pair{".png", Format::png}, {".svg", Format::svg}, {".gif", Format::gif}}) {
        if (name.ends_with(ending)) {
            return format;
        }
    }
    if (!path.empty()) {
        throw UsageError{fmt::format("--out must end in .png, .svg or .gif, and \"{}\" doesn't", path)};
    }
    return Format::none;
}

std::optional<knack::BlastOptions> parseCharge(const std::string& text) {
    // N·s for each square metre of radius. Halfway out, a crate of 1 m and 1 kg leaves at about twice the radius in
    // m/s.
    constexpr float strength = 12;
    constexpr float maxSpeed = 30; // m/s.
    if (text.empty()) {
        return {};
    }
    std::array<float, 3> numbers{};
    const std::string closed = text + ',';
    const char* at = closed.data();
    const char* const end = at + closed.size();
    bool valid = true;
    for (float& number : numbers) {
        const auto [next, error] = std::from_chars(at, end, number);
        valid = valid && error == std::errc{} && std::isfinite(number) && *next == ',';
        at = valid ? next + 1 : end;
    }
    if (!valid || at != end || numbers[2] <= 0) {
        throw UsageError{fmt::format("--blast takes X,Y,RADIUS with a radius above 0, not \"{}\"", text)};
    }
    const auto [x, y, radius] = numbers;
    return knack::BlastOptions{
        .origin = {x, y}, .area = knack::disc(radius), .impulse = strength * radius * radius, .maxSpeed = maxSpeed};
}

/// A request that has been checked.
class Run {
public:
    explicit Run(const RunRequest& request)
        : request_{request}, format_{formatOf(request.out)}, charge_{parseCharge(request.blast)},
          info_{sceneFor(request, fileScene)}, options_{optionsFor(request, info_)},
          steps_{request.steps.value_or(static_cast<int>(std::lround(info_.seconds * request.rate)))} {}

    void execute() const {
        const std::unique_ptr<SceneRunner> runner = start();
        if (format_ == Format::gif) {
            writeFile(request_.out, film(*runner));
        }
        while (runner->context.clock.steps < steps_) {
            runner->step();
        }
        if (format_ == Format::png) {
            writeFile(request_.out, encodePng(render(request_.size, artist(*runner))));
        } else if (format_ == Format::svg) {
            writeFile(request_.out, renderSvg(request_.size, artist(*runner)));
        }
        printOutcome(*runner);
    }

private:
    [[nodiscard]] std::unique_ptr<SceneRunner> start() const {
        auto runner = std::make_unique<SceneRunner>(info_, options_);
        if (charge_) {
            knack::BlastResult result;
            detonate(runner->context, *charge_, result);
        }
        return runner;
    }

    [[nodiscard]] Artist artist(const SceneRunner& runner) const {
        return [this, &runner](Renderer& renderer, Vec2 size) {
            constexpr float bar = 34; // Pixels, for the caption.
            Canvas canvas{renderer, View::fitting(runner.frame(), {{0, bar}, size})};
            runner.draw(canvas);
            if (request_.names) {
                drawNames(canvas, runner.context.world);
            }
            const Path strip{{0, 0}, {size.x, 0}, {size.x, bar}, {0, bar}};
            renderer.fill({&strip, 1}, palette::panel);
            canvas.caption({14, bar / 2}, info_.name, {palette::text, 15, Align::left, Weight::bold});
            canvas.caption({size.x - 14, bar / 2}, runner.scene->status(runner.context), {.align = Align::right});
        };
    }

    /// Plays the scene once beforehand, to see what colours it uses.
    [[nodiscard]] GifPalette choosePalette() const {
        constexpr int samples = 16;
        const std::unique_ptr<SceneRunner> runner = start();
        GifPalette palette;
        for (long long i = 0; i <= samples; ++i) {
            while (runner->context.clock.steps < steps_ * i / samples) {
                runner->step();
            }
            palette.sample(render(request_.size, artist(*runner)));
        }
        return palette;
    }

    std::string film(SceneRunner& runner) const {
        Progress progress{printable(request_.out), steps_};
        progress.show(0);
        GifEncoder gif{request_.size, choosePalette()};
        const Clock& clock = runner.context.clock;
        for (double frame = 0; frame == 0 || clock.steps < steps_; ++frame) {
            while (clock.steps < steps_ && clock.time + clock.timeStep / 2 < frame / GifEncoder::framesPerSecond) {
                runner.step();
            }
            gif.add(render(request_.size, artist(runner)));
            progress.show(clock.steps);
        }
        return gif.finish();
    }

    void printOutcome(const SceneRunner& runner) const {
        if (request_.json) {
            fmt::print("{}", toJson(runner.context));
        } else if (request_.hash) {
            fmt::print("{:016x}\n", runner.context.world.hash());
        } else if (format_ != Format::none) {
            fmt::print("Wrote {}\n", request_.out);
        } else {
            fmt::print("{} on Box2D {}: {} steps, {} bodies, {} events. Add --out or --json to see them.\n",
                       printable(info_.name), sandbox::engineVersion(), steps_, runner.context.world.bodies().size(),
                       runner.context.log.size());
        }
    }

    RunRequest request_;
    Format format_;
    std::optional<knack::BlastOptions> charge_;
    SceneInfo info_;
    PlayOptions options_;
    int steps_;
};

} // namespace

void runScene(const RunRequest& request) {
    Run{request}.execute();
}

} // namespace testbed
