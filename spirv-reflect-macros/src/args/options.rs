//! Parses the options that follow the paths.

use proc_macro::{Delimiter, TokenTree};
use spirv_reflect_core::{
    BindingFact, Language, RegisterClass, Slot, StepMode, Value, VertexFormat,
};

use super::Kept;
use super::cursor::{Cursor, Parsed, fail};
use crate::host::{Bound, BufferRequest, Choice, Math, Options, UserType};

/// What the options belong to.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Alone,
    Group,
    Member,
}

/// Each option, and an example of it.
const OPTIONS: [(&str, &str); 10] = [
    ("math", "math = glam"),
    ("types", "types(Light = crate::Light)"),
    ("specialize", "specialize(BANDS = 8)"),
    ("bindings", "bindings(OBJECT(dynamic), TEXTURES(count = 4096))"),
    ("vertex", "vertex(Vertex = 0..4, Instance = 4..)"),
    ("formats", "formats(color = Unorm8x4)"),
    ("entry_points", "entry_points(\"vs_main\", \"fs_main\")"),
    ("rename", "rename(0:3 = Material)"),
    ("language", "language = hlsl"),
    ("shared", "shared(set 0, push_constants)"),
];

pub fn parse(cursor: &mut Cursor, kept: &mut Kept, scope: Scope) -> Parsed<Options> {
    let mut options = Options::default();
    while cursor.eat_punct(',') && !cursor.is_empty() && !cursor.at_punct(';') {
        let span = cursor.span();
        let name = cursor
            .word("an option; several shaders go in a list: `mod name = [\"a.spv\", \"b.spv\"]`")?;
        let Some((_, example)) = OPTIONS.iter().find(|option| option.0 == name) else {
            let known = OPTIONS.map(|option| option.0).join("`, `");
            return fail(span, format!("unknown option `{name}`; the options are `{known}`"));
        };
        match (name.as_str(), scope) {
            ("shared", Scope::Alone | Scope::Member) | ("math", Scope::Member) => {
                return fail(
                    span,
                    format!("`{name}` belongs to a whole group: `mod scene {{ ... }}, {example}`"),
                );
            }
            ("math", _) if cursor.eat_punct('=') => {
                let math = one_of(cursor, &[("glam", Math::Glam), ("nalgebra", Math::Nalgebra)])?;
                if options.math.replace(math).is_some() {
                    return fail(span, "`math` is given twice");
                }
            }
            ("language", _) if cursor.eat_punct('=') => {
                let languages = [
                    ("glsl", Language::Glsl),
                    ("hlsl", Language::Hlsl),
                    ("slang", Language::Slang),
                    ("wgsl", Language::Wgsl),
                ];
                options.choices.push(kept.at(span, Choice::Language(one_of(cursor, &languages)?)));
            }
            _ => {
                match cursor.eat_group(Delimiter::Parenthesis).filter(|_| example.ends_with(')')) {
                    Some(items) => {
                        items.each(',', &mut |cursor| item(&name, cursor, kept, &mut options))?
                    }
                    None => return fail(span, format!("this option is written `{example}`")),
                }
            }
        }
    }
    Ok(options)
}

/// One item in the parentheses of `option`.
fn item(option: &str, cursor: &mut Cursor, kept: &mut Kept, options: &mut Options) -> Parsed<()> {
    let span = cursor.span();
    match option {
        "types" => {
            let name = assigned(cursor, "the name of a generated type")?;
            kept.user_types.push(rust_type(cursor)?);
            options.types.push(kept.at(span, (name, UserType(kept.user_types.len() - 1))));
        }
        "bindings" => {
            let name = cursor.word("the name of a binding")?;
            let Some(facts) = cursor.eat_group(Delimiter::Parenthesis) else {
                return cursor.expected("`(dynamic)`, `(count = 16)` or `(unfilterable)`");
            };
            facts.each(',', &mut |cursor| {
                options.facts.push(kept.at(span, (name.clone(), fact(cursor)?)));
                Ok(())
            })?;
        }
        "vertex" => options.buffers.push(kept.at(span, buffer(cursor)?)),
        "formats" => {
            let name = assigned(cursor, "the name of a vertex input")?;
            options.formats.push(kept.at(span, (name, format(cursor)?)));
        }
        _ => options.choices.push(kept.at(span, choice(option, cursor)?)),
    }
    Ok(())
}

fn choice(option: &str, cursor: &mut Cursor) -> Parsed<Choice> {
    Ok(match option {
        "entry_points" => match cursor.eat_string() {
            Some(name) => Choice::EntryPoint(name),
            None => return cursor.expected("an entry point's name in quotes"),
        },
        "specialize" if matches!(cursor.peek(), Some(TokenTree::Ident(_))) => {
            Choice::ConstantByName(assigned(cursor, "a constant's name")?, value(cursor)?)
        }
        "specialize" => {
            let id = cursor.number("a constant's name or id")?;
            cursor.punct('=')?;
            Choice::ConstantById(id, value(cursor)?)
        }
        "rename" => {
            let slot = slot(cursor)?;
            cursor.punct('=')?;
            Choice::Rename(slot, cursor.word("a name for the block")?)
        }
        _ if cursor.eat_word("push_constants") => Choice::SharedPushConstants,
        _ if cursor.eat_word("set") => match cursor.word("") {
            Ok(binding) => Choice::SharedSetOf(binding),
            Err(_) => Choice::SharedSet(
                cursor.number("a set number, or the name of a binding in the set")?,
            ),
        },
        _ => return cursor.expected("`set 0` or `push_constants`"),
    })
}

