#pragma once

#include "math/vector.hpp"

#include <knack/result.hpp>
#include <knack/stepping.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The largest magnitude accepted for any quantity. Squares and products of two stay far from overflowing a float.
inline constexpr float largestValue = 1e9f;

/// Checks arguments one after another, and keeps the first fault:
/// `Checks{}.finite("speed", speed).positive("radius", radius).status()`.
class Checks {
public:
    Checks& that(bool holds, std::string_view field, std::string_view cause) {
        if (!holds && status_) {
            status_ = Error{ErrorCode::invalidArgument, field, cause};
        }
        return *this;
    }

    /// Takes in the outcome of another check.
    Checks& also(const Status& other) {
        if (status_) {
            status_ = other;
        }
        return *this;
    }

    Checks& finite(std::string_view field, float value) {
        return that(std::isfinite(value), field, "must be finite")
            .that(std::abs(value) <= largestValue, field, "must be between -1e9 and 1e9");
    }
    Checks& finite(std::string_view field, Vec2 value) { return finite(field, value.x).finite(field, value.y); }
    /// For a mass, an inertia, a force or an impulse. At one density they grow with up to the fourth power of the
    /// length unit, and so does their limit.
    Checks& massive(std::string_view field, float value) {
        const float area = std::max(1.0f, unitsPerMetre() * unitsPerMetre());
        return finite(field, value / (area * area));
    }

    Checks& positive(std::string_view field, float value) {
        return finite(field, value).that(value > 0, field, "must be above 0");
    }
    Checks& notNegative(std::string_view field, float value) {
        return finite(field, value).that(value >= 0, field, "must not be negative");
    }
    Checks& share(std::string_view field, float value) {
        return finite(field, value).that(value >= 0 && value <= 1, field, "must be from 0 to 1");
    }
    Checks& direction(std::string_view field, Vec2 value) {
        return finite(field, value).that(lengthSquared(unit(value)) > 0, field, "must not be zero");
    }

    /// `last` is the enum's last value.
    template <typename Enum>
    Checks& oneOf(std::string_view field, Enum value, Enum last) {
        return that(value >= Enum{} && value <= last, field, "is not one of the enum's values");
    }

    Status status() const { return status_; }

private:
    Status status_;
};

inline bool isCount(int value, int least) {
    constexpr int mostRepeats = 1000;
    return value >= least && value <= mostRepeats;
}

inline bool isTimeStep(float value) {
    constexpr float shortestStep = 1e-6f;
    constexpr float longestStep = 10;
    return value >= shortestStep && value <= longestStep;
}

inline Status checkStepping(const Stepping& stepping) {
    return Checks{}
        .positive("timeStep", stepping.timeStep)
        .that(isTimeStep(stepping.timeStep), "timeStep", "must be from 0.000001 to 10 seconds")
        .that(isCount(stepping.subSteps, 1), "subSteps", "must be from 1 to 1000")
        .that(isCount(stepping.velocityIterations, 1), "velocityIterations", "must be from 1 to 1000")
        .that(isCount(stepping.positionIterations, 0), "positionIterations", "must be from 0 to 1000")
        .status();
}

} // namespace knack::inline KNACK_PORT::detail
