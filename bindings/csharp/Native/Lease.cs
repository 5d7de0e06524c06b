using System;

namespace Flounce.Native
{
    /// <summary>Puts off a handle's destruction while a pointer into it is in use.</summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly FlounceHandle? handle;

        public Lease(FlounceHandle handle)
        {
            this.handle = handle ?? throw new ArgumentNullException(nameof(handle));
            bool isHeld = false;
            handle.DangerousAddRef(ref isHeld);
        }

        public void Dispose() => handle?.DangerousRelease();
    }
}
