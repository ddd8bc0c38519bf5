#![no_main]

use std::panic;
use std::sync::Once;

/// libFuzzer stops at any panic, also at one in naga that is caught and becomes an error.
fn wgsl(input: &[u8]) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let stop = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if place.file().contains("naga-") => eprintln!("naga {info}"),
            _ => stop(info),
        }));
    });
    spirv_reflect_fuzz::targets::wgsl(input);
}

spirv_reflect_fuzz::target!(wgsl);
