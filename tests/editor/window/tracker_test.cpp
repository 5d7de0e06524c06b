#include <oscpack/ip/UdpSocket.h>

#include <QStatusBar>
#include <QTest>

#include "driver.hpp"
#include "tracking/packets.hpp"
#include "window/tracker_status.hpp"

namespace flounce::editor {
namespace {

TEST_F(Window, ATrackerPosesWhateverHumanoidIsOpenedUnlessItIsPaused) {
  static Result<VmcListener> listener = VmcListener::open("0");  // It outlives the window.
  auto* status = new TrackerStatus(workspace(), *listener);
  window->statusBar()->addPermanentWidget(status);
  EXPECT_TRUE(status->text().contains("waiting for a tracker"));
  open_sample("pendulum");
  EXPECT_TRUE(status->text().contains("no humanoid"));

  ASSERT_FALSE(workspace().open(copy_sample("belle/belle.vrm")).has_errors());
  const Index head = workspace().session().avatar().model_file->humanoid.at("head");
  UdpTransmitSocket tracker(IpEndpointName(127, 0, 0, 1, listener->port()));
  const auto follows = [&](float radians, int milliseconds) {
    const glm::quat turn = glm::angleAxis(radians, glm::vec3(0, 1, 0));
    const std::string packet = testing::place_message("head", {}, turn);
    return QTest::qWaitFor(
        [&] {
          tracker.Send(packet.data(), packet.size());
          workspace().advance(1.0 / 60.0);
          return glm::dot(workspace().character().pose()[head].rotation, turn) > 0.99999F;
        },
        milliseconds);
  };
  EXPECT_TRUE(follows(0.5F, 60'000));
  EXPECT_TRUE(status->text().contains(", with 0 bad messages"));
  press("Space");
  EXPECT_FALSE(follows(-0.5F, 1000));
  press("Space");
  EXPECT_TRUE(follows(-0.5F, 60'000));
}

}  // namespace
}  // namespace flounce::editor
