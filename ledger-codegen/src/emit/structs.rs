//! The typed API: a struct for each archetype, ability and effect.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::print::{self, Page};
use super::{Emitter, names};
use crate::model::*;

impl Emitter<'_> {
    pub(super) fn structs(&self, page: &mut Page) {
        let Catalog { archetypes, abilities, effects, .. } = self.catalog;
        let archetypes = archetypes.iter().map(|archetype| self.archetype_struct(archetype));
        self.public_module(
            page,
            "archetypes",
            "A struct for each archetype, with only its own pools.",
            archetypes.collect(),
        );
        let abilities = abilities
            .iter()
            .map(|ability| with_parameters("ability", &ability.head, &ability.parameters));
        self.public_module(
            page,
            "abilities",
            "A struct for each ability, whose fields are its parameters.",
            abilities.collect(),
        );
        let effects = effects
            .iter()
            .map(|effect| with_parameters("effect", &effect.head, &effect.parameters));
        self.public_module(
            page,
            "effects",
            "A struct for each effect, whose fields are its parameters.",
            effects.collect(),
        );
    }

    /// How the runtime reads an archetype's struct, and what it may use.
    pub(super) fn archetype_impls(&self, page: &mut Page, id: ArchetypeId) {
        let archetype = &self.catalog[id];
        let (name, variant) = (names::type_name(&archetype.head.name), self.archetype(id));
        let fields = self.own_pools(archetype).map(|(pool, field)| {
            let pool = self.pool(pool);
            quote!(#field: world.pool(entity, #pool).unwrap_or_default())
        });
        let body = quote!(Self { #(#fields),* });
        let [world, entity] = ["world", "entity"].map(|name| {
            names::plain(&format!("{}{name}", if archetype.pools.is_empty() { "_" } else { "" }))
        });
        page.items(quote! {
            impl ArchetypeStruct for archetypes::#name {
                type Catalog = Catalog;
                const ARCHETYPE: Archetype = #variant;

                fn read(#world: &View<'_>, #entity: Entity) -> Self { #body }
            }
        });
        for grant in
            archetype.grants.iter().filter(|grant| !self.plan.lent.contains(&grant.value.ability))
        {
            let ability = names::type_name(&self.catalog[grant.value.ability].head.name);
            page.line(&format!("impl GrantedTo<archetypes::{name}> for abilities::{ability} {{}}"));
        }
    }

    pub(super) fn ability_impls(&self, page: &mut Page, id: AbilityId) {
        let ability = &self.catalog[id];
        let name = names::type_name(&ability.head.name);
        page.items(conversion(
            &quote!(abilities::#name),
            &quote!(AbilityCall),
            &self.ability(id),
            (&ability.parameters, &[]),
        ));
        if self.plan.lent.contains(&id) {
            page.lead("// An effect grants it, and so any archetype can come to have it.");
            page.line(&format!("impl<A> GrantedTo<A> for abilities::{name} {{}}"));
        }
    }

    pub(super) fn effect_impls(&self, page: &mut Page, id: EffectId) {
        let effect = &self.catalog[id];
        let name = names::type_name(&effect.head.name);
        page.items(conversion(
            &quote!(effects::#name),
            &quote!(Application),
            &self.effect(id),
            (&effect.parameters, &effect.keeps),
        ));
    }

    fn archetype_struct(&self, archetype: &Archetype) -> TokenStream {
        let head = &archetype.head;
        let (doc, name) = (
            print::users_doc(&head.doc, &format!("The archetype `{}`.", head.name)),
            names::type_name(&head.name),
        );
        let fields: Vec<_> = self.own_pools(archetype).map(|(_, field)| field).collect();
        let docs = self.own_pools(archetype).map(|(pool, _)| {
            let pool = &self.catalog[pool].head;
            print::users_doc(&pool.doc, &format!("Its `{}`.", pool.name))
        });
        let methods = (!fields.is_empty()).then(
            || quote!(impl #name { #(#docs pub fn #fields(self) -> super::Num { self.#fields })* }),
        );
        quote! {
            #doc
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct #name { #(pub(super) #fields: super::Num),* }
            #methods
        }
    }

    fn own_pools(&self, archetype: &Archetype) -> impl Iterator<Item = (PoolId, Ident)> {
        let mut pools: Vec<_> = archetype.pools.iter().map(|pool| pool.value.0).collect();
        pools.sort();
        pools.into_iter().map(|pool| (pool, self.names.function(&self.catalog[pool].head)))
    }
}

/// The struct of an ability or an effect. With no parameters it is a unit.
fn with_parameters(kind: &str, head: &Head, parameters: &[Parameter]) -> TokenStream {
    let (doc, name) = (
        print::users_doc(&head.doc, &format!("The {kind} `{}`.", head.name)),
        names::type_name(&head.name),
    );
    if parameters.is_empty() {
        // Its name is its only value, and derives on thousands of these are a fifth of a build.
        return quote!(#doc pub struct #name;);
    }
    let fields = parameter_fields(parameters);
    let types: Vec<_> = parameters
        .iter()
        .map(|it| if it.ty == Type::Duration { quote!(super::Ticks) } else { quote!(super::Num) })
        .collect();
    let field_docs = parameters
        .iter()
        .map(|it| print::doc(&format!("The parameter `{}`, unless it is left unset.", it.name)));
    let setter_docs = parameters.iter().map(|it| print::doc(&format!("Sets `{}`.", it.name)));
    let setters = fields
        .iter()
        .map(|field| names::plain(&format!("with_{}", field.to_string().trim_start_matches("r#"))));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, Default)]
        pub struct #name { #(#field_docs pub #fields: ::core::option::Option<#types>),* }

        impl #name {#(
            #setter_docs
            #[must_use]
            pub fn #setters(mut self, value: impl ::core::convert::Into<#types>) -> Self {
                self.#fields = ::core::option::Option::Some(value.into());
                self
            }
        )*}
    }
}

fn parameter_fields(parameters: &[Parameter]) -> Vec<Ident> {
    names::fields(&parameters.iter().map(|parameter| parameter.name.as_str()).collect::<Vec<_>>())
}

/// From a struct to what the runtime takes.
fn conversion(
    from: &TokenStream,
    to: &TokenStream,
    variant: &TokenStream,
    (parameters, keeps): (&[Parameter], &[Keep]),
) -> TokenStream {
    let slots = super::expr::slots(parameters, keeps);
    let values = parameters.iter().zip(parameter_fields(parameters)).map(|(parameter, field)| {
        if parameter.ty == Type::Duration {
            quote!(given.#field.map(Ticks::to_num))
        } else {
            quote!(given.#field)
        }
    });
    let given = if parameters.is_empty() { quote!(_) } else { quote!(given) };
    quote! {
        impl From<#from> for #to {
            #[inline]
            fn from(#given: #from) -> Self {
                Self::known(#variant, &INFO) #(.with_argument(#slots, #values))*
            }
        }
    }
}
