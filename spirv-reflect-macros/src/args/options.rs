//! Parses the options that follow the paths. A new option is a row in `OPTIONS` and a function.

use proc_macro2::Span;
use spirv_reflect_core::link::BindingFact;
use spirv_reflect_core::vocabulary::{BindingFlags, Language, Stages, StepMode};
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

use super::parser::{Parser, Separator, expected, next_span};
use super::values::{self, assigned, at_word, eat_word, number, one_of, parentheses, word};
use super::{ValueType, compiling, derives};
use crate::request::{At, Bound, BufferRequest, Choice, Math, MemberType, Options, Symbolic};

/// What the options belong to.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Alone,
    Group,
    Member,
}

const ANYWHERE: &[Scope] = &[Scope::Alone, Scope::Group, Scope::Member];

struct Spec {
    name: &'static str,
    form: Form,
    scopes: &'static [Scope],
    /// Parses the value, or one item of the list.
    parse: fn(&mut Item, ParseStream) -> Result<()>,
}

/// How an option is written, with an example for messages.
enum Form {
    /// `name = value`
    Value(&'static str),
    /// `name(item, item)`
    List(&'static str),
}

const OPTIONS: &[Spec] = &[
    Spec {
        name: "math",
        form: Form::Value("glam"),
        scopes: &[Scope::Alone, Scope::Group],
        parse: math,
    },
    Spec {
        name: "types",
        form: Form::List("Light = crate::Light"),
        scopes: ANYWHERE,
        parse: types,
    },
    Spec {
        name: "derive",
        form: Form::List("serde::Serialize, serde::Deserialize"),
        scopes: &[Scope::Alone, Scope::Group],
        parse: derives::derive,
    },
    Spec {
        name: "steps",
        form: Form::List("Spark = 32"),
        scopes: &[Scope::Alone, Scope::Group],
        parse: steps,
    },
    Spec { name: "specialize", form: Form::List("BANDS = 8"), scopes: ANYWHERE, parse: specialize },
    Spec {
        name: "bindings",
        form: Form::List("OBJECT(dynamic), TEXTURES(count = 4096)"),
        scopes: ANYWHERE,
        parse: bindings,
    },
    Spec {
        name: "stages",
        form: Form::Value("all"),
        scopes: &[Scope::Alone, Scope::Group],
        parse: stages,
    },
    Spec {
        name: "layout",
        form: Form::Value("crate::engine::LAYOUT"),
        scopes: ANYWHERE,
        parse: layout,
    },
    Spec {
        name: "vertex",
        form: Form::List("Vertex = 0..4, Instance = 4.."),
        scopes: ANYWHERE,
        parse: vertex,
    },
    Spec {
        name: "formats",
        form: Form::List("color = Unorm8x4"),
        scopes: ANYWHERE,
        parse: formats,
    },
    Spec {
        name: "entry_points",
        form: Form::List("\"vs_main\", \"fs_main\""),
        scopes: ANYWHERE,
        parse: entry_points,
    },
    Spec { name: "rename", form: Form::List("0:3 = Material"), scopes: ANYWHERE, parse: rename },
    Spec { name: "language", form: Form::Value("hlsl"), scopes: ANYWHERE, parse: language },
    Spec {
        name: "shared",
        form: Form::List("set 0, push_constants"),
        scopes: &[Scope::Group],
        parse: shared,
    },
    Spec {
        name: "defines",
        form: Form::List("MASKED, LIGHTS = 8"),
        scopes: ANYWHERE,
        parse: compiling::defines,
    },
    Spec {
        name: "include_dirs",
        form: Form::List("\"shaders/lib\""),
        scopes: ANYWHERE,
        parse: compiling::include_dirs,
    },
    Spec {
        name: "target",
        form: Form::Value("\"vulkan1.3\""),
        scopes: ANYWHERE,
        parse: compiling::target,
    },
    Spec { name: "flags", form: Form::List("\"-O\""), scopes: ANYWHERE, parse: compiling::flags },
];

impl Spec {
    fn example(&self) -> String {
        match self.form {
            Form::Value(value) => format!("{} = {value}", self.name),
            Form::List(items) => format!("{}({items})", self.name),
        }
    }
}

/// Where an option's value, or one item of its list, goes.
pub struct Item<'a> {
    pub parser: &'a mut Parser,
    pub options: &'a mut Options,
    /// What errors about it point at.
    pub span: Span,
}

impl Item<'_> {
    pub fn at<T>(&mut self, value: T) -> At<T> {
        self.parser.at(self.span, value)
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        let choice = self.at(choice);
        self.options.choices.push(choice);
        Ok(())
    }
}

