//! An ability's module.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, Fields, Parts};
use crate::lower::form::Code;
use crate::lower::{Frame, integer, names};
use crate::model::*;

impl<'a> Emitter<'a> {
    pub(super) fn ability_parts(&self, id: AbilityId) -> Parts {
        let ability = &self.catalog[id];
        let (mut fields, mut functions) = (self.ability_fields(ability), Vec::new());
        let body = Some(&ability.body).filter(|body| !body.statements.is_empty());
        for (name, frame, block) in [
            ("body", Frame::Act(ability), body),
            ("on_hit", Frame::Hit(ability), ability.on_hit.as_ref()),
        ] {
            fields.some(name, block.map(|_| names::plain(name)));
            functions.extend(block.map(|block| self.block(&names::plain(name), frame, block)));
        }
        Parts { kind: "AbilityInfo", fields, plain: quote!(AbilityInfo::PLAIN), functions }
    }

    fn ability_fields(&self, ability: &'a Ability) -> Fields {
        let (scope, names, mut fields) =
            (self.lowerer.line(Frame::Act(ability)), &self.lowerer.names, Fields::default());
        let pair = |line, name: TokenStream, value| {
            let value = scope.given(value);
            self.quoted(line, quote!((#name, #value)))
        };
        self.tags(&mut fields, &ability.tags);
        self.parameters(&mut fields, &ability.parameters);
        aim(ability.aim).into_iter().for_each(|aim| fields.set("aim", aim));
        if let Some(Stated { value, line }) = &ability.range {
            fields.quoted(
                self.marks.comment(line),
                "range",
                Code::option(Some(scope.given(value))),
            );
        }
        fields.list(
            "costs",
            ability.costs.iter().map(|it| pair(&it.line, names.path(it.value.0), &it.value.1)),
        );
        if let Some(Stated { value, line }) = &ability.cooldown {
            fields.quoted(
                self.marks.comment(line),
                "cooldown",
                Code::option(Some(scope.given(value))),
            );
        }
        fields.list(
            "shared_cooldowns",
            ability
                .shared_cooldowns
                .iter()
                .map(|it| pair(&it.line, names.path(it.value.0), &it.value.1)),
        );
        if let Some(Stated { value, line }) = &ability.timing {
            let timing = match value {
                Timing::Cast(time) => Code::plain(quote!(Timing::Cast), [scope.given(time)]),
                Timing::Channel { length, period } => {
                    let (length, period) = (scope.given(length), scope.given(period));
                    Code::word(quote!(Timing::Channel { length: #length, period: #period }))
                }
            };
            fields.quoted(self.marks.comment(line), "timing", timing);
        }
        fields.flag("while_busy", ability.while_busy);
        fields.flag("travels", ability.travels);
        let requires =
            ability.requires.iter().map(|Stated { value: (condition, reason), line }| {
                let (holds, reason) =
                    (scope.whole_value(condition), Code::option(reason.map(|it| names.code(it))));
                self.quoted(
                    line,
                    quote!(Requirement { holds: |world, act| #holds, otherwise: #reason }),
                )
            });
        fields.list("requires", requires);
        self.shows(&mut fields, &scope, &ability.shows);
        fields
    }
}

fn aim(aim: Aim) -> Option<Code> {
    let (aim, dead) = match aim {
        Aim::Own => return None,
        Aim::One { side, dead, optional } => {
            let aim = Code::plain(quote!(Aim::one), [names::case("Side", side)]);
            (if optional { aim.method("optional", []) } else { aim }, dead)
        }
        Aim::Many { side, dead, up_to } => {
            let most = Code::Word(up_to.map_or(quote!(u32::MAX), integer));
            (Code::plain(quote!(Aim::many), [names::case("Side", side), most]), dead)
        }
    };
    Some(if dead { aim.method("only_dead", []) } else { aim })
}
