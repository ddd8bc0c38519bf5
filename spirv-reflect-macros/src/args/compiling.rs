//! Parses the options for shader compilers.

use syn::parse::ParseStream;
use syn::{Error, Lit, Result, Token};

use super::options::Item;
use super::parser::{expected, next_span};
use super::values::{string, word};
use crate::request::Compiling;

impl Item<'_> {
    fn compiling(&mut self) -> &mut Compiling {
        let site = self.at(()).site;
        self.options.compiling.site.get_or_insert(site);
        &mut self.options.compiling
    }
}

/// `MASKED`, `LIGHTS = 8` or `TINT = "vec3(1, 0, 0)"`
pub fn defines(item: &mut Item, input: ParseStream) -> Result<()> {
    let name = word(input, "a name to define")?;
    let value = input.parse::<Option<Token![=]>>()?.map(|_| replacement(input)).transpose()?;
    item.compiling().defines.push((name, value));
    Ok(())
}

/// A literal as shading languages write it.
fn replacement(input: ParseStream) -> Result<String> {
    let error = expected(
        input,
        "a number, `true`, `false`, or the replacement text in quotes; a macro cannot read a `const`",
    );
    match input.parse() {
        Ok(Lit::Str(text)) => Ok(text.value()),
        Ok(Lit::Bool(truth)) => Ok(truth.value.to_string()),
        Ok(Lit::Int(number)) if number.suffix().starts_with('u') => {
            Ok(format!("{}u", number.base10_digits()))
        }
        Ok(Lit::Int(number)) if number.suffix().starts_with('f') => {
            Ok(format!("{}.0", number.base10_digits()))
        }
        Ok(Lit::Int(number)) => Ok(number.base10_digits().to_owned()),
        Ok(Lit::Float(number)) => Ok(number.base10_digits().to_owned()),
        _ => Err(error),
    }
}

pub fn include_dirs(item: &mut Item, input: ParseStream) -> Result<()> {
    let folder = item.parser.path(input)?;
    item.compiling().include_dirs.push(folder);
    Ok(())
}

pub fn target(item: &mut Item, input: ParseStream) -> Result<()> {
    let span = next_span(input);
    let target = string(input, "a target in quotes, such as \"vulkan1.3\" or \"sm6.6\"")?;
    match item.compiling().target.replace(target.parse().map_err(|error| Error::new(span, error))?)
    {
        Some(_) => Err(Error::new(item.span, "`target` is given twice")),
        None => Ok(()),
    }
}

pub fn flags(item: &mut Item, input: ParseStream) -> Result<()> {
    let flag = string(input, "one argument for the compiler, in quotes")?;
    item.compiling().flags.push(flag);
    Ok(())
}
