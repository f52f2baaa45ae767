//! The words of the language, for the parser, its suggestions and an editor's completions.

use super::ast::BlockKind;

/// These are never names. Every other keyword is one only where it is expected.
pub const RESERVED: &[&str] = &[
    "if",
    "then",
    "else",
    "or",
    "and",
    "not",
    "has",
    "lacks",
    "is",
    "mod",
    "true",
    "false",
    "to",
    "from",
    "of",
    "by",
    "as",
    "at",
    "for",
    "in",
    "when",
    "up",
    "under",
    "having",
    "without",
    "prevented",
    "with",
    "within",
    "was",
    "drew",
];

/// What a catalog's unindented line can start with.
pub const DECLARATIONS: &[&str] = &[
    "include",
    "rate",
    "space",
    "const",
    "formula",
    "table",
    "choice",
    "stat",
    "pool",
    "damage",
    "stages",
    "tags",
    "event",
    "item",
    "coins",
    "pile",
    "archetype",
    "thing",
    "ability",
    "effect",
    "routine",
    "draw",
    "species",
    "profession",
    "extend",
    "rows",
];

pub const STATEMENTS: &[&str] = &[
    "deal",
    "heal",
    "gain",
    "lose",
    "apply",
    "remove",
    "copy",
    "pass",
    "raise",
    "act",
    "use",
    "trigger",
    "interrupt",
    "reset",
    "restart",
    "hasten",
    "delay",
    "place",
    "unplace",
    "restock",
    "make",
    "kill",
    "leave",
    "move",
    "swap",
    "shuffle",
    "revive",
    "draw",
    "let",
    "set",
    "return",
    "scale",
    "reduce",
    "add",
    "tag",
    "untag",
    "prevent",
    "refuse",
    "if",
    "else",
    "repeat",
    "for",
    "ask",
    "together",
    "afterwards",
];

/// The groups that are no piles.
pub const GROUPS: &[&str] = &["targets", "allies", "team", "enemies", "all", "minions", "fallen"];

/// The words for a place in a pile.
pub const PLACES: &[&str] = &["top", "bottom", "random"];

/// The words that end a pile's `holding`, unless they are tags.
pub const PILE_FLAGS: &[&str] = &["worn", "away"];

/// The keywords that can end a line right after a number. Misspelt, they read as coins.
pub const FLAGS: &[&str] = &[
    "whole",
    "grows",
    "follows",
    "carrying",
    "first",
    "once",
    "recurring",
    "ally",
    "enemy",
    "dead",
    "worn",
    "away",
    "shuffled",
    "swapping",
    "ticks",
];

/// What a play file's unindented line can start with.
pub const PLAY_FILE: &[&str] = &["catalog", "row", "play"];

pub const STEPS: &[&str] = &[
    "seed",
    "covers",
    "make",
    "act",
    "use",
    "answer",
    "land",
    "advance",
    "leave",
    "save",
    "reload",
    "trade",
    "restock",
    "expect",
    "report",
    "try",
    "if",
    "else",
    "repeat",
    "for",
    "kill",
    "place",
    "unplace",
    "delay",
    "copy",
    "pass",
    "deal",
    "heal",
    "gain",
    "lose",
    "apply",
    "remove",
    "raise",
    "interrupt",
    "reset",
    "restart",
    "hasten",
    "move",
    "swap",
    "shuffle",
    "revive",
    "draw",
    "let",
    "set",
];

/// The declarations of one line that can have these two under it.
pub const DESCRIBED: &[&str] = &["stat", "pool", "item", "pile"];
pub const TEXTS: &[&str] = &["label", "text"];

/// The declarations that hold lines, by their keywords.
pub const BLOCKS: &[(&str, BlockKind)] = &[
    ("archetype", BlockKind::Archetype),
    ("thing", BlockKind::Thing),
    ("ability", BlockKind::Ability),
    ("effect", BlockKind::Effect),
    ("routine", BlockKind::Routine),
    ("draw", BlockKind::Draw),
    ("species", BlockKind::Species),
    ("profession", BlockKind::Profession),
];

/// What a declaration's own lines can start with, statements and modifiers aside.
pub fn members(kind: BlockKind) -> &'static [&'static str] {
    match kind {
        BlockKind::Archetype => {
            &["tags", "base", "full", "start", "has", "grants", "trades", "label", "text", "show"]
        }
        BlockKind::Thing => &[
            "tags", "base", "full", "start", "has", "grants", "trades", "use", "worn", "label",
            "text", "show",
        ],
        BlockKind::Ability => &[
            "tags", "takes", "target", "range", "cost", "cooldown", "cast", "channel", "requires",
            "while", "travels", "show", "on", "label", "text",
        ],
        BlockKind::Effect => &[
            "tags",
            "takes",
            "lasts",
            "ends",
            "stacks",
            "permanent",
            "fades",
            "worn",
            "per",
            "separate",
            "again",
            "grants",
            "aura",
            "suppresses",
            "strongest",
            "keep",
            "on",
            "every",
            "before",
            "after",
            "label",
            "text",
            "show",
        ],
        BlockKind::Draw => &["entry", "drop"],
        BlockKind::Species => &["offers", "levels", "restocks"],
        BlockKind::Profession => &["tags", "offers", "offer", "cost", "gives", "drop"],
        BlockKind::Routine => &[],
    }
}

/// Whether statements can stand anywhere in such a declaration.
pub fn holds_statements(kind: BlockKind) -> bool {
    use BlockKind::{Ability, Draw, Effect, Routine};
    matches!(kind, Ability | Effect | Routine | Draw)
}
