#pragma once

#include "lookahead/event_log.hpp"
#include "lookahead/stage.hpp"
#include "lookahead/tracker.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Runs look-aheads: it is what is inside a LookAheadBuffer, and behind a Future.
class Rehearsal {
public:
    /// The options have been checked.
    Result<Forecast> run(Mechanics& live, const LookAheadOptions& options);
    [[nodiscard]] bool isRunning() const { return stage_ != nullptr; }

private:
    friend class knack::Future;

    [[nodiscard]] ExceptionTrap& trap() const { return Core::of(*live_).context.hook.trap(); }
    Forecast attempt(const LookAheadOptions& options);
    template <typename Native>
    void admit(Native original);
    template <typename Native>
    [[nodiscard]] Native originalOf(const TwinTable<Native>& table, Native simulated) const;
    [[nodiscard]] Body originalOf(Body simulated) const;
    [[nodiscard]] Shape originalOf(Shape simulated) const;

    Future future_{*this};
    Audience audience_;
    LiveStage liveStage_{audience_};
    CopyStage copyStage_{audience_};
    Tracker tracker_{audience_};
    EventLog events_;
    std::vector<Body> chosen_;

    Stage* stage_ = nullptr;
    Mechanics* live_ = nullptr;
    Mechanics* simulated_ = nullptr;
    int attempt_ = 0;
    int step_ = 0;
    bool stopped_ = false;
};

} // namespace knack::inline KNACK_PORT::detail
