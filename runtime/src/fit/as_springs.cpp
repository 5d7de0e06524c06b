#include "fit/as_springs.hpp"

#include <map>

#include "assets/clips/humanoid.hpp"
#include "assets/vrm/vrm_springs.hpp"
#include "compile/blueprint_data.hpp"
#include "fit/collider_lists.hpp"
#include "fit/spring_colliders.hpp"
#include "flounce/limits.hpp"
#include "model/branches.hpp"

namespace flounce::fitting {
namespace {

constexpr float vrm_step_rate = 60.0F;

bool is_all(const Profile& profile, float value) {
  return std::ranges::count(profile, value) == std::ssize(profile);
}

/// Leaves a strand with the fields that a VRM has, under its gravity of 10 m/s².
void keep_vrm_fields(Strand& strand, const glm::vec3& gravity, Losses& losses) {
  const Strand usual;
  const auto drop = [&](auto field, bool matters, const char* what) {
    if (matters) {
      losses.add(what, strand.name);
    }
    strand.*field = usual.*field;
  };
  drop(&Strand::links, strand.links != Links::none, "a VRM has no links, so chains swing apart");
  drop(&Strand::over, !strand.over.empty(),
       "a VRM has no `over`, so layers pass through each other");
  drop(&Strand::friction, !is_all(strand.friction, 0.0F), "a VRM has no friction");
  drop(&Strand::stretch, !is_all(strand.stretch, 0.0F), "a VRM's bones do not stretch");
  drop(&Strand::wind_scale, !is_all(strand.wind_scale, 1.0F), "a VRM has no `windScale`");
  if (strand.collide_segments && strand.colliders != std::vector<std::string>()) {
    losses.add("in a VRM only the tips of bones collide", strand.name);
  }
  strand.collide_segments = false;
  if (const glm::vec3 standard = Settings().gravity; gravity != standard) {
    for (float& scale : strand.gravity_scale) {
      scale = rigging::to_digits(scale * glm::length(gravity) / glm::length(standard), 6);
    }
    if (!strand.gravity_direction && direction_or(gravity, {0.0F, -1.0F, 0.0F}).y > -1.0F) {
      strand.gravity_direction = glm::normalize(gravity);
    }
  }
}

class SpringMaker {
 public:
  SpringMaker(const Blueprint& blueprint, VrmVersion version, Losses& losses)
      : blueprint_(blueprint),
        data_(blueprint.data()),
        model_(blueprint.model()),
        bone_names_(model_),
        version_(version),
        losses_(losses),
        colliders_(blueprint, version, losses) {}

  SpringRig make() {
    const Rig& rig = blueprint_.rig();
    for (const Strand& strand : rig.strands) {
      std::ignore = strand_names_.take(strand.name);
    }
    for (Strand strand : rig.strands) {
      keep_vrm_fields(strand, rig.settings.gravity, losses_);
      add_strand(strand);
    }
    if (version_ == VrmVersion::zero) {
      add_bones_below();
    }
    SpringRig made{rig};
    made.rig.settings.gravity = Settings().gravity;
    made.rig.settings.step_rate = vrm_step_rate;
    made.rig.settings.root_inertia = {};
    made.rig.bodies = colliders_.bodies();
    made.rig.strands.clear();
    for (SpringPiece& piece : pieces_) {
      piece.strand.colliders = collider_list(made.rig.bodies, piece.hit);
      made.rig.strands.push_back(std::move(piece.strand));
      made.sources.push_back(piece.source);
    }
    return made;
  }

 private:
  /// A piece for each root or chain. In 0.x, one takes in the chains that hang from it.
  [[nodiscard]] std::vector<SpringPiece> pieces_of(const Strand& strand) const {
    Diagnostics ignored;  // The rig has compiled.
    const std::vector<BoneChain> trees =
        select_bones({strand.roots, strand.chains, strand.tip_length}, limits::bones, "",
                     {model_, bone_names_, data_.rest}, ignored);
    SpringPiece bare{.strand = strand, .source = strand.name};
    bare.strand.roots.clear();
    bare.strand.chains.clear();
    bare.strand.allow_overlap.reset();
    const Index index = blueprint_.find(PartKind::strand, strand.name).value_or(0);
    for (const Index body : data_.strands.strands[index].bodies) {
      bare.hit.insert(colliders_.of_body(body).begin(), colliders_.of_body(body).end());
    }
    std::vector<SpringPiece> pieces;
    std::map<Index, std::size_t> piece_by_top;
    for (std::size_t tree = 0; tree < trees.size(); ++tree) {
      Index top = trees[tree][0].bone;
      for (const BoneChain& other : trees) {
        if (version_ == VrmVersion::zero && is_below(model_, top, other[0].bone)) {
          top = other[0].bone;
        }
      }
      const auto [place, is_new] = piece_by_top.try_emplace(top, pieces.size());
      SpringPiece& piece = is_new ? pieces.emplace_back(bare) : pieces[place->second];
      piece.trees.push_back(trees[tree]);
      if (tree < strand.roots.size()) {
        piece.strand.roots.push_back(strand.roots[tree]);
      } else {
        piece.strand.chains.push_back(strand.chains[tree - strand.roots.size()]);
      }
    }
    return pieces;
  }

