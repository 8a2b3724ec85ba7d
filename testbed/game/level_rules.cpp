#include "game/level_rules.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

using knack::levels::Marker;

/// The collision category of what has been broken. The hero walks through it, so it never blocks the way.
constexpr knack::Categories rubbleCategory = 0x8000;

Bounds areaOf(const Marker& marker) {
    return {marker.position - 0.5f * marker.size, marker.position + 0.5f * marker.size};
}

Vec2 footOf(const Marker& marker) {
    return marker.position - Vec2{0, marker.size.y / 2};
}

void changeFilters(Body body, void (*change)(knack::levels::Filter&)) {
    for (const Shape shape : sandbox::shapes(body)) {
        knack::levels::Filter filter = sandbox::filter(shape);
        change(filter);
        sandbox::setFilter(shape, filter);
    }
}

/// A property as a number from -1,000 to 1,000, which any of its uses can take.
std::optional<float> modestNumber(const knack::levels::Properties& properties, const char* name) {
    const std::optional<double> value = knack::levels::numberProperty(properties, name);
    return value ? std::optional{static_cast<float>(std::clamp(*value, -1e3, 1e3))} : std::nullopt;
}

void drawSpikes(Canvas& canvas, Bounds area) {
    const float width = area.upper.x - area.lower.x;
    const int count = static_cast<int>(std::clamp(2 * width, 1.0f, 200.0f));
    Path teeth;
    for (int i = 0; i <= 2 * count; ++i) {
        teeth.push_back({area.lower.x + width * i / (2 * count), i % 2 == 0 ? area.lower.y : area.upper.y});
    }
    canvas.fill(teeth, faded(palette::rival, 0.35f));
    canvas.polyline(teeth, {palette::rival, 1.2f});
}

} // namespace

LevelRules::LevelRules(SceneContext& context, std::shared_ptr<const Level> level,
                       const knack::levels::BuiltLevel& built, const Hero& hero, Bounds limits)
    : level_{std::move(level)}, limits_{limits}, restart_{hero.player().feet()} {
    constexpr float usualRange = 15; // Metres.
    for (std::size_t i = 0; i < built.bodies.size(); ++i) {
        addRulesOf(context, level_->bodies[i], built.bodies[i].body, built);
    }
    for (const Marker& marker : level_->markers) {
        if (marker.type == "turret") {
            turrets_.emplace_back(context, marker.position,
                                  modestNumber(marker.properties, "range").value_or(usualRange));
        } else if (marker.type == "goal") {
            goal_ = &marker;
        }
    }
    if (!breakables_.empty()) {
        changeFilters(hero.player().body(), [](knack::levels::Filter& filter) { filter.mask ^= rubbleCategory; });
    }
}

void LevelRules::addRulesOf(SceneContext& context, const BodyDef& def, Body body,
                            const knack::levels::BuiltLevel& built) {
    // Knack may destroy a projectile, so no rule holds on to one.
    if (context.mechanics.projectiles().find(body)) {
        return;
    }
    if (const std::optional<float> damage = modestNumber(def.properties, "breaks_at")) {
        breakables_.push_back({body, def.name, *damage});
    }
    if (const std::optional<std::string> name = knack::levels::textProperty(def.properties, "switches")) {
        const Body belt = built.findBody(*name);
        Switch added{body, {}, modestNumber(def.properties, "switches_to").value_or(0)};
        for (const Shape shape : knack::same(belt, Body{}) ? std::vector<Shape>{} : sandbox::shapes(belt)) {
            if (const knack::SurfaceId surface = context.mechanics.surfaces().find(shape)) {
                added.belts.push_back(surface);
            }
        }
        switches_.push_back(std::move(added));
    }
}

void LevelRules::beforeStep(SceneContext& context, const Hero& hero) {
    if (!startedAt_ && context.input.buttons != 0) {
        startedAt_ = context.clock.time;
    }
    for (Turret& turret : turrets_) {
        if (finishedAt_) {
            turret.standDown();
        } else {
            turret.update(context, hero);
        }
    }
}

void LevelRules::afterStep(SceneContext& context, const Hero& hero) {
    constexpr float harmfulSpeed = 12; // m/s. Spent bolts on the floor are harmless.
    throwSwitches(context);
    for (const knack::Impact& hit : context.mechanics.events().bounced) {
        if (hero.owns(hit.target) && hit.speed > harmfulSpeed) {
            sendBack(context, hero, hit.body);
            break;
        }
    }
    for (const Marker& marker : level_->markers) {
        visit(context, hero, marker);
    }
    if (!overlap(limits_, {hero.hand(), hero.hand()})) {
        sendBack(context, hero);
    }
}

