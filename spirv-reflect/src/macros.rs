//! The two macros that users call.

/// Reads compiled shaders at build time, and emits a module of padded structs and typed constants.
#[macro_export]
macro_rules! include_shader {
    ($($arguments:tt)*) => {
        $crate::__private::include_shader! { $crate $($arguments)* }
    };
}

/// A struct literal for a generated struct that fills in the padding, and nothing else.
///
/// A member that is left out is a compile error that names it, so a member that is added to the
/// shader cannot go unnoticed. It works with `Self` and in constants.
#[macro_export]
macro_rules! init {
    ($ty:path { $($member:ident $(: $value:expr)?),* $(,)? }) => {{
        let _ = || {
            let _ = $crate::__private::Members::<$ty> { $($member: $crate::__private::any()),* };
        };
        #[allow(clippy::needless_update)]
        let value = $crate::__private::Same::<$ty> { $($member $(: $value)?,)* ..<$ty>::ZERO };
        value
    }};
}
