//! All that one catalog's bindings have, in no language's terms.

use std::collections::BTreeMap;

use ledger_codegen::emit::exports::{Exports, Function, FunctionKind};
use ledger_codegen::model::{self, Catalog};
use ledger_codegen::source::Sources;

use super::text::snake_case;
use crate::calls::{self, ENUMS, SECTIONS};
use crate::types::{Record, Type};

pub struct Api<'a> {
    pub catalog: &'a Catalog,
    /// Those that are the same for every catalog.
    pub fixed_enums: Vec<Enum>,
    pub enums: Vec<Enum>,
    /// Their members count from 1.
    pub choices: Vec<Enum>,
    /// Each comes after those that it holds.
    pub records: Vec<&'static Record>,
    /// Those that are the same for every catalog.
    pub sections: Vec<Section>,
    /// The calls for the catalog's constants, formulas and routines, and what each calls.
    pub own_calls: Section,
    pub functions: Vec<Function>,
    /// For each variant of `Parameter`, the types that it has.
    pub parameter_types: Vec<Vec<Type>>,
    pub fingerprint: i64,
}

#[derive(Debug)]
pub struct Enum {
    pub name: String,
    pub doc: String,
    /// Each one's name and comment.
    pub variants: Vec<(String, String)>,
}

pub struct Section {
    pub title: &'static str,
    pub calls: Vec<Call>,
}

pub struct Call {
    pub number: usize,
    /// In snake case, as are its parameters.
    pub name: String,
    pub doc: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// It may change the world, or the question that waits.
    pub changes: bool,
}

pub struct Parameter {
    pub name: String,
    pub ty: Type,
    pub is_optional: bool,
}

impl<'a> Api<'a> {
    pub fn new(catalog: &'a Catalog, sources: &Sources) -> Self {
        let Exports { enums, functions } = Exports::of(catalog, sources);
        let enums = enums.into_iter().filter(|it| it.name != "SharedCooldown");
        let mut enums: Vec<_> = enums
            .map(|it| Enum { name: it.name.into(), doc: it.doc.into(), variants: it.variants })
            .collect();

        let mut parameters = BTreeMap::<_, Vec<_>>::new();
        let of_effects = catalog.effects.iter().flat_map(|it| &it.parameters);
        for parameter in catalog.abilities.iter().flat_map(|it| &it.parameters).chain(of_effects) {
            let (types, ty) =
                (parameters.entry(&parameter.name).or_default(), type_of(parameter.ty));
            types.extend((!types.contains(&ty)).then_some(ty));
        }
        enums.push(Enum::plain(
            "Parameter",
            "The parameters of all abilities and effects.",
            parameters.keys(),
        ));
        let entries =
            catalog.draws.iter().flat_map(|it| &it.entries).filter(|it| it.nested.is_none());
        let outcomes: BTreeMap<_, _> =
            entries.map(|it| (it.head.name.clone(), it.head.doc.clone())).collect();
        enums.push(Enum {
            name: "Outcome".into(),
            doc: "The outcomes of all draws.".into(),
            variants: outcomes.into_iter().collect(),
        });

        let mut api = Self {
            catalog,
            fixed_enums: ENUMS.iter().map(|it| Enum::plain(it.name, it.doc, it.variants)).collect(),
            enums,
            choices: catalog
                .choices
                .iter()
                .map(|it| Enum::plain(&it.head.name, &it.head.doc, &it.members))
                .collect(),
            records: Vec::new(),
            sections: (0..SECTIONS.len()).map(section).collect(),
            own_calls: Section {
                title: "Constants, formulas and routines",
                calls: functions.iter().enumerate().map(call_of).collect(),
            },
            functions,
            parameter_types: parameters.into_values().collect(),
            fingerprint: 0,
        };
        let mut records = Vec::new();
        api.types().for_each(|ty| add_records(ty, &mut records));
        (api.records, api.fingerprint) = (records, api.hash());
        api
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.sections.iter().chain([&self.own_calls]).flat_map(|section| &section.calls)
    }

