#pragma once

#include "engine/body_state.hpp"

#include <optional>

#include <knack/preview.hpp>

namespace knack::inline KNACK_PORT::detail {

/// What fields and water do to a body in one step.
struct FieldEffect {
    Load load{};        ///< All of it.
    Vec2 gravity{0, 0}; ///< That the body feels, the world's included, in m/s².
    Vec2 push{0, 0};    ///< The acceleration from all else but water and ground friction.
    float submerged = 0;
    Vec2 current{0, 0}; ///< The velocity of the water that it is in.
};

/// How the layers under the fields ask about them. Every call only reads, so any thread may make it between steps.
class FieldSource {
public:
    FieldSource(const FieldSource&) = delete;
    FieldSource& operator=(const FieldSource&) = delete;
    virtual ~FieldSource();

    [[nodiscard]] virtual bool isEmpty() const = 0;
    [[nodiscard]] virtual Vec2 gravityOn(Body body) const = 0;
    [[nodiscard]] virtual FieldEffect effectOn(Body body) const = 0;
    /// What has been applied to a body for the step under way.
    [[nodiscard]] virtual Load loadOn(Body body) const = 0;

    /// A link for a body, or for a ball if that is none. It is empty if there are no fields.
    [[nodiscard]] FieldLink linkFor(Body body, const Ball& ball = {}) const;
    [[nodiscard]] static bool isLinked(const Flight& flight) { return flight.fields.source_ != nullptr; }
    /// Whether what a flight is linked to, if anything, may be read.
    static Status checkLink(const Flight& flight);
    /// The flight must be linked, and checked.
    [[nodiscard]] static FieldEffect effectOn(const Flight& flight, const BodyState& state) {
        const FieldLink& link = flight.fields;
        return link.source_->effectOnFlyer(link.body_, {.radius = link.radius_, .category = link.category_}, flight,
                                           state);
    }

    /// A box around all the fields of a linked flight, unless one of them is everywhere.
    [[nodiscard]] static std::optional<Box> boundsFor(const Flight& flight) { return flight.fields.source_->bounds(); }

protected:
    FieldSource();

private:
    [[nodiscard]] virtual std::optional<Box> bounds() const = 0;
    virtual Status admitFlyer(Body body) const = 0;
    [[nodiscard]] virtual FieldEffect effectOnFlyer(Body body, const Ball& ball, const Flight& flight,
                                                    const BodyState& state) const = 0;

    // A Flight is plain data that may outlive its world, so the sources that exist are listed.
    std::uint64_t serial_;
    FieldSource* older_;
};

} // namespace knack::inline KNACK_PORT::detail
