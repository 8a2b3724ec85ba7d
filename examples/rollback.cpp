// Rollback netcode in small. The other player's inputs arrive late, so the game guesses them, and when a guess proves
// wrong it goes back and plays those frames again. It ends in the very state of a peer that had every input on time.

#include <knack/knack.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>

#if KNACK_BOX2D == 24

namespace {

constexpr int frames = 300;
constexpr int latency = 6; // Frames.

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

    bool operator==(const Input&) const = default;
};

Input pressedBy(int player, int frame) {
    return {(frame / (25 + 10 * player) + player) % 3 - 1, frame % 70 == 20 * player};
}

/// All of its state is in the world. Whatever else a game has, it saves beside the snapshot.
class Game {
public:
    Game() {
        require(mechanics.surfaces().add(addBox(b2_staticBody, {0, -0.5f}, {30, 0.5f}), {.speed = 0.5f}));
        require(mechanics.oneWay().add(addBox(b2_staticBody, {0, 2.5f}, {4, 0.25f})));
        players_ = {addBox(b2_dynamicBody, {-1, 1}, {0.5f, 0.75f}), addBox(b2_dynamicBody, {1, 1}, {0.5f, 0.75f})};
    }

    void advance(const std::array<Input, 2>& inputs) {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            players_[i]->ApplyForceToCenter({15.0f * static_cast<float>(inputs[i].run), 0}, true);
            if (inputs[i].jump && mechanics.supportOf(players_[i])) {
                players_[i]->ApplyLinearImpulseToCenter({0, 12}, true);
            }
        }
        require(mechanics.step(1.0f / 60));
    }

    b2World world{{0, -10}};
    knack::Mechanics mechanics{world};

private:
    b2Body* addBox(b2BodyType type, b2Vec2 position, b2Vec2 halfSize) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        def.fixedRotation = true;
        b2PolygonShape box;
        box.SetAsBox(halfSize.x, halfSize.y);
        b2Body* body = world.CreateBody(&def);
        body->CreateFixture(&box, 1);
        return body;
    }

    std::array<b2Body*, 2> players_{};
};

// [peer]
class Peer {
public:
    /// Plays the next frame, guessing that the other player holds what they last did.
    void play(Input own) {
        slotOf(next_).inputs = {own, lastHeard_};
        simulate(next_++);
    }

    /// Takes the other player's true input for a frame that has been played. Returns whether it rolled back.
    bool hear(int frame, Input theirs) {
        lastHeard_ = theirs;
        if (slotOf(frame).inputs[1] == theirs) {
            return false;
        }
        require(game.mechanics.restore(slotOf(frame).before));
        for (; frame < next_; ++frame) {
            slotOf(frame).inputs[1] = theirs;
            simulate(frame);
        }
        return true;
    }

    Game game;

private:
    struct Slot {
        knack::Snapshot before;
        std::array<Input, 2> inputs;
    };

    Slot& slotOf(int frame) { return ring_[frame % ring_.size()]; }

    void simulate(int frame) {
        require(game.mechanics.save(slotOf(frame).before));
        game.advance(slotOf(frame).inputs);
    }

    std::array<Slot, latency + 1> ring_;
    Input lastHeard_;
    int next_ = 0;
};
// [/peer]

} // namespace

int main() {
    Game punctual;
    Peer peer;
    int rollbacks = 0;
    for (int frame = 0; frame < frames + latency; ++frame) {
        if (frame < frames) {
            punctual.advance({pressedBy(0, frame), pressedBy(1, frame)});
            peer.play(pressedBy(0, frame));
        }
        if (frame >= latency && peer.hear(frame - latency, pressedBy(1, frame - latency))) {
            ++rollbacks;
        }
    }
    const bool inSync = *peer.game.mechanics.stateHash() == *punctual.mechanics.stateHash();
    std::printf("%d frames, %d rollbacks: %s\n", frames, rollbacks, inSync ? "in sync" : "out of sync");
    return inSync && rollbacks > 0 ? 0 : 1;
}

#else

// Box2D 3.1 has no snapshots, and Knack says so.
int main() {
    const b2WorldDef def = b2DefaultWorldDef();
    const b2WorldId world = b2CreateWorld(&def);
    knack::Snapshot snapshot;
    const knack::Status saved = knack::Mechanics{world}.save(snapshot);
    std::puts(saved.error().message().c_str());
    b2DestroyWorld(world);
    return saved.error().code == knack::ErrorCode::unsupported ? 0 : 1;
}

#endif
