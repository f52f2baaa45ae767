//! The cookbook: each page of `content/`, compiled as a game compiles its rules.

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
