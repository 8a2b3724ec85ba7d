#pragma once

#include "engine/world_copy.hpp"
#include "runtime/core.hpp"

#include <optional>
#include <tuple>
#include <utility>

namespace knack::inline KNACK_PORT::detail {

/// A reference to each of a Core's tables that a copy of its world can use as they are.
template <typename Self>
auto portableTablesOf(Self& core) {
    using Shared = std::conditional_t<std::is_const_v<Self>, const ContextTables, ContextTables>;
    return std::apply([&](auto&... system) { return std::tie(static_cast<Shared&>(core.context), system.tables...); },
                      Core::systemsOf(core));
}

/// A reference to all of Knack's state.
template <typename Self>
auto tablesOf(Self& core) {
    return std::tuple_cat(portableTablesOf(core), std::tie(core.context.history));
}

/// Knack's state, apart from any Core.
class SavedTables {
public:
    /// Both reuse the memory of what they overwrite.
    void copyFrom(const Core& core);
    void copyTo(Core& core) const;
    /// Must follow copyFrom(). No list moves in memory, so events that the game is reading stay readable.
    void swapWith(Core& core);
    /// Must follow copyFrom().
    [[nodiscard]] std::size_t heapBytes() const;

private:
    template <typename... Tables>
    static std::tuple<Tables...> valuesOf(std::tuple<Tables&...>);

    std::optional<decltype(valuesOf(tablesOf(std::declval<Core&>())))> tables_;
};

/// What a Mechanics keeps once it has saved or looked ahead. Its address tells its snapshots from all others.
struct RollbackState {
    static RollbackState& of(Core& core);

    std::string_view refusal = port::WorldSnapshot::refusal(); ///< Why there are no snapshots, or nothing.
    /// The tables that the first restore since the last step replaced. The game may be reading their events.
    SavedTables retired;
    std::optional<std::uint32_t> restoredToStep;
};

/// Whether a Core may be saved, restored or looked ahead of.
Status admitRollback(Core& core);

} // namespace knack::inline KNACK_PORT::detail
