#include <oscpack/ip/UdpSocket.h>

#include <QAction>
#include <QTest>

#include "driver.hpp"
#include "tracking/packets.hpp"
#include "window/tracker_switch.hpp"

namespace flounce::editor {
namespace {

TEST_F(Window, ATrackerPosesWhateverHumanoidIsOpenedUnlessItIsPausedOrOff) {
  const TrackerSwitch& status = window->tracker();
  answer("0");  // Any free port.
  choose("tracker_port");
  ASSERT_NE(status.listener(), nullptr);
  EXPECT_TRUE(status.text().startsWith("VMC on 127.0.0.1:"));
  EXPECT_TRUE(status.text().contains("waiting for a tracker"));
  open_sample("pendulum");
  EXPECT_TRUE(status.text().contains("no humanoid"));

  ASSERT_FALSE(workspace().open(copy_sample("belle/belle.vrm")).has_errors());
  const Index head = workspace().session().avatar().model_file->humanoid.at("head");
  const auto follows = [&](float radians, int milliseconds) {
    UdpTransmitSocket tracker(IpEndpointName(127, 0, 0, 1, status.listener()->port()));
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
  EXPECT_TRUE(status.text().contains(", with 0 bad messages"));
  press("Space");
  EXPECT_FALSE(follows(-0.5F, 1000));
  press("Space");
  EXPECT_TRUE(follows(-0.5F, 60'000));

  press("Ctrl+Shift+T");
  play(0.1);
  EXPECT_EQ(status.listener(), nullptr);
  EXPECT_EQ(workspace().character().pose()[head].rotation,
            workspace().model().bones[head].rest.rotation);
  press("Ctrl+Shift+T");
  ASSERT_NE(status.listener(), nullptr);
  EXPECT_TRUE(follows(0.5F, 60'000));
}

TEST_F(Window, ATrackerWhosePortIsTakenStaysOffAndSaysWhy) {
  const Result<VmcListener> other = VmcListener::open("0");
  answer(QString::number(other->port()));
  answer("OK");
  choose("tracker_port");
  EXPECT_TRUE(questions.back().contains(QString::number(other->port())));
  EXPECT_FALSE(window->findChild<QAction*>("tracker")->isChecked());
}

}  // namespace
}  // namespace flounce::editor
