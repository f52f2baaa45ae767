//! What a single word means in an expression.
//!
//! The content's own names come first, so that no keyword ever takes a name from it: locals, then
//! parameters and kept values, then declarations. A keyword is read only where none of those is a
//! value, or where an entity is wanted and none of those is one.

use super::resolve::NO_OWN_USE;
use super::*;
use crate::check::names::{self, Named, Value};
use crate::symbols::Kind;
use crate::syntax::ast;
use crate::syntax::words::GROUPS;

pub const ENTITIES: [&str; 8] =
    ["self", "holder", "source", "actor", "target", "owner", "thing", "nobody"];
const VALUES: [&str; 8] =
    ["stacks", "remaining", "amount", "excess", "original", "count", "ability", "none"];

/// Whether a word is a value with no declaration, somewhere.
pub fn is_built_in_value(word: &str) -> bool {
    ENTITIES.iter().chain(&VALUES).chain(GROUPS).any(|known| *known == word)
}

impl<'a> Scope<'a> {
    pub fn word(&mut self, name: &ast::Name, wanted: Option<Type>) -> Option<Expr> {
        let (text, span) = (name.text.as_str(), name.span);
        let local = self.locals.find(text).map(|(id, local)| (id, local.ty, local.name.span));
        let is_entity = self.is_named_entity(text);
        let declared =
            self.names.find(text, Kind::Ability).or(self.names.shared.get(text).copied());
        let (kind, ty) = if wanted == Some(Type::Entity) && !is_entity && ENTITIES.contains(&text) {
            self.keyword(name)?
        } else if let Some((id, ty, declared)) = local {
            self.report.refer(span, declared);
            (ExprKind::Local(id), ty?)
        } else if let Some((kind, index, value)) = self.own_value(text) {
            self.report.refer(span, value.span);
            let (kind, ty) = match kind {
                Kind::Parameter => (ExprKind::Parameter(index), value.ty?),
                _ => (ExprKind::Kept(index), self.kept(name, index)?),
            };
            if ty == Type::Entity {
                self.may_read(Reach::World, "an entity that is kept or passed", span)?;
            }
            (kind, ty)
        } else if self.names.doubted.contains(text) && declared.is_some() {
            return None;
        } else if let Some(named) = declared.filter(|named| is_value(*named)) {
            self.report.refer(span, named.span);
            self.warn_of_hidden_keyword(name, named);
            self.declared_value(name, named)?
        } else if ENTITIES.contains(&text) || VALUES.contains(&text) {
            self.keyword(name)?
        } else if text == "now" && self.context.owner == Owner::Play {
            self.may_read(Reach::World, "time", span)?;
            (ExprKind::Now, Type::Duration)
        } else {
            return self.not_a_value(name, declared, wanted);
        };
        Some(Expr { kind, ty, span })
    }

    /// A parameter or kept value of the enclosing ability or effect, with its index.
    pub fn own_value(&self, name: &str) -> Option<(Kind, usize, &'a Value)> {
        let Signature { parameters, keeps, .. } = self.signature()?;
        let parameter =
            names::position(parameters, name).map(|at| (Kind::Parameter, at, &parameters[at]));
        parameter.or_else(|| names::position(keeps, name).map(|at| (Kind::Kept, at, &keeps[at])))
    }

    /// Whether one of those, or a local, has this name and holds an entity.
    pub(super) fn is_named_entity(&self, name: &str) -> bool {
        self.locals.find(name).is_some_and(|(_, it)| it.ty.is_none_or(|ty| ty == Type::Entity))
            || self.own_value(name).is_some_and(|(.., value)| value.ty == Some(Type::Entity))
    }

    /// Whether the content has a value of this name here, which then wins over a keyword.
    pub fn is_named_value(&self, name: &str) -> bool {
        self.locals.find(name).is_some()
            || self.own_value(name).is_some()
            || self
                .names
                .shared
                .get(name)
                .is_some_and(|named| is_value(*named) && named.kind != Kind::Ability)
    }

