//! Labels and texts, which are data: one string each, in the order of their keys.

use quote::quote;

use super::page::Page;
use super::{Emitter, text};
use crate::lower::{Frame, names};
use crate::model::*;

impl<'a> Emitter<'a> {
    /// Each is one line, however long, so that a change to it is one line too.
    pub(super) fn texts(&self, page: &mut Page<'a>) {
        if self.catalog.texts.is_empty() {
            return;
        }
        page.lead(
            "/// The labels and the texts, each after its key, and the constants that they name.",
        );
        page.block("mod texts", |page| {
            page.line("use super::words::*;");
            page.line("pub static ALL: &[&str] = &[");
            for Text { key, pattern, .. } in &self.catalog.texts {
                page.line(&format!("    \"{}\",", escaped(&format!("{key}: {pattern}"))));
            }
            page.line("];");
            let scope = self.lowerer.line(Frame::Entity);
            let constants = self.catalog.constants_in_texts.iter().map(|&id| {
                let Const { head: Head { name, line, .. }, ty, .. } = &self.catalog[id];
                let value =
                    scope.given(&Expr { kind: ExprKind::Const(id), ty: *ty, span: line.span });
                let ty = names::case("ValueType", ty);
                quote!(NamedValue { name: #name, ty: #ty, value: #value })
            });
            self.write(
                page,
                quote!(pub static CONSTANTS: &[NamedValue<Catalog, ()>] = &[#(#constants),*];),
            );
        });
    }

    /// The glue's part: the items of the impl of `Rules` that give the runtime those tables.
    pub(super) fn text_lookups(&self) -> &'static str {
        if self.catalog.texts.is_empty() {
            return "";
        }
        "fn texts() -> &'static [&'static str] { rules::texts::ALL }\n\
         fn constants_in_texts() -> &'static [NamedValue<Self, ()>] { rules::texts::CONSTANTS }\n"
    }

    /// The impls that let a game write `world.label(Stat::Level)`.
    pub(super) fn text_conversions(&self) -> String {
        let kinds = ["Ability", "Archetype", "Effect", "Pile", "Pool", "Stat"].into_iter();
        let conversion = |kind| {
            format!(
                "impl From<{kind}> for ::ledger_runtime::About<Catalog> \
                 {{ fn from(it: {kind}) -> Self {{ Self::{kind}(it) }} }}\n"
            )
        };
        kinds.filter(|_| !self.catalog.texts.is_empty()).map(conversion).collect()
    }
}

/// The inside of a string literal. `Debug` would also spell out the vowel signs of many scripts.
fn escaped(users: &str) -> String {
    let escapes = [('\\', r"\\"), ('"', r#"\""#), ('\n', r"\n"), ('\t', r"\t")];
    text::visible(
        &escapes.iter().fold(users.to_owned(), |text, (from, to)| text.replace(*from, to)),
    )
}