    /// The type of each parameter and result.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.calls().flat_map(|call| call.parameters.iter().map(|it| it.ty).chain([call.result]))
    }

    pub fn variants(&self, name: &str) -> &[(String, String)] {
        &self.enums.iter().find(|it| it.name == name).expect("it is one of ours").variants
    }

    pub fn width(&self, ty: Type) -> usize {
        ty.width(self.catalog.tags.len())
    }

    /// Of what the words mean, and of no comment and no number that can be tuned.
    fn hash(&self) -> i64 {
        let mut text = format!("{}", self.catalog.rate);
        for it in self.fixed_enums.iter().chain(&self.enums).chain(&self.choices) {
            text.extend(
                it.variants.iter().flat_map(|variant| [" ", &variant.0]).chain([" ", &it.name]),
            );
        }
        for Call { name, parameters, result, .. } in self.calls() {
            text += &format!(
                "{name} {:?} {result:?}",
                parameters.iter().map(|it| it.ty).collect::<Vec<_>>()
            );
        }
        (ledger_runtime::rules::glue::digest(text.as_bytes()) >> 1) as i64
    }
}

impl Enum {
    fn plain(name: &str, doc: &str, variants: impl IntoIterator<Item: ToString>) -> Self {
        let variants = variants.into_iter().map(|it| (it.to_string(), String::new())).collect();
        Self { name: name.into(), doc: doc.into(), variants }
    }
}

fn section(index: usize) -> Section {
    let (title, signatures) = SECTIONS[index];
    let calls = signatures.iter().enumerate().map(|(place, it)| Call {
        number: calls::number(index, place),
        name: it.name.into(),
        doc: it.doc.into(),
        parameters: it
            .parameters
            .iter()
            .map(|it| Parameter { name: it.name.into(), ty: it.ty, is_optional: it.is_optional })
            .collect(),
        result: it.result,
        changes: it.changes,
    });
    Section { title, calls: calls.collect() }
}

fn call_of((place, function): (usize, &Function)) -> Call {
    let Function { head, kind, parameters, result, .. } = function;
    let parameters = parameters.iter().map(|it| Parameter {
        name: snake_case(&it.name),
        ty: type_of(it.ty),
        is_optional: false,
    });
    let (prefix, result) = match (kind, type_of(*result)) {
        (FunctionKind::Constant, result) => ("constant", result),
        (FunctionKind::Table, Type::Duration) => ("table", Type::List(&Type::Duration)),
        (FunctionKind::Table, _) => ("table", Type::List(&Type::Number)),
        (FunctionKind::Formula, result) => ("formula", result),
        (FunctionKind::Routine, result) => ("routine", result),
    };
    Call {
        number: calls::number(SECTIONS.len(), place),
        name: format!("{prefix}_{}", snake_case(&head.name)),
        doc: if head.doc.is_empty() {
            format!("The {prefix} `{}`.", head.name)
        } else {
            head.doc.clone()
        },
        parameters: parameters.collect(),
        result,
        changes: false,
    }
}

fn type_of(ty: model::Type) -> Type {
    match ty {
        model::Type::Number => Type::Number,
        model::Type::Duration => Type::Duration,
        model::Type::Condition => Type::Flag,
        model::Type::Entity | model::Type::Instance => Type::Entity,
        model::Type::Ability => Type::Maybe(&Type::Enum("Ability")),
    }
}

fn add_records(ty: Type, records: &mut Vec<&'static Record>) {
    if let Type::Maybe(inner) | Type::List(inner) = ty {
        add_records(*inner, records);
    } else if let Type::Record(record) = ty
        && !records.iter().any(|it| it.name == record.name)
    {
        record.fields.iter().for_each(|field| add_records(field.ty, records));
        records.push(record);
    }
}
