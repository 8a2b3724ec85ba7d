#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Projectiles& Mechanics::projectiles() {
    return core_->projectilesApi;
}
const Projectiles& Mechanics::projectiles() const {
    return core_->projectilesApi;
}

Result<ProjectileId> Projectiles::add(Body body, const ProjectileOptions& options) {
    return system_->add(body, options);
}
Status Projectiles::set(ProjectileId projectile, const ProjectileOptions& options) {
    return system_->set(projectile, options);
}
Result<ProjectileOptions> Projectiles::get(ProjectileId projectile) const {
    return system_->get(projectile);
}
Status Projectiles::remove(ProjectileId projectile) {
    return system_->remove(projectile);
}
ProjectileId Projectiles::find(Body body) const {
    return system_->find(body);
}
ProjectileId Projectiles::find(Shape shape) const {
    return system_->find(shape);
}
Status Projectiles::release(ProjectileId projectile) {
    return system_->release(projectile);
}
Status Projectiles::stick(ProjectileId projectile, Shape host, Pose pose, float age) {
    return system_->stick(projectile, host, pose, age);
}

Result<TargetId> Projectiles::addHurtbox(Shape sensor, Tag tag) {
    return system_->targets.addHurtbox(sensor, tag);
}

std::optional<StuckEvent> Projectiles::stuck(ProjectileId projectile) const {
    return system_->stuck(projectile);
}
Status Projectiles::stuckIn(Body host, std::vector<ProjectileId>& out) const {
    return system_->stuckIn(host, out);
}
Result<TargetId> Projectiles::addTarget(Shapes shapes, const TargetOptions& options) {
    return system_->targets.add(shapes, options);
}
Status Projectiles::set(TargetId target, const TargetOptions& options) {
    return system_->targets.set(target, options);
}
Result<TargetOptions> Projectiles::get(TargetId target) const {
    return system_->targets.get(target);
}
Status Projectiles::remove(TargetId target) {
    return system_->targets.remove(target);
}
TargetId Projectiles::findTarget(Shape shape) const {
    return system_->targets.find(shape);
}
Status Projectiles::setSettings(const ProjectileSettings& settings) {
    return system_->targets.setSettings(settings);
}
ProjectileSettings Projectiles::settings() const {
    return system_->tables.settings;
}
Status Projectiles::setVeto(Veto veto) {
    return system_->setVeto(std::move(veto));
}

} // namespace knack::inline KNACK_PORT
