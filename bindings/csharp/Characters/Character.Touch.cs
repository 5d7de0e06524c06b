using System.Numerics;
using static Flounce.Native.Api;

namespace Flounce
{
    // Impulses, hands and collision groups, in world space.
    public sealed unsafe partial class Character
    {
        /// <summary>How many hands can hold it at once.</summary>
        public const int MaxHands = 8;

        /// <summary>How many grabs can be left posed.</summary>
        public const int MaxPoses = 16;

        /// <summary>The groups that its own colliders are in, for other characters.</summary>
        public Groups ColliderGroups
        {
            get => Check(flounce_character_get_collider_groups(this, out Groups groups), groups);
            set => Check(flounce_character_set_collider_groups(this, value));
        }

        /// <summary>
        /// The groups of props and characters that it meets. A part narrows the mask of
        /// <see cref="Part.Whole"/> for itself.
        /// </summary>
        public void SetPropMask(Part part, Groups mask) =>
            Check(flounce_character_set_prop_mask(this, part, mask));

        /// <inheritdoc cref="SetPropMask"/>
        public Groups GetPropMask(Part part) =>
            Check(flounce_character_get_prop_mask(this, part, out Groups mask), mask);

        /// <summary>Strikes a dynamic body at a point; N·s.</summary>
        public void AddImpulse(int body, Vector3 impulse, Point point) =>
            Check(flounce_character_add_impulse(this, body, impulse, point));

        /// <summary>Changes the velocity of every layer, or of one part.</summary>
        public void AddKick(Kick kick) => Check(flounce_character_add_kick(this, Sized(&kick)));

        /// <summary>
        /// Lets go of what the hand holds, and takes a dynamic body, or the nearest point of a
        /// strand, a tissue or a cloth.
        /// </summary>
        public void Grab(Part part, Point point, int hand = 0) =>
            Check(flounce_character_grab_with(this, hand, part, point));

        /// <summary>
        /// Takes the held point to a target, as far as lengths, limits and colliders allow.
        /// </summary>
        public void Drag(Point target, int hand = 0) =>
            Check(flounce_character_drag_with(this, hand, target));

        /// <summary>Lets go.</summary>
        public void Release(int hand = 0) => Check(flounce_character_release_with(this, hand));

        /// <summary>
        /// Frees the hand, and leaves the point where it is on the bone that the part hangs from.
        /// </summary>
        public void LeavePosed(int hand = 0) => Check(flounce_character_leave_posed(this, hand));

        /// <summary>Lets go of every pose of a part.</summary>
        public void Unpose(Part part) => Check(flounce_character_unpose(this, part));
    }
}
