#include "runtime/lookahead/rollback_state.hpp"

namespace knack::inline KNACK_PORT::detail {

void SavedTables::copyFrom(const Core& core) {
    if (tables_) {
        *tables_ = tablesOf(core);
    } else {
        tables_.emplace(tablesOf(core));
    }
}

void SavedTables::copyTo(Core& core) const {
    tablesOf(core) = *tables_;
}

void SavedTables::swapWith(Core& core) {
    auto theirs = tablesOf(core);
    auto ours = std::apply([](auto&... tables) { return std::tie(tables...); }, *tables_);
    ours.swap(theirs);
}

std::size_t SavedTables::heapBytes() const {
    return std::apply([](const auto&... tables) { return heapBytesOf(tables...); }, *tables_);
}

RollbackState& RollbackState::of(Core& core) {
    if (core.rollback == nullptr) {
        core.rollback = std::make_shared<RollbackState>();
    }
    return *core.rollback;
}

Status admitRollback(Core& core) {
    return Checks{}.also(core.context.admitChange()).also(core.admitOutsideLookAhead()).status();
}

} // namespace knack::inline KNACK_PORT::detail
