#include <sandbox/must.hpp>

#include <stdexcept>

namespace sandbox {

void fail(const std::string& message) {
    throw std::runtime_error{message};
}

} // namespace sandbox
