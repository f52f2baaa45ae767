//! What each place in the content may read and do.

use super::*;

#[derive(Clone, Copy)]
pub struct Context {
    /// What a message calls the place: "a modifier", "a cost".
    pub what: &'static str,
    pub owner: Owner,
    pub reach: Reach,
    pub dice: bool,
    pub instance: Instance,
    pub part: Part,
    pub heard: Option<Heard>,
    /// In `expect mean`, a condition in brackets counts as 1 or 0 where a number is wanted.
    pub counts_conditions: bool,
}

/// Whose line it is, which settles the subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Nobody,
    /// A `stat`, `pool` or archetype line.
    Entity,
    Ability(AbilityId),
    Effect(EffectId),
    Routine,
    Entry,
    Play,
}

/// How much can be read. Each allows all that those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Constants,
    /// And what an entity is made with.
    Origin,
    /// And all whose changes the world follows, so that a stat can be kept up to date.
    Live,
    World,
}

/// How much of an effect's instance there is to read, its parameters aside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instance {
    Absent,
    /// Its stacks, and its kept values up to and including this one.
    Keeping(usize),
    Whole,
}

/// The lines that have rules of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Other,
    Show,
    /// One of a thing's own, where `actor` is its owner, as in its `use`.
    ShowOfThing,
    Body,
    Hit,
}

/// The happening of a rule or a counted limit.
#[derive(Clone, Copy)]
pub struct Heard {
    /// `None` if the header has an error.
    pub happening: Option<Happening>,
    pub before: bool,
    /// The header says `by holder`, so `actor` is another word for the holder.
    pub by_holder: bool,
    /// The same for `to holder` and `target`.
    pub to_holder: bool,
}

impl Context {
    pub fn constant(what: &'static str) -> Self {
        Self { reach: Reach::Constants, dice: false, ..Self::of(Owner::Nobody, what) }
    }

    /// A place that may read the whole world, and use dice.
    pub fn of(owner: Owner, what: &'static str) -> Self {
        let (instance, part) = (Instance::Whole, Part::Other);
        Self {
            what,
            owner,
            reach: Reach::World,
            dice: true,
            instance,
            part,
            heard: None,
            counts_conditions: false,
        }
    }

    pub fn effect(id: EffectId, what: &'static str) -> Self {
        Self::of(Owner::Effect(id), what)
    }

    pub fn live(owner: Owner, what: &'static str) -> Self {
        Self { reach: Reach::Live, ..Self::without_dice(owner, what) }
    }

    pub fn without_dice(owner: Owner, what: &'static str) -> Self {
        Self { dice: false, ..Self::of(owner, what) }
    }

    /// Whether it is a `before Cost` or `before Activate` rule, which runs while an act is checked.
    pub fn is_pricing(self) -> bool {
        use Happening::{Activate, Cost};
        matches!(
            self.heard,
            Some(Heard { happening: Some(Cost(_) | Activate(_)), before: true, .. })
        )
    }
}

impl Scope<'_> {
    /// Succeeds if this place may read something, which `thing` describes.
    pub fn may_read(&mut self, needed: Reach, thing: &str, span: Span) -> Option<()> {
        let Context { what, reach, owner, .. } = self.context;
        let hint = match reach {
            _ if reach >= needed => return Some(()),
            Reach::Constants if what == "a formula" => {
                "a formula reads no entity and no dice: pass the value in as a parameter"
            }
            Reach::Constants => {
                "it is worked out when the catalog compiles, from numbers, constants, formulas and tables"
            }
            Reach::Origin => {
                "an origin reads constants, `Ability.cost`, and the stats and pools that an entity is made with"
            }
            _ if matches!(owner, Owner::Effect(_)) => {
                "modifiers are live, and cannot follow this: `keep` the value, and read that"
            }
            _ => {
                "it is live, and can follow only stats, pools, teams, stacks, owners, places, the counts of piles, `has` and `is`"
            }
        };
        self.error(span, format!("{what} cannot read {thing}: `{}`", self.quoted(span)), hint)
    }

    /// Succeeds if this place may use dice, as `name` does.
    pub fn may_roll(&mut self, name: &str, span: Span) -> Option<()> {
        let Context { what, reach, owner, dice, .. } = self.context;
        self.uses.dice = true;
        let hint = match (owner, reach) {
            _ if dice => return Some(()),
            _ if self.context.is_pricing() => {
                "it runs whenever an act is checked or previewed: roll in an `after` rule, which can give the cost back"
            }
            (Owner::Effect(_), _) => "roll once in a `keep` line, and read the kept value",
            (Owner::Ability(_), _) => {
                "ranges, costs, cooldowns, times and requirements use no dice: roll in the ability's body"
            }
            (Owner::Play, Reach::World) => "roll in a `let` step, and read that name",
            (_, Reach::Constants | Reach::Origin) => "it is worked out when the content compiles",
            _ => "roll in an effect's `on start` block, and `set` the result",
        };
        self.error(span, format!("{what} cannot use dice, but `{name}` does"), hint)
    }

    /// Succeeds if this place has current tags, for `tagged`.
    pub fn may_read_tags(&mut self, span: Span) -> Option<()> {
        let Context { what, reach, owner, .. } = self.context;
        self.uses.caller = true;
        if reach == Reach::World && !matches!(owner, Owner::Play | Owner::Entity) {
            return Some(());
        }
        let message = format!("`tagged` cannot be read in {what}");
        self.error(
            span,
            message,
            "only the lines of an ability, and an effect's blocks, have current tags",
        )
    }

    /// The entity that a bare name or an omitted clause stands for. In a play there is none, and
    /// `fix` says how to name one.
    pub fn subject(&mut self, span: Span, fix: impl FnOnce() -> String) -> Option<Expr> {
        if self.context.owner == Owner::Play {
            return self.error(span, "in a play, the entity must be named", fix());
        }
        self.may_read(Reach::Live, "an entity", span)?;
        self.uses.caller = true;
        Some(Expr { kind: ExprKind::Subject, ty: Type::Entity, span })
    }
}
