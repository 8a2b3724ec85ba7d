#include "harness/run.hpp"

#include "harness/report.hpp"

#include <algorithm>
#include <ostream>
#include <stdexcept>

namespace trials {
namespace {

constexpr int quickDivisor = 10;

int trialCount(const Family& family, const Request& request) {
    if (request.index) {
        return 1;
    }
    return request.trials.value_or(std::max(1, family.defaultTrials / (request.quick ? quickDivisor : 1)));
}

Tally runMethod(const Family& family, const Method& method, const Request& request, std::ostream& errors) {
    Tally tally;
    tally.trials = trialCount(family, request);
    for (int offset = 0; offset < tally.trials; ++offset) {
        const int index = request.index.value_or(offset);
        Trial trial{seedOf(request.seed, family, index), tally.measurements, request.index.has_value()};
        bool passed = false;
        try {
            passed = method.passes(trial);
        } catch (const std::exception& error) {
            errors << family.name << ", " << method.name << ", trial " << index << ": " << error.what() << '\n';
        }
        if (!passed) {
            tally.failures.push_back(index);
        }
        if (trial.failure && (method.name == knackMethod || request.index)) {
            errors << playFailureLine(family, method, request.seed, index, *trial.failure);
        }
    }
    const double share = static_cast<double>(tally.failures.size()) / tally.trials;
    tally.tooManyFailures = method.name == knackMethod && share > family.allowedFailureShare;
    return tally;
}

/// One method in one family.
struct Job {
    const Family* family;
    const Method* method;
};

/// Keeps the jobs whose `nameOf` is `wanted`. If there is none, throws with the names that there are.
template <typename NameOf>
void narrow(std::vector<Job>& jobs, const std::string& kind, const std::string& wanted, NameOf nameOf) {
    if (wanted.empty()) {
        return;
    }
    std::string choices;
    for (const Job& job : jobs) {
        if ((choices + ' ').find(' ' + nameOf(job) + ' ') == std::string::npos) {
            choices += ' ' + nameOf(job);
        }
    }
    std::erase_if(jobs, [&](const Job& job) { return nameOf(job) != wanted; });
    if (jobs.empty()) {
        throw std::invalid_argument{"There is no " + kind + " \"" + wanted + "\". Choose from:" + choices};
    }
}

std::vector<Job> selectJobs(const std::vector<Family>& candidates, const Request& request) {
    std::vector<Job> jobs;
    for (const Family& family : candidates) {
        for (const Method& method : family.methods) {
            jobs.push_back({&family, &method});
        }
    }
    narrow(jobs, "mechanic", request.mechanic, [](const Job& job) { return job.family->mechanic; });
    narrow(jobs, "family", request.family, [](const Job& job) { return job.family->name; });
    narrow(jobs, "method", request.method, [](const Job& job) { return job.method->name; });
    return jobs;
}

} // namespace

ExitCode run(const std::vector<Family>& candidates, const Request& request, std::ostream& out, std::ostream& errors) {
    std::vector<Job> jobs;
    try {
        jobs = selectJobs(candidates, request);
    } catch (const std::invalid_argument& error) {
        errors << error.what() << '\n';
        return ExitCode::badRequest;
    }

    ExitCode exitCode = ExitCode::passed;
    const Family* previous = nullptr;
    for (const auto& [family, method] : jobs) {
        const Tally tally = runMethod(*family, *method, request, errors);
        if (request.json) {
            out << jsonLine(*family, *method, tally);
        } else {
            out << (family == previous ? "" : heading(*family)) << tableRows(*method, tally);
        }
        out.flush();
        previous = family;
        if (tally.tooManyFailures) {
            errors << complaint(*family, tally, request.seed);
            exitCode = ExitCode::failed;
        }
    }
    return exitCode;
}

} // namespace trials
