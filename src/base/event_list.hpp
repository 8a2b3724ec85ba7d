#pragma once

#include "base/heap_bytes.hpp"

#include <knack/events.hpp>

#include <span>
#include <tuple>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// One list of Events, and the members of its events that name a body or shape.
template <typename Event, typename... Members>
struct EventKind {
    constexpr explicit EventKind(std::span<const Event> Events::* member, Members... named)
        : list{member}, natives{named...} {}

    using List = std::vector<Event>;
    std::span<const Event> Events::* list;
    std::tuple<Members...> natives;
};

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

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(pending_, published_); }

private:
    std::vector<Event> pending_;
    std::vector<Event> published_;
};

} // namespace knack::inline KNACK_PORT::detail
