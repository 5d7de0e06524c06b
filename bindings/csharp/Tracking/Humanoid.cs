using System;
using System.Collections.Generic;
using System.Numerics;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// Poses one model by role and expression, for one thread at a time. All is given in the axes
    /// of a figure in a T-pose with Y up, facing +Z, with its left toward +X. What is set stays
    /// set.
    /// </summary>
    public sealed unsafe class Humanoid : FlounceHandle
    {
        private readonly FrameCopy posed = new();

        /// <summary>
        /// The roles are those that the model declares, or that its bones' names or shape tell.
        /// </summary>
        public Humanoid(Model model)
            : base(flounce_humanoid_create(model, out IntPtr made), made) { }

        /// <summary>
        /// The bone of each role that it has, by VRM 1.0's name, such as <c>leftUpperArm</c>.
        /// </summary>
        public Dictionary<string, int> GetRoles() => new(Read<RawRole, KeyValuePair<string, int>>(
            (items, room, count) => flounce_humanoid_get_roles(this, Sized(items), room, count),
            raw => KeyValuePair.Create(Text(raw.Name), raw.Bone)));

        /// <summary>The names of its expressions, and then of its morphs.</summary>
        public string[] GetExpressions() => Read<IntPtr, string>(
            (items, room, count) => flounce_humanoid_get_expressions(this, items, room, count),
            Text);

        /// <summary>
        /// Turns a role in its parent role. A weight under 1 blends from the animation.
        /// </summary>
        public void SetRotation(string role, Quaternion rotation, float weight = 1) =>
            Check(flounce_humanoid_set_rotation(this, role, rotation, weight));

        /// <summary>Moves the hips from where they rest, and the whole body with them; m.</summary>
        public void SetHipsOffset(Vector3 offset, float weight = 1) =>
            Check(flounce_humanoid_set_hips_offset(this, offset, weight));

        /// <summary>Where the figure stands, from the animation's root.</summary>
        public void SetRoot(in WorldTransform root) => Check(flounce_humanoid_set_root(this, root));

        /// <summary>
        /// From 0 to 1. The name is a VRM's preset, one of the file's own, or a morph's.
        /// </summary>
        public void SetExpression(string name, float weight) =>
            Check(flounce_humanoid_set_expression(this, name, weight));

        /// <summary>Gives everything back to the animation.</summary>
        public void Clear() => Check(flounce_humanoid_clear(this));

        /// <summary>
        /// The animation with all that is set in its place, and the model's node constraints or MMD
        /// rules applied. The next pose writes over its spans.
        /// </summary>
        public Frame Pose(Frame animation = default)
        {
            using var lease = new Lease(this);
            animation.Lend(this, static (under, self) =>
            {
                RawFrame raw;
                Check(flounce_humanoid_pose(self, under, Sized(&raw)));
                self.posed.Keep(&raw); // It may point into the animation, pinned only here.
            });
            return posed.Frame;
        }

        private protected override void Destroy(IntPtr made) => flounce_humanoid_destroy(made);
    }
}
