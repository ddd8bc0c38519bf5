//! SPIR-V's enumerations as integer newtypes, so that values from a newer version survive.

use std::fmt;

use super::Enumerant;

macro_rules! enumerants {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// Its name in the specification, unless it is newer than this library.
            pub fn name(self) -> Option<&'static str> {
                Enumerant { kind: Self::KIND, value: self.0 }.name()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&Enumerant { kind: Self::KIND, value: self.0 }, f)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

enumerants! {
    /// What an instruction does.
    Op
    /// A variable that the pipeline itself provides or consumes.
    BuiltIn
    /// A feature of SPIR-V that a module declares.
    Capability
    /// A fact attached to an id or to a struct's member.
    Decoration
    /// A setting of an entry point.
    ExecutionMode
    /// SPIR-V's number for a stage.
    ExecutionModel
    /// The texel format of an image.
    ImageFormat
    /// The language that a module was compiled from.
    SourceLanguage
    /// Where a variable lives.
    StorageClass
}
