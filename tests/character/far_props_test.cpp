// The broad phase over props: those out of reach change nothing, and are met once they are in it.
#include "each_layer.hpp"

namespace flounce::testing {
namespace {

class AmongProps : public EachLayer {
 protected:
  /// The first prop is a ball, and the others stand in a row 30 m away.
  [[nodiscard]] static Player among(std::size_t count,
                                    const std::function<void(Player&)>& animate) {
    Player player = moving(animate);
    std::vector<Prop> props;
    for (std::size_t prop = 0; prop < count; ++prop) {
      props.push_back({"ball" + std::to_string(prop), sphere(0.05F)});
      player.props.push_back({{static_cast<double>(prop), 0.0, 30.0}});
    }
    EXPECT_TRUE(player.character.set_props(props).empty());
    return player;
  }

  /// `animate` brings the ball and the figure together.
  static void expect_it_is_met(const std::function<void(Player&)>& animate) {
    Player alone = among(1, animate);
    Player crowded = among(40, animate);
    EXPECT_LT(play_apart(alone, crowded, 2.5), 1e-5);
    Player hit = among(40, animate);
    Player missed = among(40, [&](Player& self) {
      animate(self);
      self.props[0].position.y += 10.0;
    });
    EXPECT_GT(play_apart(hit, missed, 2.5), 0.005);
  }
};

/// From 10 m to none in 2 s.
double closing(double time) { return 2.5 * std::pow(std::max(2.0 - time, 0.0), 2.0); }

TEST_P(AmongProps, OneThatFliesInIsMet) {
  expect_it_is_met([place = touching()](Player& self) {
    self.props[0].position = place + glm::dvec3(closing(self.time), 0.0, 0.0);
  });
}

TEST_P(AmongProps, OneThatTheRootOrThePoseGoesToIsMet) {
  expect_it_is_met([place = touching()](Player& self) {
    self.props[0].position = place;
    self.root.position.x = -closing(self.time);
  });
  expect_it_is_met([place = touching()](Player& self) {
    self.props[0].position = place;
    self.pose[0].position.x = static_cast<float>(-closing(self.time));
  });
}

TEST_P(AmongProps, OneThatItLandsOnIsMet) {
  expect_it_is_met([place = touching()](Player& self) {
    self.props[0].position = place;
    self.root.position.x = self.time < 1.0 ? -20.0 : 0.0;
  });
}

TEST_P(AmongProps, AFarOneIsDrawnWhereItIs) {
  Player player = among(40, [](Player& self) { self.props[39].position.z = 30.0 + self.time; });
  player.play(1.0);
  std::vector<DebugTriangle> triangles;
  player.character.debug_triangles(triangles);
  EXPECT_NEAR(glm::distance(triangles.back().corners[0], player.props[39].position), 0.05, 1e-4);
}

INSTANTIATE_TEST_SUITE_P(All, AmongProps,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

}  // namespace
}  // namespace flounce::testing
