#pragma once

#include "runtime/lookahead/event_log.hpp"
#include "runtime/lookahead/simulation.hpp"
#include "runtime/lookahead/tracker.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Runs look-aheads: it is what is inside a LookAheadBuffer, and behind a Future.
class LookAheadRunner {
public:
    /// The options have been checked.
    Result<Forecast> run(Mechanics& live, const LookAheadOptions& options);
    [[nodiscard]] bool isRunning() const { return simulation_ != nullptr; }

private:
    friend class knack::Future;

    [[nodiscard]] ExceptionTrap& trap() const { return Core::of(*live_).context.hook.trap(); }
    Forecast attempt(const LookAheadOptions& options);
    template <typename Native>
    void admit(Native original);
    template <typename Native>
    [[nodiscard]] Native originalOf(const IdTable<Native>& table, Native simulated) const;
    [[nodiscard]] Body originalOf(Body simulated) const;
    [[nodiscard]] Shape originalOf(Shape simulated) const;

    Future future_{*this};
    WatchList watchList_;
    InPlaceSimulation inPlace_{watchList_};
    CopiedSimulation copied_{watchList_};
    Tracker tracker_{watchList_};
    EventLog events_;
    std::vector<Body> chosen_;

    Simulation* simulation_ = nullptr;
    Mechanics* live_ = nullptr;
    Mechanics* simulated_ = nullptr;
    int attempt_ = 0;
    int step_ = 0;
    bool stopped_ = false;
};

} // namespace knack::inline KNACK_PORT::detail
