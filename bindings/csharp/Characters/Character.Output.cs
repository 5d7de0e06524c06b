using System;
using System.Numerics;
using static Flounce.Native.Api;

namespace Flounce
{
    // The pose and the vertices of the last update.
    public sealed unsafe partial class Character
    {
        private delegate Status VertexWriter(
            Character self, int index, Vector3* positions, Vector3* normals, nint room,
            out nint count);

        // Kept, because a method group is garbage each time that it is passed.
        private static readonly VertexWriter VertexOffsets = flounce_character_get_vertex_offsets;
        private static readonly VertexWriter SparseOffsets = flounce_character_get_sparse_offsets;
        private static readonly VertexWriter MeshVertices = flounce_character_get_vertices;
        private static readonly VertexWriter ClothVertices = flounce_character_get_cloth_vertices;

        /// <summary>
        /// Where the model stands in the world: the frame's root, unless it is an accessory.
        /// </summary>
        public WorldTransform Root => Check(flounce_character_get_root(this, out var root), root);

        /// <summary>Each bone in its parent, with bone scales and physics worked in.</summary>
        public int GetLocalPose(Span<BoneTransform> pose)
        {
            fixed (BoneTransform* items = pose)
            {
                return (int)Check(flounce_character_get_local_pose(
                    this, items, pose.Length, out nint count), count);
            }
        }

        /// <summary>Each bone in model space.</summary>
        public int GetModelPose(Span<BoneTransform> pose)
        {
            fixed (BoneTransform* items = pose)
            {
                return (int)Check(flounce_character_get_model_pose(
                    this, items, pose.Length, out nint count), count);
            }
        }

        /// <summary>Likewise, with the shear that uneven scales can give.</summary>
        public int GetModelMatrices(Span<Matrix4x4> matrices)
        {
            fixed (Matrix4x4* items = matrices)
            {
                return (int)Check(flounce_character_get_model_matrices(
                    this, items, matrices.Length, out nint count), count);
            }
        }

        /// <summary>For each entry of a skin, what takes its bind space to model space.</summary>
        public int GetSkinningMatrices(ReadOnlySpan<SkinBone> skin, Span<Matrix4x4> matrices)
        {
            fixed (SkinBone* entries = &First(skin))
            fixed (Matrix4x4* items = matrices)
            {
                return (int)Check(flounce_character_get_skinning_matrices(
                    this, entries, skin.Length, items, matrices.Length, out nint count), count);
            }
        }

        /// <summary>The weights that the last update was given, or else the morphs' own.</summary>
        public int GetMorphWeights(Span<float> weights)
        {
            fixed (float* items = weights)
            {
                return (int)Check(flounce_character_get_morph_weights(
                    this, items, weights.Length, out nint count), count);
            }
        }

        /// <summary>
        /// What tissue adds to a mesh in bind space, after morphs and before skinning. There is
        /// nothing for a mesh that no tissue moves.
        /// </summary>
        public int GetVertexOffsets(
            int mesh, Span<Vector3> positions, Span<Vector3> normals = default) =>
            Write(VertexOffsets, mesh, positions, normals);

        /// <summary>
        /// The same for <see cref="Blueprint.GetSoftVertices"/> alone, in their order.
        /// </summary>
        public int GetSparseOffsets(
            int mesh, Span<Vector3> positions, Span<Vector3> normals = default) =>
            Write(SparseOffsets, mesh, positions, normals);

        /// <summary>A mesh after morphs, tissue and skinning, in model space.</summary>
        public int GetVertices(
            int mesh, Span<Vector3> positions, Span<Vector3> normals = default) =>
            Write(MeshVertices, mesh, positions, normals);

        /// <summary>A cloth, in model space.</summary>
        public int GetClothVertices(
            int cloth, Span<Vector3> positions, Span<Vector3> normals = default) =>
            Write(ClothVertices, cloth, positions, normals);

        private int Write(
            VertexWriter write, int index, Span<Vector3> positions, Span<Vector3> normals)
        {
            // C has one capacity for both.
            int room =
                normals.IsEmpty ? positions.Length : Math.Min(positions.Length, normals.Length);
            fixed (Vector3* places = positions, directions = normals)
            {
                return (int)Check(
                    write(this, index, places, directions, room, out nint count), count);
            }
        }
    }
}
