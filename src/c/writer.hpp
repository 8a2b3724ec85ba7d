#pragma once

// From C++ values to C ones.

#include "base/assert.hpp"
#include "c/arena.hpp"
#include "c/mirrors.hpp"

#include <bit>
#include <cstring>

namespace knack::inline KNACK_PORT::detail::c {

/// `arena` holds any lists, and may be null for a value that has none.
template <typename C, typename Native>
C toC(const Native& native, Arena* arena = nullptr) {
    C c{};
    if constexpr (std::same_as<C, Native>) {
        c = native;
    } else if constexpr (Mirrored<C>) {
        if constexpr (Sized<C>) {
            c.structSize = sizeof(C);
        }
        forEachMember(c, native,
                      [arena]<typename Member>(Member& to, const auto& from) { to = toC<Member>(from, arena); });
    } else if constexpr (Optional<C>) {
        if (native) {
            c = {true, toC<decltype(c.value)>(*native, arena)};
        }
    } else if constexpr (List<C>) {
        using Item = std::remove_cvref_t<decltype(*c.items)>;
        if (native.begin() != native.end()) {
            KNACK_ASSERT(arena != nullptr);
            Item* items = arena->take<Item>(static_cast<std::size_t>(native.end() - native.begin()));
            c.items = items;
            for (const auto& item : native) {
                items[c.count++] = toC<Item>(item, arena);
            }
        }
    } else if constexpr (Opaque<C>) {
        static_assert(std::is_trivially_copyable_v<Native> && sizeof(Native) <= sizeof(C));
        std::memcpy(&c, &native, sizeof(Native));
    } else {
        static_assert(std::is_enum_v<C> == std::is_enum_v<Native> && !std::is_floating_point_v<C>);
        c = static_cast<C>(native);
    }
    return c;
}

template <typename Native, typename C>
Status answer(const Native& native, C& out, Arena* arena = nullptr) {
    out = toC<C>(native, arena);
    return {};
}

template <typename Native, typename C>
Status answer(const Result<Native>& result, C& out, Arena* arena = nullptr) {
    return result ? answer(*result, out, arena) : result.error();
}

/// The same, in place of the lists that an arena held.
template <typename Native, typename C>
Status answerAnew(const Native& native, C& out, Arena& arena) {
    arena.clear();
    return answer(native, out, &arena);
}

/// Lends the caller's array to a C++ call, which returns the part that it filled, and converts that part where it lies.
template <typename C, typename Fill>
Status fillArray(C* items, int capacity, int& count, Fill fill) {
    using Native = typename Mirror<C>::Native;
    static_assert(sizeof(Native) == sizeof(C) && alignof(Native) == alignof(C));
    if (capacity < 0 || items == nullptr) {
        return Error{ErrorCode::invalidArgument, "array", "must not be null, or have a negative length"};
    }
    const std::span natives{reinterpret_cast<Native*>(items), static_cast<std::size_t>(capacity)};
    std::uninitialized_value_construct(natives.begin(), natives.end());
    const Result<std::span<Native>> filled = fill(natives);
    count = 0;
    for (const Native& native : *filled) {
        std::construct_at(items + count++, toC<C>(native));
    }
    return filled ? Status{} : filled.error();
}

} // namespace knack::inline KNACK_PORT::detail::c
