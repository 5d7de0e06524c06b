#include "flounce/vmc.hpp"

#include <random>

#include "assets/puppet.hpp"
#include "tracking/figures.hpp"
#include "tracking/packets.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

constexpr glm::quat unturned(1, 0, 0, 0);

/// An avatar under a decoder, on a clock of the test's own.
struct Marionette {
  ModelFile file;
  HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
  VmcDecoder decoder = or_fail(VmcDecoder::make());
  double time = 0.0;

  /// The copy has no room to spare, so that a sanitizer sees a read past its end.
  void receive(const std::string& packet) {
    const std::vector bytes(packet.begin(), packet.end());
    decoder.receive(std::as_bytes(std::span(bytes)), time);
  }

  /// Sends the packet in each frame at 60 fps, unless it is empty.
  void play(const std::string& packet, int frames = 60) {
    for (int frame = 0; frame < frames; ++frame, time += 1.0 / 60.0) {
      if (!packet.empty()) {
        receive(packet);
      }
      decoder.apply(time, poser);
    }
  }

  glm::vec3 at(const std::string& role) {
    return bone_positions(*file.model, poser.pose())[poser.roles().at(role)];
  }

  /// How far the left upper arm is raised; degrees.
  float arm() {
    return glm::degrees(std::asin(glm::normalize(at("leftLowerArm") - at("leftUpperArm")).y));
  }
};

std::string arm_message(float degrees) {
  return place_message("leftUpperArm", {}, turn(degrees, {0, 0, 1}));
}

/// As a Unity program sends a VRM 1.0's bones: each one's own transform in its parent.
std::string bones_of(const ModelFile& file, const std::map<std::string, glm::quat>& pose,
                     const glm::vec3& hips_offset = {}, float position_scale = 1.0F) {
  HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
  for (const auto& [role, rotation] : pose) {
    poser.set_rotation(role, rotation);
  }
  poser.set_hips_offset(hips_offset);
  const FrameInput frame = poser.pose();
  std::vector<std::string> messages;
  for (const auto& [role, bone] : file.humanoid) {
    const Transform& local = frame.pose[bone];
    messages.push_back(place_message(role, position_scale * local.position, local.rotation));
  }
  return osc_bundle(messages);
}

/// Its bones are normalized, and its legs 0.8 m long.
ModelFile plain_vrm() {
  const std::string gltf = Puppet{}.gltf("VRMC_vrm");
  return or_fail(load_model_from_memory({"plain.vrm", std::as_bytes(std::span(gltf))}));
}

TEST(Vmc, NormalizedBonesPoseEveryFigureWithOrWithoutPositions) {
  for (const auto& [name, bytes] : figure_files()) {
    for (const float positions : {1.0F, 0.0F}) {
      Marionette avatar{load_figure(name)};
      avatar.play(bones_of(plain_vrm(), lopsided_pose(), {}, positions));
      EXPECT_LT(worst_limb(avatar.file, avatar.poser), 0.05F) << name << positions;
    }
  }
}

TEST(Vmc, AVrmsOwnBonesAreToldFromNormalizedOnes) {
  for (const float positions : {1.0F, 0.0F}) {
    Marionette avatar{load_figure("new.vrm")};
    const std::string packet = bones_of(avatar.file, lopsided_pose(), {0.1F, -0.2F, 0}, positions);
    avatar.play(packet);
    EXPECT_LT(worst_limb(avatar.file, avatar.poser), 0.05F) << positions;
    EXPECT_THAT(avatar.at("hips"),
                is_near(glm::vec3(0, 1, 0) + positions * glm::vec3(0.1F, -0.2F, 0), 1e-5F));

    avatar.decoder = or_fail(VmcDecoder::make({.bones = VmcBones::normalized}));
    avatar.play(packet);
    EXPECT_GT(worst_limb(avatar.file, avatar.poser), 45.0F);
  }
}

TEST(Vmc, ACrouchByAnotherAvatarLeavesTheFeetOnTheFloor) {
  // With thigh and shin each 60° from upright, legs of 0.8 m are half as high.
  std::map<std::string, glm::quat> crouch;
  for (const std::string side : {"left", "right"}) {
    crouch[side + "UpperLeg"] = turn(-60, {1, 0, 0});
    crouch[side + "LowerLeg"] = turn(120, {1, 0, 0});
  }
  for (const auto& [name, legs] : {std::pair("old.vrm", -0.6F), {"mmd.pmx", 0.8F}}) {
    Marionette avatar{load_figure(name)};
    const glm::vec3 standing = avatar.at("leftFoot");
    avatar.play(bones_of(plain_vrm(), {}));
    EXPECT_THAT(avatar.at("leftFoot"), is_near(standing, 1e-4F)) << name;
    avatar.play(bones_of(plain_vrm(), crouch, {0.0F, -0.4F, 0.2F}));
    EXPECT_THAT(avatar.at("leftFoot"), is_near(standing + glm::vec3(0, 0, legs / 4), 1e-4F))
        << name;
  }
}

