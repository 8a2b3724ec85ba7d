#include "one_way/sides.hpp"

#include <algorithm>

namespace trials::one_way {

bool isThrough(const Deck& deck, const Game& game, std::size_t index) {
    const Vec2 feet = game.feetOver(index);
    return feet.y + game.figure().height / 2 < deck.heightAt(feet.x) - deck.thickness / 2;
}

bool isWellOver(const Figure& figure, const Clearance& clearance) {
    return clearance.overlap > (figure.foot == Foot::flat ? 0.1f : figure.width / 2);
}

void SideTracker::afterMove(const Move& move, Vec2 centreBefore) {
    if (length(move.carry) > game_.figure().width / 2) {
        noteTeleport(centreBefore);
    }
    observe(Phase::moved);
    // A hero that the game itself has put through a deck is on its front no longer.
    for (std::size_t i = 0; i < decks_.size(); ++i) {
        if (relations_[i].side == Side::front && (length(move.carry) > 0 || !relations_[i].touched) &&
            isThrough(decks_[i], game_, i)) {
            forgetSide(i);
        }
    }
    noteRequest(move.request);
    for (Relation& relation : relations_) {
        relation.sideBefore = relation.side;
    }
    startX_ = game_.feet().x;
}

void SideTracker::afterStep(const Move& move) {
    started_ = true;
    wasColliding_ = colliding_ && length(move.carry) == 0;
    colliding_ = move.presence == Presence::dynamic;
    readContacts();
    observe(Phase::stepped);
}

// A hero that is put into a deck came from behind if it was in that platform already, or lower. If it was in another
// on that level, as when it wraps from one ledge to the next, either side is right.
void SideTracker::noteTeleport(Vec2 centreBefore) {
    const float height = game_.figure().height;
    const bool wasInAny = std::ranges::any_of(relations_, [height](const Relation& each) {
        return each.side != Side::front && each.clearance.overlap > 0 && each.clearance.height > -2 * height;
    });
    for (std::size_t i = 0; i < decks_.size(); ++i) {
        Relation& relation = relations_[i];
        const Vec2 feet = game_.feetOver(i);
        const float level = game_.feet().y - feet.y + decks_[i].heightAt(feet.x);
        const bool wasInside = decks_[i].build != Build::tileBodies && relation.side == Side::behind &&
                               relation.clearance.overlap > 0 && relation.clearance.height > -game_.figure().height / 2;
        const bool stays = relation.side == Side::front ? centreBefore.y - (wasInAny ? height / 2 : 0) > level + 0.3f
                                                        : wasInside || centreBefore.y < level - 0.3f;
        if (!stays || relation.side == Side::dropping) {
            relation.side = Side::either;
            relation.clearance.overlap = game_.figure().width;
        }
    }
}

void SideTracker::noteRequest(Request request) {
    for (Relation& relation : relations_) {
        const float height = relation.clearance.height;
        if (request == Request::drop && relation.side != Side::behind && height < 0.15f) {
            const bool stands = relation.side == Side::front && height > standingFrom && height < standingTo;
            relation.side = stands ? Side::dropping : Side::either;
            relation.dropLeft = 3;
            relation.fromFront = false;
            relation.sunkAtDrop = std::max(0.0f, -height);
        } else if (request == Request::cancelDrop && relation.side == Side::dropping) {
            relation.side = height > standingFrom ? Side::front : Side::either;
            relation.dropLeft = 0;
        }
    }
}

void SideTracker::readContacts() {
    situation_.grounded = false;
    onSolid_ = false;
    for (Relation& relation : relations_) {
        relation.touched = false;
    }
    for (const Contact& contact : colliding_ ? contacts(game_.hero) : std::vector<Contact>{}) {
        const bool heroFirst = knack::same(bodyOf(contact.shapeA), game_.hero);
        const bool under = (heroFirst ? -contact.normal.y : contact.normal.y) > 0.05f;
        situation_.grounded = situation_.grounded || under;
        if (const auto deck = game_.deckOf(bodyOf(heroFirst ? contact.shapeB : contact.shapeA))) {
            relations_[*deck].touched = true;
        } else {
            onSolid_ = onSolid_ || (under && game_.feet().y > groundHeight + 0.1f);
        }
    }
}

float SideTracker::sinkBeside(std::size_t deck) const {
    float sink = std::max(0.0f, groundHeight - game_.feet().y);
    for (std::size_t i = 0; i < decks_.size(); ++i) {
        const Relation& other = relations_[i];
        if ((i != deck && (other.touched || other.side == Side::front)) || onSolid_) {
            sink = std::max(sink, other.side == Side::behind && !onSolid_ ? 0 : -other.clearance.height);
        }
    }
    return sink;
}

template <typename Matches>
bool SideTracker::anyPiece(std::size_t deck, Matches matches) const {
    const Vec2 feet = game_.feetOver(deck);
    const float reach = game_.figure().width / 2 + standingTo;
    const std::vector<Vec2>& top = decks_[deck].top;
    for (std::size_t i = 0; i + 1 < top.size() && top[i].x < feet.x + reach; ++i) {
        if (top[i + 1].x > feet.x - reach && matches(i, clearanceOfPiece(decks_[deck], i, game_.figure(), feet))) {
            return true;
        }
    }
    return false;
}

bool SideTracker::isInSolidTile(std::size_t deck) const {
    return anyPiece(deck, [&](std::size_t index, const Clearance& piece) {
        return decks_[deck].isSolidPiece(index) && piece.overlap > -surelyBehind && piece.height < surelyBehind &&
               piece.height > -game_.figure().height;
    });
}

bool SideTracker::crossedSolidTile(std::size_t deck) const {
    const auto [from, to] = std::minmax({game_.feetOver(deck).x, game_.feetOver(deck).x + startX_ - game_.feet().x});
    const std::vector<Vec2>& top = decks_[deck].top;
    for (std::size_t i = 0; i + 1 < top.size(); ++i) {
        if (decks_[deck].isSolidPiece(i) && top[i].x < to && top[i + 1].x > from) {
            return true;
        }
    }
    return false;
}

bool SideTracker::isAtRampFoot(std::size_t deck) const {
    const auto carries = [&](const Relation& other) {
        return &other != &relations_[deck] && other.side != Side::behind &&
               (other.touched || (other.side == Side::front && other.clearance.height < -surelyBehind));
    };
    const auto isUnderFeet = [sink = sinkBeside(deck)](std::size_t, const Clearance& piece) {
        return piece.overlap > 0 && piece.height + sink > surelyBehind;
    };
    return (game_.feet().y < groundHeight - surelyBehind || std::ranges::any_of(relations_, carries)) &&
           anyPiece(deck, isUnderFeet);
}

bool SideTracker::stands(std::size_t deck) const {
    const auto isSteepAndNear = [](std::size_t, const Clearance& piece) {
        return piece.height < 2 * standingTo && std::abs(piece.slope) >= 1;
    };
    const Clearance& now = relations_[deck].clearance;
    const Vec2 speed = game_.velocityOver(deck);
    return relations_[deck].side == Side::front && now.height > standingFrom && now.height < standingTo &&
           std::max(speed.y, speed.y - now.slope * speed.x) < 0.5f && !anyPiece(deck, isSteepAndNear) &&
           std::ranges::none_of(relations_, [](const Relation& each) { return each.dropLeft > 0; });
}

// Even a solid chain can let a hero sink in for a while, so there it says nothing until every shape is through.
bool SideTracker::wasLetIn(std::size_t deck) const {
    const Relation& relation = relations_[deck];
    const float highestCentre = relation.clearance.height + (game_.figure().height + game_.figure().radius()) / 2;
    return !relation.fromFront && !relation.touched && colliding_ && wasColliding_ && isAwake(game_.hero) &&
           (decks_[deck].build != Build::chain || relation.dropLeft > 0 || highestCentre < 0);
}

Side SideTracker::nextSide(std::size_t deck, const Clearance& last, Phase phase) const {
    const Relation& relation = relations_[deck];
    const Clearance& now = relation.clearance;
    const float excused = sinkBeside(deck) + (relation.dropLeft > 0 ? relation.sunkAtDrop : 0);
    const auto isUnder = [excused](const Clearance& clearance) {
        return (clearance.height + excused) / sandbox::portable::hypot(1.0f, clearance.slope) < surelyBehind;
    };
    const auto sideIf = [](bool holds, Side side) { return holds ? side : Side::either; };
    if (now.overlap <= 0) {
        return sideIf(isUnder(now) && !relation.touched && (last.overlap <= 0 || relation.side == Side::behind),
                      Side::behind);
    }
    const bool stepped = phase == Phase::stepped;
    switch (relation.side) {
    case Side::behind: return sideIf(isUnder(now), Side::behind);
    case Side::front: return sideIf(isWellOver(game_.figure(), now), Side::front);
    case Side::dropping:
        return sideIf(!(stepped && (situation_.grounded || crossedSolidTile(deck))) && now.height >= surelyBehind &&
                          now.height <= 0.04f,
                      Side::dropping);
    default:
        return sideIf(stepped && wasLetIn(deck) && isUnder(now) && isUnder(last) && isWellOver(game_.figure(), last),
                      Side::behind);
    }
}

void SideTracker::observe(Phase phase) {
    situation_.critical = false;
    for (std::size_t i = 0; i < decks_.size(); ++i) {
        Relation& relation = relations_[i];
        const Clearance last =
            std::exchange(relation.clearance, clearanceOf(decks_[i], game_.figure(), game_.feetOver(i)));
        const Clearance& now = relation.clearance;
        relation.side = nextSide(i, last, phase);
        if (relation.side == Side::behind && (isInSolidTile(i) || isAtRampFoot(i))) {
            relation.side = Side::either;
            relation.fromFront = true;
        }
        const bool isClear = now.overlap <= 0 || now.height < -game_.figure().height - decks_[i].thickness;
        relation.fromFront = relation.side == Side::front || relation.touched ||
                             (!isClear && (relation.fromFront || (last.overlap <= 0 && now.height > surelyBehind)));
        relation.dropLeft -=
            phase == Phase::stepped && (now.height > 0.1f || now.height < -0.5f || relation.touched) ? 1 : 0;
        if (started_ && now.height > 0 && isWellOver(game_.figure(), now) && relation.side != Side::dropping &&
            relation.dropLeft <= 0) {
            relation.side = Side::front;
        }
        situation_.critical = situation_.critical || (now.overlap > 0 && std::abs(now.height) < 0.15f &&
                                                      std::abs(now.height - last.height) > 0.02f);
    }
}

} // namespace trials::one_way
