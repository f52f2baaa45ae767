//! The cookbook: each page of `content/`, compiled as a game compiles its rules.
