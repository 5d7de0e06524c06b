#pragma once

#include <span>

#include "model/bone_frame.hpp"
#include "model/bone_names.hpp"

namespace flounce {

/// The model that a rig is compiled for.
struct Skeleton {
  const Model& model;
  const BoneNames& names;
  std::span<const BoneFrame> rest;
};

}  // namespace flounce
