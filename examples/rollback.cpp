// Rollback networking. Two peers each guess the other's input, hear the truth up to eight frames late, and play those
// frames again. Arrows and ledges come and go meanwhile. In the end both agree with a game that never had to guess.

#include "game.hpp"

#include <knack/knack.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int frames = 10000;
constexpr int longestDelay = 8; // Frames.

template <typename T>
void require(const knack::Result<T>& status) {
    if (!status) {
        std::puts(status.error().message().c_str());
        std::exit(1);
    }
}

struct Input {
    int run = 0; ///< -1, 0 or 1.
    bool jump = false;
    bool fire = false;

    bool operator==(const Input&) const = default;
};
using Inputs = std::array<Input, 2>;

Input pressedBy(int player, int frame) {
    return {(frame / (25 + 10 * player) + player) % 3 - 1, frame % 70 == 20 * player, frame % (41 + 12 * player) == 7};
}

/// What the game keeps outside the world.
struct Belongings {
    std::array<knack::Body, 2> arrows{};
    std::array<knack::Body, 2> ledges{};
};

class Match {
public:
    Match() {
        require(mechanics.surfaces().add(game_.addBox(Motion::fixed, {0, -0.5f}, 24, 1), {.speed = 0.5f}));
        for (const float side : {-1.0f, 1.0f}) {
            require(mechanics.projectiles().addTarget(game_.addBox(Motion::fixed, {11 * side, 50}, 2, 100)));
        }
    }

    void advance(const Inputs& inputs) {
        for (const knack::StuckEvent& stuck : mechanics.events().stuck) {
            require(mechanics.blast({.origin = stuck.point, .area = knack::disc(6), .impulse = 20, .maxSpeed = 8}));
        }
        for (std::size_t i = 0; i < players_.size(); ++i) {
            act(i, inputs[i]);
        }
        require(mechanics.step(1.0f / 60));
    }

private:
    /// A jump moves the player's ledge overhead, and a shot takes back the player's last arrow.
    void act(std::size_t player, Input input) {
        const knack::Body body = players_[player];
        const b2Vec2 at = Game::positionOf(body);
        const bool jumps = input.jump && at.y < 6 && mechanics.supportOf(body);
        Game::setVelocity(body, {4.0f * static_cast<float>(input.run), jumps ? 9 : Game::velocityOf(body).y});
        if (jumps) {
            const knack::Body ledge = replace(belongings.ledges[player], Motion::fixed, {at.x, at.y + 2}, {3, 0.2f});
            require(mechanics.oneWay().add(ledge));
            require(mechanics.surfaces().add(ledge, {.speed = -1}));
        }
        if (input.fire) {
            const knack::Body arrow = replace(belongings.arrows[player], Motion::dynamic, at, {0.8f, 0.05f});
            Game::setVelocity(arrow, {player == 0 ? 40.0f : -40.0f, 2});
            require(mechanics.projectiles().add(arrow, {.sticking = knack::Sticking::anyPart, .shooter = body}));
        }
    }

    knack::Body replace(knack::Body& body, Motion motion, b2Vec2 position, b2Vec2 size) {
        if (!knack::same(body, knack::Body{})) {
            Game::destroy(body);
        }
        return body = game_.addBox(motion, position, size.x, size.y);
    }

    Game game_;
    std::array<knack::Body, 2> players_{game_.addBox(Motion::dynamic, {-2, 1}, 1, 1),
                                        game_.addBox(Motion::dynamic, {2, 1}, 1, 1)};

public:
    knack::Mechanics mechanics{game_.native()};
    Belongings belongings;
};

// [peer]
class Peer {
public:
    explicit Peer(int player) : own_{player}, other_{1 - player} {}

    /// Plays the next frame, guessing that the other player holds what they last did.
    void play(Input own) {
        frameAt(next_).inputs[own_] = own;
        frameAt(next_).inputs[other_] = lastHeard_;
        simulate(next_++);
    }

    /// Takes the other player's true input for a frame that has been played. Returns whether it rolled back.
    bool hear(int number, Input theirs) {
        lastHeard_ = theirs;
        if (frameAt(number).inputs[other_] == theirs) {
            return false;
        }
        require(match.mechanics.restore(frameAt(number).world));
        match.belongings = frameAt(number).belongings;
        for (; number < next_; ++number) {
            frameAt(number).inputs[other_] = theirs;
            simulate(number);
        }
        return true;
    }

    Match match;

private:
    /// A frame's inputs, and all that there was before it.
    struct Frame {
        Inputs inputs;
        knack::Snapshot world;
        Belongings belongings;
    };

    Frame& frameAt(int number) { return ring_[number % ring_.size()]; }

    void simulate(int number) {
        require(match.mechanics.save(frameAt(number).world));
        frameAt(number).belongings = match.belongings;
        match.advance(frameAt(number).inputs);
    }

    std::array<Frame, longestDelay + 1> ring_;
    int own_;
    int other_;
    Input lastHeard_;
    int next_ = 0;
};
// [/peer]

/// How late a player's input for a frame would reach the other. It also waits for those before it.
int delayOf(int player, int frame) {
    return (frame / 20 * 7 + 4 * player) % (longestDelay + 1);
}

} // namespace

int main() {
    Match punctual;
    std::array<Peer, 2> peers{Peer{0}, Peer{1}};
    std::array<int, 2> delivered{};
    int rollbacks = 0;
    for (int frame = 0; frame < frames + longestDelay; ++frame) {
        if (frame < frames) {
            punctual.advance({pressedBy(0, frame), pressedBy(1, frame)});
            peers[0].play(pressedBy(0, frame));
            peers[1].play(pressedBy(1, frame));
        }
        for (const int sender : {0, 1}) {
            for (int& sent = delivered[sender]; sent < frames && sent + delayOf(sender, sent) <= frame; ++sent) {
                rollbacks += peers[1 - sender].hear(sent, pressedBy(sender, sent)) ? 1 : 0;
            }
        }
    }
    const std::uint64_t truth = *punctual.mechanics.stateHash();
    const bool inSync =
        *peers[0].match.mechanics.stateHash() == truth && *peers[1].match.mechanics.stateHash() == truth;
    std::printf("%d frames, %d rollbacks: %s\n", frames, rollbacks, inSync ? "in sync" : "out of sync");
    return inSync && rollbacks > 0 ? 0 : 1;
}
