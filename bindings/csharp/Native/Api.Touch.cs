using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    // The functions of flounce/c/touch.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_create(out IntPtr set);

        [DllImport(LibraryName)]
        public static extern void flounce_prop_set_destroy(IntPtr set);

        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_add(
            PropSet set, RawProp* prop, in WorldTransform place, out PropHandle handle);

        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_move(
            PropSet set, PropHandle handle, in WorldTransform place);

        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_teleport(
            PropSet set, PropHandle handle, in WorldTransform place);

        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_change(
            PropSet set, PropHandle handle, RawProp* prop);

        [DllImport(LibraryName)]
        public static extern Status flounce_prop_set_remove(PropSet set, PropHandle handle);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_share_prop_set(
            Character character, PropSet set);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_prop_mask(
            Character character, Part part, Groups mask);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_prop_mask(
            Character character, Part part, out Groups mask);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_collider_groups(
            Character character, Groups groups);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_collider_groups(
            Character character, out Groups groups);

        [DllImport(LibraryName)]
        public static extern Status flounce_share_colliders(IntPtr* characters, nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_grab_with(
            Character character, int hand, Part part, in Point point);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_drag_with(
            Character character, int hand, in Point target);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_release_with(Character character, int hand);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_leave_posed(Character character, int hand);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_unpose(Character character, Part part);
    }
}
