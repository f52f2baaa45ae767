#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Rules
{
    /// <summary>The rules and their state. Use it from one thread at a time.</summary>
    public sealed partial class World : IDisposable
    {
        private static readonly UTF8Encoding s_utf8 = new(false, true);
        private static readonly Dictionary<long, string> s_spellings = new();

        // For the calls that read no world. It is locked with the spellings.
        private static World? s_shared;

        private readonly Handle _handle;

        // A call's arguments, and then its reply.
        private long[] _words = new long[64];
        private int _count;

        /// <summary>An empty world, whose seed decides all of its dice.</summary>
        /// <exception cref="LedgerException">The library was built from other rules than this code.</exception>
        public World(long seed = 0)
        {
            Receive(Native.Open(Fingerprint, seed, ref _words[0], (nuint)_words.Length));
            _handle = new Handle(unchecked((nint)_words[0]));
        }

        /// <summary>Gives the translation of a text's key and pattern, or null. Each label and text goes through it.</summary>
        public Func<string, string, string?>? Translate { get; set; }

        /// <summary>A world that goes on exactly as this one would.</summary>
        public World Clone()
        {
            World clone = new() { Translate = Translate };
            clone.CopyFrom(this);
            return clone;
        }

        /// <summary>Makes this world the same as another, in the memory that it has.</summary>
        public void CopyFrom(World other)
        {
            Receive(Native.Copy(Open, (other ?? throw new ArgumentNullException(nameof(other))).Open));
            GC.KeepAlive(other);
        }

        /// <summary>Makes an entity. Teams count from 1, and a trader's look decides its offers.</summary>
        public Id<T> Make<T>(long team = 0, long look = 0, ReadOnlySpan<StatBase> bases = default) where T : struct, IView<T>
            => new(Make(default(T).Archetype, team, look, bases));

        /// <summary>Makes an entity at the bottom of a pile, if that takes it.</summary>
        public Id<T>? MakeInto<T>(Pile pile, Entity holder, ReadOnlySpan<StatBase> bases = default) where T : struct, IView<T>
            => Typed<T>(MakeInto(default(T).Archetype, pile, holder, bases));

        /// <summary>The typed id of an entity, if that is its archetype.</summary>
        public Id<T>? Typed<T>(Entity entity) where T : struct, IView<T>
            => ArchetypeOf(entity) == default(T).Archetype ? new Id<T>(entity) : null;

        /// <summary>A view of an entity's own pools and stats, which follows their changes.</summary>
        public T Get<T>(Id<T> id) where T : struct, IView<T> => default(T).Of(this, id);

        /// <summary>Gives the world's memory back.</summary>
        public void Dispose() => _handle.Dispose();

        internal static string Spelled(long name)
        {
            lock (s_spellings)
            {
                if (!s_spellings.TryGetValue(name, out string? text))
                {
                    s_spellings[name] = text = (s_shared ??= new World()).Spelling(name);
                }
                return text;
            }
        }

        internal static int? Index(long word) => word < 0 ? null : (int)word;

        internal static string Described(Refusal refusal)
        {
            lock (s_spellings)
            {
                return (s_shared ??= new World()).Describe(refusal);
            }
        }

        // The library checks each handle, so one that is closed during a call is only an error.
        private IntPtr Open => _handle.IsClosed ? throw new ObjectDisposedException(nameof(World)) : _handle.DangerousGetHandle();

        private World Begin()
        {
            _count = 0;
            return this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private World Put(long word)
        {
            if (_count == _words.Length)
            {
                Array.Resize(ref _words, 2 * _count);
            }
            _words[_count++] = word;
            return this;
        }

        private World PutStruct<T>(T value) where T : unmanaged
        {
            foreach (long word in MemoryMarshal.Cast<T, long>(MemoryMarshal.CreateSpan(ref value, 1)))
            {
                Put(word);
            }
            return this;
        }

        private World PutMaybe<T>(T? value) where T : unmanaged => Put(value.HasValue ? 1 : 0).PutStruct(value.GetValueOrDefault());

        private World PutString(string text) => PutList<byte>(s_utf8.GetBytes(text ?? throw new ArgumentNullException(nameof(text))));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private World PutList<T>(ReadOnlySpan<T> items) where T : unmanaged
            => items.IsEmpty ? Put(0) : Put(items.Length).PutBytes(MemoryMarshal.AsBytes(items));

        private World PutBytes(ReadOnlySpan<byte> bytes)
        {
            int end = _count + ((bytes.Length + 7) / 8);
            if (end > _words.Length)
            {
                Array.Resize(ref _words, 2 * end);
            }
            bytes.CopyTo(MemoryMarshal.AsBytes(_words.AsSpan(_count)));
            _count = end;
            return this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private World Send(int call)
        {
            long[] words = _words;
            nint length = Native.Call(Open, (nuint)call, ref words[0], (nuint)Math.Min(_count, words.Length), ref words[0], (nuint)words.Length);
            _count = (int)length;
            return (nuint)length <= (nuint)words.Length ? this : Receive(length);
        }

        private World Receive(nint length)
        {
            _count = (int)Math.Abs(length);
            long[] words = _words = _count > _words.Length ? new long[2 * _count] : _words;
            Native.Reply(ref words[0], (nuint)words.Length);
            return length < 0 ? throw new LedgerException(TakeString(0)) : this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private T Take<T>() where T : unmanaged => MemoryMarshal.Cast<long, T>(_words.AsSpan())[0];

        private ReadOnlySpan<byte> TakeBytes(int at) => MemoryMarshal.AsBytes(_words.AsSpan(at + 1)).Slice(0, (int)_words[at]);

        private string TakeString(int at) => s_utf8.GetString(TakeBytes(at));

        private ReadOnlySpan<T> TakeList<T>(ListBuffer? into) where T : unmanaged => Keep(MemoryMarshal.Cast<long, T>(_words.AsSpan(1, _count - 1)), into);

        private ReadOnlySpan<T> TakeEnums<T>(ListBuffer? into) where T : unmanaged
        {
            Span<int> narrow = MemoryMarshal.Cast<long, int>(_words.AsSpan()).Slice(0, _count - 1);
            for (int at = 0; at < narrow.Length; at++)
            {
                narrow[at] = (int)_words[at + 1];
            }
            return Keep(MemoryMarshal.Cast<int, T>(narrow), into);
        }

        private static ReadOnlySpan<T> Keep<T>(Span<T> items, ListBuffer? into) where T : unmanaged
        {
            if (into == null)
            {
                return items.ToArray();
            }
            int size = MemoryMarshal.AsBytes(items).Length;
            if (8 * into.Words.Length < size)
            {
                into.Words = new long[size / 4];
            }
            Span<T> kept = MemoryMarshal.Cast<long, T>(into.Words.AsSpan()).Slice(0, items.Length);
            items.CopyTo(kept);
            return kept;
        }

        private string[] TakeNames() => Array.ConvertAll(_words.AsSpan(1, _count - 1).ToArray(), Spelled);

        private string TakeText()
        {
            (long key, long pattern, string text) = (_words[0], _words[1], TakeString(2));
            string? translated = key == 0 ? null : Translate?.Invoke(Spelled(key), Spelled(pattern));
            return string.IsNullOrEmpty(translated) ? text : Fill(translated);
        }

        private sealed class Handle : SafeHandle
        {
            internal Handle(IntPtr world) : base(IntPtr.Zero, true) => SetHandle(world);

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle() => Native.Close(handle) >= 0;
        }

        // Each gives its reply's length in words, negated for an error.
        private static class Native
        {
#if UNITY_IOS && !UNITY_EDITOR
            private const string Name = "__Internal";
#else
            private const string Name = Library;
#endif

#if GODOT && !LEDGER_NO_RESOLVER
            // Godot loads a game's assembly from memory, so .NET does not know to look beside it.
            static Native() => NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, (name, _, _) =>
            {
                string file = OperatingSystem.IsWindows() ? name + ".dll" : "lib" + name + (OperatingSystem.IsMacOS() ? ".dylib" : ".so");
                NativeLibrary.TryLoad(System.IO.Path.Combine(AppContext.BaseDirectory, file), out IntPtr library);
                return library;
            });
#endif

            [DllImport(Name, EntryPoint = "ledger_abi_open", CallingConvention = CallingConvention.Cdecl)]
            internal static extern nint Open(long fingerprint, long seed, ref long reply, nuint room);

            [DllImport(Name, EntryPoint = "ledger_abi_close", CallingConvention = CallingConvention.Cdecl)]
            internal static extern nint Close(IntPtr world);

            [DllImport(Name, EntryPoint = "ledger_abi_copy", CallingConvention = CallingConvention.Cdecl)]
            internal static extern nint Copy(IntPtr into, IntPtr from);

            [DllImport(Name, EntryPoint = "ledger_abi_call", CallingConvention = CallingConvention.Cdecl)]
            internal static extern nint Call(IntPtr world, nuint call, ref long arguments, nuint count, ref long reply, nuint room);

            [DllImport(Name, EntryPoint = "ledger_abi_reply", CallingConvention = CallingConvention.Cdecl)]
            internal static extern nint Reply(ref long reply, nuint room);
        }
    }
}
