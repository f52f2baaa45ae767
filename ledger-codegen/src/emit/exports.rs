//! What a catalog's Rust offers a game, for those who bind it to another language.

use super::Emitter;
use super::glue::public_routines;
use crate::lower::Lowerer;
use crate::model::*;
use crate::source::Sources;

pub struct Exports {
    pub enums: Vec<Enum>,
    pub functions: Vec<Function>,
}

pub struct Enum {
    pub name: &'static str,
    pub doc: &'static str,
    /// Each one's name and comment, in the order of the Rust.
    pub variants: Vec<(String, String)>,
}

/// An item of the module `constants`, `formulas` or `routines`.
pub struct Function {
    pub head: Head,
    pub kind: FunctionKind,
    /// Its name in that module.
    pub ident: String,
    pub parameters: Vec<Local>,
    pub result: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Constant,
    Table,
    Formula,
    Routine,
}

impl Exports {
    pub fn of(catalog: &Catalog, sources: &Sources) -> Self {
        let lowerer = Lowerer::new(catalog, sources, None);
        let enums = Emitter::new(&lowerer).named_enums().map(|it| Enum {
            name: it.name,
            doc: it.doc,
            variants: it
                .variants
                .iter()
                .map(|(name, _, doc)| ((*name).into(), (*doc).into()))
                .collect(),
        });
        let (names, mut functions) = (&lowerer.names, Vec::new());
        let mut add =
            |kind, head: &Head, ident: proc_macro2::Ident, parameters: &[Local], result| {
                let (head, ident, parameters) =
                    (head.clone(), ident.to_string(), parameters.to_vec());
                functions.push(Function { head, kind, ident, parameters, result });
            };
        for (index, it) in catalog.consts.iter().enumerate() {
            add(FunctionKind::Constant, &it.head, names.constant(ConstId(index)), &[], it.ty);
        }
        for (index, it) in catalog.tables.iter().enumerate() {
            add(FunctionKind::Table, &it.head, names.table(TableId(index)), &[], it.ty);
        }
        for (index, it) in catalog.formulas.iter().enumerate() {
            add(
                FunctionKind::Formula,
                &it.head,
                names.formula(FormulaId(index)),
                &it.locals,
                it.body.ty,
            );
        }
        for (id, it, result) in public_routines(catalog) {
            let parameters = &it.body.locals[..it.parameter_count];
            add(FunctionKind::Routine, &it.head, names.routine(id), parameters, result);
        }
        Self { enums: enums.into(), functions }
    }
}