TEST(Vmc, TheRootIsMirroredInXOrForVrm0InZ) {
  const glm::quat q = turn(40, {1, 2, 3});
  for (const auto& [name, x] : {std::pair("new.vrm", -1.0F), {"old.vrm", 1.0F}}) {
    Marionette avatar{load_figure(name)};
    avatar.play(osc_message("/VMC/Ext/Root/Pos", "root", 1.0F, 2.0F, 3.0F, q.x, q.y, q.z, q.w, 1.0F,
                            1.0F, 1.0F, 0.0F, 0.0F, 0.0F));
    const WorldTransform root = avatar.poser.pose().root;
    EXPECT_THAT(root.position, is_near(glm::vec3(x, 2, -3 * x), 1e-5F));
    EXPECT_NEAR(std::abs(glm::dot(root.rotation, {q.w, -x * q.x, -q.y, x * q.z})), 1.0F, 1e-6F);
  }
}

TEST(Vmc, UnitysThumbsAreOneJointNearerTheWrist) {
  ModelFile file = plain_vrm();
  file.humanoid["leftThumbMetacarpal"] = 17;
  Marionette avatar{file};
  const auto thumb = [&] { return glm::angle(avatar.poser.pose().pose[17].rotation); };
  avatar.play(place_message("leftThumbIntermediate", {}, turn(20, {0, 1, 0})));
  EXPECT_NEAR(thumb(), 0.0F, 1e-3F);
  avatar.play(place_message("leftThumbProximal", {}, turn(20, {0, 1, 0})));
  EXPECT_NEAR(thumb(), glm::radians(20.0F), 1e-3F);
}

TEST(Vmc, TheFaceWaitsForApplyAndOutlastsAFloodOfNames) {
  Marionette avatar{load_figure("mmd.pmx")};
  const auto mouth = [&] { return avatar.poser.pose().morph_weights[0]; };
  avatar.play(osc_bundle({blend_message("A", 0.5F), blend_message("aa", 0.0F)}));
  EXPECT_EQ(mouth(), 0.0F);
  avatar.play(apply_message());
  EXPECT_EQ(mouth(), 0.5F);
  for (int junk = 0; junk < 1000; ++junk) {
    avatar.play(osc_bundle({blend_message("junk" + std::to_string(junk), 1), apply_message()}), 1);
  }
  avatar.play(osc_bundle({blend_message("Blink_L", 0.25F), apply_message()}));
  EXPECT_EQ(mouth(), 0.5F);
  EXPECT_EQ(avatar.poser.pose().morph_weights[1], 0.25F);
}

TEST(Vmc, ABoneComesInGentlyAtFirstAndAfterItAloneWasLost) {
  Marionette avatar{load_figure("mmd.pmx")};
  const std::string head = place_message("head", {}, unturned);
  float last = avatar.arm();
  EXPECT_NEAR(last, -45.0F, 0.01F);
  for (int frame = 0; frame < 300; ++frame) {
    const bool is_sent = frame > 30 && (frame < 120 || frame > 150);
    const float degrees = frame < 130 ? 15.0F : -45.0F;
    avatar.play(is_sent ? osc_bundle({head, arm_message(degrees)}) : head, 1);
    // 60° in 0.5 s, at 1.5 times the mean speed.
    EXPECT_LE(std::abs(avatar.arm() - std::exchange(last, avatar.arm())), 3.01F) << frame;
    if (frame == 119 || frame == 299) {
      EXPECT_NEAR(last, degrees, 0.01F);
    }
  }
  EXPECT_EQ(avatar.decoder.status().gaps, 1U);
}

TEST(Vmc, ASlowTrackerIsPlayedLaterAndSoSmoothly) {
  Marionette avatar{load_figure("old.vrm")};
  float last = 0.0F;
  for (int frame = 0; frame < 240; ++frame) {  // At 10 fps, the arm rises 0.25° in each frame.
    avatar.play(frame % 6 == 0 ? arm_message(0.25F * static_cast<float>(frame)) : "", 1);
    const float step = avatar.arm() - last;
    last += step;
    if (frame > 120) {
      EXPECT_NEAR(step, 0.25F, 0.01F) << frame;
    }
  }
}

