#include "one_way/level.hpp"

#include <algorithm>

namespace trials::one_way {
namespace {

enum class Profile { level, slope, hills, bowl };

std::vector<Vec2> anyTop(Random& random, Profile profile, Vec2 middle, float halfWidth, float spacing) {
    const float slope = random.uniform(-1, 1) * std::min(0.7f, 2 / halfWidth);
    const float wavelength = random.uniform(3, 12);
    const float rise = wavelength * random.uniform(0.03f, 0.11f);
    const float curve = random.uniform(0.1f, 0.8f) / halfWidth;
    const int count = std::max(1, static_cast<int>(2 * halfWidth / spacing));
    std::vector<Vec2> top;
    for (int i = 0; i <= count; ++i) {
        const float x = halfWidth * (2 * static_cast<float>(i) / static_cast<float>(count) - 1);
        const std::array heights{0.0f, slope * x, rise * sandbox::portable::cos(2 * pi * x / wavelength),
                                 curve * x * x};
        top.push_back(middle + Vec2{x, heights[static_cast<std::size_t>(profile)]});
    }
    return top;
}

Deck anyDeck(Random& random, Vec2 middle, float halfWidth, Profile curved) {
    Deck deck{.build = random.pick({Build::slab, Build::chain, Build::chain, Build::edges, Build::tiles,
                                    Build::tileBodies, Build::tilesAndSolids})};
    const bool thin = deck.build == Build::chain || deck.build == Build::edges;
    deck.thickness = thin ? 0 : random.logUniform(0.08f, 0.8f);
    const Profile profile = deck.build == Build::slab ? random.pick({Profile::level, Profile::slope})
                                                      : random.pick({Profile::level, Profile::slope, curved, curved});
    const float finest = deck.build == Build::chain ? 0.1f : 0.4f;
    const float spacing = deck.build == Build::slab ? 2 * halfWidth : random.logUniform(finest, 2);
    deck.top = anyTop(random, profile, middle, halfWidth, spacing);
    return deck;
}

} // namespace

std::vector<ShapeDef> Figure::shapes() const {
    const float r = width / 2;
    const auto made = [this](knack::levels::Geometry geometry) {
        return ShapeDef{.geometry = std::move(geometry), .friction = friction};
    };
    switch (foot) {
    case Foot::flat: return {made(box(width, height, {0, height / 2 - drop}))};
    case Foot::ball: return {made(circle(r, {0, r - drop}))};
    case Foot::capsule: return {made(knack::levels::Capsule{{0, r - drop}, {0, height - r - drop}, r})};
    default: return {made(circle(r, {0, r - drop})), made(box(width, height - r, {0, (height + r) / 2 - drop}))};
    }
}

ShapeDef Deck::pieceAt(std::size_t i) const {
    const Vec2 down{0, -thickness};
    if (thickness == 0) {
        return {knack::levels::Edge{top[i], top[i + 1]}};
    }
    return {knack::levels::Polygon{{top[i], top[i] + down, top[i + 1] + down, top[i + 1]}}};
}

float Deck::heightAt(float x) const {
    const auto right = std::partition_point(top.begin() + 1, top.end() - 1, [x](Vec2 point) { return point.x < x; });
    const Vec2 left = *(right - 1);
    return std::lerp(left.y, right->y, std::clamp((x - left.x) / (right->x - left.x), 0.0f, 1.0f));
}

// A round foot is nearest to a line where its own slope is the line's.
Clearance clearanceOf(const Deck& deck, const Figure& figure, Vec2 feet) {
    const float from = std::max(feet.x - figure.width / 2, deck.top.front().x);
    const float to = std::min(feet.x + figure.width / 2, deck.top.back().x);
    const float r = figure.radius();
    if (to <= from) {
        return {feet.y + r - deck.heightAt(feet.x), 0, to - from};
    }
    Clearance least{1e9f, 0, to - from};
    auto right =
        std::partition_point(deck.top.begin() + 1, deck.top.end() - 1, [from](Vec2 point) { return point.x < from; });
    for (; right != deck.top.end() && (right - 1)->x < to; ++right) {
        const Vec2 left = *(right - 1);
        const float slope = (right->y - left.y) / (right->x - left.x);
        const float nearest =
            r > 0 ? r * slope / sandbox::portable::hypot(1.0f, slope) : std::copysign(figure.width, slope);
        const float x = std::clamp(feet.x + nearest, std::max(from, left.x), std::min(to, right->x));
        const float sole = r - std::sqrt(std::max(0.0f, r * r - (x - feet.x) * (x - feet.x)));
        const float height = feet.y + sole - left.y - slope * (x - left.x);
        const float touchSlope = r > 0 ? (x - feet.x) / std::max(r - sole, 1e-3f) : slope;
        least = height < least.height ? Clearance{height, touchSlope, to - from} : least;
    }
    return least;
}

Clearance clearanceOfPiece(const Deck& deck, std::size_t piece, const Figure& figure, Vec2 feet) {
    Clearance clearance = clearanceOf({.top = {deck.top[piece], deck.top[piece + 1]}}, figure, feet);
    if (clearance.overlap <= 0) {
        const Vec2 along = deck.top[piece + 1] - deck.top[piece];
        clearance.slope = along.y / along.x;
    }
    return clearance;
}

Figure anyFigure(Random& random) {
    Figure figure{.foot = random.pick({Foot::flat, Foot::flat, Foot::ball, Foot::capsule, Foot::wheel}),
                  .width = random.uniform(0.4f, 1)};
    figure.height = figure.foot == Foot::ball ? figure.width : figure.width + random.uniform(0.1f, 1);
    figure.drop = random.pick({0.0f, 0.5f}) * figure.height;
    figure.friction = random.pick({0.0f, 0.0f, 0.6f});
    return figure;
}

std::vector<Deck> anyDecks(Random& random) {
    std::vector<Deck> decks{anyDeck(random, {0, 0}, levelHalfWidth + 4, Profile::hills)};
    for (int i = random.integer(1, 3); i > 0; --i) {
        const Vec2 middle = random.point({-7, -1}, {7, 5});
        Deck deck = anyDeck(random, middle, random.uniform(1.5f, 5), Profile::bowl);
        if (deck.build != Build::tilesAndSolids) {
            deck.drive = random.pick({Drive::none, Drive::none, Drive::kinematic, Drive::placed});
        }
        deck.velocity = {random.pick({0.0f, 1.0f}) * random.uniform(-4, 4), random.uniform(0, 6)};
        deck.leg = random.uniform(0.3f, 1);
        decks.push_back(deck);
    }
    return decks;
}

} // namespace trials::one_way
