#include "tracking/humanoid_face.hpp"

#include "assets/vrm/vrm_0_names.hpp"

namespace flounce {
namespace {

/// Trackers send either `blink` or a wink for each eye, and models have either. This makes a blink
/// of the winks; or else, if there is only a blink, it adds winks that do nothing and gives true.
bool complete_blinks(std::map<std::string, Expression>& expressions) {
  const auto has = [&](const char* name) {
    return expressions.contains(name) && !expressions.at(name).morph_weights.empty();
  };
  if (has("blink") && !has("blinkLeft") && !has("blinkRight")) {
    expressions["blinkLeft"] = expressions["blinkRight"] = {};
    return true;
  }
  if (!has("blink") && has("blinkLeft") && has("blinkRight")) {
    const std::map<Index, float>& right = expressions.at("blinkRight").morph_weights;
    expressions["blink"] = expressions.at("blinkLeft");
    expressions["blink"].morph_weights.insert(right.begin(), right.end());
  }
  return false;
}

}  // namespace

bool AnyCase::operator()(std::string_view a, std::string_view b) const {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  return std::ranges::lexicographical_compare(a, b, {}, lower, lower);
}

// Of two things with one name, an expression comes before a morph.
HumanoidFace::HumanoidFace(const ModelFile& file) {
  std::map<std::string, Expression> expressions = expressions_in(file);
  const bool blinks_alone = complete_blinks(expressions);
  for (auto& [name, expression] : expressions) {
    add(name, std::move(expression));
  }
  if (blinks_alone) {
    blink_alone_ = {exact_.at("blink"), exact_.at("blinkLeft"), exact_.at("blinkRight")};
  }
  for (const auto& [before, after] : renamed_presets) {
    loose_.emplace(before, loose_.emplace(after, no_index).first->second);
  }
  const std::map taken = loose_;
  for (auto& [name, morph] : morphs_by_name(*file.model)) {
    if (!name.empty() && !taken.contains(name)) {
      add(name, std::move(morph));
    }
  }
}

void HumanoidFace::add(const std::string& name, Expression expression) {
  exact_.emplace(name, names_.size());
  loose_.emplace(name, names_.size());
  names_.push_back(name);
  mixer_.add(name, std::move(expression));
  weights_.emplace_back();
  shown_.emplace_back();
}

bool HumanoidFace::set(std::string_view name, float weight) {
  const auto exact = exact_.find(name);
  const auto loose = exact == exact_.end() ? loose_.find(name) : loose_.end();
  if (exact == exact_.end() && loose == loose_.end()) {
    return false;
  }
  if (const Index index = exact != exact_.end() ? exact->second : loose->second;
      index != no_index) {
    weights_[index] = weight;
  }
  return true;
}

void HumanoidFace::write(std::span<float> morph_weights) {
  shown_ = weights_;
  if (blink_alone_) {
    const auto [both, left, right] = *blink_alone_;
    if (shown_[left] && shown_[right]) {
      shown_[both] = std::max(shown_[both], std::min(shown_[left], shown_[right]));
    }
  }
  mixer_.mix(shown_, morph_weights);
}

}  // namespace flounce
