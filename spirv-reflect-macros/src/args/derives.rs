//! Parses the items of `derive(...)`.

use syn::parse::ParseStream;
use syn::{Error, Path, Result};

use super::options::Item;
use super::parser::expected;
use crate::request::Derive;

/// What every generated struct has anyway. People list these out of habit.
const BUILT_IN: [&str; 7] = ["Clone", "Copy", "Debug", "Default", "PartialEq", "Pod", "Zeroable"];

pub fn derive(item: &mut Item, input: ParseStream) -> Result<()> {
    let error = expected(input, "a derive macro, such as `Hash` or `serde::Serialize`");
    let path = Path::parse_mod_style(input).map_err(|_| error)?;
    let mut modules: Vec<_> = path.segments.iter().map(|it| it.ident.to_string()).collect();
    let name = modules.pop().unwrap_or_default();
    if BUILT_IN.contains(&name.as_str()) {
        return Ok(());
    }
    // rkyv, for one, has derives of the same names.
    let is_serde = matches!(name.as_str(), "Serialize" | "Deserialize")
        && modules.last().is_none_or(|module| module.starts_with("serde"));
    if is_serde && !cfg!(feature = "serde") {
        let message = format!("to derive `{name}`, turn on the `serde` feature of spirv-reflect");
        return Err(Error::new(item.span, message));
    }
    item.options.derives.push(Derive { index: item.parser.derives.len(), is_serde });
    item.parser.derives.push(path);
    Ok(())
}
