#include "conveyor.hpp"

namespace trials::surfaces {
namespace {

constexpr float beltLength = 20;
constexpr float beltDepth = 0.5f;

std::vector<BodyDef> bodiesOf(const Layout& layout) {
    const auto tiles = static_cast<int>(std::ceil(beltLength / layout.tileWidth));
    std::vector<BodyDef> defs(layout.build == Layout::Build::bodyPerTile ? tiles : 1, {.angle = layout.slope});
    const auto edgeOf = [&](int tile) { return layout.tileWidth * static_cast<float>(tile) - beltLength / 2; };
    if (layout.build == Layout::Build::chain) {
        knack::levels::Chain chain;
        for (int i = tiles; i >= 0; --i) {
            chain.points.push_back({edgeOf(i), 0});
        }
        defs[0].shapes = {{.geometry = chain, .friction = layout.friction}};
        return defs;
    }
    for (int i = 0; i < tiles; ++i) {
        const Vec2 centre{edgeOf(i) + layout.tileWidth / 2, -beltDepth / 2};
        defs[defs.size() > 1 ? i : 0].shapes.push_back(
            {.geometry = box(layout.tileWidth, beltDepth, centre), .friction = layout.friction});
    }
    return defs;
}

} // namespace

Layout Layout::asOneBox() const {
    return {Build::bodyPerTile, beltLength, slope, friction};
}

int Layout::tileAt(float x) const {
    return static_cast<int>((x + beltLength / 2) / tileWidth);
}

Layout drawLayout(Trial& trial) {
    using enum Layout::Build;
    return {trial.pick({bodyPerTile, tilesOnOneBody, chain}), trial.pick({0.5f, 1.0f, trial.uniform(0.3f, 2)}),
            trial.pick({0.0f, trial.uniform(-0.2f, 0.2f)}), trial.uniform(0.5f, 1)};
}

Conveyor::Conveyor(SurfaceWorld& game, const Layout& layout) : game_{game}, layout_{layout}, defs_{bodiesOf(layout)} {
    for (const BodyDef& def : defs_) {
        surface(bodies_.emplace_back(game.world.add(def)));
    }
}

knack::SurfaceOptions Conveyor::options() const {
    return asRegions_
               ? knack::SurfaceOptions{.regions = {{.where = knack::byNormal(pi / 4, 3 * pi / 4), .speed = speed_}}}
               : knack::SurfaceOptions{.speed = speed_};
}

void Conveyor::surface(Body body) {
    game_.addSurface(body, options());
    if (layout_.build != Layout::Build::chain) {
        game_.smoothSeams(body);
    }
}

void Conveyor::setSpeed(float speed) {
    speed_ = speed;
    for (const Body body : bodies_) {
        if (asRegions_) {
            must(game_.surfaces().set(game_.surfaces().find(shape(body)), toGame(options())));
        } else {
            game_.setSpeed(body, speed);
        }
    }
}

void Conveyor::setDrift(Vec2 drift) {
    for (const Body body : bodies_) {
        setType(body, length(drift) > 0 ? BodyType::kinematic : BodyType::fixed);
        setVelocity(body, drift);
    }
}

void Conveyor::replaceTile(int tile) {
    Body& body = bodies_[bodyFor(tile)];
    BodyDef def = defs_[bodyFor(tile)];
    def.type = type(body);
    def.position = position(body);
    def.velocity = velocity(body);
    game_.world.destroy(body);
    body = game_.world.add(def);
    surface(body);
}

void Conveyor::swapShapes(int tile) {
    const Body body = bodies_[bodyFor(tile)];
    while (!shapes(body).empty()) {
        game_.world.destroy(shape(body));
    }
    for (const ShapeDef& def : defs_[bodyFor(tile)].shapes) {
        game_.world.addShape(body, def);
    }
    surface(body);
}

void Conveyor::resurface(bool asRegions) {
    if (game_.hasKnack()) {
        asRegions_ = asRegions;
        for (const Body body : bodies_) {
            must(game_.surfaces().remove(game_.surfaces().find(shape(body))));
            game_.addSurface(body, options());
        }
    }
}

void Conveyor::disableAndEnable() {
    for (const bool enabled : {false, true}) {
        for (const Body body : bodies_) {
            setEnabled(body, enabled);
        }
    }
}

} // namespace trials::surfaces
