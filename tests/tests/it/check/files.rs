//! What people pass in place of a shader.

use spirv_reflect::limits::MODULE_BYTES;
use spirv_reflect::model::{Content, ErrorKind};
use spirv_reflect::read::FileErrorKind;
use spirv_reflect::{Module, read_file};
use spirv_reflect_tests::files;

fn fixture(name: &str) -> Vec<u8> {
    files::read(&files::fixture(name))
}

fn content(bytes: &[u8]) -> Option<Content> {
    match *Module::from_bytes(bytes).unwrap_err().kind() {
        ErrorKind::Content(content) => Some(content),
        _ => None,
    }
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn text_is_named_with_what_to_do() {
    let wgsl = "@group(0) @binding(0) var<uniform> tint: vec4f;\n@fragment fn main() {}";
    let lfs = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1204\n";
    let cases = [
        (fixture("spirv/vec3-packing.frag"), Content::Glsl, "glslc"),
        (
            b"// Caf\xc3\xa9\r\nlayout(location = 0) out vec4 color;".to_vec(),
            Content::Glsl,
            "glslc",
        ),
        (utf16("#version 450\r\nvoid main() {}"), Content::Glsl, "glslc"),
        (fixture("spirv/hlsl-matrix-flip.hlsl"), Content::Hlsl, "dxc -spirv"),
        (b"import lighting;\nfloat4 main() : SV_Target {}".to_vec(), Content::Slang, "slangc"),
        (wgsl.into(), Content::Wgsl, "naga -g --keep-coordinate-space"),
        (b"#include <metal_stdlib>\nfloat4 f();".to_vec(), Content::Metal, "Metal"),
        (b"__kernel void add(__global float4 *a) {}".to_vec(), Content::OpenCl, "clspv"),
        (fixture("spirv/two-entry-points.spvasm"), Content::SpirvAssembly, "spirv-as"),
        (fixture("dxil/signatures.ps.dxil.txt"), Content::DxilAssembly, "-Fo"),
        (b"{0x07230203,0x00010000,0x000d000b,".to_vec(), Content::NumberList, "-mfmt"),
        (lfs.into(), Content::LfsPointer, "git lfs pull"),
        (b"\n<!DOCTYPE html>\n<pre>#version 450</pre>".to_vec(), Content::Html, "raw file"),
        (b"ERROR: no such file\n".to_vec(), Content::Text, "text"),
        (Vec::new(), Content::Empty, "empty"),
        (vec![0; 4096], Content::Zeros, "zeros"),
        (b"\x1f\x8b\x08\0\0\0".to_vec(), Content::Compressed("gzip"), "unpack"),
    ];
    for (bytes, expected, advice) in cases {
        assert_eq!(content(&bytes), Some(expected));
        let message = Module::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
    assert_eq!(content(&[0x89, b'P', b'N', b'G', 13, 10, 0x1a, 10, 0, 0, 0, 13]), None);
}

#[test]
fn damage_by_text_tools_is_named() {
    for path in files::find(&files::fixture("spirv"), ".spv") {
        let (code, name) = (files::read(&path), path.display());
        let lossy = String::from_utf8_lossy(&code);
        assert_eq!(content(lossy.as_bytes()), Some(Content::ReplacedBytes), "{name}");
        let offset = Module::from_bytes(lossy.as_bytes()).unwrap_err().offset();
        assert!(lossy[offset..].starts_with('\u{fffd}'), "{name}");

        let latin1: String = code.iter().copied().map(char::from).collect();
        assert_eq!(content(latin1.as_bytes()), Some(Content::Reencoded), "{name}");
        assert_eq!(content(&utf16(&latin1)), Some(Content::Reencoded), "{name}");
        let crlf: Vec<u8> = latin1.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
        if crlf != code {
            assert_eq!(content(&crlf), Some(Content::ConvertedLineEnds), "{name}");
        }
    }
    let dxil = fixture("dxil/resources.dxil");
    assert_eq!(content(String::from_utf8_lossy(&dxil).as_bytes()), Some(Content::ReplacedBytes));
}

#[test]
fn a_file_cut_short_is_not_taken_for_damage() {
    let code = fixture("spirv/nonsemantic-debug-info.spv");
    for len in (4..code.len()).step_by(7) {
        assert_eq!(content(&code[..len]), None, "{len}");
    }
}

#[test]
fn errors_name_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("schön ok.spv"), fixture("spirv/vec3-packing.spv")).unwrap();
    assert_eq!(Module::from_path(path("schön ok.spv")).unwrap().entry_points().len(), 1);

    std::fs::create_dir(path("folder.spv")).unwrap();
    std::fs::write(path("empty.spv"), "").unwrap();
    std::fs::File::create(path("huge.spv")).unwrap().set_len(MODULE_BYTES as u64 + 1).unwrap();
    for (name, cause) in [
        ("folder.spv", "is a directory"),
        ("empty.spv", "is empty"),
        ("huge.spv", "limit of 64 MiB"),
        ("gone.spv", "no such file"),
    ] {
        let message = Module::from_path(path(name)).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    assert!(!read_file(path("a\x1b[2J\n")).unwrap_err().to_string().contains(['\x1b', '\n']));
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_without_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.spv");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(matches!(read_file(pipe).unwrap_err().kind, FileErrorKind::NotAFile));
}
