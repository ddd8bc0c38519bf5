//! SPIR-V's enumerations as integer newtypes, so that values from a newer version survive.

macro_rules! enumerants {
    ($($(#[$doc:meta])* $name:ident { $($constant:ident = $value:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        #[allow(missing_docs)]
        impl $name { $(pub const $constant: Self = Self($value);)* }
    )*};
}

enumerants! {
    /// A variable that the pipeline itself provides or consumes.
    BuiltIn {}
    /// A feature of SPIR-V that a module declares.
    Capability {}
    /// The texel format of an image.
    ImageFormat { UNKNOWN = 0 }
    /// The language that a module was compiled from.
    SourceLanguage { UNKNOWN = 0, ESSL = 1, GLSL = 2, HLSL = 5, SLANG = 11 }
    /// Where a variable lives.
    StorageClass { UNIFORM_CONSTANT = 0, INPUT = 1, UNIFORM = 2, OUTPUT = 3, PUSH_CONSTANT = 9, STORAGE_BUFFER = 12, PHYSICAL_STORAGE_BUFFER = 5349 }
}
