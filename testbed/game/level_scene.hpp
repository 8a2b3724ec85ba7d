#pragma once

// Any level, with a hero in it. This is `knack play FILE`, and the playground is built on it.

#include "game/level_rules.hpp"
#include "game/watched_level.hpp"

namespace testbed {

class LevelScene : public CopyableScene<LevelScene> {
public:
    /// With `source`, it also shows what is wrong with the level's latest save.
    explicit LevelScene(std::shared_ptr<const Level> level, std::shared_ptr<const WatchedLevel> source = {});

    std::vector<SceneSetting> settings() override;
    void build(SceneContext& context) override;
    void configure(SceneContext& context) override;
    void beforeStep(SceneContext& context) override;
    void afterStep(SceneContext& context) override;

    [[nodiscard]] Button click(const SceneContext& /*context*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const SceneContext& context) const override;
    void drawBehind(const SceneContext& context, Canvas& canvas) const override;
    void draw(const SceneContext& context, Canvas& canvas) const override;
    [[nodiscard]] std::string status(const SceneContext& context) const override;

    [[nodiscard]] const Hero& hero() const { return hero_; }

private:
    std::shared_ptr<const Level> level_;
    std::shared_ptr<const WatchedLevel> source_;
    std::vector<std::string> warnings_;

    float size_ = 1;
    float run_ = 1;
    float jump_ = 1;
    bool aimLine_ = true;

    Bounds area_{};
    Vec2 focus_{0, 0}; ///< The camera's, which trails the hero.
    Hero hero_;
    LevelRules rules_;
};

std::vector<Control> heroControls();

/// A scene that plays a file, and is outdated when the file is saved. Throws if the file is bad at the start.
SceneInfo playableFile(const std::string& path, const knack::levels::LoadOptions& options = {});

} // namespace testbed
