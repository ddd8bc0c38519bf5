//! Tells what a file is, once it has failed to read as a shader.

use crate::model::{Content, Error, ErrorKind};

const MAGIC_NUMBERS: [&[u8]; 3] = [b"\x03\x02\x23\x07", b"\x07\x23\x02\x03", b"DXBC"];

const SIGNATURES: [(&[u8], Content); 11] = [
    (b"version https://git-lfs", Content::LfsPointer),
    (b"\xef\xbb\xbf\x03\x02\x23\x07", Content::Reencoded),
    (b"\xff\xfe\x03\0\x02\0\x23\0\x07\0", Content::Reencoded),
    (b"\x1f\x8b", Content::Compressed("gzip")),
    (b"\x28\xb5\x2f\xfd", Content::Compressed("Zstandard")),
    (b"\xfd7zXZ\0", Content::Compressed("xz")),
    (b"PK\x03\x04", Content::Compressed("zip")),
    (b"LOMS", Content::Compressed("SMOL-V")),
    (b"\x7fELF", Content::Binary("an ELF object")),
    (b"BC\xc0\xde", Content::Binary("bare LLVM bitcode")),
    (b"MTLB", Content::Binary("a Metal library")),
];

/// Phrases that give a text away, separated by `|`. The first language with a match wins.
const PHRASES: [(&str, Content); 11] = [
    ("<!DOCTYPE html|<!doctype html|<html", Content::Html),
    ("; SPIR-V|OpMemoryModel |OpCapability ", Content::SpirvAssembly),
    ("dxil-ms-dx|; Input signature:", Content::DxilAssembly),
    ("0x07230203|0x03, 0x02, 0x23|0x03,0x02,0x23|119734787", Content::NumberList),
    ("#version ", Content::Glsl),
    ("metal_stdlib|namespace metal", Content::Metal),
    ("__kernel |get_global_id(", Content::OpenCl),
    ("@vertex|@fragment|@compute|@group(|@location(|var<", Content::Wgsl),
    ("ParameterBlock<|\nimport |\nmodule |[shader(", Content::Slang),
    ("SV_|cbuffer |[numthreads|register(|float4|float3|Texture2D|StructuredBuffer", Content::Hlsl),
    ("layout(|layout (|gl_|vec4 |void main(", Content::Glsl),
];

/// How much of a file is searched: enough to get past a licence or embedded source.
const SEARCHED_BYTES: usize = 256 << 10;

/// The reader's error, unless what the bytes are says more.
#[cold]
pub(crate) fn explain(bytes: &[u8], error: Error) -> Error {
    match content(&bytes[..bytes.len().min(SEARCHED_BYTES)]) {
        Some((content, offset)) => Error::new(ErrorKind::Content(content), offset),
        None => error,
    }
}

fn content(bytes: &[u8]) -> Option<(Content, usize)> {
    if MAGIC_NUMBERS.iter().any(|magic| bytes.starts_with(magic)) {
        return damage(bytes);
    }
    let content = match SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some(&(_, content)) => content,
        None if bytes.is_empty() => Content::Empty,
        None if bytes.iter().all(|&byte| byte == 0) => Content::Zeros,
        None => language(bytes)?,
    };
    Some((content, 0))
}

/// The marks of a text tool on a binary whose magic number, being ASCII, survived it.
fn damage(bytes: &[u8]) -> Option<(Content, usize)> {
    let (mut converted, mut bare_line_feed) = (None, false);
    for at in 4..bytes.len() {
        match bytes[at..] {
            // Next to a zero it is part of a number, and not a character of embedded source.
            [0xef, 0xbf, 0xbd, 0, ..] => return Some((Content::ReplacedBytes, at)),
            [0xef, 0xbf, 0xbd, ..] if bytes[at - 1] == 0 => {
                return Some((Content::ReplacedBytes, at));
            }
            // OpLabel, read as Latin-1 and written as UTF-8.
            [0xc3, 0xb8, 0, 2, 0, ..] => return Some((Content::Reencoded, at)),
            [b'\n', ..] if bytes[at - 1] != b'\r' => bare_line_feed = true,
            [b'\n', 0, ..] => converted = converted.or(Some(at - 1)),
            _ => {}
        }
    }
    Some((Content::ConvertedLineEnds, converted.filter(|_| !bare_line_feed)?))
}

fn language(bytes: &[u8]) -> Option<Content> {
    let utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    // The line feed lets a phrase that starts a line match the first one too.
    let mut text = String::from("\n");
    for &byte in bytes {
        match byte {
            b'\t' | b'\n' | b'\r' | b' '..=b'~' => text.push(char::from(byte)),
            0x80.. => {}
            _ if utf16 => {}
            _ => return None,
        }
    }
    let known = PHRASES.iter().find(|(phrases, _)| phrases.split('|').any(|it| text.contains(it)));
    let mostly_ascii = text.len() * 3 > bytes.len() + 3;
    known.map(|&(_, content)| content).or(mostly_ascii.then_some(Content::Text))
}
