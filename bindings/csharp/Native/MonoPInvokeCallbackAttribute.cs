using System;

namespace Flounce.Native
{
    /// <summary>
    /// Has IL2CPP and Mono's ahead-of-time compiler make a static method callable from C. They know
    /// it by its name alone.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
