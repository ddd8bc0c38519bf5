//! Why a DXIL container could not be read.

use std::fmt;

use crate::vocabulary::Inert;

/// The cause of an [`Error`](crate::model::Error) that only DXIL has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DxilError {
    /// The container holds shader model 4 or 5 bytecode.
    ShaderModel5,
    /// The container holds a root signature and no shader.
    RootSignatureOnly,
    /// The file holds reflection data and no shader, as `dxc -Fre` writes it.
    ReflectionOnly,
    /// The container holds nothing that this reader knows.
    NoShader,
    /// The named structure runs past the end of what holds it.
    Truncated(&'static str),
    /// The named structure breaks the format's rules.
    Malformed(&'static str),
    /// The named structure has a version that this reader does not know.
    Version {
        /// What has the version.
        of: &'static str,
        /// The version.
        found: u64,
    },
    /// A function holds an LLVM instruction, with this record code, that DXIL does not allow.
    Instruction(u64),
    /// The reflection data lists other resources than the shader does.
    ForeignReflection,
    /// The named part and the metadata describe different shaders.
    Disagreement(&'static str),
    /// A function uses a resource that the module does not declare.
    UndeclaredResource,
    /// The members of a struct or a buffer do not come to the size that the compiler recorded.
    Size {
        /// The struct or the buffer.
        name: String,
        /// What its members come to, in bytes.
        members: u64,
        /// What the compiler recorded.
        recorded: u32,
    },
    /// The code may read a matrix that DXC lays out in one place and reads from another: in a
    /// constant buffer, some of 64 bits and some with one row or column; in a structured buffer,
    /// those of 16 bits.
    ContestedMatrix {
        /// The buffer.
        buffer: String,
        /// The offset of such a matrix in it, or in its element.
        offset: u64,
    },
    /// A buffer's member has a type whose layout this reader does not know.
    MemberType {
        /// The member.
        name: String,
    },
}

impl fmt::Display for DxilError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShaderModel5 => f.write_str(
                "this is shader model 4 or 5 bytecode (DXBC), not DXIL; \
                 compile it with dxc for shader model 6",
            ),
            Self::RootSignatureOnly => f.write_str(
                "this is a root signature without a shader; use the shader that `dxc -Fo` writes",
            ),
            Self::ReflectionOnly => f.write_str(
                "this is reflection data (a `STAT` part) without a shader; \
                 use the shader that `dxc -Fo` writes, without `-Qstrip_reflect`",
            ),
            Self::NoShader => f.write_str("the container has no `DXIL` part, so no shader"),
            Self::Truncated(what) => write!(f, "{what} is cut short"),
            Self::Malformed(what) => write!(f, "{what} is malformed"),
            Self::Version { of, found } => write!(f, "{of} has the unknown version {found}"),
            Self::Instruction(code) => write!(f, "LLVM instruction {code} is not part of DXIL"),
            Self::ForeignReflection => f.write_str("the reflection data belongs to another shader"),
            Self::Disagreement(part) => write!(f, "{part} contradicts the shader's metadata"),
            Self::UndeclaredResource => {
                f.write_str("a function uses a resource that is not declared")
            }
            Self::Size { name, members, recorded } => write!(
                f,
                "the members of `{}` come to {members} bytes, but the compiler recorded {recorded}",
                Inert(name)
            ),
            Self::ContestedMatrix { buffer, offset } => write!(
                f,
                "DXC lays out the matrix at offset {offset} of `{}` in one place and may read it \
                 from another; declare it as a vector or an array of vectors",
                Inert(buffer)
            ),
            Self::MemberType { name } => {
                write!(f, "the member `{}` has a type whose layout is not known", Inert(name))
            }
        }
    }
}

impl std::error::Error for DxilError {}
