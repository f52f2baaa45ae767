//! What `--vary` and `--solve` say.

use std::path::Path;
use std::str::FromStr;

use ledger_codegen::diagnostic::did_you_mean;
use ledger_codegen::driver::Compiler;
use ledger_codegen::model::{Num, Type};
use ledger_codegen::source::Span;
use ledger_codegen::symbols::{Definition, Kind, Symbols};
use ledger_codegen::syntax::{self, ast};

use crate::exit::Trouble;
use crate::{inputs, numbers};

/// Of one `--vary`, and of all their combinations.
pub const MOST_VALUES: usize = 10_000;

/// Each unit, and what one of it is as a plain number: a share, seconds or ticks.
const UNITS: [(&str, f64); 8] = [
    ("", 1.0),
    ("%", 0.01),
    ("ms", 0.001),
    ("s", 1.0),
    ("min", 60.0),
    ("h", 3600.0),
    ("tick", 1.0),
    ("ticks", 1.0),
];

#[derive(Clone)]
pub struct Vary {
    pub name: String,
    pub values: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Value {
    number: Num,
    unit: (&'static str, f64),
}

#[derive(Clone)]
pub struct Goal {
    pub report: String,
    pub value: Value,
}

impl Value {
    /// In the unit that it is written in.
    pub fn written(self) -> f64 {
        self.number.to_f64()
    }

    pub fn unit(self) -> &'static str {
        self.unit.0
    }

    pub fn plain(self) -> f64 {
        (self.written() * self.unit.1 * 1e9).round() / 1e9
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let gap = if self.unit().starts_with("tick") { " " } else { "" };
        write!(formatter, "{}{gap}{}", self.number, self.unit())
    }
}

impl FromStr for Value {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (digits, unit) = numbers::split(text.trim());
        let parts = digits.parse().ok().zip(UNITS.into_iter().find(|it| it.0 == unit.trim()));
        let (number, unit) =
            parts.ok_or_else(|| format!("`{text}` is no number, percentage or duration"))?;
        Ok(Self { number, unit })
    }
}

impl Goal {
    /// Refuses a unit that the report's means cannot be compared with. Those of a duration are seconds.
    pub fn fits(&self, ty: Type) -> Result<(), Trouble> {
        let Self { report, value } = self;
        let (units, advice): (&[_], _) = if ty == Type::Duration {
            (&["", "ms", "s", "min", "h"], "is a duration: give it in `ms`, `s`, `min` or `h`")
        } else {
            (&["", "%"], "is no duration: give it as a number or a percentage")
        };
        let trouble =
            || Trouble(format!("`--solve` cannot aim at {value}, as `{report}` {advice}"));
        units.contains(&value.unit()).then_some(()).ok_or_else(trouble)
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (report, value) = text.split_once('=').ok_or("write it as `won=50%`")?;
        Ok(Self { report: syntax::composed(report.trim()), value: value.parse()? })
    }
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) =
            text.rsplit_once('=').ok_or("write it as `Name=10..30` or `Name=1,2,5`")?;
        let values = match values.split_once("..") {
            Some((from, rest)) => {
                let (to, step) =
                    rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
                range(from.parse()?, to.parse()?, step.map(str::parse).transpose()?)?
            }
            None if values.split(',').skip(1).any(|it| it.starts_with("00")) => {
                return Err("commas part the values, so write a thousand as `1000`".into());
            }
            None => values.split(',').map(str::parse).collect::<Result<_, _>>()?,
        };
        Ok(Self { name: name.trim().to_owned(), values })
    }
}

/// With no step, a round one that gives at most 21 values. A bare number takes the others' unit.
fn range(from: Value, to: Value, step: Option<Value>) -> Result<Vec<Value>, String> {
    let given = || [from, to].into_iter().chain(step).filter(|it| !it.unit().is_empty());
    let unit = given().map(|it| it.unit).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(UNITS[0]);
    let kind = |unit: &str| [unit == "%", unit.starts_with("tick")];
    if given().any(|it| kind(it.unit()) != kind(unit.0)) {
        return Err("its ends and its step are not in units of one kind".into());
    }
    let scale =
        |it: Value| if it.unit().is_empty() { 1 } else { (it.unit.1 / unit.1).round() as i64 };
    let [from, to] = [from, to].map(|it| it.number * Num::new(scale(it)));
    let (length, least) = ((to - from).abs(), if from.is_whole() && to.is_whole() { 6 } else { 0 });
    let mut round = (least..18)
        .flat_map(|power| [1, 2, 5].map(|it| Num::from_millionths(it * 10_i64.pow(power))));
    let usual = round.find(|step| *step * Num::new(20) >= length).unwrap_or(length);
    let step = step.map_or(usual, |it| it.number * Num::new(scale(it)));
    if step <= Num::ZERO {
        return Err("its step must be above 0".into());
    }
    let steps = length.millionths() / step.millionths();
    if steps >= MOST_VALUES as i64 {
        return Err(format!("it has over {MOST_VALUES} values"));
    }
    let step = if to < from { -step } else { step };
    Ok((0..=steps).map(|count| Value { number: from + step * Num::new(count), unit }).collect())
}

