#include <knack/levels/level.hpp>

#include "geometry/point.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels {
namespace {

std::string prefix(const std::string& part) {
    return part.empty() ? part : part + ": ";
}

template <typename T>
const T* findNamed(const std::vector<T>& things, std::string_view name, std::string T::* key = &T::name) {
    const auto found = std::find_if(things.begin(), things.end(), [&](const T& thing) { return thing.*key == name; });
    return found == things.end() ? nullptr : &*found;
}

} // namespace

std::string LevelError::message() const {
    return prefix(file) + prefix(place) + cause;
}

std::string Note::message() const {
    const char* label = kind == NoteKind::skipped ? "skipped" : kind == NoteKind::warning ? "warning" : "approximated";
    return prefix(label) + prefix(place) + text;
}

Polygon box(float width, float height, Vec2 centre, float angle) {
    const auto place = detail::Affine::move(detail::toPoint(centre)) * detail::Affine::turn(angle);
    const double x = width / 2;
    const double y = height / 2;
    return {detail::toVecs(place(detail::Outline{{-x, -y}, {x, -y}, {x, y}, {-x, y}}))};
}

const BodyDef* Level::findBody(std::string_view name) const {
    return findNamed(bodies, name);
}

const Marker* Level::findMarker(std::string_view name) const {
    return findNamed(markers, name);
}

const BodyDef* Level::bodyWithId(std::string_view id) const {
    return id.empty() ? nullptr : findNamed(bodies, id, &BodyDef::id);
}

const Marker* Level::markerWithId(std::string_view id) const {
    return id.empty() ? nullptr : findNamed(markers, id, &Marker::id);
}

} // namespace knack::inline KNACK_PORT::levels
