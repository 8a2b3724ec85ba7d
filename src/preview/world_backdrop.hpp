#pragma once

#include "preview/buffer.hpp"
#include "preview/previewer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Answers a solo step's questions from the real world and Knack's mechanics, and collects its pushes in the buffer.
class WorldBackdrop final : public Backdrop {
public:
    /// `ball` is null if the flyer is a body.
    WorldBackdrop(const Previewer& previewer, const Ball* ball, const StepLaw& law, PreviewBuffer& buffer)
        : previewer_{previewer}, ball_{ball}, law_{law}, buffer_{buffer} {}

    /// `last` is the flyer at the start of the step before.
    void beginStep(int step, const Flying& last, const Flying& body);

    std::span<const Pairing> pairingsAlong(const Transform& from, const Transform& to) override {
        return buffer_.surroundings.pairingsAlong(from, to);
    }
    bool isSolid(const Pairing& pairing, const Flying& body, float fraction, Occurrence occurrence,
                 Vec2 normal) override;
    [[nodiscard]] Mix mixOf(const Pairing& pairing, const Flying& body, float fraction, Vec2 point,
                            Vec2 normal) const override;
    void report(const Push& push) override { buffer_.pushes.push_back(push); }

private:
    struct Answer {
        bool stops = true;
        float distance = 0;
    };

    [[nodiscard]] Answer askRule(const Pairing& pairing, const Flying& body, float fraction, Occurrence occurrence,
                                 Vec2 normal) const;
    /// The flyer moved on until it touches, which is where a real step judges a candidate.
    [[nodiscard]] Flying carriedToTouch(const Pairing& pairing, const Flying& body, float fraction) const;
    [[nodiscard]] bool isOver(const Passing& passing, const Flying& body) const;

    const Previewer& previewer_;
    const Ball* ball_;
    const StepLaw& law_;
    PreviewBuffer& buffer_;
    int step_ = 0;
    Flying last_{};    ///< At the start of the step before.
    Flying current_{}; ///< At the start of this step.
};

/// The move that takes a body from one state to another.
inline Motion motionBetween(const Flying& from, const Flying& to, Vec2 localCentre) {
    const Rotation turn = compose(to.transform.q, inverse(from.transform.q));
    return {from.transform, localCentre, to.centre - from.centre, angleOf(turn)};
}

} // namespace knack::inline KNACK_PORT::detail
