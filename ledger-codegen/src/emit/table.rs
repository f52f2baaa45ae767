//! The pieces that the tables of declarations are written with.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Emitter;
use super::expr::{Binding, Code, Frame, Scope, slots, to_kept};
use super::names::{self, variant};
use super::print::{self, Page};
use crate::model::*;
use crate::plan::{Moment, Reader};

macro_rules! paths {
    ($($method:ident: $id:ident => $kind:ident $(.$field:ident)*;)*) => {
        /// The path of a declaration's variant.
        impl Emitter<'_> {$(
            pub(super) fn $method(&self, id: $id) -> TokenStream {
                let name = variant(&self.catalog[id]$(.$field)*);
                quote!($kind::#name)
            }
        )*}
    };
}

paths! {
    ability: AbilityId => Ability.head.name;
    archetype: ArchetypeId => Archetype.head.name;
    draw: DrawId => Draw.head.name;
    effect: EffectId => Effect.head.name;
    event: EventId => Event.name;
    pool: PoolId => Pool.head.name;
    profession: ProfessionId => Profession.head.name;
    reason: ReasonId => Reason;
    rivalry: RivalryId => Rivalry;
    shared_cooldown: SharedCooldownId => SharedCooldown;
    stage: StageId => Stage.name;
    stat: StatId => Stat.head.name;
    tag: TagId => Tag.head.name;
}

/// The fields of a struct literal that differ from its plain value.
#[derive(Default)]
pub(super) struct Fields(Vec<TokenStream>);

