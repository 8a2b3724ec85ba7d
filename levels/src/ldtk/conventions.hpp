#pragma once

/// @file
/// LDtk has no physics. These are the conventions by which its names say what collides, and how.

#include "read_context.hpp"

namespace knack::inline KNACK_PORT::levels::detail::ldtk {

/// An IntGrid value. Its name and its group's may be empty.
struct ValueNames {
    std::int64_t number = 0;
    std::string name{};
    std::string group{};
};

class Conventions {
public:
    explicit Conventions(ReadContext& reading) : reading_{reading} {}

    /// Whether nothing on a layer collides, unless a meaning in the options says so.
    [[nodiscard]] bool isScenery(const std::string& layer, bool hasParallax) const;
    /// Whether the options leave a layer out.
    [[nodiscard]] bool isLeftOut(const std::string& layer) const;

    [[nodiscard]] Properties ofValue(const std::string& layer, bool scenery, const ValueNames& value);
    /// These two are empty for a name that means nothing.
    [[nodiscard]] Properties ofTileTag(const std::string& tag);
    [[nodiscard]] Properties ofEntity(const std::string& identifier, const std::vector<std::string>& tags);

    /// Warns of each meaning in the options that no name has matched.
    void noteUnusedMeanings();

private:
    /// The meaning that the options give to the first of these names that has any.
    std::optional<Properties> chosenFor(const std::vector<std::string>& names);

    ReadContext& reading_;
    std::set<const Meaning*> used_;
};

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
