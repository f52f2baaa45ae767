//! Names and comments that are awkward for generated Rust and rustdoc.

use super::*;

const NAMES: &str = "\
    Self self_ super crate type fn impl match loop move mut ref async await dyn gen try box union \
    unsafe use where yield static struct enum trait pub macro Option Some None Ok Err Result Vec \
    Box String Default Clone Copy Debug Drop From Into Eq Ord Hash Send Sized Iterator FromStr core \
    std alloc ledger_runtime i64 u8 u16 u32 usize bool str f64 World Entity Id Num Ticks Duration \
    Tag Tags Stat Stats Pool Pools Effect Effects Ability Archetype Event Stage Draw Outcome Offer \
    Reason Refusal Rules Context Catalog Probe Instance Happening Amount Source Dead Busy Unmet \
    SOURCE_LINES ALL COUNT NAME RATE name doc new get id index kind world cx ctx context rules \
    archetypes abilities effects choices consts formulas routines tables value values entity \
    instance happening subject frame args this other result site who i n x f e clone into from_str \
    fmt eq len next default main body body_ run cast_time price uses pile step make_as Pile \
    Making At Use Reply NOBODY Point Near Aura Space Members point near place unplace \
    attempt aura delay restock afterwards together range act copy radius whose y _ __ _1 _x x_ x_1 x1 X1 HP Hp \
    hp H_P FireBall Fireball fire_ball FIRE_BALL Fire_Ball MaxHealth max_health Health health_max \
    HealthMax set_health is_alive r b foo toto Сила сила Δύναμη 魔力 화염구 אש größe GRÖSSE Brûlé ǅ ß ſ \
    İ ı µ μ а a";

const COMMENTS: [&str; 16] = [
    "A plain remark.",
    "*/ /* and \"quotes\" and a backslash \\",
    "```\n# fn main() { broken\n# ```",
    "``` never closed",
    "{braces} {0} {{",
    "[a link] and [`Missing`] and <b>markup and <T>",
    "https://example.com/bare",
    "\u{202e}reversed\u{2066}",
    "text\n#\n#      indented like code",
    "- a list\n# lazily continued\n# > quoted\n# on",
    "!\n# /\n# //",
    "\ttabs\tand a \u{2028} separator and a \u{85} too",
    "r#\"raw\"# #[cfg(test)]",
    "~~~rust\n# panic!()",
    "1. first\n#        far in\n# [^note]: x\n# [x]: y",
    "",
];

impl Generator {
    /// A name that is in neither the shared namespace nor `others`.
    pub(super) fn unused_name(&mut self, others: &[Value]) -> String {
        let mut name = self.any_name();
        while self.taken.contains(&name) || others.iter().any(|(other, _)| *other == name) {
            name += self.word(&["_", "2", "z"]);
        }
        name
    }

    pub(super) fn declared_name(&mut self) -> String {
        let name = self.unused_name(&[]);
        self.taken.insert(name.clone());
        name
    }

    /// Different names, for a namespace of their own.
    pub(super) fn own_names(&mut self, count: usize) -> Vec<String> {
        let mut seen = HashSet::new();
        (0..count).map(|_| self.any_name()).filter(|name| seen.insert(name.clone())).collect()
    }

    /// Neighbours in the list are likely to clash, so each catalog favours one stretch of it.
    pub(super) fn any_name(&mut self) -> String {
        let names: Vec<_> = NAMES.split_whitespace().collect();
        let spread = if self.dice.one_in(2) { names.len() } else { 24 };
        names[(self.favoured + self.dice.below(spread)) % names.len()].to_owned()
    }

    pub(super) fn comment(&mut self, depth: usize) {
        if self.dice.one_in(3) {
            let comment = self.word(&COMMENTS);
            self.line(depth, format!("# {comment}"));
        }
    }
}
