// Beats and endings, on a wheel each.
// A timer is never cancelled: it lapses if its instance has ended or has another deadline.
namespace Rivals.Dyn;

internal sealed partial class Engine
{
    private const int WheelSlots = 4_096;

    private readonly Buffer<Timer>[] beats = NewWheel();
    private readonly Buffer<Timer>[] endings = NewWheel();
    private Buffer<Timer> due = new();
    private int now;

    public void Advance(int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            now++;
            while (ended.Count > 0)
            {
                free.Add(ended.Pop());
            }

            depth++;
            ref var beating = ref beats[now & (WheelSlots - 1)];
            if (beating.Count > 0)
            {
                RunBeats(Collect(ref beating, ofBeats: true));
            }

            ref var ending = ref endings[now & (WheelSlots - 1)];
            if (ending.Count > 0)
            {
                RunEndings(Collect(ref ending, ofBeats: false));
            }

            depth--;
        }
    }

    private void SetBeat(Instance instance, int ticks)
    {
        instance.Beats = now + ticks;
        beats[instance.Beats & (WheelSlots - 1)].Add(new Timer(instance));
    }

    private void SetEnding(Instance instance, int ticks)
    {
        instance.Ends = now + ticks;
        endings[instance.Ends & (WheelSlots - 1)].Add(new Timer(instance));
    }

    /// <summary>Lists what is due, by holder and then by age. Timers of a later lap stay.</summary>
    private Span<Timer> Collect(ref Buffer<Timer> slot, bool ofBeats)
    {
        due.Clear();
        int kept = 0;
        foreach (var timer in slot.Span)
        {
            int left = (ofBeats ? timer.Instance.Beats : timer.Instance.Ends) - now;
            if (timer.Instance.Live && left == 0)
            {
                // Timers arrive few and nearly sorted, which suits an insertion sort.
                due.Add(timer);
                for (int place = due.Count - 1; place > 0 && timer.Precedes(due[place - 1]); place--)
                {
                    due[place] = due[place - 1];
                    due[place - 1] = timer;
                }
            }
            else if (timer.Instance.Live && left > 0 && left % WheelSlots == 0)
            {
                slot[kept++] = timer;
            }
        }

        slot.Truncate(kept);
        return due.Span;
    }

    private void RunBeats(Span<Timer> timers)
    {
        foreach (var timer in timers)
        {
            var instance = timer.Instance;
            if (instance.Live && instance.Beats == now && instance.Holder.Alive && instance.Effect.Every is { } beat)
            {
                beat.Block(this, instance);
                SetBeat(instance, beat.Period);
            }
        }
    }

    /// <summary>One holder's instances all go before any removal is heard.</summary>
    private void RunEndings(Span<Timer> timers)
    {
        for (int next = 0; next < timers.Length;)
        {
            var holder = timers[next].Instance.Holder;
            int gone = 0;
            for (; next < timers.Length && timers[next].Instance.Holder == holder; next++)
            {
                var instance = timers[next].Instance;
                if (instance.Live && instance.Ends == now)
                {
                    Detach(instance);
                    timers[gone++] = timers[next];
                }
            }

            foreach (var timer in timers[..gone])
            {
                AnnounceRemoval(holder, timer.Instance);
            }
        }
    }

    private static Buffer<Timer>[] NewWheel() => Enumerable.Repeat(new Buffer<Timer>(), WheelSlots).ToArray();

    /// <summary>A struct, since each store into an array of a class checks the type.</summary>
    private readonly record struct Timer(Instance Instance)
    {
        public bool Precedes(Timer other) => Instance.Holder == other.Instance.Holder
            ? Instance.Age < other.Instance.Age
            : Instance.Holder.Id < other.Instance.Holder.Id;
    }
}
