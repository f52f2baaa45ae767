// Fights the same battles on each field, and prints their times. Fails if their checksums differ.
using System.Diagnostics;
using Rivals;
using Rivals.Dyn;

if (args.Length != 3
    || !int.TryParse(args[1], out int untimed) || untimed < 0
    || !int.TryParse(args[2], out int timed) || timed < 1)
{
    Console.Error.WriteLine("usage: Rivals TABLE UNTIMED_BATTLES TIMED_BATTLES");
    return 2;
}

var table = Table.Read(args[0]);
(string Name, IBattles Battles)[] lanes =
[
    ("dyn", new Battles<DynField>(table, new DynField(table))),
    ("ledger", new Battles<LedgerField>(table, new LedgerField(table))),
];

// The fields take turns, so that a busy spell of the machine slows them alike.
var elapsed = new TimeSpan[lanes.Length];
var garbage = new long[lanes.Length];
for (int battle = -untimed; battle < timed; battle++)
{
    for (int lane = 0; lane < lanes.Length; lane++)
    {
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        long start = Stopwatch.GetTimestamp();
        lanes[lane].Battles.Run();
        if (battle >= 0)
        {
            elapsed[lane] += Stopwatch.GetElapsedTime(start);
            garbage[lane] += GC.GetAllocatedBytesForCurrentThread() - allocated;
        }
    }
}

for (int lane = 0; lane < lanes.Length; lane++)
{
    var (name, battles) = lanes[lane];
    Console.WriteLine($"{name}: {elapsed[lane].TotalMilliseconds / timed:F3} ms and {garbage[lane] / timed} B of garbage a battle, checksum {battles.Checksum}");
}

Console.WriteLine($"Ledger is {elapsed[0] / elapsed[1]:F2} times as fast. It must be 1, and aims at 2.");
Console.WriteLine($"One call takes {LedgerField.TimeOneCall() * 1e9:F1} ns.");
return lanes.All(lane => lane.Battles.Checksum == lanes[0].Battles.Checksum) ? 0 : 1;
