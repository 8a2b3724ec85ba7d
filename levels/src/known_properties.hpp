#pragma once

/// @file
/// The properties that mean something to Knack. Their names are a file format: add to them, but never change one.

#include <knack/levels/properties.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

/// The name of the property that `name` is probably a misspelling of. Empty if it is right, or like none.
[[nodiscard]] std::string_view nearMiss(std::string_view name);

/// The nearest property of each name that Knack knows.
[[nodiscard]] Properties knownAmong(const Properties& properties);

/// Reads properties strictly: one of the wrong type or range fails. One that is empty text counts as not set.
class KnownProperties {
public:
    explicit KnownProperties(const Properties& properties) : properties_{properties} {}

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
    [[nodiscard]] float number(std::string_view name, float fallback, double lowest, double highest) const;
    [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t fallback, std::int64_t lowest,
                                     std::int64_t highest) const;

    /// A set of collision categories, where -1 is all.
    [[nodiscard]] Categories categories(std::string_view name, Categories fallback) const;

    /// Degrees in the file, radians here.
    [[nodiscard]] float angle(std::string_view name, float fallback, double lowest, double highest) const;

    /// The index of the word that the property is set to.
    [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                    std::initializer_list<std::string_view> words) const;

private:
    [[nodiscard]] double exactNumber(std::string_view name, double lowest, double highest) const;
    [[noreturn]] void refuse(std::string_view name, const std::string& wanted) const;

    const Properties& properties_;
};

} // namespace knack::inline KNACK_PORT::levels::detail
