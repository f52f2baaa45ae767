//! A second reader and writer of the format, which follows the manual and shares no code with the
//! runtime. Tests use it to write saves that no world would give.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ledger_proofs::random::mix;

type Fields = Vec<(&'static str, &'static str)>;

/// Each record's fields and their types, as the manual lists them.
static RECORDS: LazyLock<BTreeMap<&str, Fields>> = LazyLock::new(|| {
    let (_, rest) = include_str!("../../../../../docs/saves.md").split_once("```text").unwrap();
    let (mut records, mut record) = (BTreeMap::<_, Fields>::new(), "");
    for word in rest.split_whitespace().take_while(|&word| word != "```") {
        if word.starts_with(char::is_uppercase) {
            record = word;
        } else {
            records
                .entry(record)
                .or_default()
                .push(word.split_once(':').unwrap_or((word, "whole")));
        }
    }
    records
});

/// The format that is written. The manual puts `+` before the fields that format 1 lacks.
pub const FORMAT: u32 = 2;
const HEADER: usize = 28;

/// A part of a save. An option is written as a list of at most one.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Whole(u64),
    Name(String),
    List(Vec<Node>),
    Record(Vec<(&'static str, Node)>),
}

impl Node {
    pub fn decode(save: &[u8]) -> Self {
        let mut reader = Reader { format: save[8], bytes: body(save), names: Vec::new() };
        for _ in 0..reader.whole() {
            let len = reader.whole() as usize;
            let name = reader.bytes.split_off(..len).unwrap();
            reader.names.push(String::from_utf8(name.into()).unwrap());
        }
        let world = reader.node("World");
        assert!(reader.bytes.is_empty());
        world
    }

    pub fn encode(&self) -> Vec<u8> {
        let (mut names, mut fields, mut body) = (Vec::new(), Vec::new(), Vec::new());
        self.write(&mut names, &mut fields);
        write_whole(names.len() as u64, &mut body);
        for name in names {
            write_whole(name.len() as u64, &mut body);
            body.extend(name.bytes());
        }
        seal(FORMAT, &[body, fields].concat())
    }

    /// The part at a path such as `entities.0.slot`.
    pub fn at(&mut self, path: &str) -> &mut Self {
        path.split('.').fold(self, |node, key| match node {
            Self::List(items) => &mut items[key.parse::<usize>().unwrap()],
            Self::Record(fields) => &mut fields.iter_mut().find(|it| it.0 == key).unwrap().1,
            _ => panic!("{path} goes too far"),
        })
    }

    /// Calls `visit` with this part and each one in it. A list's items take its field's name.
    pub fn walk(&mut self, field: &'static str, visit: &mut dyn FnMut(&'static str, &mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.walk(field, visit)),
            Self::Record(fields) => fields.iter_mut().for_each(|(key, it)| it.walk(key, visit)),
            _ => {}
        }
        visit(field, self);
    }

    fn write<'a>(&'a self, names: &mut Vec<&'a str>, bytes: &mut Vec<u8>) {
        match self {
            Self::Whole(whole) => write_whole(*whole, bytes),
            Self::Name(name) => {
                let place = names.iter().position(|other| other == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                });
                write_whole(place as u64, bytes);
            }
            Self::List(items) => {
                write_whole(items.len() as u64, bytes);
                items.iter().for_each(|item| item.write(names, bytes));
            }
            Self::Record(fields) => fields.iter().for_each(|(_, it)| it.write(names, bytes)),
        }
    }
}

pub fn body(save: &[u8]) -> &[u8] {
    &save[HEADER..save.len() - 8]
}

/// Puts a true header and digest around any body.
pub fn seal(version: u32, body: &[u8]) -> Vec<u8> {
    let len = body.len() as u64;
    let head = [&b"LEDGERSV"[..], &version.to_le_bytes(), &len.to_le_bytes()].concat();
    [&head[..], &digest(&head), body, &digest(body)].concat()
}

pub fn write_whole(mut whole: u64, bytes: &mut Vec<u8>) {
    while whole > 127 {
        bytes.push(128 + (whole % 128) as u8);
        whole /= 128;
    }
    bytes.push(whole as u8);
}

fn digest(bytes: &[u8]) -> [u8; 8] {
    let fnv = bytes.iter().fold(14_695_981_039_346_656_037_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211)
    });
    mix(fnv).to_le_bytes()
}

struct Reader<'a> {
    format: u8,
    bytes: &'a [u8],
    names: Vec<String>,
}

impl Reader<'_> {
    fn whole(&mut self) -> u64 {
        let byte = u64::from(*self.bytes.split_off_first().unwrap());
        if byte < 128 { byte } else { byte - 128 + 128 * self.whole() }
    }

    fn node(&mut self, kind: &'static str) -> Node {
        if let Some(item) = kind.strip_suffix(['*', '?']) {
            return Node::List((0..self.whole()).map(|_| self.node(item)).collect());
        }
        match kind {
            "whole" | "flag" | "signed" | "number" | "value" => Node::Whole(self.whole()),
            "name" => {
                let place = self.whole() as usize;
                Node::Name(self.names[place].clone())
            }
            _ => self.record(kind),
        }
    }

    fn record(&mut self, kind: &str) -> Node {
        let mut fields = Vec::new();
        for &(key, kind) in &RECORDS[kind] {
            let kind = match fields.last() {
                Some(("kind", Node::Whole(3))) => "name?",
                Some(("kind", Node::Whole(4))) => "name",
                Some(("kind", Node::Whole(5))) => "whole?",
                _ => kind,
            };
            if self.format > 1 || !key.starts_with('+') {
                fields.push((key, self.node(kind)));
            }
        }
        Node::Record(fields)
    }
}
