#pragma once

// Any level, with a hero in it. This is `knack play FILE`, and the playground is built on it.

#include "game/course.hpp"
#include "game/watched_level.hpp"

namespace testbed {

class LevelScene : public CopyableScene<LevelScene> {
public:
    /// With `source`, it also shows what is wrong with the level's latest save.
    explicit LevelScene(std::shared_ptr<const Level> level, std::shared_ptr<const WatchedLevel> source = {});

    std::vector<Setting> settings() override;
    void build(Stage& stage) override;
    void configure(Stage& stage) override;
    void beforeStep(Stage& stage) override;
    void afterStep(Stage& stage) override;

    [[nodiscard]] Button click(const Stage& /*stage*/, Vec2 /*point*/) const override { return Button::fire; }
    [[nodiscard]] Bounds frame(const Stage& stage) const override;
    void drawBehind(const Stage& stage, Canvas& canvas) const override;
    void draw(const Stage& stage, Canvas& canvas) const override;
    [[nodiscard]] std::string status(const Stage& stage) const override;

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
    Course course_;
};

std::vector<Control> heroControls();

/// A scene that plays a file, and is outdated when the file is saved. Throws if the file is bad at the start.
SceneInfo playableFile(const std::string& path);

} // namespace testbed
