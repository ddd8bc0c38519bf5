//! Reads the source's names out of LLVM's.

/// The name of a struct without what DXC puts before it and LLVM behind it.
pub(super) fn struct_name(llvm_name: &str) -> &str {
    let mut name = llvm_name;
    for prefix in ["hostlayout.", "dx.alignment.legacy.", "struct.", "class."] {
        name = name.trim_prefix(prefix);
    }
    // LLVM numbers types whose names collide.
    while let Some((rest, number)) = name.rsplit_once('.')
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        name = rest;
    }
    name
}

/// Whether a struct is a texture, a buffer or a sampler, which takes no room as a member.
pub(super) fn is_resource(llvm_name: &str) -> bool {
    const TEMPLATES: &str = "Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS \
        Texture2DMSArray Texture3D TextureCube TextureCubeArray Buffer StructuredBuffer \
        AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer TextureBuffer";
    const STRUCTS: &str =
        "ByteAddressBuffer SamplerState SamplerComparisonState RaytracingAccelerationStructure";
    let mut name = struct_name(llvm_name);
    for prefix in ["RW", "RasterizerOrdered", "Feedback"] {
        name = name.trim_prefix(prefix);
    }
    let (name, objects) = match name.split_once('<') {
        Some((template, _)) => (template, TEMPLATES),
        None => (name, STRUCTS),
    };
    objects.split(' ').any(|object| object == name)
}

/// The name of a function without the mangling that libraries give it.
pub(super) fn function_name(llvm_name: &str) -> &str {
    let Some(mangled) = llvm_name.strip_prefix("\u{1}?") else { return llvm_name };
    mangled.split_once('@').map_or(mangled, |(name, _)| name)
}
