using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>A named change of shape.</summary>
    public sealed class Morph
    {
        /// <summary>From its properties.</summary>
        public Morph(string name, float restWeight = 0) => (Name, RestWeight) = (name, restWeight);

        /// <summary>What expressions and clips call it.</summary>
        public string Name { get; }

        /// <summary>Holds when a frame gives no weight.</summary>
        public float RestWeight { get; }

        internal RawMorph ToRaw(NativeCall call) =>
            new() { Name = call.Text(Name), RestWeight = RestWeight };
    }

    /// <summary>What one morph adds to one mesh at weight 1.</summary>
    public sealed unsafe class MorphTarget
    {
        /// <summary>From its properties.</summary>
        public MorphTarget(int morph, int mesh, Vector3[] positions, Vector3[]? normals = null) =>
            (Morph, Mesh, Positions, Normals) =
            (morph, mesh, positions, normals ?? Array.Empty<Vector3>());

        /// <summary>Among the model's morphs.</summary>
        public int Morph { get; }

        /// <summary>Among the model's meshes.</summary>
        public int Mesh { get; }

        /// <summary>One offset for each vertex, in bind space; m.</summary>
        public Vector3[] Positions { get; }

        /// <summary>Likewise, or none.</summary>
        public Vector3[] Normals { get; }

        internal RawMorphTarget ToRaw(NativeCall call, IReadOnlyList<ModelMesh> meshes)
        {
            ModelMesh mesh = meshes.ElementAtOrDefault(Mesh) ??
                throw new ArgumentException($"A morph target's mesh {Mesh} does not exist.");
            return new()
            {
                Morph = Morph,
                Mesh = Mesh,
                Positions = call.Pin(mesh.PerVertex(Positions, "A morph target's Positions")),
                Normals = call.Pin(mesh.PerVertex(Normals, "A morph target's Normals")),
            };
        }
    }

    /// <summary>A morph target as the model holds it: only the offsets that are not zero.</summary>
    public sealed unsafe class SparseMorphTarget
    {
        internal SparseMorphTarget(RawSparseMorphTarget raw)
        {
            (Morph, Mesh) = (raw.Morph, (int)raw.Mesh);
            Positions = Copy(raw.Positions, raw.PositionCount);
            Normals = Copy(raw.Normals, raw.NormalCount);
        }

        /// <inheritdoc cref="MorphTarget.Morph"/>
        public int Morph { get; }

        /// <inheritdoc cref="MorphTarget.Mesh"/>
        public int Mesh { get; }

        /// <summary>By rising vertex; m.</summary>
        public VertexOffset[] Positions { get; }

        /// <summary>By rising vertex.</summary>
        public VertexOffset[] Normals { get; }
    }
}
