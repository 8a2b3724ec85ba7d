#include "harness/family.hpp"

#include <algorithm>
#include <utility>

namespace trials {
namespace {

std::vector<Family>& registeredFamilies() {
    static std::vector<Family> registered;
    return registered;
}

} // namespace

void Trial::measure(std::string_view name, double value) {
    const auto found = std::find_if(measurements_->begin(), measurements_->end(),
                                    [name](const Measurement& measurement) { return measurement.name == name; });
    if (found == measurements_->end()) {
        measurements_->push_back({std::string{name}, {value}});
    } else {
        found->values.push_back(value);
    }
}

Registration::Registration(Family family) {
    registeredFamilies().push_back(std::move(family));
}

Registration::Registration(std::vector<Family> (*makeFamilies)()) {
    for (Family& family : makeFamilies()) {
        registeredFamilies().push_back(std::move(family));
    }
}

const std::vector<Family>& families() {
    return registeredFamilies();
}

} // namespace trials
