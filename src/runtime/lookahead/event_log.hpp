#pragma once

#include <knack/events.hpp>

#include <array>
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

inline constexpr std::tuple eventKinds{
    EventKind{&Events::landed, &LandedEvent::shape, &LandedEvent::body},
    EventKind{&Events::beganPassing, &PassEvent::body},
    EventKind{&Events::endedPassing, &PassEvent::body},
    EventKind{&Events::stuck, &Impact::body, &Impact::shape, &Impact::target},
    EventKind{&Events::bounced, &Impact::body, &Impact::shape, &Impact::target},
    EventKind{&Events::pierced, &Impact::body, &Impact::shape, &Impact::target},
    EventKind{&Events::released, &Impact::body, &Impact::shape, &Impact::target},
    EventKind{&Events::blastHits, &BlastHit::body},
};

static_assert(sizeof(Events) == std::tuple_size_v<decltype(eventKinds)> * sizeof(std::span<const LandedEvent>),
              "Each list of Events needs a line in eventKinds.");

/// Knack's events over many steps.
class EventLog {
public:
    void clear() {
        std::apply([](auto&... list) { (list.clear(), ...); }, lists_);
        ends_.assign(1, {});
        blastShapes_.clear();
    }

    /// Adds a step's events, with `translate(native)` in place of each body and shape.
    template <typename Translate>
    void add(const Events& events, Translate&& translate) {
        Ends& ends = ends_.emplace_back();
        forEachKind([&](std::size_t index, const auto& kind, auto& list) {
            for (auto event : events.*kind.list) {
                std::apply([&](auto... member) { ((event.*member = translate(event.*member)), ...); }, kind.natives);
                list.push_back(event);
            }
            ends[index] = list.size();
        });
        for (const BlastHit& hit : events.blastHits) {
            for (const BlastShapeHit& detail : hit.shapes) {
                blastShapes_.emplace_back(detail).shape = translate(detail.shape);
            }
        }
    }

    /// Call it after the last add(). It points each blast hit at the log's own copy of its shapes.
    [[nodiscard]] Events finish() {
        std::span<const BlastShapeHit> rest = blastShapes_;
        for (BlastHit& hit : std::get<std::vector<BlastHit>>(lists_)) {
            hit.shapes = rest.first(hit.shapes.size());
            rest = rest.subspan(hit.shapes.size());
        }
        return between(ends_.front(), ends_.back());
    }

    /// An empty entry, and then one for each step.
    [[nodiscard]] std::span<const Events> byStep() {
        byStep_.assign(1, {});
        for (std::size_t step = 1; step < ends_.size(); ++step) {
            byStep_.push_back(between(ends_[step - 1], ends_[step]));
        }
        return byStep_;
    }

private:
    static constexpr std::size_t kindCount = std::tuple_size_v<decltype(eventKinds)>;
    using Ends = std::array<std::size_t, kindCount>;

    template <typename... Kinds>
    static std::tuple<typename Kinds::List...> listsFor(std::tuple<Kinds...>);

    template <typename Visit>
    void forEachKind(Visit&& visit) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (visit(Index, std::get<Index>(eventKinds), std::get<Index>(lists_)), ...);
        }(std::make_index_sequence<kindCount>{});
    }

    Events between(const Ends& from, const Ends& to) {
        Events events;
        forEachKind([&](std::size_t index, const auto& kind, const auto& list) {
            events.*kind.list = std::span{list}.subspan(from[index], to[index] - from[index]);
        });
        return events;
    }

    decltype(listsFor(eventKinds)) lists_;
    std::vector<BlastShapeHit> blastShapes_;
    std::vector<Ends> ends_;
    std::vector<Events> byStep_;
};

} // namespace knack::inline KNACK_PORT::detail
