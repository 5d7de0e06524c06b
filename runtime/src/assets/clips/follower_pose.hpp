#pragma once

#include "assets/clips/followers.hpp"

namespace flounce {

/// Of each follower in the T-pose's axes: its position, and its turn from the rest pose.
using FollowerPose = std::vector<Rigid>;

/// Hangs each follower from its parent at the distance that it rests at. Those with no parent are
/// moved by `shift`, and those with no leader turn with their parents.
void hang_followers(const Figure& figure, const Followers& followers, const glm::vec3& shift,
                    FollowerPose& pose);

/// Puts a pose into the model's own tree. Other bones keep their `locals`, and `frames` is given
/// every bone's.
void write_followers(const Figure& figure, const Followers& followers, const FollowerPose& pose,
                     std::span<Transform> locals, std::span<BoneFrame> frames);

}  // namespace flounce
