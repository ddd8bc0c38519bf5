//! What a file can be instead of a shader, and what to do about it.

use std::fmt;

/// What was passed in place of a compiled shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// No bytes at all.
    Empty,
    /// Nothing but zeros.
    Zeros,
    /// GLSL source.
    Glsl,
    /// HLSL source.
    Hlsl,
    /// Slang source.
    Slang,
    /// WGSL source.
    Wgsl,
    /// Metal source.
    Metal,
    /// OpenCL C source.
    OpenCl,
    /// SPIR-V assembly.
    SpirvAssembly,
    /// The disassembly that DXC prints.
    DxilAssembly,
    /// SPIR-V spelled as numbers, as for a C header.
    NumberList,
    /// The stand-in that Git LFS leaves for a file that it has not fetched.
    LfsPointer,
    /// A web page.
    Html,
    /// Some other text.
    Text,
    /// A shader whose bytes were decoded as UTF-8, with `EF BF BD` in place of the invalid ones.
    ReplacedBytes,
    /// A shader whose line feeds were turned into CR LF.
    ConvertedLineEnds,
    /// A shader that was saved in a text encoding.
    Reencoded,
    /// A compressed file or an archive, with the format's name.
    Compressed(&'static str),
    /// Another binary format, with its name.
    Binary(&'static str),
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = |f: &mut fmt::Formatter<'_>, language, command| {
            write!(f, "this is {language}, not a compiled shader; compile it with `{command}`")
        };
        let damaged = |f: &mut fmt::Formatter<'_>, how| {
            write!(
                f,
                "a tool that took this binary for text has damaged it: {how}; compile it again, \
                 copy it as a binary, and add `*.spv binary` to .gitattributes"
            )
        };
        match *self {
            Self::Empty => {
                f.write_str("the file is empty; check that the shader compiler succeeded")
            }
            Self::Zeros => f.write_str(
                "the file holds only zeros, so it was never fully written; compile it again",
            ),
            Self::Glsl => source(f, "GLSL source text", "glslc shader.vert -o shader.vert.spv"),
            Self::Hlsl => source(
                f,
                "HLSL source text",
                "dxc -spirv -T vs_6_0 -E main shader.hlsl -Fo shader.spv",
            ),
            Self::Slang => source(
                f,
                "Slang or HLSL source text",
                "slangc shader.slang -target spirv -o shader.spv",
            ),
            // Without these flags naga drops the names, and flips Y, which wgpu then does again.
            Self::Wgsl => {
                let command = "naga -g --keep-coordinate-space shader.wgsl shader.spv";
                source(f, "WGSL source text", command)?;
                f.write_str("; for Vulkan's own Y axis, leave out `--keep-coordinate-space`")
            }
            Self::SpirvAssembly => {
                source(f, "SPIR-V assembly text", "spirv-as shader.spvasm -o shader.spv")
            }
            Self::Metal => {
                f.write_str("this is Metal source text; only SPIR-V and DXIL binaries can be read")
            }
            Self::OpenCl => source(f, "OpenCL C source text", "clspv kernel.cl -o kernel.spv"),
            Self::DxilAssembly => f.write_str(
                "this is DXC's disassembly, not a compiled shader; write the binary with `-Fo`",
            ),
            Self::NumberList => f.write_str(
                "this is SPIR-V written out as numbers in text; compile it to a binary, without \
                 glslang's `-x` or `--vn` and glslc's `-mfmt`",
            ),
            Self::LfsPointer => f.write_str(
                "this is a Git LFS pointer, not the shader itself; fetch it with `git lfs pull`",
            ),
            Self::Html => f.write_str("this is a web page, not a shader; download the raw file"),
            Self::Text => f.write_str(
                "this is text, not a compiled shader; pass the compiler's SPIR-V or DXIL output",
            ),
            Self::ReplacedBytes => damaged(f, "bytes were replaced by EF BF BD (U+FFFD)"),
            Self::ConvertedLineEnds => damaged(f, "every byte 0A became the line ending 0D 0A"),
            Self::Reencoded => {
                damaged(f, "it was saved as UTF-8 or UTF-16, as by PowerShell's `>`")
            }
            Self::Compressed(format) => write!(f, "this is a {format} file; unpack it first"),
            Self::Binary(format) => write!(f, "this is {format}, not SPIR-V or a DXIL container"),
        }
    }
}
