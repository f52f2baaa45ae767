# Reads the old engine's transcript, and prints the last calls before the file `today` differs.
{
    if ((getline line < today) <= 0) line = "(it ends here: a panic, or a call that never returned)"
    if (line != $0) exit
    if (/^>/) calls[++count] = $0
}
END {
    print calls[1]
    for (at = (count > 15 ? count - 14 : 2); at <= count; at++) print calls[at]
    printf "Line %d:\n  old   %s\n  today %s\n", NR, $0, line
}
