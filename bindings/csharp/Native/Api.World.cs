using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawProp
    {
        public uint Size;
        public ShapeType Type;
        public IntPtr Name;
        public float Radius;
        public float Height;
        public Vector3 Lengths;
        public int Inside;
        public Vector3* Points;
        public nint PointCount;
        public float EndRadius;
        public Groups Groups;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawWind
    {
        public uint Size;
        public int TurbulenceSeed;
        public WindLayer* Layers;
        public nint LayerCount;
        public float TurbulenceStrength;
        public float TurbulenceSize;
    }

    // The functions of flounce/c/world.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_props_create(
            RawProp* list, nint count, out IntPtr props);

        [DllImport(LibraryName)]
        public static extern void flounce_props_destroy(IntPtr props);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_props(Character character, Props props);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_wind(Character character, RawWind* wind);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_medium(
            Character character, Medium* medium);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_attach(
            Character accessory, Character wearer, int bone);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_detach(Character accessory);
    }
}
