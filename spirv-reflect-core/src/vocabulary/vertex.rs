//! Vertex attributes and their formats.

use std::fmt;

use crate::vocabulary::{MatrixOrder, Scalar, ScalarClass};

/// One attribute of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexAttribute {
    /// The input location, or the register in Direct3D's input signature.
    pub location: u32,
    /// The offset within the vertex.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
    /// Direct3D's semantic name and index. `None` for SPIR-V, and in a layout made at run time.
    pub semantic: Option<(&'static str, u32)>,
}

/// How the components of an attribute are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// As the number they are.
    Plain,
    /// As integers that stand for floats from 0, or -1, to 1.
    Normalized,
    /// As four normalized bytes in the order blue, green, red, alpha.
    Bgra,
    /// As 10, 10, 10 and 2 normalized bits in one `u32`, red lowest.
    Packed1010102,
}

macro_rules! formats {
    ($($name:ident = $vulkan:literal, $scalar:ident x $len:literal, $encoding:ident;)*) => {
        /// The format of a vertex attribute. The names are WebGPU's, the numbers `VkFormat`'s.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs, non_camel_case_types)]
        #[non_exhaustive]
        pub enum VertexFormat { $($name = $vulkan),* }

        impl VertexFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The scalar that is stored, how many of it, and what they stand for.
            pub const fn storage(self) -> (Scalar, u32, Encoding) {
                match self { $(Self::$name => (Scalar::$scalar, $len, Encoding::$encoding)),* }
            }
        }
    };
}

formats! {
    Uint8 = 13, U8 x 1, Plain;
    Uint8x2 = 20, U8 x 2, Plain;
    Uint8x3 = 27, U8 x 3, Plain;
    Uint8x4 = 41, U8 x 4, Plain;
    Sint8 = 14, I8 x 1, Plain;
    Sint8x2 = 21, I8 x 2, Plain;
    Sint8x3 = 28, I8 x 3, Plain;
    Sint8x4 = 42, I8 x 4, Plain;
    Unorm8 = 9, U8 x 1, Normalized;
    Unorm8x2 = 16, U8 x 2, Normalized;
    Unorm8x3 = 23, U8 x 3, Normalized;
    Unorm8x4 = 37, U8 x 4, Normalized;
    Snorm8 = 10, I8 x 1, Normalized;
    Snorm8x2 = 17, I8 x 2, Normalized;
    Snorm8x3 = 24, I8 x 3, Normalized;
    Snorm8x4 = 38, I8 x 4, Normalized;
    Uint16 = 74, U16 x 1, Plain;
    Uint16x2 = 81, U16 x 2, Plain;
    Uint16x3 = 88, U16 x 3, Plain;
    Uint16x4 = 95, U16 x 4, Plain;
    Sint16 = 75, I16 x 1, Plain;
    Sint16x2 = 82, I16 x 2, Plain;
    Sint16x3 = 89, I16 x 3, Plain;
    Sint16x4 = 96, I16 x 4, Plain;
    Unorm16 = 70, U16 x 1, Normalized;
    Unorm16x2 = 77, U16 x 2, Normalized;
    Unorm16x3 = 84, U16 x 3, Normalized;
    Unorm16x4 = 91, U16 x 4, Normalized;
    Snorm16 = 71, I16 x 1, Normalized;
    Snorm16x2 = 78, I16 x 2, Normalized;
    Snorm16x3 = 85, I16 x 3, Normalized;
    Snorm16x4 = 92, I16 x 4, Normalized;
    Float16 = 76, F16 x 1, Plain;
    Float16x2 = 83, F16 x 2, Plain;
    Float16x3 = 90, F16 x 3, Plain;
    Float16x4 = 97, F16 x 4, Plain;
    Uint32 = 98, U32 x 1, Plain;
    Uint32x2 = 101, U32 x 2, Plain;
    Uint32x3 = 104, U32 x 3, Plain;
    Uint32x4 = 107, U32 x 4, Plain;
    Sint32 = 99, I32 x 1, Plain;
    Sint32x2 = 102, I32 x 2, Plain;
    Sint32x3 = 105, I32 x 3, Plain;
    Sint32x4 = 108, I32 x 4, Plain;
    Float32 = 100, F32 x 1, Plain;
    Float32x2 = 103, F32 x 2, Plain;
    Float32x3 = 106, F32 x 3, Plain;
    Float32x4 = 109, F32 x 4, Plain;
    Uint64 = 110, U64 x 1, Plain;
    Uint64x2 = 113, U64 x 2, Plain;
    Uint64x3 = 116, U64 x 3, Plain;
    Uint64x4 = 119, U64 x 4, Plain;
    Sint64 = 111, I64 x 1, Plain;
    Sint64x2 = 114, I64 x 2, Plain;
    Sint64x3 = 117, I64 x 3, Plain;
    Sint64x4 = 120, I64 x 4, Plain;
    Float64 = 112, F64 x 1, Plain;
    Float64x2 = 115, F64 x 2, Plain;
    Float64x3 = 118, F64 x 3, Plain;
    Float64x4 = 121, F64 x 4, Plain;
    Unorm8x4Bgra = 44, U8 x 4, Bgra;
    Unorm10_10_10_2 = 64, U32 x 1, Packed1010102;
    Snorm10_10_10_2 = 65, U32 x 1, Packed1010102;
}

