#include "game/level_scene.hpp"

#include "game/spawn.hpp"
#include "scene/file_scene.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

/// Breaks text into lines of at most `width` bytes, at a space where there is one.
std::vector<std::string_view> wrapLines(std::string_view text, std::size_t width) {
    std::vector<std::string_view> lines;
    while (text.size() > width) {
        std::size_t end = std::min(text.rfind(' ', width - 1), width - 1) + 1;
        while (end < text.size() && (text[end] & 0xc0) == 0x80) { // The rest of a UTF-8 character.
            ++end;
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    lines.push_back(text);
    return lines;
}

/// A panel of messages across the top of the view.
void drawNotice(Canvas& canvas, const std::vector<std::string>& messages, Colour colour) {
    // Pixels.
    constexpr float margin = 12;
    constexpr float lineHeight = 19;
    constexpr float letterWidth = 7.6f;
    const View& view = canvas.view();
    const auto [corner, farCorner] = view.pixels;
    const float letters = std::max(20.0f, (farCorner.x - corner.x - 2 * margin) / letterWidth);
    std::vector<std::string_view> lines;
    for (const std::string& message : messages) {
        for (const std::string_view line : wrapLines(message, static_cast<std::size_t>(letters))) {
            lines.push_back(line);
        }
    }
    const float bottom = corner.y + 2 * margin + lineHeight * lines.size();
    canvas.fill({view.toWorld(corner), view.toWorld({farCorner.x, corner.y}), view.toWorld({farCorner.x, bottom}),
                 view.toWorld({corner.x, bottom})},
                faded(mixed(palette::panel, colour, 0.15f), 0.94f));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        canvas.caption(corner + Vec2{margin, margin + lineHeight * (i + 0.5f)}, lines[i], {colour, 13, Align::left});
    }
}

std::vector<std::string> firstWarnings(const std::vector<knack::levels::Note>& notes) {
    constexpr std::size_t most = 3;
    std::vector<std::string> warnings;
    for (const knack::levels::Note& note : notes) {
        if (note.kind != knack::levels::NoteKind::warning) {
            continue;
        }
        if (warnings.size() == most) {
            warnings.emplace_back("There are more, which knack check lists.");
            break;
        }
        warnings.push_back(note.message());
    }
    return warnings;
}

/// Keeps a player who starts over nothing from falling again and again.
void addPadIfNeeded(SceneContext& context, Vec2 feet, float height, Bounds area) {
    if (context.world.gravity().y < 0 && !context.world.castRay(feet, {feet.x, area.lower.y})) {
        const auto outline = slab({-height, -height / 4}, {height, 0});
        must(context.mechanics.oneWay().add(
            context.world.add({.name = "pad", .position = feet, .shapes = {{outline}}})));
    }
}

/// The part of a range that is `size` long and as nearly centred on `focus` as it can be, or all of a shorter range.
std::pair<float, float> windowOn(float low, float high, float focus, float size) {
    const float from = std::max(low, std::min(focus - size / 2, high - size));
    return {from, std::min(high, from + size)};
}

} // namespace

LevelScene::LevelScene(std::shared_ptr<const Level> level, std::shared_ptr<const WatchedLevel> source)
    : level_{std::move(level)}, source_{std::move(source)} {}

std::vector<SceneSetting> LevelScene::settings() {
    return {{"Player size", Slider{&size_, 0.25f, 4, "× %.2f"}, SettingEffect::restarts},
            {"Run speed", Slider{&run_, 0.5f, 2, "× %.2f"}},
            {"Jump height", Slider{&jump_, 0.5f, 3, "× %.2f"}},
            {"Aiming line", Toggle{&aimLine_}}};
}

void LevelScene::build(SceneContext& context) {
    constexpr float wanderingRoom = 20; // Player heights that it may go beyond the level, to the sides and above.
    constexpr float fallingRoom = 4;    // And below.
    const knack::levels::BuiltLevel built = context.addLevel(*level_);
    warnings_ = firstWarnings(built.notes);
    area_ = frameAround(context.world);

    const Spawn spawn = spawnOf(*level_);
    const float height = size_ * spawn.height;
    focus_ = freePlace(context.world, area_, spawn.feet, height);
    area_ = united(area_, grown({focus_, focus_}, 2 * height));
    addPadIfNeeded(context, focus_, height, area_);
    hero_ = Hero{context, focus_, height};

    Bounds limits = grown(area_, wanderingRoom * height);
    limits.lower.y = area_.lower.y - fallingRoom * height;
    rules_ = LevelRules{context, level_, built, hero_, limits};
}

void LevelScene::configure(SceneContext& /*context*/) {
    hero_.setAgility(run_, jump_);
}

void LevelScene::beforeStep(SceneContext& context) {
    hero_.update(context, [&](const knack::BlastResult& blast) { rules_.shatter(context, blast); });
    rules_.beforeStep(context, hero_);
}

void LevelScene::afterStep(SceneContext& context) {
    constexpr float cameraLag = 0.25f; // Seconds.
    rules_.afterStep(context, hero_);
    focus_ = focus_ + (1 - sandbox::portable::exp(-context.clock.timeStep / cameraLag)) * (hero_.hand() - focus_);
}

Bounds LevelScene::frame(const SceneContext& /*context*/) const {
    const float height = hero_.player().options.height;
    const Bounds all = united(area_, grown({focus_, focus_}, 2 * height));
    const auto [left, right] = windowOn(all.lower.x, all.upper.x, focus_.x, 30 * height);
    const auto [bottom, top] = windowOn(all.lower.y, all.upper.y, focus_.y, 18 * height);
    return {{left, bottom}, {right, top}};
}

void LevelScene::drawBehind(const SceneContext& context, Canvas& canvas) const {
    rules_.drawBehind(context, canvas);
    if (aimLine_) {
        hero_.drawAim(context, canvas);
    }
}

void LevelScene::draw(const SceneContext& context, Canvas& canvas) const {
    constexpr double warningSeconds = 10;
    rules_.draw(context, canvas);
    hero_.draw(context, canvas);
    if (source_ && !source_->problem().empty()) {
        drawNotice(canvas, {source_->problem(), "This is the last version that worked."}, palette::rival);
    } else if (!warnings_.empty() && (context.clock.time < warningSeconds || level_->bodies.empty())) {
        drawNotice(canvas, warnings_, palette::belt);
    }
}

std::string LevelScene::status(const SceneContext& context) const {
    const std::string progress = rules_.status(context);
    const Vec2 feet = hero_.player().feet();
    return progress.empty() ? fmt::format("at {:.1f}, {:.1f}   reloads when saved", feet.x, feet.y) : progress;
}

std::vector<Control> heroControls() {
    return {{"A D", "run"},     {"Space", "jump"},       {"W S", "climb or drop"},
            {"Click", "shoot"}, {"Q", "bow or grenade"}, {"E", "throw a grenade"}};
}

SceneInfo playableFile(const std::string& path, const knack::levels::LoadOptions& options) {
    const auto source = std::make_shared<WatchedLevel>(path, options);
    return {.name = path.substr(path.find_last_of("/\\") + 1),
            .summary = "A level from a file. Save the file, and it starts again.",
            .controls = heroControls(),
            .make = [source] { return std::make_unique<LevelScene>(source->level(), source); },
            .outdated = [source] { return source->refresh(); }};
}

} // namespace testbed