void LevelRules::throwSwitches(SceneContext& context) {
    for (const knack::StuckEvent& hit : context.mechanics.events().stuck) {
        for (Switch& each : switches_) {
            if (each.thrown || !knack::same(each.body, hit.target)) {
                continue;
            }
            each.thrown = true;
            context.report("switched", each.body);
            for (const knack::SurfaceId belt : each.belts) {
                must(context.mechanics.surfaces().setSpeed(belt, each.speed));
            }
        }
    }
}

void LevelRules::visit(SceneContext& context, const Hero& hero, const Marker& marker) {
    const Player& player = hero.player();
    const float height = player.options.height;
    const Bounds figure{player.feet() - Vec2{height / 4, 0}, player.feet() + Vec2{height / 4, height}};
    if (!overlap(figure, areaOf(marker))) {
        return;
    }
    if (marker.type == "spikes") {
        sendBack(context, hero);
    } else if (marker.type == "checkpoint") {
        checkpoint_ = &marker;
        restart_ = footOf(marker);
    } else if (marker.type == "goal" && !finishedAt_) {
        finishedAt_ = context.clock.time;
        context.report("goal", player.body());
    }
}

void LevelRules::sendBack(SceneContext& context, const Hero& hero, Body cause) {
    ++setbacks_;
    context.report("sent_back", hero.player().body(), cause);
    hero.player().moveTo(restart_);
}

void LevelRules::shatter(SceneContext& context, const knack::BlastResult& blast) {
    std::vector<std::string> names;
    for (const Breakable& each : breakables_) {
        if (const knack::BlastHit* hit = blast.find(each.body); hit != nullptr && hit->damage >= each.damage) {
            names.push_back(each.name);
        }
    }
    // Bodies of one name are one structure, and give way together.
    const auto givesWay = [&](const Breakable& each) { return std::count(names.begin(), names.end(), each.name) > 0; };
    for (const Breakable& each : breakables_) {
        if (givesWay(each)) {
            context.report("broken", each.body);
            sandbox::setType(each.body, BodyType::dynamic);
            changeFilters(each.body, [](knack::levels::Filter& filter) { filter.category = rubbleCategory; });
        }
    }
    std::erase_if(breakables_, givesWay);
}

void LevelRules::drawMarker(Canvas& canvas, const Marker& marker) const {
    if (marker.type == "spikes") {
        drawSpikes(canvas, areaOf(marker));
    } else if (marker.type == "checkpoint") {
        drawFlag(canvas, footOf(marker), &marker == checkpoint_ ? palette::player : palette::fixed);
    } else if (marker.type == "goal") {
        const auto [lower, upper] = areaOf(marker);
        canvas.fill({lower, {upper.x, lower.y}, upper, {lower.x, upper.y}},
                    faded(palette::good, finishedAt_ ? 0.3f : 0.1f));
        drawFlag(canvas, footOf(marker), palette::good);
    } else if (marker.type == "post") {
        const Vec2 half{0, marker.size.y / 2};
        canvas.line(marker.position - half, marker.position + half, {faded(palette::wood, 0.45f), 3});
    }
}

void LevelRules::drawBehind(const SceneContext& context, Canvas& canvas) const {
    for (const Marker& marker : level_->markers) {
        drawMarker(canvas, marker);
    }
    for (const Turret& turret : turrets_) {
        turret.drawAim(context, canvas);
    }
}

void LevelRules::draw(const SceneContext& context, Canvas& canvas) const {
    for (const Marker& marker : level_->markers) {
        if (marker.type == "sign") {
            canvas.text(marker.position, marker.name, {mixed(palette::dimText, palette::text, 0.5f)});
        }
    }
    for (const Switch& each : switches_) {
        const Bounds area = sandbox::bounds(each.body);
        const float size = std::min(area.upper.x - area.lower.x, area.upper.y - area.lower.y);
        const Colour colour = each.thrown ? palette::good : palette::rival;
        canvas.outline(ring(centreOf(area), 0.32f * size), {colour, 2});
        canvas.fill(ring(centreOf(area), 0.14f * size), colour);
    }
    for (const Turret& turret : turrets_) {
        turret.draw(canvas);
    }
    if (const auto age = static_cast<float>(context.clock.time - finishedAt_.value_or(0)); finishedAt_ && age < 1) {
        canvas.outline(ring(goal_->position, 1 + 4 * age), {faded(palette::good, 1 - age), 3});
    }
}

std::string LevelRules::status(const SceneContext& context) const {
    if (goal_ == nullptr) {
        return {};
    }
    const double now = finishedAt_.value_or(context.clock.time);
    return fmt::format("{}   {:.1f} s   setbacks: {}", finishedAt_ ? "You made it!" : "reach the green flag",
                       now - startedAt_.value_or(now), setbacks_);
}

} // namespace testbed
