#include "flounce/clipping.hpp"

#include "c_api/handles.hpp"

struct FlounceClippingGauge {
  const flounce::Model* model;
  /// Shared, so that a build without assets needs no destructor for it.
  std::shared_ptr<flounce::ClippingGauge> gauge;
};

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_clipping_gauge_create(const FlounceBlueprint* blueprint,
                                            FlounceClippingGauge** gauge) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceClippingGauge*& made = new_handle(gauge, "gauge");
    [[maybe_unused]] const Blueprint& rig = blueprint_of(blueprint);
    require_assets();
    if constexpr (has_assets) {
      made = new FlounceClippingGauge{&rig.model(), std::make_shared<ClippingGauge>(rig)};
    }
  });
}

void flounce_clipping_gauge_destroy(FlounceClippingGauge* gauge) { delete gauge; }

FlounceStatus flounce_clipping_gauge_measure(FlounceClippingGauge* gauge,
                                             const FlounceCharacter* character,
                                             const FlounceCut** cuts, size_t* count) {
  return call_on(character, __func__, [&](const Character& shown) {
    [[maybe_unused]] const FlounceCut*& first = need(cuts, "cuts");
    [[maybe_unused]] std::size_t& size = need(count, "count");
    // In C++ such a character has no cuts, which would pass for a good result.
    if (need(gauge, "gauge").model != &shown.blueprint().model()) {
      refuse(FLOUNCE_BAD_INPUT, "the character is of another model than the gauge");
    }
    if constexpr (has_assets) {
      static_assert(sizeof(Cut) == sizeof(FlounceCut));
      const std::span<const Cut> found = gauge->gauge->measure(shown);
      first = reinterpret_cast<const FlounceCut*>(found.data());
      size = found.size();
    }
  });
}
