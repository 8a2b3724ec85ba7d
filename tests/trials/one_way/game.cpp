#include "one_way/game.hpp"

#include <algorithm>

namespace trials::one_way {

Game::Game(const std::vector<Deck>& decks, const std::vector<bool>& included, const GameState& start, Way way)
    : decks_{decks}, anchors_(decks.size()), figure_{start.figure}, origin_{start.origin}, time_{start.time} {
    if (way == Way::knack) {
        mechanics.emplace(world.native());
    } else if (way != Way::solid) {
        recipe_.emplace(world.native(),
                        way == Way::normal ? recipes::OneWayKind::normal : recipes::OneWayKind::beginContact);
    }
    world.add({.position = origin_, .shapes = {{box(80, 4, {0, groundHeight - 2})}}});
    for (std::size_t i = 0; i < decks.size(); ++i) {
        if (included[i]) {
            build(i, origin_ + start.deckPositions[i]);
        }
    }
    hero = world.add({.name = "hero",
                      .type = BodyType::dynamic,
                      .position = origin_ + start.position,
                      .velocity = start.velocity,
                      .fixedRotation = true,
                      .awake = start.awake,
                      .shapes = figure_.shapes()});
}

void Game::build(std::size_t index, Vec2 at) {
    const Deck& deck = decks_[index];
    if (deck.build == Build::chain) {
        add(index, at, {{knack::levels::Chain{.points = {deck.top.rbegin(), deck.top.rend()}}}}, true);
        return;
    }
    std::vector<ShapeDef> pieces;
    for (std::size_t i = 0; i + 1 < deck.top.size(); ++i) {
        if (deck.build == Build::tileBodies || deck.isSolidPiece(i)) {
            add(index, at, {deck.pieceAt(i)}, !deck.isSolidPiece(i));
        } else {
            pieces.push_back(deck.pieceAt(i));
        }
    }
    if (!pieces.empty()) {
        add(index, at, std::move(pieces), true);
    }
}

void Game::add(std::size_t index, Vec2 at, std::vector<ShapeDef> pieces, bool oneWay) {
    const Deck& deck = decks_[index];
    const Body body = world.add({.type = deck.drive == Drive::kinematic ? BodyType::kinematic : BodyType::fixed,
                                 .position = at,
                                 .shapes = std::move(pieces)});
    bodies_.push_back({body, index, oneWay});
    anchors_[index] = body;
    if (oneWay && mechanics) {
        must(mechanics->oneWay().add(body));
    } else if (oneWay && recipe_) {
        for (const Shape piece : shapes(body)) {
            recipe_->add(piece, bounds(piece).upper.y - at.y);
        }
    }
}

void Game::setPresence(Presence to) {
    if (std::exchange(presence_, to) != to) {
        setEnabled(hero, true);
        setType(hero, to == Presence::kinematic ? BodyType::kinematic
                                                : (to == Presence::fixed ? BodyType::fixed : BodyType::dynamic));
        setEnabled(hero, to != Presence::disabled);
        setAwake(hero, true);
    }
}

void Game::driveDecks(float timeStep) {
    for (const auto& [body, index, oneWay] : bodies_) {
        const Deck& deck = decks_[index];
        const Vec2 speed = (static_cast<int>(time_ / deck.leg) % 2 == 0 ? 1.0f : -1.0f) * deck.velocity;
        if (deck.drive == Drive::kinematic) {
            setVelocity(body, speed);
        } else if (deck.drive == Drive::placed) {
            setPose(body, {position(body) + timeStep * speed, 0});
        }
    }
}

bool Game::apply(const Move& move) {
    setPresence(move.presence);
    if (move.figure) {
        figure_ = *move.figure;
        for (const Shape old : shapes(hero)) {
            world.destroy(old);
        }
        for (const ShapeDef& piece : figure_.shapes()) {
            world.addShape(hero, piece);
        }
    }
    if (length(move.carry) > 0) {
        setPose(hero, {position(hero) + move.carry, 0});
    }
    if (length(move.worldShift) > 0) {
        origin_ += move.worldShift;
        for (const Body body : world.bodies()) {
            setPose(body, {position(body) + move.worldShift, 0});
        }
    }
    driveDecks(move.timeStep);
    setGravityScale(hero, move.gravityScale);
    if (move.run || move.rise) {
        setVelocity(hero, {move.run.value_or(velocity(hero).x), move.rise.value_or(velocity(hero).y)});
    }
    if (mechanics && move.request == Request::cancelDrop) {
        must(mechanics->oneWay().cancelDrop(hero));
    }
    return move.request != Request::drop || (mechanics && mechanics->oneWay().dropThrough(hero));
}

void Game::step(float timeStep) {
    if (mechanics) {
        must(mechanics->step(timeStep));
    } else {
        world.step(timeStep);
    }
    if (recipe_) {
        recipe_->afterStep();
    }
    time_ += timeStep;
}

GameState Game::state() const {
    GameState now{figure_, origin_, position(hero) - origin_, velocity(hero), {}, time_, isAwake(hero)};
    for (const Body anchor : anchors_) {
        now.deckPositions.push_back(position(anchor) - origin_);
    }
    return now;
}

Vec2 Game::feetOver(std::size_t deck) const {
    return position(hero) - position(anchors_[deck]) - Vec2{0, figure_.drop};
}

Vec2 Game::velocityOver(std::size_t deck) const {
    return velocity(hero) - velocity(anchors_[deck]);
}

std::optional<std::size_t> Game::deckOf(Body body) const {
    const auto found =
        std::ranges::find_if(bodies_, [body](const DeckBody& each) { return knack::same(each.body, body); });
    return found != bodies_.end() && found->oneWay ? std::optional{found->deck} : std::nullopt;
}

} // namespace trials::one_way
