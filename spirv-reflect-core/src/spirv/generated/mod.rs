//! What `tests/tools/generate_grammar.py` takes from the SPIR-V grammar.

#[rustfmt::skip]
mod constants;
#[rustfmt::skip]
pub(super) mod tables;