impl Parser {
    /// Any number of options, each after a comma.
    pub fn options(&mut self, input: ParseStream, scope: Scope) -> Options {
        let mut options = Options::default();
        while input.parse::<Token![,]>().is_ok() && !input.is_empty() && !input.peek(Token![;]) {
            self.recover(input, Separator::Either, |parser, input| {
                parser.option(input, scope, &mut options)
            });
        }
        options
    }

    fn option(&mut self, input: ParseStream, scope: Scope, options: &mut Options) -> Result<()> {
        let span = next_span(input);
        let fail = |message: String| Err(Error::new(span, message));
        let what = "an option; several shaders go in a list: `mod name = [\"a.spv\", \"b.spv\"]`";
        if input.peek(Token![mod]) || input.peek(Token![pub]) {
            let remedy = "`;` ends a member of a group: `mod scene { mod a = ...; mod b = ...; }`";
            return fail(format!("expected an option after `,`; {remedy}"));
        }
        let name = word(input, what)?;
        let Some(spec) = OPTIONS.iter().find(|spec| spec.name == name) else {
            let known = OPTIONS.iter().map(|spec| spec.name).collect::<Vec<_>>().join("`, `");
            return fail(format!("unknown option `{name}`; the options are `{known}`"));
        };
        let example = spec.example();
        if !spec.scopes.contains(&scope) {
            return fail(format!(
                "`{name}` belongs to a whole group: `mod scene {{ ... }}, {example}`"
            ));
        }
        match (&spec.form, parentheses(input)?) {
            (Form::Value(_), None) if input.parse::<Token![=]>().is_ok() => {
                (spec.parse)(&mut Item { parser: self, options, span }, input)
            }
            (Form::List(_), Some(items)) => {
                self.list(&items, Separator::Comma, |parser, input| {
                    (spec.parse)(&mut Item { parser, options, span: next_span(input) }, input)
                });
                Ok(())
            }
            _ => fail(format!("this option is written `{example}`")),
        }
    }
}

fn math(item: &mut Item, input: ParseStream) -> Result<()> {
    let math = one_of(input, &[("glam", Math::Glam), ("nalgebra", Math::Nalgebra)])?;
    match item.options.math.replace(math) {
        Some(_) => Err(Error::new(item.span, "`math` is given twice")),
        None => Ok(()),
    }
}

/// `Light = crate::Light` or `Light.color = crate::Color`
fn types(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = word(input, "the name of a generated type")?;
    if input.parse::<Option<Token![.]>>()?.is_some() {
        let member = assigned(input, "the name of a member")?;
        let ty = item.parser.user_type(input)?;
        let vouched = item.at(MemberType { owner: name, member, ty });
        item.options.member_types.push(vouched);
    } else {
        input.parse::<Token![=]>()?;
        let ty = item.parser.user_type(input)?;
        let replacement = item.at((name, ty));
        item.options.types.push(replacement);
    }
    Ok(())
}

fn steps(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = assigned(input, "the name of a pointee")?;
    let step = item.at((name, number(input, "a number of bytes")?));
    item.options.steps.push(step);
    Ok(())
}

fn specialize(item: &mut Item, input: ParseStream) -> Result<()> {
    if at_word(input) {
        let name = assigned(input, "a constant's name")?;
        return item.choose(Choice::ConstantByName(name, values::value(input)?));
    }
    let id = number(input, "a constant's name or id")?;
    input.parse::<Token![=]>()?;
    item.choose(Choice::ConstantById(id, values::value(input)?))
}