impl Fields {
    pub(super) fn set(&mut self, name: &str, value: impl ToTokens) {
        let name = names::plain(name);
        self.0.push(quote!(#name: #value));
    }

    /// A field under a comment that quotes its line.
    pub(super) fn quoted(&mut self, line: &Line, name: &str, value: impl ToTokens) {
        let (comment, name) = (print::comment(&line.text), names::plain(name));
        self.0.push(quote!(#comment #name: #value));
    }

    pub(super) fn flag(&mut self, name: &str, is_set: bool) {
        if is_set {
            self.set(name, true);
        }
    }

    pub(super) fn list(&mut self, name: &str, items: impl IntoIterator<Item = TokenStream>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.set(name, quote!(&[#(#items),*]));
        }
    }

    /// The literal. `plain` gives the rest of its `count` fields.
    pub(super) fn of(self, name: &str, count: usize, plain: TokenStream) -> TokenStream {
        let (name, fields) = (names::plain(name), self.0);
        match fields.len() {
            0 => plain,
            given if given == count => quote!(#name { #(#fields),* }),
            _ => quote!(#name { #(#fields,)* ..#plain }),
        }
    }
}

impl Scope<'_> {
    /// A number that a line gives, as a `Given`.
    pub(super) fn given(&self, expr: &Expr) -> TokenStream {
        match self.constant(expr) {
            Some(value) => quote!(Given::Fixed(#value)),
            None => self.worked(&to_kept(expr.ty, &self.whole_value(expr))),
        }
    }

    pub(super) fn worked(&self, value: &TokenStream) -> TokenStream {
        let closure = self.closure(value);
        quote!(Given::Worked(#closure))
    }

    /// A constant expression, as code that can stand in a `const`.
    pub(super) fn constant(&self, expr: &Expr) -> Option<TokenStream> {
        let value = self.emitter.plan.constant(expr)?;
        let is_named = matches!(expr.kind, ExprKind::Const(_) | ExprKind::Member(..));
        Some(if is_named {
            self.value(expr)
        } else {
            print::number(value, expr.ty == Type::Duration)
        })
    }

    /// A function of the context and this frame.
    pub(super) fn closure(&self, value: &TokenStream) -> TokenStream {
        let (name, is_copied) = match self.frame {
            Frame::Act(_) | Frame::Hit(_) => ("act", false),
            Frame::Applying(_) => ("applying", false),
            Frame::Held(_) | Frame::Rule(_) => ("me", true),
            _ => ("who", true),
        };
        let used = |name, copy: Option<TokenStream>| {
            let ident = names::plain(name);
            if print::mentions(value, name) { quote!(#copy #ident) } else { quote!(_) }
        };
        let (cx, frame) = (used("cx", None), used(name, is_copied.then(|| quote!(&))));
        quote!(|#cx, #frame| #value)
    }

    fn whole_value(&self, expr: &Expr) -> Code {
        let calls_routine = expr.any(|part| matches!(part.kind, ExprKind::Routine(..)));
        if calls_routine { Code::tight(self.value(expr)) } else { self.expr(expr) }
    }

    /// The grants of an archetype or an effect, in the order of the enum.
    pub(super) fn grants(&self, grants: &[Stated<Grant>]) -> Vec<TokenStream> {
        let mut grants: Vec<_> = grants.iter().collect();
        grants.sort_by_key(|grant| grant.value.ability);
        let written = grants.into_iter().map(|Stated { value: grant, line }| {
            let ability = self.emitter.ability(grant.ability);
            if grant.with.is_empty() {
                return quote!(Grant::of(#ability));
            }
            let with = grant.with.iter().map(|(index, value)| {
                let (slot, value) =
                    (self.emitter.ability_slot(grant.ability, *index), self.given(value));
                quote!((#slot, #value))
            });
            quoted(line, quote!(Grant { ability: #ability, with: &[#(#with),*] }))
        });
        written.collect()
    }

    /// A kept value or a `show` line.
    pub(super) fn named_value(&self, line: &Line, name: &str, value: &Expr) -> TokenStream {
        let (ty, value) = (value_type(value.ty), self.given(value));
        quoted(line, quote!(NamedValue { name: #name, ty: #ty, value: #value }))
    }
}

impl Emitter<'_> {
    /// Writes the module of one declaration.
    pub(super) fn module(
        &self,
        page: &mut Page,
        kind: &str,
        head: &Head,
        body: impl FnOnce(&mut Page),
    ) {
        page.lead(&format!("// {}", print::visible(&head.line.text)));
        page.block(&format!("pub mod {}", self.names.prefixed(kind, head)), |page| {
            page.line("use super::super::*;");
            body(page);
        });
    }

    pub(super) fn tags_constant(&self, tags: &[TagId]) -> TokenStream {
        let tags: Vec<_> =
            self.plan.with_parents(tags).into_iter().map(|tag| self.tag(tag)).collect();
        if tags.is_empty() {
            quote!(
                const TAGS: Tags = NO_TAGS;
            )
        } else {
            quote!(const TAGS: Tags = tags(&[#(#tags as usize),*]);)
        }
    }

    /// The constants that name the places of parameters and kept values.
    pub(super) fn slot_constants(&self, page: &mut Page, parameters: &[Parameter], keeps: &[Keep]) {
        for (index, slot) in slots(parameters, keeps).iter().enumerate() {
            page.line(&format!("pub const {slot}: usize = {index};"));
        }
    }

    pub(super) fn ability_slot(&self, id: AbilityId, index: usize) -> TokenStream {
        let ability = &self.catalog[id];
        let (module, slot) =
            (self.names.module("ability", &ability.head), &slots(&ability.parameters, &[])[index]);
        quote!(#module::#slot)
    }

    pub(super) fn effect_slot(&self, id: EffectId, index: usize) -> TokenStream {
        let effect = &self.catalog[id];
        let (module, slot) = (
            self.names.module("effect", &effect.head),
            &slots(&effect.parameters, &effect.keeps)[index],
        );
        quote!(#module::#slot)
    }

    /// The test of a `having` clause on a set of tags.
    pub(super) fn having(&self, having: &Having, set: &TokenStream) -> Code {
        let (Having::All(tags) | Having::Any(tags)) = having;
        let tags: Vec<_> =
            tags.iter().collect::<BTreeSet<_>>().into_iter().map(|tag| self.tag(*tag)).collect();
        match having {
            Having::Any(_) if tags.len() > 1 => {
                Code::new(quote!(#(#set.has(#tags))||*), Binding::Or)
            }
            _ => Code::new(quote!(#(#set.has(#tags))&&*), Binding::And),
        }
    }

    pub(super) fn readers(&self, inputs: impl IntoIterator<Item = Input>) -> Vec<TokenStream> {
        let reader = |Reader { derived, source_of }| match (derived, source_of) {
            (Derived::Stat(stat), Some(effect)) => {
                let (effect, stat) = (self.effect(effect), self.stat(stat));
                quote!(Reader::Sourced(#effect, #stat))
            }
            (Derived::Stat(stat), None) => own("Stat", &self.stat(stat)),
            (Derived::Base(stat), _) => own("Base", &self.stat(stat)),
            (Derived::Pool(pool), _) => own("Pool", &self.pool(pool)),
        };
        self.plan.readers.of(inputs).into_iter().map(reader).collect()
    }

    pub(super) fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.catalog.professions.iter().flat_map(|profession| &profession.offers)
    }
}

fn own(kind: &str, what: &TokenStream) -> TokenStream {
    let kind = names::plain(kind);
    quote!(Reader::Own(Derived::#kind(#what)))
}

/// An item of a list, under a comment that quotes its line.
pub(super) fn quoted(line: &Line, item: TokenStream) -> TokenStream {
    let comment = print::comment(&line.text);
    quote!(#comment #item)
}

pub(super) fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

pub(super) fn parameters(parameters: &[Parameter]) -> impl Iterator<Item = TokenStream> {
    parameters.iter().map(|Parameter { name, ty, default, .. }| {
        let (default, ty) = (print::number(*default, *ty == Type::Duration), value_type(*ty));
        quote!(Parameter { name: #name, ty: #ty, default: #default })
    })
}

pub(super) fn group(group: Group) -> TokenStream {
    let name = names::plain(&format!("{group:?}"));
    quote!(Group::#name)
}

pub(super) fn moment(Moment { step, kind }: Moment) -> TokenStream {
    let (step, kind) = (names::plain(&format!("{step:?}")), names::plain(kind));
    quote!(Moment::#step(Kind::#kind))
}

pub(super) fn moments(moments: impl IntoIterator<Item = Moment>) -> Option<TokenStream> {
    let moments: Vec<_> =
        moments.into_iter().collect::<BTreeSet<_>>().into_iter().map(moment).collect();
    (!moments.is_empty()).then(|| quote!(Moments::of(&[#(#moments),*])))
}

fn value_type(ty: Type) -> TokenStream {
    let name = names::plain(&format!("{ty:?}"));
    quote!(ValueType::#name)
}
