using System.Runtime.CompilerServices;

namespace Rivals.Dyn;

/// <summary>
/// A list that lives inside its owner. Unlike <see cref="List{T}"/> it keeps no version and wipes nothing,
/// which is safe since all that it can refer to is pooled.
/// </summary>
internal struct Buffer<T>()
{
    private T[] items = [];

    public int Count { get; private set; }

    public readonly Span<T> Span => items.AsSpan(0, Count);

    public readonly T this[int index]
    {
        get => items[index];
        set => items[index] = value;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(T item)
    {
        if (Count == items.Length)
        {
            Grow();
        }

        items[Count++] = item;
    }

    public void Insert(int index, T item)
    {
        Add(item);
        Array.Copy(items, index, items, index + 1, Count - 1 - index);
        items[index] = item;
    }

    public T Pop() => items[--Count];

    public void RemoveAt(int index) => Array.Copy(items, index + 1, items, index, --Count - index);

    public void Truncate(int count) => Count = count;

    public void Clear() => Count = 0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow() => Array.Resize(ref items, Math.Max(4, 2 * Count));
}
