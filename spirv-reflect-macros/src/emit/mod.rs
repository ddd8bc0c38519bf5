//! Prints a plan as Rust source. It decides nothing and cannot fail.
//!
//! The source knows the facade's private module as `__`. Every token costs each user's
//! `cargo check`, so behaviour belongs in the facade and not here.

/// Appends a formatted line to a `String`.
macro_rules! line {
    ($out:expr, $($text:tt)*) => {{
        let _ = ::std::fmt::Write::write_fmt($out, format_args!($($text)*));
        $out.push('\n');
    }};
}

mod bindings;
mod checks;
mod code;
mod member;
mod specialization;
mod structs;
mod types;
mod vertex;

use crate::host::{At, Plan};

pub struct Output {
    /// The body of the outermost module, without the members of a group.
    pub root: String,
    /// The body of each member of a group.
    pub members: Vec<String>,
    /// The checks of the user's own types, which belong in the outermost module too.
    pub checks: Vec<At<String>>,
}

pub fn emit(plan: &Plan<'_>) -> Output {
    let (mut root, mut members) = (String::new(), Vec::new());
    let out = &mut root;
    // Names come from the shader and the code from here, so a user could act on none of these.
    line!(out, "#![allow(clippy::all, clippy::pedantic, clippy::nursery)]");
    if plan.is_group() {
        line!(out, "//! Pipelines that share types and bindings.");
        bindings::overview(out, &plan.shared);
        structs::table(out, &plan.structs, &plan.order, "");
        bindings::modules(out, &plan.shared, &plan.structs, "");
        for index in 0..plan.members.len() {
            let mut source = String::new();
            member::overview(&mut source, &plan.members[index]);
            member::aliases(&mut source, plan, index);
            member::items(&mut source, plan, index, "super::");
            members.push(source);
        }
    } else {
        member::overview(out, &plan.members[0]);
        structs::table(out, &plan.structs, &plan.order, "");
        member::items(out, plan, 0, "");
    }
    code::files(out, plan);
    Output { root, members, checks: checks::all(plan) }
}

/// The items, separated by commas.
fn list<T>(items: &[T], print: &dyn Fn(&T) -> String) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        text += if index == 0 { "" } else { ", " };
        text += &print(item);
    }
    text
}

fn option<T: std::fmt::Debug>(value: Option<T>) -> String {
    value.map_or("__::None".to_owned(), |value| format!("__::Some({value:?})"))
}
