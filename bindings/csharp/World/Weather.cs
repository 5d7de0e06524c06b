using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>The wind at one height.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WindLayer
    {
        private readonly uint size;

        /// <summary>In world axes; m/s.</summary>
        public readonly Vector3 Velocity;

        /// <summary>In metres.</summary>
        public readonly double Height;

        /// <summary>From its fields.</summary>
        public WindLayer(Vector3 velocity, double height = 0) : this() =>
            (Velocity, Height) = (velocity, height);
    }

    /// <summary>Eddies in the wind. The default is none.</summary>
    public struct Turbulence
    {
        /// <summary>Their root mean square speed; m/s.</summary>
        public float Strength;

        /// <summary>Across a large one; m. 0 is 2.</summary>
        public float Size;

        /// <summary>Chooses their pattern.</summary>
        public int Seed;
    }

    /// <summary>A liquid or a gas. The default is a vacuum.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Medium
    {
        private readonly uint size;

        /// <summary>In kg/m³.</summary>
        public float Density;

        /// <summary>In Pa·s.</summary>
        public float Viscosity;

        private uint hasSurface;
        private double surface;

        /// <summary>From the level surface to a crest; m. Waves run toward +X.</summary>
        public float WaveAmplitude;

        /// <summary>In Hz. 0 is 0.5.</summary>
        public float WaveFrequency;

        /// <summary>What a character starts in.</summary>
        public static Medium Air => new() { Density = 1.2F, Viscosity = 1.8e-5F };

        /// <summary>Fresh water, with no surface.</summary>
        public static Medium Water => new() { Density = 1000, Viscosity = 0.001F };

        /// <summary>
        /// The height that it reaches, with air above; m. With null it fills all space.
        /// </summary>
        public double? Surface
        {
            readonly get => hasSurface != 0 ? surface : null;
            set => (hasSurface, surface) = (value.HasValue ? 1U : 0U, value.GetValueOrDefault());
        }
    }
}
