// Two peers of a networked game, whose inputs reach each other late. The oracle is a game that knows them in time.

#include "harness/family.hpp"

#include "lookahead/scripted_game.hpp"

#include <optional>

namespace trials::lookahead {
namespace {

constexpr int matchFrames = 10000;
constexpr int longestDelay = 8; // Frames.

using Inputs = std::array<std::uint64_t, 2>;

/// Any change of input changes all that the script does, so a wrong guess makes and destroys the wrong things.
void playFrame(ScriptedGame& game, int frame, const Inputs& inputs) {
    game.act(inputs[0] + 3 * inputs[1] + static_cast<std::uint64_t>(frame));
    game.step();
}

class Peer {
public:
    Peer(std::uint64_t seed, std::size_t player, const std::vector<Inputs>& truth)
        : game{seed}, other_{1 - player}, truth_{truth} {}

    /// Takes in the other's inputs up to a frame, mends the past if it guessed wrong, and plays up to `present`.
    void catchUp(int heardUpTo, int present) {
        std::optional<int> firstWrong;
        for (; heard_ < heardUpTo; ++heard_) {
            if (!firstWrong && heard_ < next_ && guesses_[heard_ % guesses_.size()] != truth_[heard_][other_]) {
                firstWrong = heard_;
            }
        }
        if (firstWrong) {
            sandbox::must(game.mechanics.restore(ring_[*firstWrong % ring_.size()]));
            next_ = *firstWrong;
            ++rollbacks;
        }
        for (; next_ < present; ++next_) {
            Inputs inputs = truth_[next_];
            inputs[other_] = heard_ == 0 ? 0 : truth_[std::min(next_, heard_ - 1)][other_];
            guesses_[next_ % guesses_.size()] = inputs[other_];
            sandbox::must(game.mechanics.save(ring_[next_ % ring_.size()]));
            playFrame(game, next_, inputs);
        }
    }

    ScriptedGame game;
    int rollbacks = 0;

private:
    std::size_t other_;
    const std::vector<Inputs>& truth_;
    std::array<knack::Snapshot, longestDelay + 1> ring_;
    std::array<std::uint64_t, longestDelay + 1> guesses_{};
    int heard_ = 0;
    int next_ = 0;
};

bool peersAgree(Trial& trial) {
    const std::uint64_t seed = trial.bits();
    std::vector<Inputs> truth;
    ScriptedGame punctual{seed};
    std::array peers{Peer{seed, 0, truth}, Peer{seed, 1, truth}};
    for (int frame = 0; frame < matchFrames; ++frame) {
        Inputs inputs = truth.empty() ? Inputs{} : truth.back();
        for (std::uint64_t& input : inputs) {
            input = trial.chance(0.1f) ? trial.bits() : input;
        }
        truth.push_back(inputs);
        playFrame(punctual, frame, inputs);
        for (Peer& peer : peers) {
            const int delay = frame + 1 == matchFrames ? 0 : trial.integer(0, longestDelay);
            peer.catchUp(frame + 1 - delay, frame + 1);
            if (delay == 0 && peer.game.hashes() != punctual.hashes()) {
                return false;
            }
        }
    }
    trial.measure("rollbacks", static_cast<float>(peers[0].rollbacks + peers[1].rollbacks));
    return peers[0].rollbacks > 0 && peers[1].rollbacks > 0;
}

const Registration peerMatches{{.mechanic = "lookahead",
                                .name = "peers",
                                .methods = {{"knack", peersAgree}},
                                .allowedFailureShare = 0,
                                .defaultTrials = 2}};

} // namespace
} // namespace trials::lookahead