    fn kept(&mut self, name: &ast::Name, index: usize) -> Option<Type> {
        let Owner::Effect(effect) = self.context.owner else { return None };
        let (text, what) = (&name.text, self.context.what);
        match self.context.instance {
            Instance::Absent => {
                let hint = "it can read `holder`, `source` and parameters, but not `stacks` or kept values";
                self.error(name.span, format!("{what} cannot read the kept value `{text}`"), hint)
            }
            Instance::Keeping(current) if index > current => {
                let hint = format!(
                    "kept values are worked out in order: move `keep {text}` above this line"
                );
                self.error(name.span, format!("`{text}` is kept later than this"), hint)
            }
            _ => self.kept_type(effect, index, name.span),
        }
    }

    /// Warns where a declaration is read in place of a keyword that would have made sense too.
    fn warn_of_hidden_keyword(&mut self, name: &ast::Name, named: Named) {
        let (text, Context { owner, heard, .. }) = (name.text.as_str(), self.context);
        let whose = match (text, heard.and_then(|heard| heard.happening)) {
            ("stacks" | "remaining", _) if matches!(owner, Owner::Effect(_)) => "effect's",
            ("amount" | "excess" | "original", Some(_)) => "happening's",
            ("count", Some(Happening::Apply(_))) => "happening's",
            _ => return,
        };
        let noun = named.kind.noun();
        let message = format!("this is the {noun} `{text}`, not the {whose} `{text}`");
        let warning = Diagnostic::warning(name.span, message).label(named.span, "declared here");
        self.report.add(warning.hint(format!("to read the {whose}, give the {noun} another name")));
    }

    fn declared_value(&mut self, name: &ast::Name, named: Named) -> Option<(ExprKind, Type)> {
        let index = named.index;
        let reading = match named.kind {
            Kind::Const => {
                self.settled(Node::Const(ConstId(index)), name.span)?;
                return Some((ExprKind::Const(ConstId(index)), self.catalog.consts[index].ty));
            }
            Kind::Member => {
                return Some((ExprKind::Member(ChoiceId(index), named.member), Type::Number));
            }
            Kind::Ability => {
                return Some((ExprKind::AbilityName(Some(AbilityId(index))), Type::Ability));
            }
            Kind::Stat => Reading::Stat(StatId(index)),
            _ => Reading::Pool(PoolId(index)),
        };
        if self.context.owner != Owner::Play {
            self.may_read(Reach::Live, named.kind.described(), name.span)?;
        }
        let subject =
            self.subject(name.span, || format!("say whose it is, as in `hero.{}`", name.text))?;
        Some((ExprKind::Read(subject.into(), reading), Type::Number))
    }

