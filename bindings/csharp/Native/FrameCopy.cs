using System;

namespace Flounce.Native
{
    /// <summary>A frame in managed memory, where no span of it can outlive its arrays.</summary>
    internal sealed unsafe class FrameCopy
    {
        private readonly double[] time = new double[1];
        private BoneTransform[] pose = Array.Empty<BoneTransform>();
        private float[] morphWeights = Array.Empty<float>();
        private WorldTransform[] props = Array.Empty<WorldTransform>();
        private RawFrame shape; // All but the pointers.
        private bool hasTime;

        public Frame Frame => new()
        {
            Pose = pose.AsSpan(0, (int)shape.BoneCount),
            MorphWeights = morphWeights.AsSpan(0, (int)shape.MorphCount),
            Props = props.AsSpan(0, (int)shape.PropCount),
            Root = shape.Root,
            Wind = shape.Wind,
            Time = hasTime ? time[0] : null,
        };

        public void Keep(in Frame frame)
        {
            Buffers.Keep(frame.Pose, ref pose);
            Buffers.Keep(frame.MorphWeights, ref morphWeights);
            Buffers.Keep(frame.Props, ref props);
            shape = frame.ToRaw(null, null, null, null);
            (hasTime, time[0]) = (frame.Time.HasValue, frame.Time.GetValueOrDefault());
        }

        public void Keep(RawFrame* raw) => Keep(new Frame
        {
            Pose = new ReadOnlySpan<BoneTransform>(raw->Pose, (int)raw->BoneCount),
            MorphWeights = new ReadOnlySpan<float>(raw->MorphWeights, (int)raw->MorphCount),
            Props = new ReadOnlySpan<WorldTransform>(raw->Props, (int)raw->PropCount),
            Root = raw->Root,
            Wind = raw->Wind,
            Time = raw->Time == null ? null : *raw->Time,
        });

        public RawFrame Pin(NativeCall call)
        {
            RawFrame raw = shape;
            raw.Pose = call.Pin(pose);
            raw.MorphWeights = call.Pin(morphWeights);
            raw.Props = call.Pin(props);
            raw.Time = hasTime ? call.Pin(time) : null;
            return raw;
        }
    }
}
