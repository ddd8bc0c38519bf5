//! Parses the small values that options are made of.

use spirv_reflect_core::vocabulary::{RegisterClass, Slot, Value, VertexFormat};
use syn::ext::IdentExt;
use syn::parse::{ParseBuffer, ParseStream};
use syn::{Error, Ident, Lit, LitInt, LitStr, Result, Token, parenthesized, token};

use super::parser::{expected, next_span};

pub fn at_word(input: ParseStream) -> bool {
    input.peek(Ident::peek_any)
}

/// An identifier or a keyword, without any `r#`.
pub fn word(input: ParseStream, what: &str) -> Result<String> {
    let word = Ident::parse_any(input).map_err(|_| expected(input, what))?;
    Ok(word.unraw().to_string())
}

/// Takes the next token if it is this word.
pub fn eat_word(input: ParseStream, word: &str) -> bool {
    input.cursor().ident().is_some_and(|(next, _)| next == word) && Ident::parse_any(input).is_ok()
}

/// `name =`
pub fn assigned(input: ParseStream, what: &str) -> Result<String> {
    let name = word(input, what)?;
    input.parse::<Token![=]>()?;
    Ok(name)
}

pub fn one_of<T: Copy>(input: ParseStream, words: &[(&str, T)]) -> Result<T> {
    let found = words.iter().find(|(word, _)| eat_word(input, word));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = words.iter().map(|(word, _)| format!("`{word}`")).collect();
        expected(input, &words.join(" or "))
    })
}

pub fn string(input: ParseStream, what: &str) -> Result<String> {
    let error = expected(input, what);
    input.parse().map(|string: LitStr| string.value()).map_err(|_| error)
}

pub fn number(input: ParseStream, what: &str) -> Result<u32> {
    let error = expected(input, what);
    input.parse().and_then(|number: LitInt| number.base10_parse()).map_err(|_| error)
}

/// What stands in the parentheses that come next, if they do.
pub fn parentheses<'a>(input: &ParseBuffer<'a>) -> Result<Option<ParseBuffer<'a>>> {
    if !input.peek(token::Paren) {
        return Ok(None);
    }
    let inside;
    parenthesized!(inside in input);
    Ok(Some(inside))
}

pub fn format(input: ParseStream) -> Result<VertexFormat> {
    let span = next_span(input);
    let name = word(input, "a vertex format")?;
    VertexFormat::ALL.iter().copied().find(|format| format.to_string() == name).ok_or_else(|| {
        let examples = "such as `Unorm8x4` and `Float16x2`";
        Error::new(span, format!("unknown format `{name}`; `VertexFormat` lists them, {examples}"))
    })
}

/// `set:binding`, or `space:b0` for one class of Direct3D register.
pub fn slot(input: ParseStream) -> Result<Slot> {
    use RegisterClass::{ConstantBuffer, ShaderResource, UnorderedAccess};
    const SLOT: &str = "a slot, such as `0:3` or, in DXIL, `0:b3`";
    let set = number(input, SLOT)?;
    input.parse::<Token![:]>()?;
    if !at_word(input) {
        return Ok(Slot { set, binding: number(input, SLOT)?, class: None });
    }
    let error = expected(input, SLOT);
    let register = word(input, SLOT)?;
    let slot = [ConstantBuffer, ShaderResource, UnorderedAccess].into_iter().find_map(|class| {
        let binding = register.strip_prefix(class.letter())?.parse().ok()?;
        Some(Slot { set, binding, class: Some(class) })
    });
    slot.ok_or(error)
}

pub fn value(input: ParseStream) -> Result<Value> {
    let error =
        expected(input, "a literal number, `true` or `false`; a macro cannot read a `const`");
    let value = input.parse().ok().and_then(|literal| match literal {
        Lit::Bool(truth) => Some(Value::Bool(truth.value)),
        Lit::Int(integer) => {
            let unsigned = integer.base10_parse().map(Value::Unsigned);
            unsigned.or_else(|_| integer.base10_parse().map(Value::Signed)).ok()
        }
        Lit::Float(float) => float.base10_parse().ok().map(Value::Float),
        _ => None,
    });
    value.ok_or(error)
}
