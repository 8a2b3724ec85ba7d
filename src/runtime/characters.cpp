#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Characters& Mechanics::characters() {
    return core_->charactersApi;
}
const Characters& Mechanics::characters() const {
    return core_->charactersApi;
}

Result<CharacterId> Characters::add(Body body, const CharacterOptions& options) {
    return system_->add(body, options);
}
Status Characters::set(CharacterId character, const CharacterOptions& options) {
    return system_->set(character, options);
}
Result<CharacterOptions> Characters::get(CharacterId character) const {
    return system_->get(character);
}
Status Characters::remove(CharacterId character) {
    return system_->remove(character);
}
CharacterId Characters::find(Body body) const {
    return system_->find(body);
}
Status Characters::control(CharacterId character, const CharacterInput& input) {
    return system_->control(character, input);
}
Status Characters::startMove(CharacterId character, const CharacterMove& move) {
    return system_->startMove(character, move);
}
Result<CharacterState> Characters::state(CharacterId character) const {
    return system_->state(character);
}
Status Characters::setLadder(Shapes sensors, bool ladder) {
    return system_->setLadder(sensors, ladder);
}
bool Characters::isLadder(Shape shape) const {
    return system_->isLadder(shape);
}

} // namespace knack::inline KNACK_PORT