impl Vary {
    /// Whether it is a constant that nothing names.
    pub fn is_unread(&self, symbols: &Symbols) -> bool {
        let name = syntax::composed(&self.name);
        let is_it = |it: &Definition| it.kind == Kind::Const && it.name == name;
        symbols.definitions().any(is_it)
            && !symbols.references().filter_map(|it| symbols.definition(it.target)).any(is_it)
    }

    /// Where its value is written. A constant may be declared in several catalogs.
    pub fn places(&self, compiler: &Compiler<'_>) -> Result<Vec<Span>, Trouble> {
        let places = self.find(compiler)?;
        let is_percentage = places.iter().any(|it| compiler.sources().slice(*it).ends_with('%'));
        match self
            .values
            .iter()
            .find(|it| is_percentage && it.unit().is_empty() && it.written().abs() > 1.0)
        {
            Some(bare) => Err(Trouble(format!(
                "`{}` is a percentage, so give its values as such: `{bare}%`",
                self.name
            ))),
            None => Ok(places),
        }
    }

    fn find(&self, compiler: &Compiler<'_>) -> Result<Vec<Span>, Trouble> {
        let (sources, name) = (compiler.sources(), syntax::composed(&self.name));
        let in_row = name.rsplit_once(':').map(|(row, column)| (row, Some(column)));
        for (place, column) in [(self.name.as_str(), None)].into_iter().chain(in_row) {
            if let Some((file, Ok(line))) = place.rsplit_once(':').map(|it| (it.0, it.1.parse())) {
                return on_line(compiler, Path::new(file), line, column).map(|span| vec![span]);
            }
        }
        let items = numbers::catalog_files(compiler)
            .into_iter()
            .flat_map(|file| syntax::parse_catalog(sources, file).0.items);
        let constants = items.filter_map(|item| match item.kind {
            ast::ItemKind::Declaration(it, ast::Declaration::Const(value)) => {
                Some((it.name.text, value.span))
            }
            _ => None,
        });
        let constants: Vec<_> = constants.collect();
        let places: Vec<_> = constants.iter().filter(|it| it.0 == name).map(|it| it.1).collect();
        if places.is_empty() {
            let meant = did_you_mean(&name, constants.iter().map(|it| it.0.as_str()));
            let hint = meant.map_or("for any other number, give its FILE:LINE".into(), |it| {
                format!("did you mean `{it}`?")
            });
            return Err(Trouble(format!("the plays' catalogs have no constant `{name}`: {hint}")));
        }
        Ok(places)
    }
}

fn on_line(
    compiler: &Compiler<'_>,
    file: &Path,
    line: usize,
    column: Option<&str>,
) -> Result<Span, Trouble> {
    let sources = compiler.sources();
    let is_there = |span: &Span| {
        let path = sources.path(span.file);
        let is_named = |name: &str| {
            sources.cell(*span).is_some_and(|it| it.column.trim().eq_ignore_ascii_case(name))
        };
        sources.position(*span).0 == line
            && column.is_none_or(is_named)
            && (path.ends_with(file) || inputs::identity(path) == inputs::identity(file))
    };
    let place =
        format!("{}:{line}{}", file.display(), column.map_or(String::new(), |it| format!(":{it}")));
    match numbers::written(compiler).into_iter().filter(is_there).collect::<Vec<_>>()[..] {
        // Its sign is a part of it.
        [only] => {
            let is_negative =
                sources.text(only.file)[..only.start as usize].strip_suffix('-').is_some_and(
                    |before| !before.ends_with(|it: char| it.is_alphanumeric() || it == ')'),
                );
            Ok(Span { start: only.start - u32::from(is_negative), ..only })
        }
        [] => Err(Trouble(format!("the plays' catalogs have no number at {place}"))),
        ref all => Err(Trouble(format!(
            "{place} has {} numbers: make the one to vary a constant, or in a sheet, add `:COLUMN`",
            all.len()
        ))),
    }
}
