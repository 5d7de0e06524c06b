#pragma once

#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {

/// For what must hold of the chain both as bodies and as a strand.
class EachChain : public ::testing::TestWithParam<PartKind> {
 protected:
  [[nodiscard]] static bool is_strand() { return GetParam() == PartKind::strand; }
  [[nodiscard]] static Rig layer_rig() { return is_strand() ? strand_rig() : chain_rig(); }

  /// With `Tail0` as a second chain, which is a part of its own.
  [[nodiscard]] static Rig rig_with_tail() {
    Rig rig = layer_rig();
    if (is_strand()) {
      rig.strands.push_back(rig.strands[0]);
      rig.strands[1].name = "tail";
      rig.strands[1].roots = {"Tail0"};
    } else {
      rig.body_chains[0].roots.emplace_back("Tail0");
    }
    return rig;
  }
};

}  // namespace flounce::testing
