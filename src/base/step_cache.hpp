#pragma once

#include "base/key_map.hpp"
#include "base/spin_lock.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// Answers that many contacts of one step need. Any thread may ask. An answer must follow from its question alone, as
/// it may be worked out more than once.
template <typename Question, typename Answer>
class StepCache {
public:
    /// Only the latest question is kept for each `key`, which must not be 0.
    template <typename WorkOut>
    Answer get(std::uint64_t key, const Question& question, WorkOut&& workOut) {
        const std::optional<Answer> known = lock_.locked([&] {
            const Slot slot = slots_.find(key);
            return slot != noSlot && entries_[slot].question == question ? std::optional{entries_[slot].answer}
                                                                         : std::nullopt;
        });
        if (known) {
            return *known;
        }
        const Entry entry{question, workOut()};
        lock_.locked([&] {
            if (const Slot slot = slots_.find(key); slot != noSlot) {
                entries_[slot] = entry;
            } else {
                slots_.insert(key, static_cast<Slot>(entries_.size()));
                entries_.push_back(entry);
            }
        });
        return entry.answer;
    }

    void clear() {
        slots_.clear();
        entries_.clear();
    }

private:
    struct Entry {
        Question question;
        Answer answer;
    };

    SpinLock lock_;
    KeyMap slots_;
    std::vector<Entry> entries_;
};

} // namespace knack::inline KNACK_PORT::detail
