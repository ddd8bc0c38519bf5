//! No other crate can call into a procedural macro's, so its fuzz target lives here.

mod arguments;
mod order;
mod parser;
mod plan;

use spirv_reflect_fuzz::seeded;
use spirv_reflect_fuzz::targets::as_text;

use crate::args::Arguments;
use crate::emit;

#[cfg(fuzzing)]
spirv_reflect_fuzz::target!(target);

/// Text is the macro's arguments, and anything else is modules.
fn target(input: &[u8]) -> bool {
    as_text(input).map_or_else(|| plan::plan(input), parser::parse)
}

#[test]
fn mutated_modules_give_rust_or_a_clear_error() {
    seeded::run(plan::plan, &seeded::rows(), 12);
}

#[test]
fn what_fuzzing_has_found() {
    seeded::run_findings(target, ".spv");
}

#[test]
fn mutated_arguments_give_rust_or_a_clear_error() {
    seeded::run(target, &seeded::texts("arguments"), 200);
}

#[test]
fn mutated_arguments_give_a_request_or_a_module_of_errors() {
    const WORDS: &str = r#"pub mod scene { mod a = ["a.spv" , "$DIR/b.spv"] , rename ( 0 : b3 = A )
        , vertex ( V = .. 4 , I ( instance ) = color ..= 9 ) , types ( A = self :: B < 1 , u8 > ) ;
        mod b = env ! ( "B" ) , specialize ( N = - 1 , 2 = 0.5 ) , bindings ( T ( count = 4 ) ) ;
        } , shared ( set 0 , push_constants ) , math = glam , formats ( color = Unorm8x4 )"#;
    let mut random = fastrand::Rng::with_seed(1);
    let (mut accepted, mut refused) = (0, 0);
    for changes in (0..4).cycle().take(2000) {
        let mut words: Vec<_> = WORDS.split_whitespace().collect();
        for _ in 0..changes {
            let [at, other] = [(); 2].map(|()| random.usize(..words.len()));
            words[at] = if random.bool() { words[other] } else { "" };
        }
        let Ok(Arguments { syntax, errors, .. }) =
            syn::parse_str(&format!("facade {}", words.join(" ")))
        else {
            continue;
        };
        assert!(changes > 0 || errors.is_empty(), "{errors:?}");
        *if errors.is_empty() { &mut accepted } else { &mut refused } += 1;
        syn::parse2::<syn::ItemMod>(emit::failure(&errors, &syntax)).unwrap();
    }
    assert!(accepted > 500 && refused > 500, "{accepted} accepted and {refused} refused");
}
