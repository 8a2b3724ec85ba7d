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

std::uint64_t seedOf(std::uint64_t seed, const Family& family, int index) {
    const auto mix = [&seed](std::uint64_t value) { seed = sandbox::Random{seed}.bits() ^ value; };
    for (const char letter : family.mechanic + '/' + family.name) {
        mix(static_cast<unsigned char>(letter));
    }
    mix(static_cast<std::uint64_t>(index));
    return sandbox::Random{seed}.bits();
}

const std::vector<Family>& families() {
    return registeredFamilies();
}

} // namespace trials