  void add_strand(const Strand& strand) {
    const std::ptrdiff_t first = std::ssize(pieces_);
    for (SpringPiece& piece : pieces_of(strand)) {
      const bool may_overlap = strand.allow_overlap.value_or(!strand.colliders);
      if (version_ == VrmVersion::zero) {
        take_means(piece);
      }
      if (may_overlap) {
        colliders_.clear_overlaps(piece);
      }
      const auto alike =
          std::find_if(pieces_.begin() + first, pieces_.end(), [&](const SpringPiece& other) {
            const auto values = [](const SpringPiece& of) {
              const Strand& own = of.strand;
              return std::tie(of.hit, own.radius, own.stiffness, own.drag, own.gravity_scale);
            };
            return values(other) == values(piece);
          });
      if (alike != pieces_.end()) {
        std::ranges::move(piece.strand.roots, std::back_inserter(alike->strand.roots));
        std::ranges::move(piece.strand.chains, std::back_inserter(alike->strand.chains));
        std::ranges::move(piece.trees, std::back_inserter(alike->trees));
        continue;
      }
      piece.strand.name =
          std::ssize(pieces_) == first ? strand.name : strand_names_.take(strand.name);
      pieces_.push_back(std::move(piece));
    }
  }

  void take_means(SpringPiece& piece) {
    Strand& strand = piece.strand;
    for (Profile* values :
         {&strand.stiffness, &strand.drag, &strand.gravity_scale, &strand.radius}) {
      if (!is_all(*values, values->front())) {
        losses_.add("VRM 0.x has one value for a whole chain, so a list becomes its mean",
                    piece.source);
        *values = {mean_of(*values, piece)};
      }
    }
  }

  /// VRM 0.x swings every bone below a root. Those that move any skin get a strand, so that the rig
  /// shows it.
  void add_bones_below() {
    std::vector<float> skin = skin_weights(model_);
    std::vector<Index> first_child(skin.size(), no_index);
    for (auto bone = static_cast<Index>(skin.size()); bone-- > 0;) {
      if (const Index parent = model_.bones[bone].parent; parent != no_index) {
        skin[parent] += skin[bone];
        first_child[parent] = bone;
      }
    }
    std::vector<Index> owners(skin.size(), no_index);
    std::vector<bool> is_taken(skin.size());
    for (Index piece = 0; piece < pieces_.size(); ++piece) {
      for (const BoneChain& tree : pieces_[piece].trees) {
        for (const Segment& segment : tree) {
          is_taken[segment.bone] = true;
          owners[segment.bone] = segment.length > least_bone_length ? piece : no_index;
        }
      }
    }
    for (Index bone = 0; bone < skin.size(); ++bone) {
      if (const Index parent = model_.bones[bone].parent;
          owners[bone] == no_index && parent != no_index) {
        owners[bone] = owners[parent];
      }
      const bool has_direction =
          first_child[bone] != no_index || model_.bones[bone].rest.position != glm::vec3(0.0F);
      if (owners[bone] != no_index && !is_taken[bone] && skin[bone] > 0.0F && has_direction) {
        add_bone_below(bone, first_child[bone], pieces_[owners[bone]]);
      }
    }
  }

  void add_bone_below(Index bone, Index child, SpringPiece piece) {
    losses_.add("VRM 0.x swings every bone below a root, so more bones swing", piece.source);
    Strand& strand = piece.strand;
    strand.name = strand_names_.take(piece.source);
    strand.roots.clear();
    strand.chains = {{bone_names_.unique_name(bone)}};
    strand.tip_length = child == no_index ? leaf_tip_length : 0.0F;
    if (child != no_index) {
      strand.chains[0].push_back(bone_names_.unique_name(child));
    }
    pieces_.push_back(std::move(piece));
  }

  const Blueprint& blueprint_;
  const BlueprintData& data_;
  const Model& model_;
  BoneNames bone_names_;
  VrmVersion version_;
  Losses& losses_;
  SpringColliders colliders_;
  FreshNames strand_names_;
  std::vector<SpringPiece> pieces_;
};

}  // namespace

bool has_limits(const Strand& strand) {
  return !is_all(strand.max_angle, 180.0F) || has_turned_limits(strand);
}

void remove_limits(Strand& strand) {
  const Strand usual;
  strand.max_angle = usual.max_angle;
  strand.max_pitch = usual.max_pitch;
  strand.max_yaw = usual.max_yaw;
  strand.limit_rotation = usual.limit_rotation;
}

SpringRig as_springs(const Blueprint& blueprint, VrmVersion version, Losses& losses) {
  const Rig& rig = blueprint.rig();
  if (!rig.strands.empty() && rig.settings.step_rate != vrm_step_rate) {
    losses.add("a VRM has no `stepRate`, and its values are for 60 steps a second");
  }
  if (!rig.strands.empty() && rig.settings.root_inertia != RootInertia()) {
    losses.add("a VRM has no `rootInertia`, so all of the root's motion is felt");
  }
  return SpringMaker(blueprint, version, losses).make();
}

}  // namespace flounce::fitting