impl VertexFormat {
    /// The format that stores `len` of `scalar` as they are.
    pub fn plain(scalar: Scalar, len: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.storage() == (scalar, len, Encoding::Plain))
    }

    /// The size in bytes.
    pub const fn size(self) -> u32 {
        let (scalar, len, _) = self.storage();
        scalar.size() * len
    }

    /// Whether Vulkan lets this format feed an input made of `scalar`.
    pub fn feeds(self, scalar: Scalar) -> bool {
        let (stored, _, encoding) = self.storage();
        let class = if encoding == Encoding::Plain { stored.class() } else { ScalarClass::Float };
        class == scalar.class() && (stored.size() == 8) == (scalar.size() == 8)
    }
}

impl fmt::Display for VertexFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// When a vertex buffer moves on to its next element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepMode {
    /// For each vertex.
    Vertex,
    /// For each instance.
    Instance,
}

/// One vertex buffer of a pipeline.
///
/// A generated one borrows a static slice; one made at run time holds a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexBuffer<Attributes = &'static [VertexAttribute]> {
    /// The number to bind the buffer at.
    pub binding: u32,
    /// The size of one element.
    pub stride: u32,
    /// When it moves on.
    pub step: StepMode,
    /// What each element holds.
    pub attributes: Attributes,
}

impl VertexBuffer<Vec<VertexAttribute>> {
    /// Stores `inputs` in order, as tightly as both Vulkan and WebGPU allow.
    pub fn pack(binding: u32, step: StepMode, inputs: &[(&VertexInput, VertexFormat)]) -> Self {
        let (mut end, mut widest, mut attributes) = (0u32, 4, Vec::new());
        for &(input, format) in inputs {
            let alignment = format.size().next_power_of_two().min(4).max(format.storage().0.size());
            widest = widest.max(alignment);
            end = end.next_multiple_of(alignment);
            for location in input.locations() {
                attributes.push(VertexAttribute { location, offset: end, format, semantic: None });
                end += format.size();
            }
        }
        Self { binding, stride: end.next_multiple_of(widest), step, attributes }
    }
}

/// What a vertex shader reads from one or more consecutive locations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexInput {
    /// The name, else `location_` and the location. Inputs that share a location are one.
    pub name: String,
    /// The first location.
    pub location: u32,
    /// The scalar type.
    pub scalar: Scalar,
    /// The scalars in each attribute, counted from component 0.
    pub len: u32,
    /// Array lengths and then the vectors of a matrix, outermost first. Each innermost vector
    /// is an attribute; one of more than 16 bytes takes two locations.
    pub dims: Vec<u32>,
    /// If the last of `dims` counts the vectors of a matrix, what those are. DXIL does not tell
    /// a matrix from its registers, so there each vector is an input of its own.
    pub matrix: Option<MatrixOrder>,
    /// In DXIL, the semantic name and the index of the first attribute.
    pub semantic: Option<(String, u32)>,
}

impl VertexInput {
    /// The format that stores the input as the shader reads it, if Vulkan has one.
    pub fn format(&self) -> Option<VertexFormat> {
        VertexFormat::plain(self.scalar, self.len)
    }

    /// The location of each of its attributes.
    pub fn locations(&self) -> impl Iterator<Item = u32> + use<> {
        let (first, step) = (self.location, self.len.div_ceil(16 / self.scalar.size()));
        (0..self.dims.iter().product())
            .map(move |index: u32| first.saturating_add(index.saturating_mul(step)))
    }
}
