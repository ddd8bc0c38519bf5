//! Writes what follows from `layout = CONST` and `count = CONST`.
//!
//! Everywhere here, `root` leads to the outermost module.

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::vocabulary::Slot;

use super::tokens::{assertion, located_at};
use super::values::ToExpr;
use super::{bindings, user};
use crate::args::Syntax;
use crate::host::{Condition, Constants, Given, Plan, Rule};

/// The calls that complete the `LayoutBinding` of a slot.
pub fn descriptor(given: &Given, slot: Slot, root: &TokenStream) -> TokenStream {
    let count = given.counts.get(&slot).map(|&count| user::value(count));
    let (count, layout) = (count.map(|it| quote!(.with_count(#root #it))), under(given, root));
    quote!(#count #layout)
}

/// The call that makes a `LayoutBinding` or a `PushConstantRange` follow the layout.
pub fn under(given: &Given, root: &TokenStream) -> Option<TokenStream> {
    given.layout.map(user::value).map(|layout| quote!(.under(&#root #layout)))
}

/// The values as `Setting`s, for `reload`.
pub fn settings(given: &Given) -> impl Iterator<Item = TokenStream> {
    let counts = given.counts.iter().map(|(slot, &count)| {
        let (slot, count) = (slot.expr(), user::value(count));
        quote!(__::Setting::Binding(#slot, __::BindingFact::Count(#count)))
    });
    counts.chain(given.layout.map(user::value).map(|layout| quote!(__::Setting::Layout(#layout))))
}

/// A constant for each condition, so that one build reports them all.
pub fn conditions(plan: &Plan<'_>, syntax: &Syntax) -> TokenStream {
    let mut all = TokenStream::new();
    for member in &plan.members {
        for condition in &member.constants.given.conditions {
            let check = check(condition, &member.request.name, &member.constants);
            all.extend(located_at(quote!(const _: () = { #check };), syntax.span(condition.site)));
        }
    }
    all
}

fn check(
    Condition { subject, rule, .. }: &Condition,
    member: &str,
    constants: &Constants,
) -> TokenStream {
    let subject =
        if member.is_empty() { subject.clone() } else { format!("{subject} of `{member}`") };
    let fits = |layout, misfit: TokenStream| {
        let layout = user::value(layout);
        quote! {
            if let __::Some(message) = __::MisfitMessage::new(#subject, #layout.#misfit) {
                ::core::panic!("{}", message.text());
            }
        }
    };
    match *rule {
        Rule::Serves(layout, demand) => {
            let demand = bindings::descriptor("", &demand);
            fits(layout, quote!(misfit(&#demand)))
        }
        Rule::Holds(layout, block) => {
            let range = constants.push_blocks[block].range.expr();
            fits(layout, quote!(push_misfit(#range)))
        }
        Rule::AtLeast(count, least) => {
            let message = format!("the `count` of {subject} must be at least {least}");
            let (count, least) = (user::value(count), least.expr());
            assertion(quote!(#count >= #least), &message)
        }
        Rule::Equal(a, b) => {
            let (a, b) = (user::value(a), user::value(b));
            assertion(quote!(#a == #b), &format!("{subject} is given two different counts"))
        }
    }
}
