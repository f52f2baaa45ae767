//! `ledger book`: a folder of content as a static site.
//!
//! All markup is made by maud, which escapes whatever is not written in a template.

mod assets;
mod chart;
mod entries;
mod folder;
mod frame;
mod index;
mod listing;
mod outline;
mod page;
mod paths;
mod plays;
mod rows;
mod rules;
mod sheet;
mod site;
mod standing;
mod uses;

use std::path::PathBuf;

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};

use crate::content;
use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format, count};
use crate::{inputs, runner};
use folder::Document;
use site::Site;
use uses::Uses;

#[derive(Args)]
#[command(after_help = "Example:\n  ledger book content --out target/book")]
pub struct Arguments {
    /// The folder that holds the catalogs and plays
    pub folder: PathBuf,
    /// Where to write the site
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The site's name [default: the folder's]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.folder.is_file() {
        let file = arguments.folder.display();
        return Err(Trouble(format!("{file} is a file: give the folder that holds the content")));
    }
    let inputs = inputs::find(std::slice::from_ref(&arguments.folder))?;
    let mut compiler = Compiler::new(&Disk);
    let play_files = content::compile(&mut compiler, &inputs);
    let diagnostics = compiler.take_diagnostics();
    let problems = content::print(&diagnostics, compiler.sources(), Format::Text);
    let mut site = Site::gather(arguments, &compiler, &diagnostics);

    // A file in the way is reported before the plays are built, which takes far longer.
    let names = site.pages.iter().map(|page| page.address.as_str());
    let names = names.chain([index::ADDRESS]).chain(assets::ALL.map(|asset| asset.name));
    folder::check(&arguments.out, names)?;

    let options = runner::Options { explain: true, ..Default::default() };
    let results = runner::run(compiler.sources(), &play_files, &options)?;
    let summary = runner::Summary::of(play_files.iter().zip(&results));
    for failure in results.iter().flat_map(|file| &file.plays).flat_map(|play| &play.failure) {
        output::say(format_args!("{}\n", failure.report.trim_end()));
    }
    site.record(&play_files, results);
    folder::write(&arguments.out, &documents(&site))?;

    let (pages, start) = (count(site.pages.len(), "page"), arguments.out.join(index::ADDRESS));
    output::say(format_args!("Wrote {pages}. Open {}", start.display()));
    match problems.errors {
        0 if summary.plays == 0 => {}
        0 => output::say(summary),
        _ => output::say(problems.describe()),
    }
    Ok(Verdict::good_if(problems.errors == 0 && summary.failing == 0))
}

fn documents(site: &Site<'_>) -> Vec<Document> {
    let uses = Uses::of(site);
    let mut documents = vec![Document::new(index::ADDRESS, &index::render(site, &uses).0)];
    documents.extend(assets::ALL.map(|asset| Document::new(asset.name, asset.text)));
    for page in &site.pages {
        documents.push(Document::new(&page.address, &page::render(site, &uses, page).0));
    }
    documents
}
