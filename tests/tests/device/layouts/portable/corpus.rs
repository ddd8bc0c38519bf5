//! The rewrite on real modules.

use std::borrow::Cow;

use spirv_reflect::wgpu::try_shader_module;
use spirv_reflect_tests::files;

use super::translations::Translated;
use super::{spirv, validate, words};

#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn naga_accepts_what_it_did_and_each_rewritten_module_is_valid() {
    let paths = files::find(&files::corpus(), ".spv");
    let (mut before, mut after, mut rewritten, mut refused) = (0, 0, 0, 0);
    let mut faults = Vec::new();
    for path in &paths {
        let mut fault = |text: String| faults.push(format!("{}: {text}", path.display()));
        let code = words(&files::read(path));
        let was_accepted = Translated::new(&code).is_ok();
        before += usize::from(was_accepted);
        let portable = try_shader_module(&code).map(spirv).map_err(|error| error.to_string());
        refused += usize::from(portable.is_err());
        if let Ok(Cow::Owned(portable)) = &portable {
            rewritten += 1;
            if let Err(error) = validate(portable)
                && validate(&code).is_ok()
            {
                fault(error);
            }
        }
        match portable.and_then(|portable| Translated::new(&portable)) {
            Ok(translated) => {
                after += 1;
                translated.foreign_layouts().into_iter().for_each(fault);
            }
            Err(error) if was_accepted => fault(error),
            Err(_) => {}
        }
    }
    println!(
        "{} modules: {rewritten} rewritten, {refused} refused; naga accepted {before}, and now {after}",
        paths.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(rewritten > 0 && after > before);
}
