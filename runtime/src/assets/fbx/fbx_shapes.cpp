#include "assets/fbx/fbx_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace flounce {
namespace {

FbxShapeChannel read_shape_channel(const FbxObject& object, Model& model) {
  const double stated = object.record["DeformPercent"].value().number;
  FbxShapeChannel channel{&object,
                          object.number("DeformPercent", std::isfinite(stated) ? stated : 0.0)};
  const std::vector<const FbxObject*> shapes = object.sources("Geometry", "Shape");
  const std::vector<double>& full = object.record["FullWeights"].numbers;
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const bool is_stated = full.size() == shapes.size() && std::isnormal(full[index]);
    const double even = 100.0 * static_cast<double>(index + 1) / static_cast<double>(shapes.size());
    channel.shapes.push_back({shapes[index], is_stated ? full[index] : even});
    // Blender writes a shape key's vertex group there instead.
    if (!is_stated && full.size() == shapes[index]->record["Indexes"].numbers.size()) {
      channel.shapes.back().mask = full;
    }
  }
  std::ranges::stable_sort(channel.shapes, {}, &FbxShapeChannel::Shape::full_at);
  for (FbxShapeChannel::Shape& shape : channel.shapes) {
    const std::string& name = object.name.empty() ? shape.geometry->name : object.name;
    shape.morph = static_cast<Index>(model.morphs.size());
    model.morphs.push_back(
        {&shape == &channel.shapes.back() ? name : name + '@' + to_text(shape.full_at),
         channel.weight_of(shape, channel.rest)});
  }
  return channel;
}

}  // namespace

// The shapes and the mesh itself, at 0, are the knots of a linear spline that runs on at both ends.
float FbxShapeChannel::weight_of(const Shape& shape, double percent) const {
  std::vector<double> knots{0.0};
  for (const Shape& each : shapes) {
    knots.push_back(each.full_at);
  }
  std::ranges::sort(knots);
  const auto upper = std::upper_bound(knots.begin() + 1, knots.end() - 1, percent);
  const double lower = *std::prev(upper);
  const double fraction = *upper > lower ? (percent - lower) / (*upper - lower) : 1.0;
  if (shape.full_at == *upper) {
    return static_cast<float>(fraction);
  }
  return shape.full_at == lower ? static_cast<float>(1.0 - fraction) : 0.0F;
}

std::vector<FbxShapeChannel> read_shape_channels(FbxDocument& document, const FbxObject& geometry,
                                                 Model& model) {
  std::vector<FbxShapeChannel> channels;
  for (const FbxObject* deformer : geometry.sources("Deformer", "BlendShape")) {
    for (const FbxObject* channel : deformer->sources("Deformer", "BlendShapeChannel")) {
      document.spend(16 + channel->links.size() * channel->links.size());
      channels.push_back(read_shape_channel(*channel, model));
    }
  }
  return channels;
}

}  // namespace flounce
