#pragma once

#include "prediction/preview/buffer.hpp"
#include "prediction/preview/previewer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Answers the single-body solver's questions from the real world and Knack's mechanics, and collects its pushes in the
/// buffer.
class WorldEnvironment final : public CollisionEnvironment {
public:
    /// `ball` is null if the flyer is a body.
    WorldEnvironment(const Previewer& previewer, const Ball* ball, const IntegratorParams& params,
                     PreviewBuffer& buffer)
        : previewer_{previewer}, ball_{ball}, params_{params}, buffer_{buffer} {}

    /// `last` is the flyer at the start of the step before.
    void beginStep(int step, const BodyState& last, const BodyState& body);

    std::span<const Pairing> pairingsAlong(const Transform& from, const Transform& to) override {
        return buffer_.surroundings.pairingsAlong(from, to);
    }
    bool isSolid(const Pairing& pairing, const BodyState& body, float fraction, Occurrence occurrence,
                 Vec2 normal) override;
    [[nodiscard]] Mix mixOf(const Pairing& pairing, const BodyState& body, float fraction, Vec2 point,
                            Vec2 normal) const override;
    void report(const Push& push) override { buffer_.pushes.push_back(push); }

private:
    struct Answer {
        bool stops = true;
        float distance = 0;
    };

    [[nodiscard]] Answer askRule(const Pairing& pairing, const BodyState& body, float fraction, Occurrence occurrence,
                                 Vec2 normal) const;
    /// The flyer moved on until it touches, which is where a real step judges a candidate.
    [[nodiscard]] BodyState carriedToTouch(const Pairing& pairing, const BodyState& body, float fraction) const;
    [[nodiscard]] bool isOver(const Passing& passing, const BodyState& body) const;

    const Previewer& previewer_;
    const Ball* ball_;
    const IntegratorParams& params_;
    PreviewBuffer& buffer_;
    int step_ = 0;
    BodyState last_{};    ///< At the start of the step before.
    BodyState current_{}; ///< At the start of this step.
};

} // namespace knack::inline KNACK_PORT::detail