    fn keyword(&mut self, name: &ast::Name) -> Option<(ExprKind, Type)> {
        let (text, span) = (name.text.as_str(), name.span);
        let Context { owner, heard, instance, reach, .. } = self.context;
        let in_effect = matches!(owner, Owner::Effect(_));
        let entity = |kind| Some((kind, Type::Entity));
        self.report.uses_owners |= matches!(text, "owner" | "thing" | "nobody");
        let hint = match (text, owner) {
            ("nobody", Owner::Play) => return entity(ExprKind::Nobody),
            ("none", _) => return Some((ExprKind::AbilityName(None), Type::Ability)),
            (_, Owner::Play) if ENTITIES.contains(&text) => {
                return self.not_a_value(name, None, Some(Type::Entity));
            }
            (_, Owner::Nobody) if ENTITIES.contains(&text) => {
                return self.may_read(Reach::Live, "an entity", span).and(None);
            }
            _ if text == "owner" || (text == "actor" && self.context.part == Part::ShowOfThing) => {
                return entity(ExprKind::Read(
                    self.subject(span, String::new)?.into(),
                    Reading::Owner,
                ));
            }
            ("thing", _)
                if heard.is_some() || matches!(owner, Owner::Ability(_) | Owner::Routine) =>
            {
                self.uses.caller = true;
                return entity(ExprKind::Thing);
            }
            ("thing" | "nobody", _) => return entity(ExprKind::Nobody),
            ("actor", _) if heard.is_some() => return entity(ExprKind::Actor),
            ("target", _) if heard.is_some() => return entity(ExprKind::Target),
            ("self", _)
            | ("holder", Owner::Effect(_))
            | ("actor", Owner::Ability(_) | Owner::Entry) => {
                return entity(self.subject(span, String::new)?.kind);
            }
            ("actor", Owner::Entity) if reach == Reach::World => return entity(ExprKind::Subject),
            ("source", Owner::Effect(_)) => return entity(ExprKind::Source),
            ("target", Owner::Ability(_)) => {
                return self.ability_target(span).and(entity(ExprKind::Target));
            }
            (_, Owner::Routine) if text != "ability" => {
                "a routine sees only `self` of its caller: pass anything else as a parameter"
            }
            ("holder" | "source", Owner::Ability(_)) => {
                "only an effect has a holder and a source: in an ability, write `actor` or `target`"
            }
            (_, Owner::Entry) if ENTITIES.contains(&text) => "the entity that draws is `actor`",
            (_, Owner::Entity) if ENTITIES.contains(&text) => {
                "a stat or pool is written bare here, and is the entity's own"
            }
            ("actor" | "target", _) => {
                "in an effect only a rule has an `actor` and a `target`: write `holder` or `source`"
            }

            ("ability", Owner::Ability(id)) => {
                return Some((ExprKind::AbilityName(Some(id)), Type::Ability));
            }
            ("ability", _) if heard.is_some() || owner == Owner::Routine => {
                self.uses.caller = true;
                return Some((ExprKind::CurrentAbility, Type::Ability));
            }
            ("ability", Owner::Effect(_) | Owner::Entry) => {
                return Some((ExprKind::AbilityName(None), Type::Ability));
            }
            ("ability", _) => "write the ability's name",

            ("stacks", _) if in_effect && instance != Instance::Absent => {
                return Some((ExprKind::Stacks, Type::Number));
            }
            ("remaining", _) if in_effect && instance == Instance::Whole => {
                self.may_read(Reach::World, "time", span)?;
                return Some((ExprKind::Remaining, Type::Duration));
            }
            ("remaining", _) if in_effect && self.context.part == Part::Show => {
                "it reads what a `keep` line can; the game shows the time that is left"
            }
            ("stacks" | "remaining", _) if in_effect => {
                "it is worked out before the instance has taken hold"
            }
            ("stacks", _) => {
                "only an effect has stacks of its own: elsewhere, write `who.Effect.stacks`"
            }
            ("remaining", _) => {
                "only an effect has time of its own: elsewhere, write `who.Effect.remaining`"
            }

            _ => match heard {
                Some(heard) => return self.happening_value(name, heard),
                None if text == "count" => "`count` is the stacks being applied, in an Apply rule",
                None => {
                    "only a `before` or `after` rule has a happening; `let dealt = deal …` keeps a statement's amount"
                }
            },
        };
        if self.names.is_in_doubt(text) && !self.names.incomplete {
            return None;
        }
        self.error(span, format!("there is no `{text}` in {}", self.context.what), hint)
    }

    fn ability_target(&mut self, span: Span) -> Option<()> {
        match self.context.part {
            Part::Show => self.no_target_in_tooltip(span),
            Part::Body | Part::Other if self.signature()?.many => {
                let message = "a `many` ability has `targets`, and no one `target`";
                self.error(
                    span,
                    message,
                    "reach them with `for each name in targets`, or in an `on hit` block",
                )
            }
            _ => Some(()),
        }
    }

    pub fn no_target_in_tooltip<T>(&mut self, span: Span) -> Option<T> {
        let hint =
            "a tooltip is shown with no target chosen: it may read the actor, parameters and dice";
        self.error(span, "a `show` line cannot read a target", hint)
    }

