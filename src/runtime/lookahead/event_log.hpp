#pragma once

#include "runtime/core.hpp"

#include <array>
#include <tuple>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

inline constexpr auto eventKinds = []<typename... Systems>(std::tuple<Systems&...>*) {
    return std::tuple_cat(Systems::eventKinds...);
}(static_cast<decltype(Core::systemsOf(std::declval<Core&>()))*>(nullptr));

static_assert(sizeof(Events) == std::tuple_size_v<decltype(eventKinds)> * sizeof(std::span<const LandedEvent>),
              "Each list of Events needs a line in its system's eventKinds.");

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
