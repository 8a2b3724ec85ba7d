#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace testbed {

Progress::Progress(std::string label, int total)
    : label_{std::move(label)}, total_{std::max(total, 1)}, onTerminal_{isatty(fileno(stderr)) != 0} {}

Progress::~Progress() {
    if (shownPercent_ >= 0) {
        std::fputs("\r\033[K", stderr);
    }
}

void Progress::show(int done) {
    constexpr int width = 30;
    const int percent = static_cast<int>(100LL * done / total_);
    if (onTerminal_ && percent != shownPercent_) {
        shownPercent_ = percent;
        fmt::print(stderr, "\r{} [{:.<{}}] {:3}%", label_, std::string(width * percent / 100, '#'), width, percent);
    }
}

} // namespace testbed
