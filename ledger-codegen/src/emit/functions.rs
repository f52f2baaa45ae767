//! Constants, tables, formulas and routines.

use proc_macro2::TokenStream;
use quote::quote;

use super::expr::{Frame, rust_type};
use super::names::Variables;
use super::print::{self, Page};
use super::redundancy::{LINTS, may_be_redundant};
use super::table::quoted;
use super::{Emitter, names};
use crate::model::*;

/// Clippy's limit on a function's parameters.
const MOST_PARAMETERS: usize = 7;

impl<'a> Emitter<'a> {
    pub(super) fn constants(&self, page: &mut Page) {
        let doc = |head: &Head, ty| {
            let doc = print::users_doc(&head.doc, &format!("`{}`", head.line.text));
            let unit = (ty == Type::Duration)
                .then(|| {
                    [
                        print::doc(""),
                        print::doc("In ticks. `Ticks::from_num` makes a duration of that."),
                    ]
                })
                .into_iter()
                .flatten();
            quote!(#doc #(#unit)*)
        };
        let number = |value: &Num| {
            let (function, digits) = if value.is_whole() {
                ("new", value.to_i64())
            } else {
                ("from_millionths", value.millionths())
            };
            let (function, digits) = (names::plain(function), print::integer(digits));
            quote!(Num::#function(#digits))
        };
        let constants = self.catalog.consts.iter().enumerate().map(|(index, constant)| {
            let (doc, name, value) = (
                doc(&constant.head, constant.ty),
                self.names.constant(ConstId(index)),
                number(&constant.value),
            );
            quote!(#doc pub const #name: Num = #value;)
        });
        let tables = self.catalog.tables.iter().enumerate().map(|(index, table)| {
            let (doc, name, values) = (
                doc(&table.head, table.ty),
                self.names.table(TableId(index)),
                table.values.iter().map(number),
            );
            quote!(#doc pub const #name: &[Num] = &[#(#values),*];)
        });
        let items = with_import(
            quote!(
                use ::ledger_runtime::Num;
            ),
            constants.chain(tables).collect(),
        );
        self.public_module(page, "constants", "The constants and the tables.", items);
    }

    pub(super) fn formulas(&'a self, page: &mut Page) {
        let formulas = self.catalog.formulas.iter().enumerate().map(|(index, formula)| {
            let mut scope = self.scope(Frame::Formula);
            let is_read = |index| {
                formula
                    .body
                    .any(|expr| matches!(expr.kind, ExprKind::Local(local) if local.0 == index))
            };
            let locals = formula.locals.iter().enumerate();
            scope.locals = locals
                .map(|(index, local)| scope.variables.fresh(&local.name, is_read(index)))
                .collect();
            let (mut result, mut body) = (rust_type(formula.body.ty), scope.value(&formula.body));
            if self.plan.can_slip(FormulaId(index)) {
                (result, body) = (quote!(Checked<#result>), quote!(Slips::during(|slips| #body)));
            }
            let (name, parameters, allow) = (
                self.names.formula(FormulaId(index)),
                &scope.locals,
                allow_many(formula.locals.len()),
            );
            let lints = may_be_redundant(&formula.body).then(|| LINTS.parse::<TokenStream>().ok()).flatten().into_iter();
            let function = quote!(#(#[allow(#lints)])* #allow pub fn #name(#(#parameters: Num),*) -> #result { #body });
            quoted(&formula.head.line, function)
        });
        let names_num = |it: &Formula| {
            !it.locals.is_empty() || matches!(it.body.ty, Type::Number | Type::Duration)
        };
        let names_ability = |it: &Formula| it.body.any(|expr| expr.ty == Type::Ability);
        let ability = self.catalog.formulas.iter().any(names_ability).then(|| {
            quote!(
                use super::Ability;
            )
        });
        let allow = (!self.catalog.formulas.iter().any(names_num))
            .then(|| quote!(#[allow(unused_imports)]));
        let items = with_import(
            quote!(
                #allow
                use ::ledger_runtime::rules::*;
                #ability
            ),
            formulas.collect(),
        );
        self.public_module(page, "formulas", "", items);
    }

    /// The routines that change nothing and need no caller, for games and plays.
    pub(super) fn public_routines(&self, page: &mut Page) {
        let routines = self
            .catalog
            .routines
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.changes_world && !it.uses_caller);
        let routines = routines.filter_map(|(index, routine)| {
            let mut variables = Variables::new();
            let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
            for local in &routine.body.locals[..routine.parameter_count] {
                let (name, ty) = (variables.fresh(&local.name, true), public_type(local.ty));
                parameters.push(quote!(#name: #ty));
                arguments.push(match local.ty {
                    Type::Entity => quote!(cx.remembered(#name)?),
                    Type::Duration => quote!(#name.to_num()),
                    _ => quote!(#name),
                });
            }
            let returns = routine.returns?;
            let function = self.names.prefixed("routine", &routine.head);
            let convert = match returns {
                Type::Entity => Some(quote!(.map(|found| cx.id(found)))),
                Type::Duration => Some(quote!(.map(super::Ticks::from_num))),
                _ => None,
            };
            let doc = print::users_doc(&routine.head.doc, &format!("`{}`", routine.head.line.text));
            let (name, result, allow) = (self.names.routine(RoutineId(index)), public_type(returns), allow_many(parameters.len() + 1));
            let call = quote!(super::compiled::#function(#(#arguments,)* cx).ok() #convert);
            let result = quote!(::core::option::Option<#result>);
            let context = quote!(::ledger_runtime::rules::Context<'_, super::Catalog>);
            Some((
                quote!(#doc #allow pub fn #name(world: &super::View<'_>, #(#parameters),*) -> #result { world.with_rules(|cx| #call) }),
                quote!(#allow pub fn #name(cx: &mut #context, #(#parameters),*) -> #result { #call }),
            ))
        });
        let (routines, in_plays): (Vec<_>, Vec<_>) = routines.unzip();
        let doc = "The routines that change nothing. Dice fall as in a preview, and an id of no entity gives `None`.";
        self.public_module(page, "routines", doc, routines);
        // A play's step calls them as a block would: with the world's dice, and with faults.
        self.public_module(page, "routines_in_plays", "", in_plays);
    }

    pub(super) fn routine(&'a self, page: &mut Page, routine: &Routine) {
        let body = self.body(Frame::Routine, &routine.body).giving_value(routine.returns.is_some());
        let statements = body.function(&routine.body);
        let locals = routine.body.locals[..routine.parameter_count].iter().zip(&body.scope.locals);
        let mut parameters: Vec<_> =
            locals.map(|(local, name)| (name.clone(), rust_type(local.ty))).collect();
        parameters.extend(
            routine.uses_caller.then(|| (print::parameter("caller", &statements), quote!(Caller))),
        );
        let (allow, parameters) = (
            allow_many(parameters.len() + 1),
            parameters.iter().map(|(name, ty)| quote!(#name: #ty)),
        );
        let (name, result) = (
            self.names.prefixed("routine", &routine.head),
            routine.returns.map(rust_type).into_iter(),
        );
        let cx = print::parameter("cx", &statements);
        let function = quote!(#allow pub fn #name(#(#parameters,)* cx: &mut Context<'_>) -> Flow #(<#result>)* { cx.call(|#cx| { #statements }) });
        page.items(quoted(&routine.head.line, function));
    }
}

fn public_type(ty: Type) -> TokenStream {
    match ty {
        Type::Number => quote!(super::Num),
        Type::Duration => quote!(super::Ticks),
        Type::Condition => quote!(bool),
        Type::Entity | Type::Instance => quote!(super::Entity),
        Type::Ability => quote!(::core::option::Option<super::Ability>),
    }
}

fn with_import(import: TokenStream, items: Vec<TokenStream>) -> Vec<TokenStream> {
    if items.is_empty() { items } else { [import].into_iter().chain(items).collect() }
}

/// How many parameters a formula or a routine has is its designer's choice.
fn allow_many(parameter_count: usize) -> Option<TokenStream> {
    (parameter_count > MOST_PARAMETERS).then(|| quote!(#[allow(clippy::too_many_arguments)]))
}
