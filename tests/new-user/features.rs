//! Uses each feature that is turned on.

use spirv_reflect::include_shader;

include_shader!(mod fog = "shaders/fog.frag.spv");

fn main() {
    assert_eq!(fog::bindings::FOG.size(), 80);

    #[cfg(feature = "ash")]
    {
        let entry = spirv_reflect::ash::layout_binding(&fog::LAYOUT.sets[0][0]).unwrap();
        assert_eq!(entry.descriptor_type, ash::vk::DescriptorType::UNIFORM_BUFFER);
    }
    #[cfg(feature = "wgpu")]
    {
        let entries = spirv_reflect::wgpu::layout_entries(fog::LAYOUT.sets[0]).unwrap();
        assert_eq!(entries[0].visibility, wgpu::ShaderStages::FRAGMENT);
        spirv_reflect::wgpu::try_shader_module(fog::SPIRV).unwrap();
    }
    #[cfg(feature = "sdl3")]
    {
        include_shader!(mod scene = "shaders/scene.spv");
        assert_eq!(scene::Sdl3::PS.code, include_bytes!("shaders/scene.spv"));
    }
    #[cfg(feature = "dxil")]
    {
        include_shader!(mod scene = "shaders/scene.ps.dxil");
        assert!(spirv_reflect::Module::from_bytes(scene::DXIL).unwrap().dxil().is_some());
    }
    #[cfg(feature = "wgsl")]
    {
        include_shader!(mod sum = "shaders/sum.wgsl");
        assert_eq!(sum::bindings::PARAMS.size(), 96);
    }
    #[cfg(feature = "serde")]
    {
        include_shader!(mod stored = "shaders/fog.frag.spv", derive(serde::Serialize));
        let text = serde_json::to_string(&stored::Fog::ZERO).unwrap();
        assert!(text.ends_with(r#""density":0.0,"bands":[0.0,0.0,0.0]}"#));
    }
    #[cfg(feature = "half")]
    assert_eq!(spirv_reflect::F16::from(half::f16::ONE), spirv_reflect::F16(0x3c00));
    #[cfg(feature = "glam")]
    expect_rows(glam::Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]));
    #[cfg(feature = "mint")]
    expect_rows(mint::ColumnMatrix2::from([[1.0_f32, 2.0], [3.0, 4.0]]));
    #[cfg(feature = "nalgebra")]
    expect_rows(nalgebra::Matrix2::new(1.0_f32, 3.0, 2.0, 4.0));
}

#[cfg(any(feature = "glam", feature = "mint", feature = "nalgebra"))]
fn expect_rows(matrix: impl Into<spirv_reflect::RowMajor<[[f32; 2]; 2]>>) {
    assert_eq!(matrix.into().0, [[1.0, 3.0], [2.0, 4.0]]);
}
