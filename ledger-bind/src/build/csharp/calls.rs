//! The records and the methods of `World`.

use super::*;
use crate::build::api::{Call, Section};
use crate::build::text::{camel_case, pascal_case};
use crate::types::Record;

pub fn records(api: &Api) -> String {
    let mut out = opening(&["System.Runtime.InteropServices"]);
    api.fixed_enums.iter().for_each(|it| _ = write_enum(&mut out, it, &it.name, 0));
    for record in &api.records {
        let holds =
            |ty| matches!(ty, Type::Record(it) | Type::List(&Type::Record(it)) if it == *record);
        write_record(
            &mut out,
            record,
            api.calls().flat_map(|call| &call.parameters).any(|it| holds(it.ty)),
        );
    }
    close(&mut out, 0);
    out.trim_end().into()
}

fn write_record(out: &mut String, Record { name, doc, fields }: &Record, is_input: bool) {
    put!(
        out,
        "{}    [StructLayout(LayoutKind.Sequential)]\n    public readonly partial struct {name}\n    {{",
        summary(doc, name, 4)
    );
    if is_input && fields.iter().all(|it| !matches!(it.ty, Type::Maybe(_))) {
        let is_enum = |ty| matches!(ty, Type::Enum(_));
        let each = |part: &dyn Fn(&str, Type) -> String| {
            fields.iter().map(|it| part(it.name, it.ty)).collect::<Vec<_>>().join(", ")
        };
        put!(
            out,
            "{}        public {name}({})",
            summary("Makes one from its fields.", "", 8).as_str(),
            each(&|name, ty| format!("{} {}", shown(ty), camel_case(name)))
        );
        put!(
            out,
            "            => ({}) = ({});\n",
            each(&|name, ty| if is_enum(ty) {
                format!("_{}", camel_case(name))
            } else {
                pascal_case(name)
            }),
            each(&|name, ty| format!(
                "{}{}",
                if is_enum(ty) { "(long)" } else { "" },
                camel_case(name)
            ))
        );
    }
    for field in *fields {
        let (property, own) = (pascal_case(field.name), format!("_{}", camel_case(field.name)));
        let head = format!(
            "{}        public {} {property}",
            summary(field.doc, &format!("Its `{property}`."), 8),
            shown(field.ty)
        );
        match stored(field.ty, &own) {
            Some((ty, value)) => {
                put!(out, "{head} => {value};\n        private readonly {ty} {own};\n")
            }
            None => put!(out, "{head} {{ get; }}\n"),
        }
    }
    close(out, 4);
}

pub fn fixed(api: &Api) -> String {
    let mut out = opening(&["System", "System.Runtime.InteropServices"]);
    put!(out, "    public sealed partial class World\n    {{");
    api.sections.iter().for_each(|section| methods(&mut out, section));
    close(&mut out, 4);
    close(&mut out, 0);
    out.trim_end().into()
}

pub fn methods(out: &mut String, section: &Section) {
    let mut scope = Scope::new(&[]);
    put!(out, "        // {}\n", section.title);
    section.calls.iter().for_each(|call| method(out, call, &scope.fresh(&pascal_case(&call.name))));
}

fn method(out: &mut String, call: &Call, name: &str) {
    let mut scope = Scope::new(&[KEYWORDS, "into"]);
    let (mut parameters, mut names, mut sent) = (Vec::new(), Vec::new(), String::from("Begin()"));
    for parameter in &call.parameters {
        let it = if parameter.name == "event" {
            "happening".into()
        } else {
            scope.fresh(&camel_case(&parameter.name))
        };
        parameters.push(format!(
            "{} {it}{}",
            shown(parameter.ty),
            if parameter.is_optional { " = default" } else { "" }
        ));
        sent += &match parameter.ty {
            Type::Whole => format!(".Put({it})"),
            Type::Flag => format!(".Put({it} ? 1 : 0)"),
            Type::Enum(_) => format!(".Put((long){it})"),
            Type::Maybe(Type::Enum(_)) => format!(".Put((long?){it} ?? -1)"),
            Type::Number | Type::Duration | Type::Entity => format!(".Put({it}.Word)"),
            Type::Maybe(_) => format!(".PutMaybe({it})"),
            Type::List(_) | Type::Bytes => format!(".PutList({it})"),
            Type::String | Type::Name | Type::Text => format!(".PutString({it})"),
            Type::Nothing | Type::Float | Type::Tags | Type::Record(_) => {
                format!(".PutStruct({it})")
            }
        };
        names.push(it);
    }
    sent += &format!(".Send({})", call.number);
    let mut result = shown(call.result);
    let value = match call.result {
        Type::Nothing => sent,
        Type::Bytes => {
            result = "byte[]".into();
            sent + ".TakeBytes(0).ToArray()"
        }
        Type::String => sent + ".TakeString(0)",
        Type::Text => sent + ".TakeText()",
        Type::List(Type::Name) => sent + ".TakeNames()",
        Type::List(inner) => {
            parameters.push("ListBuffer? into = null".into());
            names.push("into".into());
            let kind = if let Type::Enum(_) = inner { "Enums" } else { "List" };
            format!("{sent}.Take{kind}<{}>(into)", shown(*inner))
        }
        ty => {
            let ty_stored = stored(ty, "").map_or(shown(ty), |it| it.0);
            let taken = format!("{sent}.Take<{ty_stored}>()");
            stored(ty, &taken).map_or(taken, |it| it.1)
        }
    };
    let doc = summary(&call.doc, name, 8);
    put!(
        out,
        "{doc}        public {result} {name}({})\n            => {value};\n",
        parameters.join(", ")
    );
    // The usual case is one target.
    if let Some(at) =
        call.parameters.iter().position(|it| it.name == "targets" && matches!(it.ty, Type::List(_)))
    {
        parameters[at] = "Entity target".into();
        names[at] = "MemoryMarshal.CreateReadOnlySpan(ref target, 1)".into();
        put!(
            out,
            "{doc}        public {result} {name}({})\n            => {name}({});\n",
            parameters.join(", "),
            names.join(", ")
        );
    }
}
