// All that can be read from a character is what the C++ API gives.
#include "c_api/pair.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

class CApiOutput : public ::testing::Test, protected Pair {
 protected:
  CApiOutput() {
    frame.root = {{1e6, 2, 3}, {0, 0.6F, 0, 0.8F}};
    input.root = {{1e6, 2, 3}, {0.8F, 0, 0.6F, 0}};
    play(30);
  }

  /// Checks a function that gives positions and normals.
  template <typename Get>
  void expect_vertices(Get get, std::span<const glm::vec3> positions,
                       std::span<const glm::vec3> normals) {
    ASSERT_FALSE(positions.empty());
    std::vector<FlounceVec3> c_positions(positions.size());
    std::vector<FlounceVec3> c_normals(positions.size());
    ok(get(c, 0, c_positions.data(), c_normals.data(), c_positions.size(), nullptr));
    EXPECT_TRUE(same_bytes(c_positions, positions));
    EXPECT_TRUE(same_bytes(c_normals, normals));
  }

  std::string name_of(FlouncePart part) {
    const char* name = nullptr;
    ok(flounce_character_get_part_name(c, part, &name));
    return name;
  }

  const Model& model = cpp.blueprint().model();
};

/// Checks two lists, which must not be empty, item by item.
template <typename Item, typename Twin, typename Same>
void expect_lists(const std::vector<Item>& items, const std::vector<Twin>& twins,
                  const Same& same) {
  EXPECT_FALSE(items.empty());
  EXPECT_TRUE(std::ranges::equal(items, twins, same));
}

TEST_F(CApiOutput, PosesAndMatrices) {
  EXPECT_TRUE(agrees());
  std::vector<Transform> pose(model.bones.size());
  cpp.write_model_pose(pose);
  EXPECT_TRUE(same_bytes(list_of<FlounceTransform>(flounce_character_get_model_pose, c), pose));
  std::vector<glm::mat4> matrices(model.bones.size());
  cpp.write_model_matrices(matrices);
  EXPECT_TRUE(same_bytes(list_of<FlounceMat4>(flounce_character_get_model_matrices, c), matrices));

  const FlounceMesh mesh = list_of<FlounceMesh>(flounce_model_get_meshes, mascot().model).at(0);
  matrices.resize(model.meshes[0].skin.size());
  cpp.write_skinning_matrices(model.meshes[0].skin, matrices);
  EXPECT_TRUE(same_bytes(
      list_of<FlounceMat4>(flounce_character_get_skinning_matrices, c, mesh.skin, mesh.skin_count),
      matrices));

  EXPECT_TRUE(
      same_bytes(list_of<float>(flounce_character_get_morph_weights, c), cpp.morph_weights()));
  FlounceWorldTransform root{};
  ok(flounce_character_get_root(c, &root));
  EXPECT_TRUE(same_bytes(root, cpp.root()));
}

TEST_F(CApiOutput, Vertices) {
  expect_vertices(flounce_character_get_vertex_offsets, cpp.vertex_offsets(0).positions,
                  cpp.vertex_offsets(0).normals);
  expect_vertices(flounce_character_get_cloth_vertices, cpp.cloth_vertices(0).positions,
                  cpp.cloth_vertices(0).normals);
  std::vector<glm::vec3> positions(model.meshes[0].positions.size());
  std::vector<glm::vec3> normals(positions.size());
  cpp.write_vertices(0, positions, normals);
  expect_vertices(flounce_character_get_vertices, positions, normals);
  cpp.cloth_targets(0, positions);
  EXPECT_TRUE(
      same_bytes(list_of<FlounceVec3>(flounce_character_get_cloth_targets, c, 0), positions));

  std::size_t count = 1;
  ok(flounce_character_get_vertex_offsets(c, 2, nullptr, nullptr, 0, &count));
  EXPECT_EQ(count, 0U);  // The ears have no tissue.
}

TEST_F(CApiOutput, SparseOffsetsAreThoseOfTheSoftVertices) {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  for (const Index vertex : cpp.blueprint().soft_vertices(0)) {
    positions.push_back(cpp.vertex_offsets(0).positions[vertex]);
    normals.push_back(cpp.vertex_offsets(0).normals[vertex]);
  }
  EXPECT_LT(positions.size(), model.meshes[0].positions.size());
  expect_vertices(flounce_character_get_sparse_offsets, positions, normals);
}

