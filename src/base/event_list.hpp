#pragma once

#include <knack/engine.hpp>

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// Events gather unseen until a step ends, so the list that the game is reading never changes under it.
template <typename Event>
class EventList {
public:
    void add(const Event& event) { pending_.push_back(event); }
    [[nodiscard]] std::span<Event> pending() { return pending_; }
    [[nodiscard]] std::span<const Event> published() const { return published_; }

    void publish() {
        published_.assign(pending_.begin(), pending_.end());
        pending_.clear();
    }

private:
    std::vector<Event> pending_;
    std::vector<Event> published_;
};

} // namespace knack::inline KNACK_PORT::detail
