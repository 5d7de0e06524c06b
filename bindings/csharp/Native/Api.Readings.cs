using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    // The functions of flounce/c/readings.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_body_state(
            Character character, int body, BodyState* state);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_constraint_state(
            Character character, int constraint, ConstraintState* state);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_strand_state(
            Character character, int strand, StrandState* state);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_strand_joints(
            Character character, int strand, StrandJoint* joints, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_soft_joints(
            Character character, int tissue, SoftJoint* joints, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_cloth_targets(
            Character character, int cloth, Vector3* targets, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_contacts(
            Character character, Contact* contacts, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_debug_lines(
            Character character, DebugLine* lines, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_debug_triangles(
            Character character, DebugTriangle* triangles, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_counters(
            Character character, Counters* counters);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_timings(
            Character character, Timings* timings);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_part_name(
            Character character, Part part, out IntPtr name);
    }
}
