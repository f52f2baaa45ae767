//! An effect's module: its table, its blocks and its rules.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, Fields, Parts};
use crate::lower::form::Code;
use crate::lower::names::{self, Variables, Variant};
use crate::lower::{Frame, Kind, Scope};
use crate::model::*;
use crate::plan::is_live;

/// The functions of one effect, each named for what it hears.
pub struct FunctionNames {
    hooks: Vec<Ident>,
    beats: Vec<Ident>,
    pub rules: Vec<Ident>,
    pub limits: Vec<Ident>,
}

impl FunctionNames {
    pub fn of(effect: &Effect, catalog: &Catalog) -> Self {
        let mut taken = Variables::new();
        let hooks =
            effect.hooks.iter().map(|it| taken.fresh(&format!("on_{:?}", it.value.0))).collect();
        let beats = effect.beats.iter().map(|_| taken.fresh("every")).collect();
        let mut name = |when: &str, pattern: &Pattern| {
            let kind = Kind::of(pattern);
            let heard = match pattern.happening {
                Happening::Cost(pool)
                | Happening::Drain(pool)
                | Happening::Gain(pool)
                | Happening::Lose(pool) => {
                    format!("{kind:?}_{}", pool.names(catalog).1)
                }
                Happening::Event(event) => event.names(catalog).1.to_owned(),
                _ => format!("{kind:?}"),
            };
            taken.fresh(&format!("{when}_{heard}"))
        };
        let rules = effect
            .rules
            .iter()
            .map(|it| name(if it.value.before { "before" } else { "after" }, &it.value.pattern))
            .collect();
        let limits =
            effect.counted_limits.iter().map(|it| name("counts", &it.value.pattern)).collect();
        Self { hooks, beats, rules, limits }
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn effect_parts(&self, id: EffectId, names: &FunctionNames) -> Parts {
        let (effect, path) = (&self.catalog[id], self.lowerer.names.path(id));
        let (fields, mut functions) = (self.effect_fields(effect, names), Vec::new());
        for (Stated { value: limit, line }, name) in effect.counted_limits.iter().zip(&names.limits)
        {
            let scope = self.lowerer.block(Frame::Rule(effect, Kind::of(&limit.pattern)), &[]);
            let function = self.function(
                name,
                hearing(&limit.pattern),
                quote!(Flow<bool>),
                &scope.limit(&limit.pattern),
            );
            functions.push(self.quoted(line, function));
        }
        for (Stated { value: (_, block), line }, name) in effect.hooks.iter().zip(&names.hooks) {
            functions.push(self.quoted(line, self.block(name, Frame::Held(effect), block)));
        }
        for ((_, block), name) in effect.beats.iter().map(|it| &it.value).zip(&names.beats) {
            functions.push(self.block(name, Frame::Held(effect), block));
        }
        for ((Stated { value: rule, line }, name), number) in
            effect.rules.iter().zip(&names.rules).zip(1..)
        {
            let scope =
                self.lowerer.block(Frame::Rule(effect, Kind::of(&rule.pattern)), &rule.body.locals);
            let (header, function) = (
                self.marks.header(line, number),
                self.function(name, hearing(&rule.pattern), quote!(Flow), &scope.rule(rule)),
            );
            functions.push(quote!(#header #function));
        }
        Parts { kind: "EffectInfo", fields, plain: quote!(effect(#path)), functions }
    }

    fn effect_fields(&self, effect: &'a Effect, functions: &FunctionNames) -> Fields {
        let (held, mut fields) = (self.lowerer.line(Frame::Held(effect)), Fields::default());
        self.tags(&mut fields, &effect.tags);
        self.parameters(&mut fields, &effect.parameters);
        self.limits(&mut fields, effect);
        fields.flag("per_source", effect.per_source);
        fields.flag("permanent", effect.permanent);
        fields.flag("fades", effect.fades);
        fields.flag("worn", effect.worn);
        if !effect.suppresses.is_empty() {
            let comments = effect.suppresses.iter().map(|it| self.marks.comment(&it.line));
            let test = held.test_of_tags(effect.suppresses.iter().map(|it| &it.value));
            fields.quoted(comments.collect(), "suppresses", Code::option(Some(test)));
        }
        // The runtime keeps an instance's strength as the last of its values.
        let strength = effect.strongest.iter().map(|it| (&it.line, "(strongest)", &it.value));
        let keeps = effect.keeps.iter().map(|it| (&it.line, it.name.as_str(), &it.value));
        let keeps = keeps
            .chain(strength)
            .map(|(line, name, value)| self.named_value(line, name, value.ty, held.given(value)));
        fields.list("keeps", keeps);
        self.shows(&mut fields, &held, &effect.shows);
        fields.flag("strongest", effect.strongest.is_some());
        self.grants(&mut fields, &held, &effect.grants);
        let auras = effect.auras.iter().map(|Stated { value: aura, line }| {
            let (given, group) =
                (self.lowerer.names.path(aura.effect), names::case("Group", aura.group));
            match aura.radius.as_ref().map(|radius| held.given(radius)) {
                Some(radius) => self.quoted(line, quote!(aura(#given, #group).within(#radius))),
                None => quote!(aura(#given, #group)),
            }
        });
        fields.list("auras", auras);
        fields.list(
            "modifiers",
            effect.modifiers.iter().map(|it| self.quoted(&it.line, modifier(&held, &it.value))),
        );
        let beats = effect.beats.iter().zip(&functions.beats).map(|(beat, name)| {
            let period = held.given(&beat.value.0);
            self.quoted(&beat.line, quote!(Beat { period: #period, block: #name }))
        });
        fields.list("beats", beats);
        for hook in [Hook::Start, Hook::Apply, Hook::Expire, Hook::End] {
            let blocks =
                effect.hooks.iter().zip(&functions.hooks).filter(|(it, _)| it.value.0 == hook);
            fields.list(&format!("on_{hook:?}").to_lowercase(), blocks.map(|(_, name)| name));
        }
        fields
    }

    /// What is worked out as it is applied.
    fn limits(&self, fields: &mut Fields, effect: &'a Effect) {
        let scope = self.lowerer.line(Frame::Applying(effect));
        let up_to =
            |limit: &Option<Expr>| Code::option(limit.as_ref().map(|limit| scope.given(limit)));
        if let [first, later @ ..] = &effect.durations[..] {
            let shortest = later.iter().fold(scope.whole_value(&first.value), |all, next| {
                all.method("min", [scope.whole_value(&next.value)])
            });
            let lasts = if later.is_empty() {
                scope.given(&first.value)
            } else {
                Code::word(quote!(Worked(|world, applying| #shortest)))
            };
            let comments = effect.durations.iter().map(|it| self.marks.comment(&it.line));
            fields.quoted(comments.collect(), "lasts", quote!(Some(#lasts)));
        }
        let counts = effect
            .counted_limits
            .iter()
            .map(|it| it.value.count.as_ref().map(|count| scope.given(count)));
        fields.list("limits", counts.map(Code::option));
        if let Some(Stated { value, line }) = &effect.stacks {
            let stacks =
                value.as_ref().map(|most| Code::plain(quote!(Stacks::UpTo), [scope.given(most)]));
            fields.quoted(
                self.marks.comment(line),
                "stacks",
                stacks.unwrap_or(Code::word(quote!(Stacks::Any))),
            );
        }
        if let Some(Stated { value, line }) = &effect.separate {
            let most = up_to(value);
            fields.quoted(
                self.marks.comment(line),
                "again",
                quote!(Again::Separate { up_to: #most }),
            );
        } else if let Some(Stated { value, line }) = &effect.again {
            let again = match value {
                Again::Refresh | Again::Restart | Again::Continue | Again::Ignore => {
                    names::case("Again", value)
                }
                Again::Extend { up_to: cap } => {
                    let cap = up_to(cap);
                    Code::word(quote!(Again::Extend { up_to: #cap }))
                }
            };
            fields.quoted(self.marks.comment(line), "again", again);
        }
    }
}

/// The parameters of a rule or a counted limit, after the world.
fn hearing(pattern: &Pattern) -> TokenStream {
    let kind = Kind::of(pattern);
    let (name, kind) = (names::plain(kind.variable()), names::plain(&format!("{kind:?}")));
    quote!(me: Held, #name: &mut #kind)
}

fn modifier(scope: &Scope, modifier: &Modifier) -> TokenStream {
    let (stat, operator) =
        (scope.lowerer.names.path(modifier.stat), names::case("Operator", modifier.operator));
    let (value, mut fields) = (scope.given(&modifier.value), Fields::default());
    let having =
        modifier.having.as_ref().map(|having| scope.having(having, &Code::word(quote!(tags))));
    let when = having.into_iter().chain(modifier.when.as_ref().map(|when| scope.expr(when)));
    fields.flag("is_live", is_live(modifier));
    fields.some(
        "when",
        when.reduce(|all, next| all.binary(BinaryOp::And, next))
            .map(|when| quote!(|world, me, tags| #when)),
    );
    fields.some("strongest", modifier.strongest.map(|rivalry| &scope.lowerer.catalog[rivalry]));
    fields.of("Modifier", quote!(modifier(#stat, #operator, #value)))
}