TEST(Vmc, BadMessagesCostNothingButThemselves) {
  const char* bone = "/VMC/Ext/Bone/Pos";
  const auto arm = [&](float x, float w) {
    return osc_message(bone, "LeftUpperArm", x, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, w);
  };
  std::string nested = arm(0, 1);
  for (int depth = 0; depth < 100; ++depth) {
    nested = osc_bundle({nested});
  }
  const std::vector<std::string> bad{arm(NAN, 1),
                                     arm(1e30F, 1),
                                     arm(0, INFINITY),
                                     arm(0, 0),
                                     arm(0, 50),
                                     arm(0, 1).substr(0, 56),
                                     osc_message(bone),
                                     osc_message(bone, 1.0F, "LeftUpperArm"),
                                     osc_message(bone, "LeftUpperArm", 0.0F, 0.0F),
                                     osc_message(bone, "LeftUpperArm", 0, 0, 0, 0, 0, 0, 1),
                                     blend_message("A", NAN),
                                     blend_message(std::string(500, 'a'), 1),
                                     "junk",
                                     "",
                                     nested};
  std::vector<std::string> all = bad;
  all.insert(all.end(), {osc_message("/VMC/Ext/VRM", "avatar.vrm", "title"),
                         place_message("lastBone", {}, unturned), arm_message(30)});
  std::ranges::rotate(all, all.end() - 1);
  Marionette avatar{load_figure("old.vrm")};
  avatar.play(osc_bundle(all), 10);
  EXPECT_NEAR(avatar.arm(), 30.0F, 0.01F);
  const VmcStatus status = avatar.decoder.status();
  EXPECT_EQ(std::tuple(status.packets, status.used, status.ignored, status.bad),
            std::tuple(10U, 10U, 20U, 10 * bad.size()));
}

TEST(Vmc, ASurplusBlobIsNotReadHoweverLongItSaysItIs) {
  const glm::quat q = turn(-30, {0, 0, 1});
  std::string packet = osc_message("/VMC/Ext/Bone/Pos", "LeftUpperArm", 0.0F, 0.0F, 0.0F, q.x, q.y,
                                   q.z, q.w, osc::Blob("four", 4), osc::Blob("", 0));
  packet.replace(packet.find("four") - 4, 4, "\x7F\xFF\xFF\xF0");
  Marionette avatar{load_figure("old.vrm")};
  avatar.play(packet);
  EXPECT_NEAR(avatar.arm(), 30.0F, 0.01F);
}

TEST(Vmc, NoCutOrDamagedPacketLeavesAMark) {
  Marionette avatar{load_figure("mmd.pmx")};
  const std::string good = bones_of(plain_vrm(), lopsided_pose());
  avatar.play(good);
  const glm::vec3 hips = avatar.at("hips");
  std::mt19937 random(1);
  for (std::size_t place = 0; place < good.size(); ++place) {
    std::string damaged = good;
    damaged[place] = static_cast<char>(random());
    avatar.receive(good.substr(0, place));
    avatar.play(damaged, 1);
    avatar.play(good, 2);
  }
  avatar.play(good);
  EXPECT_LT(worst_limb(avatar.file, avatar.poser), 0.05F);
  EXPECT_THAT(avatar.at("hips"), is_near(hips, 1e-4F));
}

TEST(Vmc, AFloodOfOnePoseDoesNotDisturbIt) {
  Marionette avatar{load_figure("old.vrm")};
  for (int packet = 1; packet <= 20'000; ++packet) {
    avatar.time = packet * 1e-4;
    avatar.receive(arm_message(static_cast<float>(30.0 * avatar.time)));
    if (packet % 167 == 0 && packet > 2000) {
      avatar.decoder.apply(avatar.time, avatar.poser);
      EXPECT_NEAR(avatar.arm(), 30.0 * (avatar.time - VmcOptions().delay), 30.0 * 0.005);
    }
  }
}

TEST(VmcListener, ListensOnLoopbackAndSaysWhenThePortIsInUse) {
  std::optional first = or_fail(VmcListener::open("0"));
  const std::string port = std::to_string(first->port());
  EXPECT_EQ(first->endpoint(), "127.0.0.1:" + port);
  EXPECT_THAT(to_string(VmcListener::open("localhost:" + port).diagnostics),
              HasSubstr("cannot listen on 127.0.0.1:" + port + ": the port is in use"));
  first.reset();
  EXPECT_TRUE(VmcListener::open(port));
}

TEST(VmcListener, RefusesWhatIsNoEndpoint) {
  for (const char* text :
       {"", "65536", "-1", "39539x", "127.0.0.1", "127.0.0.1:", ":1", "::1:1", "tracker:39539"}) {
    EXPECT_TRUE(VmcListener::check(text).has_errors()) << text;
  }
  for (const char* text : {"39539", "0.0.0.0:39539", "[::1]:39539"}) {
    EXPECT_TRUE(VmcListener::check(text).empty()) << text;
  }
  EXPECT_FALSE(VmcListener::open("0", {.delay = NAN}));
}

}  // namespace
}  // namespace flounce::testing
