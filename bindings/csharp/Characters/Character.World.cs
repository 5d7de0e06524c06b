using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    // What is around a character: colliders, wind, water and a wearer.
    public sealed unsafe partial class Character
    {
        /// <summary>
        /// What it rides, if it is an accessory. This keeps a wearer from the garbage collector,
        /// whose thread could destroy it during an update.
        /// </summary>
        public Character? Wearer { get; private set; }

        /// <summary>Every layer collides with these. Each frame says where they are.</summary>
        public void SetProps(Props props) => Check(flounce_character_set_props(this, props));

        /// <summary>
        /// Follows a set as it changes, in place of a list. Frames then have no props.
        /// </summary>
        public void SetProps(PropSet set) => Check(flounce_character_share_prop_set(this, set));

        /// <summary>
        /// The wind is blended between its layers, in any order, and holds beyond them.
        /// </summary>
        public void SetWind(ReadOnlySpan<WindLayer> layers, Turbulence turbulence = default)
        {
            // The first layer's size must be set, so they are copied.
            Span<WindLayer> copy = layers.Length <= 64
                ? stackalloc WindLayer[layers.Length]
                : new WindLayer[layers.Length];
            layers.CopyTo(copy);
            fixed (WindLayer* first = copy)
            {
                var wind = new RawWind
                {
                    Layers = Sized(first),
                    LayerCount = layers.Length,
                    TurbulenceStrength = turbulence.Strength,
                    TurbulenceSize = turbulence.Size,
                    TurbulenceSeed = turbulence.Seed,
                };
                Check(flounce_character_set_wind(this, Sized(&wind)));
            }
        }

        /// <summary>It is air until it is set.</summary>
        public void SetMedium(Medium medium) =>
            Check(flounce_character_set_medium(this, Sized(&medium)));

        /// <summary>
        /// Rides a bone of another character, and hits its bodies. Update the wearer first, as a
        /// <see cref="Crowd"/> does. Once that is disposed of, this stays where it was.
        /// </summary>
        public void Attach(Character wearer, int bone)
        {
            Check(flounce_character_attach(this, wearer, bone));
            Wearer = wearer;
        }

        /// <summary>The frame's root is in the world again.</summary>
        public void Detach()
        {
            Check(flounce_character_detach(this));
            Wearer = null;
        }
    }
}
