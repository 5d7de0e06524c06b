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
  if (props.first_worn() == 0 || !is_solid(own.geometry) ||
      !layers.values().bodies[body].collide_props ||
      !std::ranges::binary_search(surface_colliders(layers.blueprint()), body)) {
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
  for (const PartKind kind : layer_kinds) {
    for (Part part{kind, 0}; layers.lod().runs(kind) && layers.weights().has(part); ++part.index) {
      const bool is_sensor =
          kind == PartKind::body && !blueprint().data().topology.is_dynamic(part.index);
      const InputSample& sample = is_sensor ? impl_->clock.shown() : impl_->clock.stepped();
      found.clear();
      if (is_sensor) {
        sense_props(layers, sample, part.index, found);
      } else {
        layers.read_contacts(part, found);
      }
      add_in_world(layers, sample, part, found, contacts);
    }
  }
}

}  // namespace flounce