/// `name =`
fn assigned(cursor: &mut Cursor, what: &str) -> Parsed<String> {
    let name = cursor.word(what)?;
    cursor.punct('=')?;
    Ok(name)
}

fn one_of<T: Copy>(cursor: &mut Cursor, words: &[(&str, T)]) -> Parsed<T> {
    match words.iter().find(|(word, _)| cursor.eat_word(word)) {
        Some(&(_, value)) => Ok(value),
        None => cursor.expected(&format!(
            "`{}`",
            words.iter().map(|word| word.0).collect::<Vec<_>>().join("` or `")
        )),
    }
}

/// The tokens up to a comma that is outside angle brackets.
fn rust_type(cursor: &mut Cursor) -> Parsed<Vec<TokenTree>> {
    let (mut tokens, mut depth) = (Vec::new(), 0);
    while !cursor.is_empty() && (depth > 0 || !cursor.at_punct(',')) {
        depth += i32::from(cursor.at_punct('<')) - i32::from(cursor.at_punct('>'));
        tokens.extend(cursor.take());
    }
    if tokens.is_empty() { cursor.expected("a type") } else { Ok(tokens) }
}

fn fact(cursor: &mut Cursor) -> Parsed<BindingFact> {
    let facts = [
        ("dynamic", Some(BindingFact::Dynamic)),
        ("count", None),
        ("unfilterable", Some(BindingFact::Unfilterable)),
    ];
    if let Some(fact) = one_of(cursor, &facts)? {
        return Ok(fact);
    }
    cursor.punct('=')?;
    cursor.number("a count").map(BindingFact::Count)
}

/// `Name = 0..4`, `Name(instance) = 4..` or `Name = 2`
fn buffer(cursor: &mut Cursor) -> Parsed<BufferRequest> {
    let name = cursor.word("a name for the vertex type")?;
    let step = match cursor.eat_group(Delimiter::Parenthesis) {
        Some(mut step) => {
            one_of(&mut step, &[("vertex", StepMode::Vertex), ("instance", StepMode::Instance)])?
        }
        None if name.contains("Instance") => StepMode::Instance,
        None => StepMode::Vertex,
    };
    cursor.punct('=')?;
    let start = if cursor.at_punct('.') { Bound::Location(0) } else { bound(cursor)? };
    let mut end = including(start.clone());
    if cursor.eat_punct('.') {
        cursor.punct('.')?;
        end = if cursor.eat_punct('=') {
            including(bound(cursor)?)
        } else if cursor.is_empty() || cursor.at_punct(',') {
            Bound::Location(u64::MAX)
        } else {
            bound(cursor)?
        };
    }
    Ok(BufferRequest { name, step, locations: start..end })
}

/// The end of a range whose last is `bound`.
fn including(bound: Bound) -> Bound {
    match bound {
        Bound::Location(location) => Bound::Location(location + 1),
        Bound::StartOf(input) | Bound::EndOf(input) => Bound::EndOf(input),
    }
}

fn bound(cursor: &mut Cursor) -> Parsed<Bound> {
    match cursor.word("") {
        Ok(input) => Ok(Bound::StartOf(input)),
        Err(_) => Ok(Bound::Location(cursor.number("a location, or the name of an input")?.into())),
    }
}

fn format(cursor: &mut Cursor) -> Parsed<VertexFormat> {
    let span = cursor.span();
    let name = cursor.word("a vertex format")?;
    match VertexFormat::ALL.iter().find(|format| format.to_string() == name) {
        Some(&format) => Ok(format),
        None => fail(
            span,
            format!(
                "unknown format `{name}`; `VertexFormat` lists them, such as `Unorm8x4` and `Float16x2`"
            ),
        ),
    }
}

/// `set:binding`, or `space:b0` for one class of Direct3D register.
fn slot(cursor: &mut Cursor) -> Parsed<Slot> {
    const SLOT: &str = "a slot, such as `0:3` or, in DXIL, `0:b3`";
    let set = cursor.number(SLOT)?;
    cursor.punct(':')?;
    let span = cursor.span();
    let Ok(register) = cursor.word(SLOT) else {
        return Ok(Slot { set, binding: cursor.number(SLOT)?, class: None });
    };
    let classes = [
        RegisterClass::ConstantBuffer,
        RegisterClass::ShaderResource,
        RegisterClass::UnorderedAccess,
    ];
    let slot = classes.into_iter().find_map(|class| {
        Some(Slot {
            set,
            binding: register.strip_prefix(class.letter())?.parse().ok()?,
            class: Some(class),
        })
    });
    slot.map_or_else(|| fail(span, format!("expected {SLOT}")), Ok)
}

fn value(cursor: &mut Cursor) -> Parsed<Value> {
    if let Ok(value) = one_of(cursor, &[("true", true), ("false", false)]) {
        return Ok(Value::Bool(value));
    }
    let span = cursor.span();
    let negative = cursor.eat_punct('-');
    let value = cursor.eat_literal(|literal| match literal {
        litrs::Literal::Integer(integer) => integer.value().map(Value::Unsigned),
        litrs::Literal::Float(float) => {
            float.number_part().replace('_', "").parse().ok().map(Value::Float)
        }
        _ => None,
    });
    let value = match value {
        Some(Value::Unsigned(value)) if negative => {
            0i64.checked_sub_unsigned(value).map(Value::Signed)
        }
        Some(Value::Float(value)) if negative => Some(Value::Float(-value)),
        value => value,
    };
    value.map_or_else(
        || {
            fail(
                span,
                "expected a literal number, `true` or `false`; a macro cannot read a `const`",
            )
        },
        Ok,
    )
}
