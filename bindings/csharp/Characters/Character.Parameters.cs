using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    // Live parameters. The fields of Part.Whole are the rig's settings.
    public sealed unsafe partial class Character
    {
        /// <summary>The fields of a part that can be set while it runs.</summary>
        public RigParameter[] ListParameters(Part part) => Read<RawParameterInfo, RigParameter>(
            (items, room, count) =>
                flounce_character_list_parameters(this, part, Sized(items), room, count),
            raw => new RigParameter(raw));

        /// <summary>
        /// Sets a field by its path in the rig, such as <c>angular.stiffness</c>, in the rig's
        /// units. A switch is 0 or 1, and no numbers unset an optional field.
        /// </summary>
        public void SetParameter(Part part, string path, ReadOnlySpan<double> numbers)
        {
            fixed (double* items = &First(numbers))
            {
                Check(flounce_character_set_parameter(this, part, path, items, numbers.Length));
            }
        }

        /// <summary>Sets a field to one number.</summary>
        public void SetParameter(Part part, string path, double number) =>
            Check(flounce_character_set_parameter(this, part, path, &number, 1));

        /// <summary>Reads a field's numbers.</summary>
        public int GetParameter(Part part, string path, Span<double> numbers)
        {
            fixed (double* items = numbers)
            {
                return (int)Check(flounce_character_get_parameter(
                    this, part, path, items, numbers.Length, out nint count), count);
            }
        }

        /// <summary>Sets a field as JSON, which also carries words and names.</summary>
        public void SetParameterJson(Part part, string path, string json) =>
            Check(flounce_character_set_parameter_json(this, part, path, json));

        /// <summary>Reads a field as JSON, which is <c>null</c> if it is not set.</summary>
        public string GetParameterJson(Part part, string path) => ReadText((json, room, count) =>
            flounce_character_get_parameter_json(this, part, path, json, room, count));
    }
}
