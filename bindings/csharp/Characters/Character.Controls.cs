using System.Numerics;
using static Flounce.Native.Api;

namespace Flounce
{
    // The clock, weights, size and cost. Changes show in the next update.
    public sealed unsafe partial class Character
    {
        /// <summary>A paused rig keeps its shape and rides along.</summary>
        public bool IsPaused
        {
            get => Check(flounce_character_get_paused(this, out bool paused), paused);
            set => Check(flounce_character_set_paused(this, value));
        }

        /// <summary>Whether it was at rest in the last update, and so took no steps.</summary>
        public bool IsAsleep => Check(flounce_character_get_asleep(this, out bool asleep), asleep);

        /// <summary>The scale at which the host draws the model. It is not in the pose.</summary>
        public Vector3 Scale
        {
            get => Check(flounce_character_get_scale(this, out Vector3 scale), scale);
            set => Check(flounce_character_set_scale(this, value));
        }

        /// <summary>What moves its bodies.</summary>
        public Solver Solver
        {
            get => Check(flounce_character_get_solver(this, out Solver solver), solver);
            set => Check(flounce_character_set_solver(this, value));
        }

        /// <summary>How much work it is worth.</summary>
        public Detail Detail
        {
            get
            {
                Detail detail;
                return Check(flounce_character_get_detail(this, Sized(&detail)), detail);
            }
            set => Check(flounce_character_set_detail(this, Sized(&value)));
        }

        /// <summary>
        /// Starts again at rest, exactly as a new character with the same parameters would.
        /// </summary>
        public void Reset() => Check(flounce_character_reset(this));

        /// <summary>
        /// The root and the pose jump in the next update, and the rig does not feel it.
        /// </summary>
        public void Teleport(TeleportKind kind = TeleportKind.Keep) =>
            Check(flounce_character_teleport(this, kind));

        /// <summary>Likewise for the pose alone, as when a clip loops.</summary>
        public void Cut() => Check(flounce_character_cut(this));

        /// <summary>
        /// Simulates up to 600 s on the next update's pose, so that the rig starts settled.
        /// </summary>
        public void WarmUp(double seconds) => Check(flounce_character_warm_up(this, seconds));

        /// <summary>
        /// From 0 for the animation alone to 1 for the physics. A part's multiplies that of
        /// <see cref="Part.Whole"/>.
        /// </summary>
        public void SetWeight(Part part, float weight) =>
            Check(flounce_character_set_weight(this, part, weight));

        /// <inheritdoc cref="SetWeight"/>
        public float GetWeight(Part part) =>
            Check(flounce_character_get_weight(this, part, out float weight), weight);

        /// <summary>
        /// Makes a dynamic body keep its animated pose, while what hangs from it swings.
        /// </summary>
        public void SetKinematic(int body, bool kinematic) =>
            Check(flounce_character_set_kinematic(this, body, kinematic));

        /// <summary>
        /// The scale of a bone and all below it, on top of the animation. It is in the pose.
        /// </summary>
        public void SetBoneScale(int bone, Vector3 scale) =>
            Check(flounce_character_set_bone_scale(this, bone, scale));

        /// <inheritdoc cref="SetBoneScale"/>
        public Vector3 GetBoneScale(int bone) =>
            Check(flounce_character_get_bone_scale(this, bone, out Vector3 scale), scale);
    }
}
