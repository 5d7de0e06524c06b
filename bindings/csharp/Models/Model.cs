using System;
using System.Collections.Generic;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// A skeleton, with its meshes and morphs. It never changes, so any threads may share it. Each
    /// Get method makes a copy.
    /// </summary>
    public sealed unsafe class Model : FlounceHandle
    {
        internal Model(Blueprint owner, IntPtr borrowed) : base(owner, borrowed) { }

        private Model(Status status, IntPtr made, NativeCall? call = null)
            : base(status, made, call) { }

        /// <summary>Makes a model from the host's arrays. All of them keep their order.</summary>
        public static Model Create(
            IEnumerable<Bone> bones, IReadOnlyList<ModelMesh>? meshes = null,
            IEnumerable<Morph>? morphs = null, IEnumerable<MorphTarget>? morphTargets = null)
        {
            meshes ??= Array.Empty<ModelMesh>();
            morphs ??= Array.Empty<Morph>();
            morphTargets ??= Array.Empty<MorphTarget>();
            using var call = new NativeCall();
            RawModelDefinition raw = default;
            raw.Bones = call.List(bones, bone => bone.ToRaw(call), out raw.BoneCount);
            raw.Meshes = call.List(meshes, mesh => mesh.ToRaw(call), out raw.MeshCount);
            raw.Morphs = call.List(morphs, morph => morph.ToRaw(call), out raw.MorphCount);
            raw.MorphTargets = call.List(
                morphTargets, target => target.ToRaw(call, meshes), out raw.MorphTargetCount);
            return new Model(flounce_model_create(Sized(&raw), out IntPtr made), made);
        }

        /// <summary>
        /// Reads glTF, VRM, PMX, FBX and the rest. A <paramref name="metresPerUnit"/> of 0 is the
        /// format's own.
        /// </summary>
        public static Model Load(string file, float metresPerUnit = 0) =>
            new(flounce_model_load(file, metresPerUnit, out IntPtr made), made);

        /// <inheritdoc cref="Load(string, float)"/>
        public static Model Load(MemoryFile file, float metresPerUnit = 0)
        {
            using var call = new NativeCall();
            Status status =
                flounce_model_load_memory(file.Pin(call), metresPerUnit, out IntPtr made);
            return new Model(status, made, call);
        }

        /// <summary>
        /// Copies an <c>aiScene</c> of the same release of Assimp as the native library's. Nothing
        /// can check the pointer.
        /// </summary>
        public static Model FromAssimpScene(void* scene, float metresPerUnit = 0) => new(
            flounce_model_load_assimp_scene((IntPtr)scene, metresPerUnit, out IntPtr made), made);

        /// <summary>Finds a bone by name, or by a path such as <c>Head/Tip</c>.</summary>
        public int FindBone(string name) =>
            Check(flounce_model_find_bone(this, name, out int bone), bone);

        /// <summary>Its bones, parents first.</summary>
        public Bone[] GetBones() => Read<RawBone, Bone>(
            (items, room, count) => flounce_model_get_bones(this, Sized(items), room, count),
            raw => new Bone(Text(raw.Name), raw.Parent, raw.Rest));

        /// <summary>Each bone in its parent, at rest.</summary>
        public BoneTransform[] GetRestPose() => ReadList<BoneTransform>(
            (items, room, count) => flounce_model_get_rest_pose(this, items, room, count));

        /// <summary>Its meshes, with all their arrays.</summary>
        public ModelMesh[] GetMeshes() => Read<RawMesh, ModelMesh>(ListMeshes, ModelMesh.From);

        /// <summary>Its morphs, in the order of a frame's weights.</summary>
        public Morph[] GetMorphs() => Read<RawMorph, Morph>(
            (items, room, count) => flounce_model_get_morphs(this, Sized(items), room, count),
            raw => new Morph(Text(raw.Name), raw.RestWeight));

        /// <summary>What its morphs add to the vertices that they move.</summary>
        public SparseMorphTarget[] GetSparseMorphTargets() =>
            Read<RawSparseMorphTarget, SparseMorphTarget>(
                (items, room, count) =>
                    flounce_model_get_sparse_morph_targets(this, Sized(items), room, count),
                raw => new SparseMorphTarget(raw));

        /// <summary>The same with an offset for every vertex, which may be large.</summary>
        public MorphTarget[] GetMorphTargets()
        {
            RawMesh[] meshes = ReadList<RawMesh>(ListMeshes);
            return Read<RawMorphTarget, MorphTarget>(
                (items, room, count) =>
                    flounce_model_get_morph_targets(this, Sized(items), room, count),
                raw => new MorphTarget(
                    raw.Morph, (int)raw.Mesh, Copy(raw.Positions, meshes[raw.Mesh].VertexCount),
                    Copy(raw.Normals, meshes[raw.Mesh].VertexCount)));
        }

        /// <summary>The clips in its own file.</summary>
        public ClipInfo[] GetClips() => Read<RawClipInfo, ClipInfo>(
            (items, room, count) => flounce_model_get_clips(this, Sized(items), room, count),
            raw => new ClipInfo(raw));

        /// <summary>
        /// The physics that it carries, such as a VRM's spring bones, as a rig's JSON.
        /// </summary>
        public string GetEmbeddedRig() => ReadText(
            (json, room, count) => flounce_model_get_embedded_rig(this, json, room, count));

        private protected override void Destroy(IntPtr made) => flounce_model_destroy(made);

        private Status ListMeshes(RawMesh* items, nint room, nint* count) =>
            flounce_model_get_meshes(this, Sized(items), room, count);
    }
}
