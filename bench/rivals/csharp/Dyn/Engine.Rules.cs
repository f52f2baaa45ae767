// Who hears a happening, and in what order.
using System.Runtime.CompilerServices;

namespace Rivals.Dyn;

internal sealed partial class Engine
{
    private const int MaxDepth = 64;

    /// <summary>How many rules listen, in the whole world.</summary>
    private ByChannel<int> listening;

    /// <summary>The holder of each wide rule, in the order made.</summary>
    private ByChannel<Buffer<int>> watchers;

    /// <summary>The rules that are about to hear the happenings under way.</summary>
    private Buffer<Listener> queue = new();

    private int depth;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Happening Begin(int name, Entity actor, Entity target, ulong tags, double amount) =>
        new() { Name = name, Actor = actor, Target = target, Tags = tags, Amount = Max(amount, 0), Began = started };

    /// <summary>Runs the before rules, and tells whether the happening goes ahead.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Propose(Kind kind, ref Happening happening)
    {
        Announce(Channels.Of(kind, Phase.Before), ref happening);
        return !happening.Prevented;
    }

    /// <summary>Runs the after rules, then lets effects count the happening.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Conclude(Kind kind, ref Happening happening)
    {
        Announce(Channels.Of(kind, Phase.After), ref happening);
        Announce(Channels.Of(kind, Phase.Count), ref happening);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Announce(int channel, ref Happening happening)
    {
        if (listening[channel] > 0 && depth < MaxDepth)
        {
            Dispatch(channel, ref happening);
        }
    }

    private void Listen(Instance instance)
    {
        var (holder, rules) = (instance.Holder, instance.Effect.Rules);
        for (int index = 0; index < rules.Length; index++)
        {
            var rule = rules[index];
            holder.Listeners[rule.Channel].Add(new Listener(instance, (byte)index, rule.Needs, rule.Stage));
            listening[rule.Channel]++;
            if (rule.IsWide)
            {
                ref var holders = ref watchers[rule.Channel];
                int place = holders.Span.BinarySearch(holder.Id);
                holders.Insert(place < 0 ? ~place : place, holder.Id);
            }
        }
    }

    private void StopListening(Instance instance)
    {
        foreach (var rule in instance.Effect.Rules)
        {
            ref var listeners = ref instance.Holder.Listeners[rule.Channel];
            int place = 0;
            while (listeners[place].Instance != instance)
            {
                place++;
            }

            listeners.RemoveAt(place);
            listening[rule.Channel]--;
            if (rule.IsWide)
            {
                ref var holders = ref watchers[rule.Channel];
                holders.RemoveAt(holders.Span.BinarySearch(instance.Holder.Id));
            }
        }
    }

    private void Dispatch(int channel, ref Happening happening)
    {
        int first = queue.Count;
        var (actor, target) = (happening.Actor, happening.Target);
        if (actor == target)
        {
            Enqueue(actor, channel, Roles.ByHolder | Roles.ToHolder, first);
        }
        else
        {
            bool allied = actor.SharesTeam(target);
            Enqueue(actor, channel, allied ? Roles.ByHolder | Roles.ToAlly : Roles.ByHolder, first);
            Enqueue(target, channel, allied ? Roles.ToHolder | Roles.ByAlly : Roles.ToHolder, first);
        }

        if (watchers[channel].Count > 0)
        {
            EnqueueWatchers(channel, actor, target, first);
        }

        if (queue.Count > first)
        {
            RunQueue(first, ref happening);
        }
    }

    private void EnqueueWatchers(int channel, Entity actor, Entity target, int first)
    {
        int previous = -1;
        foreach (int id in watchers[channel].Span)
        {
            var holder = entities[id];
            if (id != previous && holder != actor && holder != target)
            {
                var by = holder.SharesTeam(actor) ? Roles.ByAlly : Roles.None;
                var to = holder.SharesTeam(target) ? Roles.ToAlly : Roles.None;
                Enqueue(holder, channel, by | to, first);
            }

            previous = id;
        }
    }

    /// <summary>Queues one holder's rules, keeping the queue from <paramref name="first"/> on in the order of the stages.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Enqueue(Entity holder, int channel, Roles roles, int first)
    {
        ref var listeners = ref holder.Listeners[channel];
        for (int index = 0; index < listeners.Count; index++)
        {
            var listener = listeners[index];
            if ((listener.Needs & ~roles) == 0)
            {
                queue.Add(listener);
                for (int place = queue.Count - 1; place > first && queue[place - 1].Stage > listener.Stage; place--)
                {
                    queue[place] = queue[place - 1];
                    queue[place - 1] = listener;
                }
            }
        }
    }

    private void RunQueue(int first, ref Happening happening)
    {
        depth++;
        for (int index = first, end = queue.Count; index < end && !happening.Prevented; index++)
        {
            var listener = queue[index];
            var instance = listener.Instance;
            var rule = instance.Effect.Rules[listener.Rule];
            uint bit = 1u << listener.Rule;

            // An earlier rule may have changed the tags, or ended this instance.
            if ((happening.Tags & (rule.Having | rule.Without)) == rule.Having
                && (rule.Name == Rule.AnyName || rule.Name == happening.Name)
                && instance.Live
                && instance.Age <= happening.Began
                && (instance.Running & bit) == 0
                && !instance.Holder.Dormant)
            {
                instance.Running |= bit;
                rule.Body(this, instance, ref happening);
                instance.Running &= ~bit;
                happening.Amount = Max(happening.Amount, 0);
            }
        }

        depth--;
        queue.Truncate(first);
    }
}
