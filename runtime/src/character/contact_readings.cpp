// What a character touches.
#include "character/character_impl.hpp"
#include "collision/manifold.hpp"
#include "compile/surface_colliders.hpp"

namespace flounce {
namespace {

/// A kinematic body is a sensor: nothing gives way, but its overlap with a prop is reported, as of
/// a hand on a head. The ground and a wearer would always be, and are not.
void sense_props(const Layers& layers, const InputSample& shown, Index body,
                 std::vector<ContactReport>& found) {
  const Collider& own = layers.shown_body(body);
  const Props& props = layers.props();
  const Index first = layers.blueprint().data().topology.body_count();
  if (!is_solid(own.geometry) || !layers.values().bodies[body].collide_props) {
    return;
  }
  const Space space = layers.space(shown);
  const glm::dvec3 centre = space.to_world(glm::dvec3(own.pose.position));
  for (Index prop = 0; prop < props.first_worn(); ++prop) {
    const Geometry& geometry = props.geometry_of(prop);
    const double reach = (own.geometry.reach + geometry.reach) * layers.sizing().size;
    if (!props.filter().passes({PartKind::body, body}, first + prop) || !is_solid(geometry) ||
        geometry.type == ShapeType::plane ||
        glm::distance(centre, shown.props[prop].position) > reach) {
      continue;
    }
    Manifold manifold;
    find_manifold(own, props.placed(prop, shown.props[prop], space), 0.0F, manifold);
    if (manifold.distance() < 0.0F) {
      const auto distance_of = [](const ManifoldPoint& point) { return point.contact.distance; };
      const auto [position, normal, distance] =
          std::ranges::min(manifold.points(), {}, distance_of).contact;
      found.push_back({position, normal, -distance, 0.0F, first + prop});
    }
  }
}

void add_in_world(const Layers& layers, const InputSample& sample, Part part,
                  std::span<const ContactReport> found, std::vector<Contact>& contacts) {
  if (found.empty()) {
    return;
  }
  const Space space = layers.space(sample);
  const auto size = static_cast<float>(layers.sizing().size);
  for (const ContactReport& report : found) {
    // The prop may be gone since the contact, or a snapshot may name one that never was.
    if (report.collider >= layers.collider_count()) {
      continue;
    }
    Contact contact{part,
                    layers.part_of(report.collider),
                    space.to_world(report.position),
                    space.direction_to_world(report.normal),
                    report.depth * size,
                    report.impulse};
    if (const Guest* guest = layers.props().guest_at(contact.other.index);
        contact.other.kind == PartKind::prop && guest != nullptr) {
      contact.character = guest->character;
      contact.body = guest->body;
    }
    contacts.push_back(contact);
  }
}

}  // namespace

void Character::contacts(std::vector<Contact>& contacts) const {
  const Layers& layers = *impl_->layers;
  std::vector<ContactReport>& found = impl_->contact_reports;
  found.reserve(contacts.capacity());  // So that a caller with room enough sees no allocation.
  contacts.clear();
  if (layers.lod().runs(PartKind::body) && layers.props().first_worn() > 0) {
    for (const Index body : surface_colliders(blueprint())) {
      found.clear();
      sense_props(layers, impl_->clock.shown(), body, found);
      add_in_world(layers, impl_->clock.shown(), {PartKind::body, body}, found, contacts);
    }
  }
  for (const PartKind kind : layer_kinds) {
    const Index first = kind == PartKind::body ? blueprint().data().topology.first_dynamic : 0;
    for (Part part{kind, first}; layers.lod().runs(kind) && layers.weights().has(part);
         ++part.index) {
      found.clear();
      layers.read_contacts(part, found);
      add_in_world(layers, impl_->clock.stepped(), part, found, contacts);
    }
  }
}

}  // namespace flounce