TEST_F(CApiOutput, BodiesAndJoints) {
  const auto ear = static_cast<Index>(cpp.blueprint().bodies().size() - 1);
  auto body = sized<FlounceBodyState>();
  ok(flounce_character_get_body_state(c, ear, &body));
  EXPECT_EQ(body.bone, cpp.blueprint().bone_of(ear));
  EXPECT_TRUE(same_bytes(body.transform, cpp.body_state(ear).transform));
  EXPECT_TRUE(same_bytes(body.linear_velocity, cpp.body_state(ear).linear_velocity));
  EXPECT_TRUE(same_bytes(body.angular_velocity, cpp.body_state(ear).angular_velocity));

  auto constraint = sized<FlounceConstraintState>();
  ok(flounce_character_get_constraint_state(c, 1, &constraint));
  EXPECT_TRUE(same_bytes(constraint.frame_a, cpp.constraint_state(1).frame_a));
  EXPECT_TRUE(same_bytes(constraint.frame_b, cpp.constraint_state(1).frame_b));

  std::vector<StrandJointState> strand;
  cpp.strand_joints(1, strand);
  expect_lists(list_of<FlounceStrandJoint>(flounce_character_get_strand_joints, c, 1), strand,
               [](const auto& a, const auto& b) {
                 return a.bone == b.bone && same_bytes(a.head, b.head) &&
                        same_bytes(a.tip, b.tip) && a.radius == b.radius;
               });

  std::vector<SoftJointState> soft;
  cpp.soft_joints(0, soft);
  const auto values = [](const auto& j) {
    return std::array{j.rim,
                      j.depth,
                      j.distortion,
                      j.spring,
                      j.damper,
                      j.mass,
                      j.distance_limit,
                      j.pressure_multiplier,
                      j.collider_radius,
                      j.collider_depth,
                      j.collider_friction};
  };
  expect_lists(list_of<FlounceSoftJoint>(flounce_character_get_soft_joints, c, 0), soft,
               [&](const auto& a, const auto& b) {
                 return same_bytes(a.position, b.position) && same_bytes(a.target, b.target) &&
                        values(a) == values(b);
               });
}

TEST_F(CApiOutput, ContactsAndDebugShapes) {
  std::vector<Contact> contacts;
  cpp.contacts(contacts);
  expect_lists(list_of<FlounceContact>(flounce_character_get_contacts, c), contacts,
               [&](const auto& a, const auto& b) {
                 return name_of(a.part) == cpp.name_of(b.part) &&
                        name_of(a.other) == cpp.name_of(b.other) &&
                        same_bytes(a.position, b.position) && same_bytes(a.normal, b.normal) &&
                        a.depth == b.depth && a.impulse == b.impulse;
               });
  std::vector<DebugLine> lines;
  cpp.debug_lines(lines);
  expect_lists(list_of<FlounceDebugLine>(flounce_character_get_debug_lines, c), lines,
               [](const auto& a, const auto& b) {
                 return same_bytes(a.ends, std::array{b.from, b.to}) &&
                        a.kind == static_cast<int>(b.kind) &&
                        (a.part.kind == FLOUNCE_PART_NONE) == (b.part.index == no_index);
               });
  std::vector<DebugTriangle> triangles;
  cpp.debug_triangles(triangles);
  expect_lists(list_of<FlounceDebugTriangle>(flounce_character_get_debug_triangles, c), triangles,
               [&](const auto& a, const auto& b) {
                 return same_bytes(a.corners, b.corners) && name_of(a.part) == cpp.name_of(b.part);
               });
}

TEST_F(CApiOutput, CountersAndTimings) {
  auto timings = sized<FlounceTimings>();
  ok(flounce_character_get_timings(c, &timings));
  EXPECT_THAT((std::array{timings.bodies, timings.strands, timings.tissue, timings.cloth,
                          timings.pose, timings.skin}),
              ::testing::Each(::testing::Gt(0.0F)));

  auto counters = sized<FlounceCounters>();
  ok(flounce_character_get_counters(c, &counters));
  EXPECT_EQ(counters.steps, 2U * 29);  // The first update only places the rig.
  EXPECT_EQ(counters.last_recovered.kind, FLOUNCE_PART_NONE);
  FlounceFrame still{.size = sizeof still, .root = frame.root};
  ok(flounce_character_update(c, &still, 1.0));
  still.wind.x = NAN;
  ok(flounce_character_update(c, &still, 0.0));
  ok(flounce_character_update(c, &still, 0.0));
  ok(flounce_character_get_counters(c, &counters));
  EXPECT_EQ(counters.capped_updates, 1U);
  EXPECT_EQ(counters.bad_inputs, 2U);
}

TEST_F(CApiOutput, AFrameAllocatesNothing) {
  const FlounceFrame still{.size = sizeof still, .root = frame.root};
  std::vector<FlounceMat4> matrices(model.bones.size());
  ok(flounce_update_all(&c, &still, 1, 0.01, nullptr, nullptr));
  const std::size_t before = allocation_count();
  ok(flounce_character_update(c, &still, 0.01));
  ok(flounce_update_all(&c, &still, 1, 0.01, nullptr, nullptr));
  ok(flounce_character_get_model_matrices(c, matrices.data(), matrices.size(), nullptr));
  EXPECT_EQ(allocation_count(), before);

  std::size_t count = 0;
  ok(flounce_character_get_debug_lines(c, nullptr, 0, &count));
  EXPECT_GT(allocation_count(), before);  // So the count does see into the library.
}

}  // namespace
}  // namespace flounce::testing
