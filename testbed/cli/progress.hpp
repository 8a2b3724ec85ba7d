#pragma once

#include <string>

namespace testbed {

/// A progress bar on the standard error stream, if that is a terminal. It is wiped when it goes.
class Progress {
public:
    Progress(std::string label, int total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(int done);

private:
    std::string label_;
    int total_;
    bool onTerminal_;
    int shownPercent_ = -1;
};

} // namespace testbed
