using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Flounce.Native;

namespace Flounce
{
    /// <summary>
    /// A native object. Dispose of these in any order: each keeps alive what it needs. Using one
    /// afterwards is an <see cref="ObjectDisposedException"/>.
    /// </summary>
    public abstract class FlounceHandle : SafeHandle
    {
        private readonly Lease lender;
        private readonly bool isBorrowed;

        /// <summary>Owns what a C function has just made, or throws its error.</summary>
        private protected FlounceHandle(Status status, IntPtr made, NativeCall? call = null)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(made);
            try
            {
                call?.Check(status);
                Api.Check(status);
            }
            catch
            {
                Dispose();
                throw;
            }
            Warnings = Library.GetLastDiagnostics();
        }

        /// <summary>
        /// Borrows a part of another object, which must dispose of this with itself.
        /// </summary>
        private protected FlounceHandle(FlounceHandle owner, IntPtr borrowed)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            (lender, isBorrowed) = (new Lease(owner), true);
            SetHandle(borrowed);
        }

        /// <summary>What was doubtful in making it.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; } = Array.Empty<Diagnostic>();

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            if (isBorrowed)
            {
                lender.Dispose();
            }
            else
            {
                Destroy(handle);
            }
            return true;
        }

        private protected abstract void Destroy(IntPtr made);

        /// <summary>Copies out a list whose items point into this object.</summary>
        private protected T[] Read<TRaw, T>(Lister<TRaw> list, Converter<TRaw, T> copy)
            where TRaw : unmanaged
        {
            using var lease = new Lease(this);
            return Array.ConvertAll(Api.ReadList(list), copy);
        }
    }
}
