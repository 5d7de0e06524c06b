using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// A rig, compiled for one model. It never changes, so any threads may share it. Each Get
    /// method makes a copy.
    /// </summary>
    public sealed unsafe class Blueprint : FlounceHandle
    {
        private readonly object lending = new();
        private Model? model;

        internal Blueprint(Character owner, IntPtr borrowed) : base(owner, borrowed) { }

        private Blueprint(Status status, IntPtr made) : base(status, made) { }

        /// <summary>Its model, which is disposed of with it.</summary>
        public Model Model
        {
            get
            {
                lock (lending)
                {
                    if (model == null || model.IsClosed)
                    {
                        Check(flounce_blueprint_get_model(this, out IntPtr borrowed));
                        model = new Model(this, borrowed);
                    }
                    return model;
                }
            }
        }

        /// <summary>
        /// Loads a model and a rig, and compiles them. Either may be null: the rig then names the
        /// model, or is the <c>NAME.rig.json</c> beside it, or else the physics inside it.
        /// </summary>
        public static Blueprint Load(string? modelFile, string? rigFile = null) =>
            new(flounce_blueprint_load(modelFile, rigFile, out IntPtr made), made);

        /// <summary>Compiles a rig file for any model.</summary>
        public static Blueprint CompileFile(Model model, string rigFile) =>
            new(flounce_blueprint_compile_file(model, rigFile, out IntPtr made), made);

        /// <summary>
        /// Compiles a rig's JSON. <paramref name="rigFile"/> is not opened: it names the text in
        /// diagnostics, and hulls are found from its folder.
        /// </summary>
        public static Blueprint Compile(Model model, string json, string? rigFile = null)
        {
            using var call = new NativeCall();
            var text = (byte*)call.Text(json, out nint length);
            return new(flounce_blueprint_compile_text(
                model, text, length, rigFile, out IntPtr made), made);
        }

        /// <summary>
        /// Compiles the physics that a loaded model carries, such as a VRM's spring bones.
        /// </summary>
        public static Blueprint CompileEmbedded(Model model) =>
            new(flounce_blueprint_compile_embedded(model, out IntPtr made), made);

        /// <summary>
        /// Compiles its rig with the parts in more JSON added. A part takes the place of one of its
        /// kind and name.
        /// </summary>
        public Blueprint Extend(string json, string? rigFile = null)
        {
            using var call = new NativeCall();
            var text = (byte*)call.Text(json, out nint length);
            return new(
                flounce_blueprint_extend(this, text, length, rigFile, out IntPtr made), made);
        }

        /// <summary>
        /// Compiles it with outfits merged in, for <see cref="Character.SetBlueprint"/>. Its bones,
        /// morphs and meshes keep their indices.
        /// </summary>
        public Blueprint Dress(params Wear[] outfits)
        {
            using var call = new NativeCall();
            RawWear* worn = call.List(outfits, wear => wear.ToRaw(call), out nint count);
            return new(flounce_blueprint_dress(this, worn, count, out IntPtr made), made);
        }

        /// <summary>
        /// Compiles its rig for another avatar. What went where is among the result's
        /// <see cref="FlounceHandle.Warnings"/>.
        /// </summary>
        public Blueprint Transfer(Model target) =>
            new(flounce_blueprint_transfer(this, target, out IntPtr made), made);

        /// <summary>The rig that it was compiled from, as JSON.</summary>
        public string GetRig() =>
            ReadText((json, room, count) => flounce_blueprint_get_rig(this, json, room, count));

        /// <summary>Finds a part by name.</summary>
        public Part FindPart(PartKind kind, string name) =>
            Check(flounce_blueprint_find_part(this, kind, name, out Part part), part);

        /// <summary>The parts of one kind, or of every kind, in the solver's order.</summary>
        public PartInfo[] GetParts(PartKind kind = PartKind.None) => Read<RawPartInfo, PartInfo>(
            (items, room, count) =>
                flounce_blueprint_get_parts(this, kind, Sized(items), room, count),
            raw => new PartInfo(raw));

        /// <summary>The meshes that tissue moves.</summary>
        public int[] GetSoftMeshes() => ReadList<int>(
            (items, room, count) => flounce_blueprint_get_soft_meshes(this, items, room, count));

        /// <summary>The vertices of a mesh that tissue can move, rising.</summary>
        public int[] GetSoftVertices(int mesh) => ReadList<int>((items, room, count) =>
            flounce_blueprint_get_soft_vertices(this, mesh, items, room, count));

        /// <summary>What never changes of a cloth.</summary>
        public ClothMesh GetClothMesh(int cloth)
        {
            using var lease = new Lease(this);
            RawClothMesh mesh;
            Check(flounce_blueprint_get_cloth_mesh(this, cloth, Sized(&mesh)));
            return new ClothMesh(mesh, Read<RawClothPiece, ClothPiece>(
                (items, room, count) =>
                    flounce_blueprint_get_cloth_pieces(this, cloth, Sized(items), room, count),
                raw => new ClothPiece(raw)));
        }

        /// <summary>Its outfits, in the order that they were put on.</summary>
        public WornOutfit[] GetOutfits() => Read<RawWornOutfit, WornOutfit>(
            (items, room, count) => flounce_blueprint_get_outfits(this, Sized(items), room, count),
            raw => new WornOutfit(raw));

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            lock (lending)
            {
                if (disposing) // The garbage collector finalizes the model by itself.
                {
                    model?.Dispose();
                }
                base.Dispose(disposing);
            }
        }

        private protected override void Destroy(IntPtr made) => flounce_blueprint_destroy(made);
    }
}
