#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Rules
{
    /// <summary>A decimal with six places, which is the same on every machine. It stops at ±9.2 trillion.</summary>
    public readonly struct Num : IEquatable<Num>, IComparable<Num>, IFormattable
    {
        private const long One = 1_000_000;

        internal readonly long Word;

        private Num(long millionths) => Word = millionths;

        /// <summary>The number times a million.</summary>
        public long Millionths => Word;

        /// <summary>So many millionths.</summary>
        public static Num FromMillionths(long millionths) => new(millionths);

        /// <summary>A whole number.</summary>
        public static implicit operator Num(long whole)
            => new(whole > long.MaxValue / One ? long.MaxValue : whole < long.MinValue / One ? long.MinValue : whole * One);

        /// <summary>The nearest number.</summary>
        public static implicit operator Num(decimal value)
            => new((long)Math.Round(Math.Clamp(value, (decimal)long.MinValue / One, (decimal)long.MaxValue / One) * One, MidpointRounding.AwayFromZero));

        /// <summary>The nearest number. A NaN is an <see cref="ArgumentException"/>.</summary>
        public static Num FromDouble(double value)
        {
            double millionths = Math.Round(value * One, MidpointRounding.AwayFromZero);
            return double.IsNaN(value) ? throw new ArgumentException("A NaN is no number.", nameof(value))
                : new Num(millionths >= long.MaxValue ? long.MaxValue : millionths <= long.MinValue ? long.MinValue : (long)millionths);
        }

        /// <summary>Its whole part.</summary>
        public long ToInt64() => Word / One;

        /// <summary>The nearest double, for drawing.</summary>
        public double ToDouble() => (double)Word / One;

        /// <summary>The same number.</summary>
        public decimal ToDecimal() => (decimal)Word / One;

        /// <summary>The sum.</summary>
        public static Num operator +(Num left, Num right) => left.ToDecimal() + right.ToDecimal();

        /// <summary>The difference.</summary>
        public static Num operator -(Num left, Num right) => left.ToDecimal() - right.ToDecimal();

        /// <summary>Compares two numbers.</summary>
        public static bool operator ==(Num left, Num right) => left.Word == right.Word;

        /// <summary>Compares two numbers.</summary>
        public static bool operator !=(Num left, Num right) => left.Word != right.Word;

        /// <summary>Compares two numbers.</summary>
        public static bool operator <(Num left, Num right) => left.Word < right.Word;

        /// <summary>Compares two numbers.</summary>
        public static bool operator >(Num left, Num right) => left.Word > right.Word;

        /// <summary>Compares two numbers.</summary>
        public static bool operator <=(Num left, Num right) => left.Word <= right.Word;

        /// <summary>Compares two numbers.</summary>
        public static bool operator >=(Num left, Num right) => left.Word >= right.Word;

        /// <inheritdoc/>
        public int CompareTo(Num other) => Word.CompareTo(other.Word);

        /// <inheritdoc/>
        public bool Equals(Num other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Num other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Word.GetHashCode();

        /// <inheritdoc/>
        public string ToString(string? format, IFormatProvider? formatProvider) => ToDecimal().ToString(format, formatProvider);

        /// <inheritdoc/>
        public override string ToString() => ToString(null, CultureInfo.CurrentCulture);
    }

    /// <summary>A duration, in the catalog's ticks.</summary>
    public readonly struct Ticks
    {
        /// <summary>So many ticks, perhaps with a fraction.</summary>
        public Ticks(Num count) => Count = count;

        /// <summary>How many ticks it is.</summary>
        public Num Count { get; }

        /// <summary>How many seconds it is.</summary>
        public double Seconds => Count.ToDouble() / World.Rate;

        internal long Word => Count.Word;

        /// <summary>So many seconds, at the catalog's rate.</summary>
        public static Ticks FromSeconds(Num seconds) => new(seconds.ToDecimal() * World.Rate);

        /// <inheritdoc/>
        public override string ToString() => $"{Seconds:0.###}s";
    }

    /// <summary>An id. It is good in its world's clones and loads too, and never names another entity there. The default is nobody.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        internal readonly long Word;

        private Entity(long word) => Word = word;

        /// <summary>No entity.</summary>
        public static Entity Nobody => default;

        /// <summary>The id as one number, to store or send. It is the same as in Rust.</summary>
        public ulong ToBits() => unchecked((ulong)Word - 1);

        /// <summary>The id that <see cref="ToBits"/> gave this number for.</summary>
        public static Entity FromBits(ulong bits) => new(unchecked((long)(bits + 1)));

        /// <summary>Whether two ids are the same.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Word == right.Word;

        /// <summary>Whether two ids differ.</summary>
        public static bool operator !=(Entity left, Entity right) => left.Word != right.Word;

        /// <inheritdoc/>
        public bool Equals(Entity other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Word.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Word == 0 ? "nobody" : $"{ToBits() & uint.MaxValue}v{ToBits() >> 32}";
    }

    /// <summary>The struct of an archetype.</summary>
    public interface IArchetype
    {
        /// <summary>Its variant of the enum.</summary>
        Archetype Archetype { get; }
    }

    /// <summary>A struct that reads an entity's own pools and stats, as they stand.</summary>
    public interface IView<T> : IArchetype where T : struct, IView<T>
    {
        /// <summary>The view of an entity.</summary>
        T Of(World world, Id<T> id);
    }

    /// <summary>An entity whose archetype is <typeparamref name="T"/>.</summary>
    public readonly struct Id<T> where T : struct, IView<T>
    {
        internal Id(Entity entity) => Entity = entity;

        /// <summary>The same entity, untyped.</summary>
        public Entity Entity { get; }

        /// <summary>The same entity, untyped.</summary>
        public static implicit operator Entity(Id<T> id) => id.Entity;

        /// <inheritdoc/>
        public override string ToString() => Entity.ToString();
    }

    /// <summary>A set of tags. One that a world gives also holds each tag above those.</summary>
    public readonly partial struct Tags
    {
        /// <summary>The set of one tag.</summary>
        public static implicit operator Tags(Tag tag) => default(Tags).With(tag);

        /// <summary>The same set, and one more tag.</summary>
        public Tags With(Tag tag)
        {
            Tags tags = this;
            WordOf(ref tags, tag) |= 1L << (int)tag;
            return tags;
        }

        /// <summary>Whether it holds a tag.</summary>
        public bool Has(Tag tag)
        {
            Tags tags = this;
            return (WordOf(ref tags, tag) & (1L << (int)tag)) != 0;
        }

        private static ref long WordOf(ref Tags tags, Tag tag)
        {
            Span<long> words = MemoryMarshal.Cast<Tags, long>(MemoryMarshal.CreateSpan(ref tags, 1));
            if (tag < 0 || (long)tag >= 64L * words.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(tag));
            }
            return ref words[(int)tag / 64];
        }
    }

    /// <summary>What came of an act, a trade or a check.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Result
    {
        private readonly Maybe<Refusal> _refusal;

        /// <summary>It was not refused. It may still wait at a question.</summary>
        public bool IsAccepted => _refusal.HasValue == 0;

        /// <summary>Why it was refused, if it was.</summary>
        public Refusal? Refusal => _refusal.Value;

        /// <inheritdoc/>
        public override string ToString() => Refusal?.ToString() ?? "accepted";
    }

    public readonly partial struct Refusal
    {
        /// <summary>It in English, such as "on cooldown for 2s".</summary>
        public override string ToString() => World.Described(this);
    }

    public readonly partial struct Point
    {
        /// <summary>The nearest point. A NaN is an <see cref="ArgumentException"/>.</summary>
        public static Point Of(double x, double y, double z = 0) => new(Num.FromDouble(x), Num.FromDouble(y), Num.FromDouble(z));
    }

    /// <summary>Memory for a list, so that reading one makes no garbage. The list is good until the buffer is used again.</summary>
    public sealed class ListBuffer
    {
        internal long[] Words = Array.Empty<long>();
    }

    /// <summary>A call could not be made, such as with a stale id or a damaged save. It has changed nothing.</summary>
    public sealed class LedgerException : Exception
    {
        internal LedgerException(string message) : base(message)
        {
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct Maybe<T> where T : unmanaged
    {
        internal readonly long HasValue;
        private readonly T _value;

        internal T? Value => HasValue == 0 ? null : _value;
    }
}
