#include "harness/play.hpp"

#include <utility>

namespace trials {

Method playMethod(std::string name, PlayMaker make) {
    const auto passes = [make](Trial& trial) {
        const std::unique_ptr<Play> play = make(trial);
        for (int step = 1; !play->isOver(); ++step) {
            if (Violation violation = play->step()) {
                trial.failure = {step, *std::move(violation)};
                return false;
            }
        }
        return true;
    };
    return {std::move(name), passes, std::move(make)};
}

Family playFamily(std::string mechanic, std::vector<Method> methods, int count) {
    return {std::move(mechanic), std::string{playFamilyName}, std::move(methods), 0, count};
}

} // namespace trials
