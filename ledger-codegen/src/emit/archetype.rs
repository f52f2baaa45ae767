//! An archetype's module.

use quote::quote;

use super::Emitter;
use super::expr::Frame;
use super::print::Page;
use super::table::{Fields, quoted};
use crate::model::*;

impl<'a> Emitter<'a> {
    pub(super) fn archetype_module(&'a self, page: &mut Page, id: ArchetypeId) {
        let (archetype, scope) = (&self.catalog[id], self.scope(Frame::Entity));
        let mut fields = Fields::default();
        let pools = archetype.pools.iter().map(|Stated { value: (pool, start), line }| {
            let pool = self.pool(*pool);
            match start.as_ref().map(|start| scope.given(start)) {
                Some(start) => quoted(line, quote!((#pool, Start::At(#start)))),
                None => quote!((#pool, Start::Full)),
            }
        });
        fields.list("pools", pools);
        fields.list("has", archetype.has.iter().map(|effect| self.effect(*effect)));
        fields.list("grants", scope.grants(&archetype.grants));
        if let Some((species, profession)) = archetype.trades {
            let (species, profession) = (
                self.names.module("species", &self.catalog[species].head),
                self.profession(profession),
            );
            fields.set("trades", quote!(Some((&#species::INFO, #profession))));
        }
        let info = fields.of("ArchetypeInfo", 5, quote!(ArchetypeInfo::plain(TAGS)));
        self.module(page, "archetype", &archetype.head, |page| {
            page.items(self.tags_constant(&archetype.tags));
            page.items(quote!(pub const INFO: ArchetypeInfo<Catalog> = #info;));
            self.archetype_impls(page, id);
        });
    }
}
