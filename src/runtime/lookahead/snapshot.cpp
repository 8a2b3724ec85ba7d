#include "runtime/lookahead/rollback_state.hpp"

namespace knack::inline KNACK_PORT {
namespace detail {

struct SnapshotData {
    std::weak_ptr<const RollbackState> owner;
    port::WorldSnapshot world;
    SavedTables tables;
};

namespace {

Status admitSnapshot(Core& core) {
    if (const Status status = admitRollback(core); !status) {
        return status;
    }
    if (const std::string_view refusal = RollbackState::of(core).refusal; !refusal.empty()) {
        return Error{ErrorCode::unsupported, "world", refusal};
    }
    return {};
}

} // namespace
} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::~Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;

std::size_t Snapshot::bytes() const {
    return empty() ? 0 : sizeof *data_ + data_->world.bytes() + data_->tables.heapBytes();
}

Status Mechanics::save(Snapshot& snapshot) {
    if (const Status status = detail::admitSnapshot(*core_); !status) {
        return status;
    }
    if (snapshot.empty()) {
        snapshot.data_ = std::make_unique<detail::SnapshotData>();
    }
    snapshot.data_->owner = core_->rollback;
    snapshot.data_->world.save(world());
    snapshot.data_->tables.copyFrom(*core_);
    return {};
}

Status Mechanics::restore(const Snapshot& snapshot) {
    if (const Status status = detail::admitSnapshot(*core_); !status) {
        return status;
    }
    if (snapshot.empty()) {
        return Error{ErrorCode::invalidArgument, "snapshot", "is empty"};
    }
    if (snapshot.data_->owner.lock() != core_->rollback) {
        return Error{ErrorCode::invalidArgument, "snapshot", "was saved by another Mechanics, or of another world"};
    }
    detail::RollbackState& rollback = *core_->rollback;
    if (rollback.restoredToStep != core_->context.step) {
        rollback.retired.copyFrom(*core_);
        rollback.retired.swapWith(*core_);
    }
    snapshot.data_->world.restore(world());
    snapshot.data_->tables.copyTo(*core_);
    rollback.restoredToStep = core_->context.step;
    return {};
}

Result<std::uint64_t> Mechanics::stateHash() const {
    const detail::Core& core = *core_;
    if (const Status status = core.context.admitRead(); !status) {
        return status.error();
    }
    detail::Hasher hasher;
    detail::port::hashWorld(world(), hasher);
    std::apply([&](const auto&... system) { (system.hash(hasher), ...); }, detail::Core::systemsOf(core));
    return hasher.value();
}

} // namespace knack::inline KNACK_PORT