    fn happening_value(&mut self, name: &ast::Name, heard: Heard) -> Option<(ExprKind, Type)> {
        let (text, span) = (name.text.as_str(), name.span);
        if text == "count" {
            let Happening::Apply(_) = heard.happening? else {
                return self.error(
                    span,
                    "only an Apply has a `count`",
                    "it is the number of stacks being applied",
                );
            };
            return Some((ExprKind::Count, Type::Number));
        }
        let ty = self.amount_type(text, span)?;
        match text {
            "amount" => Some((ExprKind::Amount, ty)),
            "original" => Some((ExprKind::Original, ty)),
            _ if heard.before => self.error(
                span,
                "there is no `excess` in a `before` rule",
                "it is known once the change is made: read it in an `after` rule",
            ),
            _ => Some((ExprKind::Excess, ty)),
        }
    }

    fn not_a_value<T>(
        &mut self,
        name: &ast::Name,
        declared: Option<Named>,
        wanted: Option<Type>,
    ) -> Option<T> {
        let (names, text, span) = (self.names, name.text.as_str(), name.span);
        let in_play = self.context.owner == Owner::Play;
        if names.is_in_doubt(text) {
            return None;
        }
        if GROUPS.contains(&text) && declared.is_none() {
            let hint = format!(
                "go through it with `for each name in {text}`, or count it with `{text}.count`"
            );
            return self.error(span, format!("`{text}` is a group, not one entity or value"), hint);
        }
        if let Some(named) = declared.or_else(|| names.tags.get(text).copied()) {
            self.report.refer(span, named.span);
            let entity = wanted == Some(Type::Entity);
            let wanted = if entity { "an entity" } else { "a value" };
            let error = Diagnostic::error(
                span,
                format!("`{text}` is {}, not {wanted}", named.kind.described()),
            );
            return self.report.fail(match named.kind {
                Kind::Pile => error.hint(format!(
                    "write `{text}.count`, `{text}(1)` or `for each name in {text}`"
                )),
                Kind::Thing if !entity => error.hint(NO_OWN_USE),
                Kind::Archetype | Kind::Thing if in_play => {
                    error.hint(format!("make one with `make name {text}`, and use that name"))
                }
                Kind::Effect => error.hint(format!(
                    "write `who has {text}`, `who.{text}.stacks` or `who.{text}.remaining`"
                )),
                Kind::Tag => error.hint(format!("write `who has {text}` or `tagged {text}`")),
                Kind::Formula | Kind::Table | Kind::Routine => {
                    error.hint(format!("call it with brackets: `{text}(…)`"))
                }
                _ => error,
            });
        }
        let is_entity = wanted == Some(Type::Entity);
        let message = match (is_entity, in_play) {
            (true, true) => format!("no entity named `{text}` has been made"),
            (true, false) => format!("there is no entity named `{text}`"),
            _ => format!("there is nothing named `{text}`"),
        };
        let error = Diagnostic::error(span, message);
        if self.locals.lapsed(text) {
            return self
                .report
                .fail(error.hint("a `let` or loop name lasts only to the end of its block"));
        }
        let locals = self.locals.in_force().map(|local| local.name.text.as_str());
        let own =
            self.signature().into_iter().flat_map(|own| own.parameters.iter().chain(&own.keeps));
        let values = names.shared.iter().filter(|(_, named)| is_value(**named));
        let values =
            (own.map(|value| value.name.as_str()).chain(values.map(|(name, _)| name.as_str())))
                .chain(VALUES.into_iter().chain(["true", "false"]))
                .take(if is_entity { 0 } else { usize::MAX });
        let keywords =
            ENTITIES.into_iter().chain(GROUPS.iter().copied()).chain(["paid"]).filter(|_| !in_play);
        let error = self.report.suggest(error, text, locals.chain(values).chain(keywords));
        self.report.fail(match (is_entity && error.hints.is_empty(), self.context.owner) {
            (true, Owner::Play) => {
                error.hint(format!("make it in an earlier step: `make {text} Archetype`"))
            }
            (true, Owner::Ability(_)) => error.hint("an ability has an `actor` and a `target`"),
            (true, Owner::Effect(_)) => error.hint(
                "an effect has a `holder` and a `source`, and its rules an `actor` and a `target`",
            ),
            _ => error,
        })
    }
}

fn is_value(named: Named) -> bool {
    matches!(named.kind, Kind::Const | Kind::Member | Kind::Stat | Kind::Ability)
        || named.is(Kind::Pool)
}
