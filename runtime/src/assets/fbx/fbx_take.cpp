#include "assets/fbx/fbx_take.hpp"

#include <algorithm>
#include <cmath>

#include "assets/source_model.hpp"

namespace flounce {
namespace {

using Blend = FbxTake::Blend;

double weight_of(const FbxTake::Layer& layer, float time) {
  return std::clamp(layer.weight.at(time).x / 100.0, 0.0, 1.0);
}

glm::dvec3 blended(const glm::dvec3& below, const glm::dvec3& value, Blend blend, double weight) {
  if (blend == Blend::replace) {
    return value;
  }
  return blend == Blend::add ? below + value * weight : glm::mix(below, value, weight);
}

}  // namespace

glm::dvec3 FbxTake::Channel::at(float time) const {
  glm::dvec3 value = unkeyed;
  for (int axis = 0; axis < 3; ++axis) {
    if (curves[axis] != nullptr) {
      value[axis] = curves[axis]->at(time);
    }
  }
  return value;
}

glm::dvec3 FbxTake::Property::at(float time) const {
  glm::dvec3 value = rest;
  for (const auto& [layer, channel] : layers) {
    value = blended(value, channel.at(time), layer->blend, weight_of(*layer, time));
  }
  return value;
}

glm::dvec3 FbxTake::Property::scaling_at(float time) const {
  const auto power = [](const glm::dvec3& base, double exponent) {
    return glm::sign(base) * glm::pow(glm::abs(base), glm::dvec3(exponent));
  };
  glm::dvec3 value = rest;
  for (const auto& [layer, channel] : layers) {
    const double weight = weight_of(*layer, time);
    if (layer->blend == Blend::replace || !layer->multiplies_scales) {
      value = blended(value, channel.at(time), layer->blend, weight);
    } else {
      value = power(value, layer->blend == Blend::add ? 1.0 : 1.0 - weight) *
              power(channel.at(time), weight);
    }
  }
  return value;
}

glm::dquat FbxTake::Property::rotation_at(float time, const FbxNode& node) const {
  glm::dvec3 angles = rest;
  glm::dquat rotation = node.rotation(angles);
  for (const auto& [layer, channel] : layers) {
    const double weight = weight_of(*layer, time);
    if (layer->blend == Blend::replace || !layer->composes_rotations) {
      angles = blended(angles, channel.at(time), layer->blend, weight);
      rotation = node.rotation(angles);
    } else {
      const glm::dquat own = node.rotation(channel.at(time));
      rotation = glm::slerp(rotation, layer->blend == Blend::add ? rotation * own : own, weight);
    }
  }
  return rotation;
}

FbxTake::FbxTake(FbxDocument& document, const FbxObject& stack) : document_(document) {
  std::vector<const FbxObject*> layers = stack.sources("AnimationLayer");
  std::erase_if(layers, [](const FbxObject* layer) { return layer->number("Mute", 0.0) != 0.0; });
  for (std::size_t index = 0; index < layers.size(); ++index) {
    document_.spend(layers[index]->links.size());
    for (const FbxObject* curve_node : layers[index]->sources("AnimationCurveNode")) {
      layer_of_.try_emplace(curve_node, index);
    }
  }
  find_span(stack);
  for (const FbxObject* layer : layers) {
    Channel weight{.unkeyed = glm::dvec3(layer->number("Weight", 100.0))};
    for (const auto& [source, property] : layer->links) {
      weight = property == "Weight" ? channel(*source, weight.unkeyed) : weight;
    }
    const Index mode = to_index(layer->number("BlendMode", 0.0), 3);
    layers_.push_back(
        {layers_.empty() || mode == no_index ? Blend::replace : static_cast<Blend>(mode), weight,
         layer->number("RotationAccumulationMode", 0.0) == 0.0,
         layer->number("ScaleAccumulationMode", 0.0) == 0.0});
  }
}

// A take that states no span lasts as long as its keys.
void FbxTake::find_span(const FbxObject& stack) {
  double first = INFINITY;
  double last = -INFINITY;
  for (const auto& [curve_node, layer] : layer_of_) {
    document_.spend(curve_node->links.size());
    for (const FbxObject::Link& link : curve_node->links) {
      if (const std::vector<double>& times = link.source->record["KeyTime"].numbers;
          !times.empty()) {
        first = std::min(first, times.front());
        last = std::max(last, times.back());
      }
    }
  }
  if (stack.number("LocalStop", 0.0) > stack.number("LocalStart", 0.0)) {
    first = stack.number("LocalStart", 0.0);
    last = stack.number("LocalStop", 0.0);
  }
  const auto seconds = static_cast<float>((last - first) / document_.ticks_per_second());
  if (std::isfinite(seconds) && seconds >= 0.0F) {
    start_ = first;
    duration_ = seconds;
  }
}

FbxTake::Channel FbxTake::channel(const FbxObject& curve_node, const glm::dvec3& rest) {
  Channel keyed{.unkeyed = {curve_node.number("d|X", rest.x), curve_node.number("d|Y", rest.y),
                            curve_node.number("d|Z", rest.z)}};
  document_.spend(curve_node.links.size());
  for (const auto& [source, component] : curve_node.links) {
    const auto [entry, is_new] = curves_.try_emplace(source, document_, source->record, start_);
    document_.spend(is_new ? source->record["KeyTime"].numbers.size() : 0);
    if (!entry->second.empty()) {
      keyed.curves[(component == "d|Y" ? 1 : 0) + (component == "d|Z" ? 2 : 0)] = &entry->second;
    }
  }
  return keyed;
}

FbxTake::Property FbxTake::property(const FbxObject& object, std::string_view name,
                                    const glm::dvec3& rest) {
  std::map<std::size_t, Channel> by_layer;
  document_.spend(object.links.size() / 8);
  for (const auto& [source, fed] : object.links) {
    if (const auto layer = layer_of_.find(source); fed == name && layer != layer_of_.end()) {
      by_layer[layer->second] = channel(*source, rest);
    }
  }
  Property keyed{rest};
  for (const auto& [layer, curves] : by_layer) {
    keyed.layers.emplace_back(&layers_[layer], curves);
  }
  return keyed;
}

std::vector<float> FbxTake::sample_times(std::initializer_list<const Property*> properties) {
  std::vector<float> keys{0.0F, duration_};
  std::size_t depth = 1;
  for (const Property* property : properties) {
    depth = std::max(depth, property->layers.size());
    for (const auto& [layer, keyed] : property->layers) {
      for (const FbxCurve* curve :
           {keyed.curves[0], keyed.curves[1], keyed.curves[2], layer->weight.curves[0]}) {
        if (curve != nullptr) {
          const std::size_t before = keys.size();
          curve->add_times(keys);
          document_.spend((keys.size() - before) / 8);
        }
      }
    }
  }
  std::erase_if(keys, [&](float time) { return time < 0.0F || time > duration_; });
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  // Keys closer than this are baked frames. Their Euler angles may flip from one to the next, so
  // nothing is sampled between them.
  constexpr float longest_frame = 0.05F;  // s.
  constexpr float sample_rate = 120.0F;   // Hz.
  constexpr float most_pieces = 1200.0F;
  std::vector<float> times{keys.front()};
  for (std::size_t key = 1; key < keys.size(); ++key) {
    const float gap = keys[key] - keys[key - 1];
    const int pieces = gap < longest_frame
                           ? 1
                           : static_cast<int>(std::min(std::round(gap * sample_rate), most_pieces));
    document_.spend(depth * pieces);
    for (int piece = 1; piece < pieces; ++piece) {
      times.push_back(std::lerp(keys[key - 1], keys[key],
                                static_cast<float>(piece) / static_cast<float>(pieces)));
    }
    times.push_back(keys[key]);
  }
  return times;
}

}  // namespace flounce