fn bindings(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = word(input, "the name of a binding")?;
    let facts = parentheses(input)?
        .ok_or_else(|| expected(input, "`(dynamic)`, `(count = 16)` or `(unfilterable)`"))?;
    for fact in item.parser.list(&facts, Separator::Comma, fact) {
        let site = item.at(()).site;
        match fact {
            Fact::Known(fact) => item.options.facts.push(At { site, value: (name.clone(), fact) }),
            Fact::Symbolic(fact) => {
                item.options.symbolic.push(At { site, value: (name.clone(), fact) })
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Fact {
    Known(BindingFact),
    Symbolic(Symbolic),
}

fn fact(parser: &mut Parser, input: ParseStream) -> Result<Fact> {
    if eat_word(input, "count") {
        input.parse::<Token![=]>()?;
        let ahead = input.fork();
        return Ok(if ahead.parse::<syn::Lit>().is_ok() && Separator::Comma.is_next(&ahead) {
            Fact::Known(BindingFact::Count(number(input, "a count")?))
        } else {
            Fact::Symbolic(Symbolic::Count(parser.user_value(input, ValueType::Count)?))
        });
    }
    let flag = |flag| Fact::Known(BindingFact::Flags(flag));
    let words = [
        ("dynamic", Fact::Known(BindingFact::Dynamic)),
        ("unfilterable", Fact::Known(BindingFact::Unfilterable)),
        ("partially_bound", flag(BindingFlags::PARTIALLY_BOUND)),
        ("update_after_bind", flag(BindingFlags::UPDATE_AFTER_BIND)),
        ("update_unused_while_pending", flag(BindingFlags::UPDATE_UNUSED_WHILE_PENDING)),
        ("variable_count", flag(BindingFlags::VARIABLE_COUNT)),
        ("untyped", Fact::Symbolic(Symbolic::Untyped)),
    ];
    one_of(input, &words).map_err(|_| {
        expected(input, &format!("`count = 16`, `{}`", words.map(|it| it.0).join("`, `")))
    })
}

/// `all`, or `vertex | fragment`
fn stages(item: &mut Item, input: ParseStream) -> Result<()> {
    const STAGES: &str = "`all`, or stages such as `vertex | fragment | compute`";
    let mut stages = Stages::empty();
    while stages.is_empty() || input.parse::<Option<Token![|]>>()?.is_some() {
        let unknown = expected(input, STAGES);
        stages |= match word(input, STAGES)?.as_str() {
            "all" => Stages::all(),
            name => Stages::from_name(&name.to_uppercase()).ok_or(unknown)?,
        };
    }
    item.choose(Choice::Stages(stages))
}

fn layout(item: &mut Item, input: ParseStream) -> Result<()> {
    let layout = item.parser.user_value(input, ValueType::Layout)?;
    let layout = item.at(layout);
    match item.options.layout.replace(layout) {
        Some(_) => Err(Error::new(item.span, "`layout` is given twice")),
        None => Ok(()),
    }
}

/// `Name = 0..4`, `Name(instance) = 4..` or `Name = 2`
fn vertex(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = word(input, "a name for the vertex type")?;
    let step = parentheses(input)?.map(|inside| step(&inside)).transpose()?;
    input.parse::<Token![=]>()?;
    let start = if input.peek(Token![..]) { Bound::Location(0) } else { bound(input)? };
    let end = if input.parse::<Option<Token![..=]>>()?.is_some() {
        including(bound(input)?)
    } else if input.parse::<Option<Token![..]>>()?.is_none() {
        including(start.clone())
    } else if Separator::Comma.is_next(input) {
        Bound::Location(u64::MAX)
    } else {
        bound(input)?
    };
    let buffer = item.at(BufferRequest { name, step, locations: start..end });
    item.options.buffers.push(buffer);
    Ok(())
}

fn step(input: ParseStream) -> Result<StepMode> {
    let step = one_of(input, &[("vertex", StepMode::Vertex), ("instance", StepMode::Instance)])?;
    if input.is_empty() { Ok(step) } else { Err(expected(input, "`)`")) }
}

fn bound(input: ParseStream) -> Result<Bound> {
    const BOUND: &str = "a location, or the name of an input";
    if at_word(input) {
        word(input, BOUND).map(Bound::StartOf)
    } else {
        Ok(Bound::Location(number(input, BOUND)?.into()))
    }
}

/// The end of a range whose last is `bound`.
fn including(bound: Bound) -> Bound {
    match bound {
        Bound::Location(location) => Bound::Location(location + 1),
        Bound::StartOf(input) | Bound::EndOf(input) => Bound::EndOf(input),
    }
}

fn formats(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = assigned(input, "the name of a vertex input")?;
    let format = item.at((name, values::format(input)?));
    item.options.formats.push(format);
    Ok(())
}

fn entry_points(item: &mut Item, input: ParseStream) -> Result<()> {
    item.choose(Choice::EntryPoint(values::string(input, "an entry point's name in quotes")?))
}

fn rename(item: &mut Item, input: ParseStream) -> Result<()> {
    let slot = values::slot(input)?;
    input.parse::<Token![=]>()?;
    item.choose(Choice::Rename(slot, word(input, "a name for the block")?))
}

fn language(item: &mut Item, input: ParseStream) -> Result<()> {
    let languages = [
        ("glsl", Language::Glsl),
        ("hlsl", Language::Hlsl),
        ("slang", Language::Slang),
        ("wgsl", Language::Wgsl),
    ];
    item.choose(Choice::Language(one_of(input, &languages)?))
}

fn shared(item: &mut Item, input: ParseStream) -> Result<()> {
    const SET: &str = "a set number, or the name of a binding in the set";
    item.choose(if eat_word(input, "push_constants") {
        Choice::SharedPushConstants
    } else if !eat_word(input, "set") {
        return Err(expected(input, "`set 0` or `push_constants`"));
    } else if at_word(input) {
        Choice::SharedSetOf(word(input, SET)?)
    } else {
        Choice::SharedSet(number(input, SET)?)
    })
}
