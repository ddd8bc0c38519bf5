//! The procedural macro behind `spirv_reflect::include_shader!`.
