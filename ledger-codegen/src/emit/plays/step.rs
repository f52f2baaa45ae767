//! The steps of a play that are neither statements nor expectations.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use crate::emit::{names, print};
use crate::model::{
    Act, ArchetypeId, Arguments, Expr, ExprKind, LocalId, Parameter, Step, StepKind, Type,
};

impl Writer<'_> {
    pub(super) fn step(&mut self, step: &Step) -> TokenStream {
        self.game = &self.games[step.catalog];
        self.is_expectation = matches!(step.kind, StepKind::Expect(_));
        let code = match &step.kind {
            StepKind::Make { name, archetype, team, look } => {
                self.make(*name, *archetype, *team, *look)
            }
            StepKind::Act(act) => {
                let method = if self.is_granted(act) { quote!(act) } else { quote!(act_untyped) };
                let arguments = self.act(act);
                quote!(play.attempt(world.#method(#arguments));)
            }
            StepKind::Land(act) => {
                let arguments = self.act(act);
                quote!(world.land(#arguments).ok();)
            }
            StepKind::Advance(time) => {
                let time = self.time(time, "time");
                quote!(world.advance(#time);)
            }
            StepKind::Statement(statement) => self.statement(statement),
            StepKind::Leave(who) => {
                let who = self.id(who);
                quote!(world.leave(#who).ok();)
            }
            StepKind::Save => quote!(play.save(&mut world);),
            StepKind::Reload { catalog, refused } => self.reload(*catalog, *refused),
            StepKind::Trade { buyer, trader, offer } => {
                let (buyer, trader) = (self.id(buyer), self.id(trader));
                let offer = self.game.offer(offer).unwrap_or(quote!(None));
                quote!(play.attempt(world.trade(#buyer, #trader, #offer));)
            }
            StepKind::Restock(trader) => {
                let trader = self.id(trader);
                quote!(play.attempt(world.restock(#trader));)
            }
            StepKind::Expect(expectation) => self.expectation(expectation),
        };
        let comment = print::comment(&step.line.text);
        let line = Literal::usize_unsuffixed(self.sources.position(step.line.span).0);
        let prelude = std::mem::take(&mut self.prelude);
        quote!(#comment play.step(#line, &mut world); #prelude #code)
    }

    /// The actor, the ability and the targets, as `act`, `land` and `preview` take them.
    pub(super) fn act(&mut self, act: &Act) -> TokenStream {
        let actor = self.id(&act.actor);
        let targets = match &act.targets[..] {
            [] => quote!(()),
            [target] => self.id(target),
            several => {
                let targets: Vec<_> = several.iter().map(|it| self.argument(it, "who")).collect();
                quote!([#(#targets),*])
            }
        };
        let ability = &self.game.catalog[act.ability];
        let call = self.with("abilities", &ability.head.name, &ability.parameters, &act.with);
        quote!(#actor, #call, #targets)
    }

    /// The struct of an ability or an effect, with its parameters.
    pub(super) fn with(
        &mut self,
        module: &str,
        name: &str,
        parameters: &[Parameter],
        with: &Arguments,
    ) -> TokenStream {
        let path = self.game.item(module, &names::type_name(name));
        if parameters.is_empty() {
            return path;
        }
        let fields =
            names::fields(&parameters.iter().map(|it| it.name.as_str()).collect::<Vec<_>>());
        let given = with.iter().map(|(index, value)| {
            let (field, name) = (&fields[*index], &parameters[*index].name);
            let value = match value.ty {
                Type::Duration => self.time(value, name),
                _ => self.argument(value, name),
            };
            quote!(#field: Some(#value),)
        });
        let given: TokenStream = given.collect();
        let rest = (with.len() < parameters.len()).then(|| quote!(..Default::default()));
        if with.is_empty() { quote!(#path::default()) } else { quote!(#path { #given #rest }) }
    }

    pub(super) fn time(&mut self, time: &Expr, name: &str) -> TokenStream {
        if let ExprKind::Literal(ticks) = time.kind {
            let (rate, count) = (i64::from(self.game.catalog.rate), ticks.to_i64());
            if ticks.is_whole() && count % rate == 0 && (0..=i32::MAX.into()).contains(&count) {
                let seconds = Literal::i64_unsuffixed(count / rate);
                return quote!(Ticks::from_seconds(#seconds));
            }
        }
        let ticks = self.argument(time, name);
        quote!(Ticks::from_num(#ticks))
    }

    fn make(
        &mut self,
        local: LocalId,
        archetype: ArchetypeId,
        team: Option<u64>,
        look: Option<u64>,
    ) -> TokenStream {
        let game = self.game;
        let path = game.item("archetypes", &names::type_name(&game.catalog[archetype].head.name));
        let setup = [("team", team), ("look", look)].into_iter().filter_map(|(method, value)| {
            let (method, value) = (format_ident!("{method}"), Literal::u64_unsuffixed(value?));
            Some(quote!(.#method(#value)))
        });
        let setup: TokenStream = setup.collect();
        let make = match setup.is_empty() {
            true => quote!(make::<#path>()),
            false => quote!(make_with::<#path>(Setup::new() #setup)),
        };
        let (name, written) = (self.bind(local), &self.play.locals[local.0].name);
        self.locals[local.0].archetype = Some((archetype, game.module.clone()));
        quote!(let #name = world.#make; play.name(#written, #name);)
    }

    /// Whether the typed call would compile.
    fn is_granted(&self, act: &Act) -> bool {
        let ExprKind::Local(actor) = act.actor.kind else { return false };
        let Some((archetype, module)) = &self.locals[actor.0].archetype else { return false };
        let catalog = self.game.catalog;
        let lent = catalog.effects.iter().flat_map(|effect| &effect.grants);
        *module == self.game.module
            && (catalog[*archetype].grants.iter().chain(lent))
                .any(|grant| grant.value.ability == act.ability)
    }

    fn reload(&mut self, catalog: usize, is_refused: bool) -> TokenStream {
        let (old, new) = (self.game, &self.games[catalog]);
        let module = &new.module;
        if is_refused {
            return quote!(play.try_reload::<_, #module::Catalog>(&world););
        }
        // The play's own values go on in the new catalog's terms.
        let [old_rate, new_rate] = [old, new].map(|it| Literal::u32_unsuffixed(it.catalog.rate));
        let bound = self.locals.iter().zip(&self.play.locals).filter(|(it, _)| it.is_bound);
        let carried = bound.map(|(super::Variable { name, .. }, local)| match local.ty {
            Type::Ability => quote!(let mut #name: Option<#module::Ability> = carried(#name);),
            Type::Duration if old.catalog.rate != new.catalog.rate => {
                quote!(#name = #name * num(#new_rate) / num(#old_rate);)
            }
            _ => quote!(),
        });
        quote!(let mut world: #module::World = play.reload(&mut world); #(#carried)*)
    }
}
