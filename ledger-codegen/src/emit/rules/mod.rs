//! The rules: a module for each declaration, with its table and a function for each of its blocks.

mod ability;
mod economy;
mod effect;
mod rows;
mod values;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

pub(super) use self::economy::entries_in_order;
pub(super) use self::effect::FunctionNames;
pub(super) use self::rows::{Placed, one_line};
pub(super) use self::values::{is_plain_pool, is_plain_stat};
use super::page::Page;
use super::{Emitter, code};
use crate::lower::form::Function;
use crate::lower::{Frame, Scope, names};
use crate::model::*;

/// The fields of a struct literal that differ from its plain value.
#[derive(Default)]
struct Fields(Vec<TokenStream>);

impl Fields {
    fn set(&mut self, name: &str, value: impl ToTokens) {
        self.quoted(TokenStream::new(), name, value);
    }

    fn quoted(&mut self, comment: TokenStream, name: &str, value: impl ToTokens) {
        let name = names::plain(name);
        self.0.push(quote!(#comment #name: #value));
    }

    fn some(&mut self, name: &str, value: Option<impl ToTokens>) {
        value.into_iter().for_each(|value| self.set(name, quote!(Some(#value))));
    }

    fn flag(&mut self, name: &str, is_set: bool) {
        if is_set {
            self.set(name, true);
        }
    }

    fn list(&mut self, name: &str, items: impl IntoIterator<Item = impl ToTokens>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.set(name, quote!(&[#(#items),*]));
        }
    }

    /// The literal, with the rest of its fields from `plain`.
    fn of(self, name: &str, plain: TokenStream) -> TokenStream {
        let (name, fields) = (names::plain(name), self.0);
        if fields.is_empty() { plain } else { quote!(#name { #(#fields,)* ..#plain }) }
    }
}

/// A declaration's table, and its functions.
struct Parts {
    kind: &'static str,
    fields: Fields,
    plain: TokenStream,
    functions: Vec<TokenStream>,
}

#[derive(Clone, Copy)]
enum Declared {
    Ability(AbilityId),
    Archetype(ArchetypeId),
    Draw(DrawId),
    Effect(EffectId),
    /// One that never shares its code, with what writes it and its index.
    Other(for<'a> fn(&Emitter<'a>, &mut Page<'a>, usize), usize),
}

impl<'a> Emitter<'a> {
    /// Included files come first, by their paths, and in each file the order is the content's.
    pub(super) fn rules(&self, page: &mut Page<'a>) {
        let mut all: Vec<(&Head, Declared)> = Vec::new();
        macro_rules! add {
            ($($list:ident => $declared:expr,)*) => {$(
                all.extend(self.catalog.$list.iter().enumerate().map(|(at, it)| (&it.head, $declared(at))));
            )*};
        }
        add! {
            abilities => |at| Declared::Ability(AbilityId(at)),
            archetypes => |at| Declared::Archetype(ArchetypeId(at)),
            draws => |at| Declared::Draw(DrawId(at)),
            effects => |at| Declared::Effect(EffectId(at)),
            formulas => |at| Declared::Other(|it, page, at| it.formula(page, at), at),
            piles => |at| Declared::Other(|it, page, at| it.pile(page, at), at),
            pools => |at| Declared::Other(|it, page, at| it.pool(page, at), at),
            professions => |at| Declared::Other(|it, page, at| it.profession(page, at), at),
            routines => |at| Declared::Other(|it, page, at| it.routine(page, at), at),
            species => |at| Declared::Other(|it, page, at| it.species(page, at), at),
            stats => |at| Declared::Other(|it, page, at| it.stat(page, at), at),
        }
        let sources = self.lowerer.sources;
        let block = |head: &Head| sources.expansion(head.line.span.file).map(|it| it.block);
        all.sort_by_cached_key(|(head, _)| {
            let span = block(head).unwrap_or(head.line.span);
            (
                span.file == self.catalog.file,
                sources.path(span.file),
                span.start,
                head.line.span.start,
            )
        });
        for all in all.chunk_by(|one, next| block(one.0) == block(next.0)) {
            match block(all[0].0) {
                Some(_) => self.block_of_rows(page, all),
                None => all.iter().for_each(|it| self.declaration(page, it.0, it.1)),
            }
        }
    }

    /// One that has code of its own.
    fn declaration(&self, page: &mut Page<'a>, head: &'a Head, declared: Declared) {
        page.declaration = &head.name;
        let (kind, values, parts) = match declared {
            Declared::Ability(id) => {
                let values = self.catalog[id].parameters.iter().map(|it| it.name.as_str());
                ("ability", values.collect(), self.ability_parts(id))
            }
            Declared::Archetype(id) => ("archetype", Vec::new(), self.archetype_parts(id)),
            Declared::Effect(id) => {
                let functions = FunctionNames::of(&self.catalog[id], self.catalog);
                (
                    "effect",
                    self.catalog[id].value_names().collect(),
                    self.effect_parts(id, &functions),
                )
            }
            Declared::Draw(id) => return self.draw(page, id),
            Declared::Other(write, index) => return write(self, page, index),
        };
        self.module(page, kind, head, |page| {
            self.value_names(page, values.into_iter());
            let (ty, info) = (names::plain(parts.kind), parts.fields.of(parts.kind, parts.plain));
            self.write(page, quote!(pub const INFO: #ty = #info;));
            parts.functions.into_iter().for_each(|function| self.write(page, function));
        });
    }

    /// Each is a module of its own, which keeps a rebuild small. None imports the others, since
    /// that would make rustc's work quadratic.
    fn module(
        &self,
        page: &mut Page<'a>,
        kind: &str,
        head: &Head,
        body: impl FnOnce(&mut Page<'a>),
    ) {
        page.doc(&head.doc);
        page.block(&format!("mod {}", self.lowerer.names.prefixed(kind, head)), |page| {
            page.line("use super::words::*;");
            page.attach();
            body(page);
        });
    }

    /// Names the places of parameters and kept values.
    fn value_names<'n>(&self, page: &mut Page<'a>, values: impl Iterator<Item = &'n str>) {
        let values: Vec<_> = values.map(|name| names::variant(name).to_string()).collect();
        if values.join(", ").len() > 100 {
            page.block("values!", |page| {
                values.iter().for_each(|name| page.line(&format!("{name},")))
            });
            page.attach();
        } else if !values.is_empty() {
            page.lead(&format!("values!({});", values.join(", ")));
        }
    }

    fn function(
        &self,
        name: &Ident,
        parameters: TokenStream,
        result: TokenStream,
        function: &Function<'a>,
    ) -> TokenStream {
        let body = code::function(function, &self.marks);
        quote!(pub fn #name(world: &mut Engine, #parameters) -> #result { #body })
    }

    fn block(&self, name: &Ident, frame: Frame<'a>, block: &'a Block) -> TokenStream {
        let parameter = match frame {
            Frame::Act(_) | Frame::Hit(_) => quote!(act: &Act),
            Frame::Held(_) => quote!(&me: &Held),
            _ => quote!(&who: &Entity),
        };
        self.function(
            name,
            parameter,
            quote!(Flow),
            &self.lowerer.block(frame, &block.locals).body(&block.statements),
        )
    }

    /// An element of a list, under a comment that quotes its line.
    fn quoted(&self, line: &'a Line, element: impl ToTokens) -> TokenStream {
        let comment = self.marks.comment(line);
        quote!(#comment #element)
    }

    fn tags(&self, fields: &mut Fields, tags: &[TagId]) {
        let paths = tags.iter().map(|tag| self.lowerer.names.path(*tag));
        match self.lowerer.is_sharing() {
            _ if tags.is_empty() => {}
            true => fields.set("tags", quote!(tags_of([#(#paths),*]))),
            false => fields.set("tags", quote!(tags(&[#(#paths),*]))),
        }
    }

    fn parameters(&self, fields: &mut Fields, parameters: &'a [Parameter]) {
        let named = parameters
            .iter()
            .map(|it| self.named_value(&it.line, &it.name, it.ty, self.lowerer.default_of(it)));
        fields.list("parameters", named);
    }

    fn shows(&self, fields: &mut Fields, scope: &Scope<'a>, shows: &'a [Stated<(String, Expr)>]) {
        let named = shows.iter().map(|Stated { value: (name, value), line }| {
            self.named_value(line, name, value.ty, scope.given(value))
        });
        fields.list("shows", named);
    }

    /// A parameter, a kept value or a `show` line.
    fn named_value(
        &self,
        line: &'a Line,
        name: &str,
        ty: Type,
        value: impl ToTokens,
    ) -> TokenStream {
        let ty = names::case("ValueType", ty);
        self.quoted(line, quote!(NamedValue { name: #name, ty: #ty, value: #value }))
    }

    /// The grants of an archetype or an effect, in the order of the enum.
    fn grants(&self, fields: &mut Fields, scope: &Scope<'a>, grants: &'a [Stated<Grant>]) {
        let mut grants: Vec<_> = grants.iter().collect();
        grants.sort_by_key(|grant| grant.value.ability);
        fields.list(
            "grants",
            grants.iter().map(|grant| self.lowerer.names.path(grant.value.ability)),
        );
        let with = grants.iter().flat_map(|Stated { value: Grant { ability, with }, line }| {
            with.iter().map(move |(index, value)| {
                let (Ability { head, parameters, .. }, path) =
                    (&self.catalog[*ability], self.lowerer.names.path(*ability));
                let (slot, value) = (
                    scope.slot("ability", head, &parameters[*index].name, *index),
                    scope.given(value),
                );
                self.quoted(line, quote!((#path, #slot, #value)))
            })
        });
        fields.list("grants_with", with);
    }

    fn formula(&self, page: &mut Page<'a>, index: usize) {
        let (formula, name) = (
            &self.catalog.formulas[index],
            self.lowerer.names.prefixed("formula", &self.catalog.formulas[index].head),
        );
        let (parameters, result, body) = formula_parts(
            &self.lowerer.with_locals(Frame::Formula, &formula.locals),
            FormulaId(index),
        );
        page.doc(&formula.head.doc);
        self.write(
            page,
            self.quoted(
                &formula.head.line,
                quote!(fn #name(#(#parameters,)* world: &State) -> #result { #body }),
            ),
        );
    }

    fn routine(&self, page: &mut Page<'a>, index: usize) {
        let routine = &self.catalog.routines[index];
        let scope = self.lowerer.block(Frame::Routine, &routine.body.locals);
        let parameters = routine.body.locals[..routine.parameter_count]
            .iter()
            .zip(&scope.locals)
            .map(|(local, name)| {
                let ty = rust_type(local.ty);
                quote!(#name: #ty)
            });
        let (name, caller) = (
            self.lowerer.names.prefixed("routine", &routine.head),
            routine.uses_caller.then(|| quote!(caller: Caller,)),
        );
        let (result, body) = (
            routine.returns.map(rust_type).into_iter(),
            code::function(&scope.routine_body(routine), &self.marks),
        );
        page.doc(&routine.head.doc);
        let function = quote!(fn #name(#(#parameters,)* #caller world: &mut Engine) -> Flow #(<#result>)* { #body });
        self.write(page, self.quoted(&routine.head.line, function));
    }
}

/// A formula's parameters, the type that it gives, and its body.
pub(super) fn formula_parts(
    scope: &Scope,
    id: FormulaId,
) -> (Vec<TokenStream>, TokenStream, TokenStream) {
    let formula = &scope.lowerer.catalog[id];
    let parameters = scope.locals.iter().map(|name| quote!(#name: Num)).collect();
    let (result, body) = (rust_type(formula.body.ty), scope.expr(&formula.body));
    match scope.is_formula_checked(id) {
        true => (parameters, quote!(Checked<#result>), quote!(Checked::formula(|fault| #body))),
        false => (parameters, result, quote!(#body)),
    }
}

/// The Rust type of a value inside rules.
pub(super) fn rust_type(ty: Type) -> TokenStream {
    match ty {
        Type::Number | Type::Duration => quote!(Num),
        Type::Condition => quote!(bool),
        Type::Entity | Type::Instance => quote!(Entity),
        Type::Ability => quote!(Option<Ability>),
    }
}
