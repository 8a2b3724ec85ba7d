#pragma once

/// @file
/// A saved moment of a world, for rollback and rewinding. See Mechanics::save() and Mechanics::restore().

#include <knack/engine.hpp>

#include <cstddef>
#include <memory>

namespace knack::inline KNACK_PORT {

namespace detail {
struct SnapshotData;
}

/// All that Box2D and Knack know of one world at one moment. It is memory, not a file format: only the Mechanics that
/// saved it can restore it. Saving into a used snapshot reuses its memory, so keep a ring of them.
class KNACK_API Snapshot {
public:
    Snapshot();
    ~Snapshot();
    /// What was moved from is empty.
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;

    /// Whether nothing has been saved into it.
    [[nodiscard]] bool empty() const { return data_ == nullptr; }
    /// All the memory that it holds, for the engine's state and for Knack's.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class Mechanics;
    std::unique_ptr<detail::SnapshotData> data_;
};

} // namespace knack::inline KNACK_PORT
