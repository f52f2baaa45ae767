//! An ability's module.

use proc_macro2::TokenStream;
use quote::quote;

use super::expr::Frame;
use super::print::{self, Page};
use super::table::{self, Fields, quoted};
use super::{Emitter, names};
use crate::model::*;

impl<'a> Emitter<'a> {
    pub(super) fn ability_module(&'a self, page: &mut Page, id: AbilityId) {
        let ability = &self.catalog[id];
        self.module(page, "ability", &ability.head, |page| {
            page.items(self.tags_constant(&ability.tags));
            self.slot_constants(page, &ability.parameters, &[]);
            let costs = self.costs(page, ability);
            let info = self.ability_info(ability, costs);
            page.items(quote!(pub const INFO: AbilityInfo<Catalog> = #info;));
            if !ability.body.statements.is_empty() {
                page.items(self.act_function("body", Frame::Act(ability), &ability.body));
            }
            if let Some(block) =
                ability.on_hit.as_ref().filter(|block| !block.statements.is_empty())
            {
                page.lead("// on hit");
                page.items(self.act_function("on_hit", Frame::Hit(ability), block));
            }
            self.ability_impls(page, id);
        });
    }

    /// Each cost is an item of its own, so that changing one changes nothing around it.
    fn costs(&'a self, page: &mut Page, ability: &'a Ability) -> Vec<TokenStream> {
        let scope = self.scope(Frame::Act(ability));
        let costs = ability.costs.iter().map(|Stated { value: (id, amount), line }| {
            let pool = self.pool(*id);
            let Some(value) = scope.constant(amount) else {
                let amount = scope.given(amount);
                return quoted(line, quote!((#pool, #amount)));
            };
            let name = self.names.shouted(&self.catalog[*id].head, "_COST");
            page.items(quoted(line, quote!(const #name: Num = #value;)));
            quote!((#pool, Given::Fixed(#name)))
        });
        costs.collect()
    }

    fn ability_info(&'a self, ability: &'a Ability, costs: Vec<TokenStream>) -> TokenStream {
        let scope = self.scope(Frame::Act(ability));
        let mut fields = Fields::default();
        fields.list("parameters", table::parameters(&ability.parameters));
        if let Some(aim) = aim(ability.aim) {
            fields.set("aim", aim);
        }
        fields.list("costs", costs);
        if let Some(Stated { value, line }) = &ability.cooldown {
            fields.quoted(line, "cooldown", table::option(Some(scope.given(value))));
        }
        let shared =
            ability.shared_cooldowns.iter().map(|Stated { value: (name, length), line }| {
                let (name, length) = (self.shared_cooldown(*name), scope.given(length));
                quoted(line, quote!((#name, #length)))
            });
        fields.list("shared_cooldowns", shared);
        match &ability.timing {
            Some(Stated { value: Timing::Cast(time), line }) => {
                let time = scope.given(time);
                fields.quoted(line, "timing", quote!(Timing::Cast(#time)));
            }
            Some(Stated { value: Timing::Channel { length, period }, line }) => {
                let (length, period) = (scope.given(length), scope.given(period));
                fields.quoted(
                    line,
                    "timing",
                    quote!(Timing::Channel { length: #length, period: #period }),
                );
            }
            None => {}
        }
        fields.flag("while_busy", ability.while_busy);
        let requires =
            ability.requires.iter().map(|Stated { value: (condition, reason), line }| {
                let (holds, reason) = (
                    scope.closure(&scope.value(condition)),
                    table::option(reason.map(|it| self.reason(it))),
                );
                quoted(line, quote!(Requirement { holds: #holds, otherwise: #reason }))
            });
        fields.list("requires", requires);
        fields.list(
            "shows",
            ability
                .shows
                .iter()
                .map(|show| scope.named_value(&show.line, &show.value.0, &show.value.1)),
        );
        if ability.on_hit.is_some() {
            fields.set(
                "hits",
                if ability.travels { quote!(Hits::OnLanding) } else { quote!(Hits::AfterBody) },
            );
        }
        fields.of("AbilityInfo", 11, quote!(AbilityInfo::plain(TAGS)))
    }

    fn act_function(&'a self, name: &str, frame: Frame<'a>, block: &Block) -> TokenStream {
        let body = self.body(frame, block).function(block);
        let (name, act) = (names::plain(name), print::parameter("act", &body));
        quote!(pub fn #name(cx: &mut Context<'_>, #act: &Act) -> Flow { #body })
    }
}

fn aim(aim: Aim) -> Option<TokenStream> {
    let (shape, side, dead, up_to) = match aim {
        Aim::Own => return None,
        Aim::One { side, dead } => ("one", side, dead, None),
        Aim::Many { side, dead, up_to } => ("many", side, dead, up_to),
    };
    let (shape, side) = (names::plain(shape), names::plain(&format!("{side:?}")));
    let (dead, up_to) = (dead.then(|| quote!(.only_dead())), up_to.map(print::integer).into_iter());
    Some(quote!(Aim::#shape(Side::#side) #dead #(.up_to(#up_to))*))
}
