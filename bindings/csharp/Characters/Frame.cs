using System;
using System.Numerics;
using Flounce.Native;

namespace Flounce
{
    /// <summary>
    /// The host's animation for one frame. The default is the rest pose, at the origin. A span may
    /// be shorter than the character's, but no longer.
    /// </summary>
    public ref struct Frame
    {
        /// <summary>Each bone in its parent. Those past the end are at rest.</summary>
        public ReadOnlySpan<BoneTransform> Pose;

        /// <summary>Those past the end hold their rest weight.</summary>
        public ReadOnlySpan<float> MorphWeights;

        /// <summary>
        /// Where the model stands: in the world, or for an accessory on its wearer's bone.
        /// </summary>
        public WorldTransform Root;

        /// <summary>
        /// The places of the character's props. Those past the end stay where they were.
        /// </summary>
        public ReadOnlySpan<WorldTransform> Props;

        /// <summary>Added to the character's own, in world axes; m/s.</summary>
        public Vector3 Wind;

        /// <summary>
        /// The clock of turbulence and waves, so that characters share them; s. With null it is the
        /// sum of this character's updates.
        /// </summary>
        public double? Time;

        internal unsafe delegate void User<T>(RawFrame* frame, T state);

        /// <summary>
        /// Calls <paramref name="use"/> while the spans are pinned. It must capture nothing, or it
        /// is garbage.
        /// </summary>
        internal readonly unsafe void Lend<T>(T state, User<T> use)
        {
            double time = Time.GetValueOrDefault();
            fixed (BoneTransform* pose = &Api.First(Pose))
            fixed (float* morphWeights = &Api.First(MorphWeights))
            fixed (WorldTransform* props = &Api.First(Props))
            {
                RawFrame raw = ToRaw(pose, morphWeights, props, Time.HasValue ? &time : null);
                use(Api.Sized(&raw), state);
            }
        }

        internal readonly unsafe RawFrame ToRaw(
            BoneTransform* pose, float* morphWeights, WorldTransform* props, double* time) => new()
            {
                Wind = Wind,
                Root = Root,
                Pose = pose,
                BoneCount = Pose.Length,
                MorphWeights = morphWeights,
                MorphCount = MorphWeights.Length,
                Props = props,
                PropCount = Props.Length,
                Time = time,
            };
    }
}
