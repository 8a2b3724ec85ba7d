#include "known_properties.hpp"

#include "failure.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

// clang-format off
constexpr auto knownNames = std::to_array<std::string_view>({
    "one_way", "one_way_facing", "one_way_solid_arc", "one_way_solid_ends", "one_way_categories", "one_way_mode",
    "smooth_seams",
    "conveyor_speed", "conveyor_max_acceleration",
    "conveyor_speed_top", "conveyor_speed_bottom", "conveyor_speed_left", "conveyor_speed_right",
    "friction_top", "friction_bottom", "friction_left", "friction_right",
    "restitution_top", "restitution_bottom", "restitution_left", "restitution_right",
    "hardness", "stick_min_speed", "pierceable",
    "sticky", "arrow", "projectile_drag", "projectile_max_angle", "projectile_max_depth", "projectile_attachment",
    "projectile_solid", "projectile_break_force", "projectile_lifetime", "projectile_disposal",
    "blast_transmission",
    "character_controller", "character_run_speed", "character_jump_height", "character_jump_time",
    "character_air_jumps", "character_step_height", "character_max_slope", "character_wall_slide_speed",
    "character_wall_jump_speed", "character_crouch_height", "character_climb_speed", "character_ladder",
    "character_swim_speed",
    "field_acceleration_x", "field_acceleration_y", "field_acceleration_is_gravity", "field_force_x", "field_force_y",
    "field_wind_x", "field_wind_y", "field_air_density", "field_local", "field_damping", "field_angular_damping",
    "field_ground_friction", "field_pull", "field_pull_is_gravity", "field_swirl", "field_falloff", "field_radius",
    "field_centre_x", "field_centre_y", "field_blend", "field_priority", "field_categories",
    "water_density", "water_drag", "water_lift", "water_damping", "water_current_x", "water_current_y",
    "water_priority", "water_categories",
    // Tiled only.
    "collides", "collidable", "solid", "body_type", "density", "friction", "restitution", "sensor",
    "category_bits", "mask_bits", "group_index", "fixed_rotation", "bullet", "gravity_scale",
    "linear_damping", "angular_damping", "velocity_x", "velocity_y", "angular_velocity",
    "gravity", "pixels_per_metre", "pixels_per_meter",
});
// clang-format on

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
std::size_t editDistance(const std::string& a, const std::string& b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

} // namespace

std::string_view nearMiss(std::string_view name) {
    const std::string word = folded(name);
    std::string_view best;
    std::size_t bestDistance = SIZE_MAX;
    for (const std::string_view known : knownNames) {
        const std::string target = folded(known);
        const std::size_t allowed = target.size() >= 12 ? 2 : 1;
        if (word.size() > target.size() + allowed || target.size() > word.size() + allowed) {
            continue;
        }
        if (const std::size_t distance = editDistance(word, target); distance <= allowed && distance < bestDistance) {
            best = known;
            bestDistance = distance;
        }
    }
    return bestDistance == 0 ? "" : best;
}

Properties knownAmong(const Properties& properties) {
    Properties known;
    for (const Property& property : properties) {
        const auto isIt = [&](std::string_view name) { return sameName(property.name, name); };
        if (std::any_of(knownNames.begin(), knownNames.end(), isIt) && findProperty(known, property.name) == nullptr) {
            known.push_back(property);
        }
    }
    return known;
}

bool KnownProperties::has(std::string_view name) const {
    const Property* property = findProperty(properties_, name);
    const auto* text = property != nullptr ? std::get_if<std::string>(&property->value) : nullptr;
    return property != nullptr && (text == nullptr || !trimmed(*text).empty());
}

bool KnownProperties::flag(std::string_view name, bool fallback) const {
    const auto value = has(name) ? boolProperty(properties_, name) : fallback;
    if (!value) {
        refuse(name, "true or false");
    }
    return *value;
}

float KnownProperties::number(std::string_view name, float fallback, double lowest, double highest) const {
    return has(name) ? static_cast<float>(exactNumber(name, lowest, highest)) : fallback;
}

std::int64_t KnownProperties::whole(std::string_view name, std::int64_t fallback, std::int64_t lowest,
                                    std::int64_t highest) const {
    if (!has(name)) {
        return fallback;
    }
    const double value = exactNumber(name, static_cast<double>(lowest), static_cast<double>(highest));
    if (value != std::floor(value)) {
        refuse(name, "a whole number");
    }
    return static_cast<std::int64_t>(value);
}

Categories KnownProperties::categories(std::string_view name, Categories fallback) const {
    return has(name) ? static_cast<Categories>(whole(name, 0, INT32_MIN, UINT32_MAX)) : fallback;
}

float KnownProperties::angle(std::string_view name, float fallback, double lowest, double highest) const {
    return has(name) ? static_cast<float>(exactNumber(name, lowest, highest) * std::numbers::pi / 180) : fallback;
}

std::optional<std::size_t> KnownProperties::choice(std::string_view name,
                                                   std::initializer_list<std::string_view> words) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const std::string text = textProperty(properties_, name).value_or("");
    std::string wanted;
    for (const std::string_view& word : words) {
        if (sameName(text, word)) {
            return &word - words.begin();
        }
        wanted.append(wanted.empty() ? "" : &word + 1 == words.end() ? " or " : ", ").append(word);
    }
    refuse(name, wanted);
}

double KnownProperties::exactNumber(std::string_view name, double lowest, double highest) const {
    const auto value = numberProperty(properties_, name);
    if (!value && parseNumber(textProperty(properties_, name).value_or(""))) {
        refuse(name, "written with a decimal point or without a comma, since it is ambiguous");
    }
    if (!value || *value < lowest || *value > highest) {
        refuse(name, "a number from " + numberText(lowest) + " to " + numberText(highest));
    }
    return *value;
}

void KnownProperties::refuse(std::string_view name, const std::string& wanted) const {
    const Property& property = *findProperty(properties_, name);
    std::string found = "a vector";
    if (const auto* text = std::get_if<std::string>(&property.value)) {
        found = inQuotes(*text);
    } else if (const auto* truth = std::get_if<bool>(&property.value)) {
        found = *truth ? "true" : "false";
    } else if (!std::holds_alternative<Vec2>(property.value)) {
        found = numberText(numberProperty(properties_, name).value_or(std::nan("")));
    }
    fail("the property " + inQuotes(property.name) + " must be " + wanted + ", not " + found);
}

} // namespace knack::inline KNACK_PORT::levels::detail
