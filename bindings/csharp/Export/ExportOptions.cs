using System.Collections.Generic;
using System.Linq;
using Flounce.Native;

namespace Flounce
{
    /// <summary>
    /// A model that is not yet a VRM needs an author, and what its terms leave out is forbidden. A
    /// VRM keeps its own.
    /// </summary>
    public sealed unsafe class ExportOptions
    {
        /// <summary>Null for the model's own, or its file's name.</summary>
        public string? Title { get; set; }

        /// <summary>Who made the model.</summary>
        public IList<string> Authors { get; } = new List<string>();

        /// <summary>
        /// Fields of VRM 1.0's meta, such as "commercialUsage" and "personalProfit".
        /// </summary>
        public IDictionary<string, string> Terms { get; } = new Dictionary<string, string>();

        /// <summary>
        /// Files under these may be copied into the VRM, as may those under the model's own folder.
        /// </summary>
        public IList<string> AllowedFolders { get; } = new List<string>();

        internal RawExportOptions ToRaw(NativeCall call)
        {
            RawTerm[] terms = Terms.Select(term => new RawTerm
            {
                Name = call.Text(term.Key),
                Value = call.Text(term.Value),
            }).ToArray();
            var raw = new RawExportOptions
            {
                Title = call.Text(Title),
                Terms = call.Pin(terms),
                TermCount = terms.Length,
            };
            raw.Authors = call.Texts(Authors, out raw.AuthorCount);
            raw.AllowedFolders = call.Texts(AllowedFolders, out raw.AllowedFolderCount);
            return raw;
        }
    }
}
