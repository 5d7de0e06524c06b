#include "clipping/gauge.hpp"

namespace flounce {

struct ClippingGauge::Impl {
  explicit Impl(const Blueprint& rig) : blueprint(rig), gauge(rig, clipping::Gauge::Rigs::any) {}

  Blueprint blueprint;
  clipping::Gauge gauge;
  clipping::Gauge::Frame frame;
  std::vector<Cut> cuts;
};

ClippingGauge::ClippingGauge(const Blueprint& blueprint)
    : impl_(std::make_unique<Impl>(blueprint)) {}
ClippingGauge::ClippingGauge(ClippingGauge&&) noexcept = default;
ClippingGauge& ClippingGauge::operator=(ClippingGauge&&) noexcept = default;
ClippingGauge::~ClippingGauge() = default;

std::span<const Cut> ClippingGauge::measure(const Character& character) {
  impl_->cuts.clear();
  if (&character.blueprint().model() == &impl_->blueprint.model()) {
    impl_->gauge.find_cuts(character, impl_->frame, impl_->cuts);
  }
  return impl_->cuts;
}

}  // namespace flounce
