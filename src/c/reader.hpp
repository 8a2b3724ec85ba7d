#pragma once

#include "c/mirrors.hpp"
#include "c/objects.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace knack::inline KNACK_PORT::detail::c {

/// An argument that the call writes to. It is null only if the reader has failed.
template <typename T>
struct Output {
    T* pointer = nullptr;
};

/// Turns a call's C arguments into C++ ones, and keeps the first fault that only C can make.
class Reader {
public:
    [[nodiscard]] const Status& status() const { return status_; }

    /// Empty if the list is invalid.
    template <List C>
    auto spanOf(C list) {
        const bool isValid = check(list.count == 0 || (list.count > 0 && list.items != nullptr),
                                   {ErrorCode::invalidArgument, "list", "has a negative count, or null items"});
        return std::span{list.items, isValid ? static_cast<std::size_t>(list.count) : 0};
    }

    template <typename C, typename Native>
    void read(const C& c, Native& native) {
        if constexpr (std::same_as<C, Native>) {
            native = c;
        } else if constexpr (Mirrored<C>) {
            if constexpr (Sized<C>) {
                if (!checkSize(c, Mirror<C>::name)) {
                    return;
                }
            }
            forEachMember(c, native, [this](const auto& from, auto& to) { this->read(from, to); });
        } else if constexpr (Optional<C>) {
            if (c.isSet) {
                read(c.value, native.emplace(typename Native::value_type{}));
            }
        } else if constexpr (std::same_as<Native, Bodies>) {
            native = spanOf(c);
        } else if constexpr (List<C>) {
            for (const auto& item : spanOf(c)) {
                read(item, native.emplace_back());
            }
        } else if constexpr (Opaque<C>) {
            std::memcpy(static_cast<void*>(&native), &c, sizeof(Native));
        } else if constexpr (std::is_enum_v<C>) {
            native = std::bit_cast<Native>(c);
        } else {
            static_assert(std::is_integral_v<C> && std::is_integral_v<Native>);
            native = static_cast<Native>(c);
        }
    }

    template <typename C>
    auto argument(const C& c) {
        if constexpr (Mirrored<C>) {
            typename Mirror<C>::Native native{};
            read(c, native);
            return native;
        } else {
            return c;
        }
    }

    template <Mirrored C>
    auto argument(const C* options) {
        return require(options, Mirror<C>::name) ? argument(*options) : typename Mirror<C>::Native{};
    }

    template <typename T>
        requires(!std::is_const_v<T>)
    Output<T> argument(T* output) {
        require(output, "output");
        return {output};
    }

    Attached argument(knMechanicsId id) {
        const Result<Attached> attached = attachedOf(id);
        check(static_cast<bool>(attached), attached.error());
        return *attached;
    }

    Future* argument(knFutureId id) {
        const Attached owner = argument(id.owner);
        Future* future = owner.mechanics != nullptr ? owner->future() : nullptr;
        check(future != nullptr, {ErrorCode::staleHandle, "future", "is that of a look-ahead that is over"});
        return future;
    }

    Shapes argument(knShapes shapes) {
        const std::array isSet{B2_IS_NON_NULL(shapes.shape), B2_IS_NON_NULL(shapes.body), B2_IS_NON_NULL(shapes.chain),
                               shapes.list.count != 0};
        check(std::count(isSet.begin(), isSet.end(), true) == 1,
              {ErrorCode::invalidArgument, "shapes", "must have exactly one of shape, body, chain and list set"});
        return isSet[0]   ? Shapes{shapes.shape}
               : isSet[1] ? Shapes{shapes.body}
               : isSet[2] ? Shapes{shapes.chain}
                          : Shapes{spanOf(shapes.list)};
    }

    Flyer argument(knFlyer flyer) {
        check(B2_IS_NULL(flyer.body) != (flyer.ball == nullptr),
              {ErrorCode::invalidArgument, "flyer", "must have exactly one of body and ball set"});
        return flyer.ball != nullptr ? Flyer{argument(flyer.ball)} : Flyer{flyer.body};
    }

    QueryShape argument(const knQueryShape* shape) {
        QueryShape native{Body{}};
        if (require(shape, "knQueryShape")) {
            read(*shape, native);
        }
        return native;
    }

    /// It reads all but the callbacks.
    LookAheadOptions argument(const knLookAheadOptions* options) {
        LookAheadOptions native;
        if (require(options, "knLookAheadOptions") && checkSize(*options, "knLookAheadOptions")) {
            read(options->steps, native.steps);
            read(options->follow, native.follow);
            read(options->vicinity, native.vicinity);
            read(options->alwaysCopy, native.alwaysCopy);
        }
        return native;
    }

private:
    bool check(bool holds, const Error& error) {
        if (!holds && status_) {
            status_ = error;
        }
        return holds;
    }

    bool require(const void* pointer, std::string_view name) {
        return check(pointer != nullptr, {ErrorCode::invalidArgument, name, "must not be null"});
    }

    template <Sized C>
    bool checkSize(const C& c, std::string_view name) {
        return check(c.structSize == sizeof(C),
                     {ErrorCode::invalidArgument, name, "must come from this version's knDefault function"});
    }

    Status status_{};
};

} // namespace knack::inline KNACK_PORT::detail::c
