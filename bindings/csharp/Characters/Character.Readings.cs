using System;
using System.Numerics;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    // Looking inside a character. Places and speeds are in world space.
    public sealed unsafe partial class Character
    {
        /// <summary>Counts since it was made.</summary>
        public Counters Counters
        {
            get
            {
                Counters counters;
                return Check(flounce_character_get_counters(this, Sized(&counters)), counters);
            }
        }

        /// <summary>The wall time that each layer took in the last update.</summary>
        public Timings Timings
        {
            get
            {
                Timings timings;
                return Check(flounce_character_get_timings(this, Sized(&timings)), timings);
            }
        }

        /// <summary>A body as the solver left it at the last step.</summary>
        public BodyState GetBodyState(int body)
        {
            BodyState state;
            return Check(flounce_character_get_body_state(this, body, Sized(&state)), state);
        }

        /// <summary>A constraint's two frames at the last step.</summary>
        public ConstraintState GetConstraintState(int constraint)
        {
            ConstraintState state;
            return Check(
                flounce_character_get_constraint_state(this, constraint, Sized(&state)), state);
        }

        /// <summary>The greatest, or any, of a strand's joints.</summary>
        public StrandState GetStrandState(int strand)
        {
            StrandState state;
            return Check(flounce_character_get_strand_state(this, strand, Sized(&state)), state);
        }

        /// <summary>A strand's swinging bones, as last shown.</summary>
        public int GetStrandJoints(int strand, Span<StrandJoint> joints)
        {
            fixed (StrandJoint* items = joints)
            {
                return (int)Check(flounce_character_get_strand_joints(
                    this, strand, Sized(items), joints.Length, out nint count), count);
            }
        }

        /// <summary>A tissue's joints at the last step.</summary>
        public int GetSoftJoints(int tissue, Span<SoftJoint> joints)
        {
            fixed (SoftJoint* items = joints)
            {
                return (int)Check(flounce_character_get_soft_joints(
                    this, tissue, Sized(items), joints.Length, out nint count), count);
            }
        }

        /// <summary>
        /// Where morphs and skinning alone would put a cloth's vertices, in model space.
        /// </summary>
        public int GetClothTargets(int cloth, Span<Vector3> targets)
        {
            fixed (Vector3* items = targets)
            {
                return (int)Check(flounce_character_get_cloth_targets(
                    this, cloth, items, targets.Length, out nint count), count);
            }
        }

        /// <summary>What each part touched in the last step.</summary>
        public int GetContacts(Span<Contact> contacts)
        {
            fixed (Contact* items = contacts)
            {
                return (int)Check(flounce_character_get_contacts(
                    this, Sized(items), contacts.Length, out nint count), count);
            }
        }

        /// <summary>The rig as lines to draw.</summary>
        public int GetDebugLines(Span<DebugLine> lines)
        {
            fixed (DebugLine* items = lines)
            {
                return (int)Check(flounce_character_get_debug_lines(
                    this, Sized(items), lines.Length, out nint count), count);
            }
        }

        /// <summary>The faces of bodies and props.</summary>
        public int GetDebugTriangles(Span<DebugTriangle> triangles)
        {
            fixed (DebugTriangle* items = triangles)
            {
                return (int)Check(flounce_character_get_debug_triangles(
                    this, Sized(items), triangles.Length, out nint count), count);
            }
        }

        /// <summary>The name of a part or a prop, in a new string.</summary>
        public string GetPartName(Part part)
        {
            using var lease = new Lease(this);
            return Text(Check(flounce_character_get_part_name(this, part, out IntPtr name), name));
        }
    }
}
