//! Root signatures, against their text in the HLSL sources and Direct3D's numbers for its words.

use spirv_reflect::dxil::{
    DescriptorRange, HitGroup, RootConstants, RootParameterKind as Kind, StaticSampler,
};
use spirv_reflect::{Count, Module, RegisterClass as Class, Slot, Stage};

use crate::dxil::writer::{Shader, container, part, words};
use crate::dxil::{module, variable};

fn slot(class: Class, binding: u32, set: u32) -> Slot {
    Slot { set, binding, class: Some(class) }
}

fn parameters(module: &Module) -> Vec<(Option<Stage>, Kind)> {
    let root = module.dxil().unwrap().root_signature().unwrap();
    root.parameters.iter().map(|it| (it.visibility, it.kind.clone())).collect()
}

#[test]
fn both_versions_are_read() {
    for (file, minor, flags) in [("rootsig", 1, Some(0)), ("rootsig.v10", 0, None)] {
        let module = module(file);
        let range =
            |slot, count| DescriptorRange { slot, count: Count::Fixed(count), flags, offset: None };
        let table = vec![
            range(slot(Class::ShaderResource, 0, 0), 2),
            range(slot(Class::UnorderedAccess, 1, 0), 1),
        ];
        let expected = [
            (None, Kind::Constants { slot: slot(Class::ConstantBuffer, 0, 0), words: 5 }),
            (None, Kind::Descriptor { slot: slot(Class::ConstantBuffer, 1, 2), flags }),
            (Some(Stage::Fragment), Kind::Table(table)),
        ];
        assert_eq!(parameters(&module), expected);

        let root = module.dxil().unwrap().root_signature().unwrap();
        assert_eq!((root.version, root.flags), ((1, minor), 1));
        // Besides the filter, these are the defaults of `StaticSampler` in HLSL.
        let sampler = StaticSampler {
            slot: slot(Class::Sampler, 0, 0),
            visibility: None,
            filter: 0,
            address: [1; 3],
            mip_lod_bias: 0.0,
            max_anisotropy: 16,
            comparison: 4,
            border_color: 2,
            min_lod: 0.0,
            max_lod: f32::MAX,
            flags: None,
        };
        assert_eq!(root.static_samplers, [sampler]);
    }
}

#[test]
fn every_kind_of_parameter_and_range_is_read() {
    let range = |slot, count, offset| DescriptorRange { slot, count, flags: Some(0), offset };
    let views = vec![
        range(slot(Class::ConstantBuffer, 4, 0), Count::Fixed(1), Some(7)),
        range(slot(Class::ShaderResource, 2, 0), Count::Unbounded, None),
    ];
    let expected = [
        (None, Kind::Descriptor { slot: slot(Class::ShaderResource, 1, 0), flags: Some(0) }),
        (None, Kind::Descriptor { slot: slot(Class::UnorderedAccess, 2, 0), flags: Some(2) }),
        (None, Kind::Table(views)),
        (None, Kind::Table(vec![range(slot(Class::Sampler, 1, 0), Count::Fixed(1), None)])),
    ];
    assert_eq!(parameters(&module("root_visibility.vs"))[3..], expected);
}

#[test]
fn root_constants_are_push_constants() {
    let module = module("rootsig");
    let info = module.dxil().unwrap();
    let push = variable(&module, "Push");
    assert_eq!(module.push_constants().map(|it| it.name()).collect::<Vec<_>>(), [Some("Push")]);
    assert!(push.binding().is_none());
    let resource = info.resource(push).unwrap();
    assert_eq!(resource.slot, Some(slot(Class::ConstantBuffer, 0, 0)));
    assert_eq!(resource.root_constants, Some(RootConstants { parameter: 0, words: 5 }));
    assert_eq!(info.root_parameter(variable(&module, "Frame")), None);
}

#[test]
fn root_constants_follow_visibility() {
    for (file, color) in [("root_visibility.vs", Some(1)), ("root_visibility.ps", None)] {
        let module = module(file);
        let parameter = |name| module.dxil().unwrap().root_parameter(variable(&module, name));
        assert_eq!((parameter("Color"), parameter("Scale")), (color, Some(2)), "{file}");
    }
}

#[test]
fn a_library_has_subobjects_and_exported_functions() {
    let module = module("subobjects");
    let info = module.dxil().unwrap();
    let library = info.library().unwrap();
    assert_eq!(library.functions, ["twice"]);
    let [(name, local)] = &library.local_root_signatures[..] else { panic!() };
    let constants = Kind::Constants { slot: slot(Class::ConstantBuffer, 1, 0), words: 3 };
    assert_eq!((name.as_str(), &local.parameters[0].kind), ("per_record", &constants));

    let group = |name: &str, procedural, intersection: Option<&str>| HitGroup {
        name: name.into(),
        procedural,
        any_hit: None,
        closest_hit: Some("shade".into()),
        intersection: intersection.map(String::from),
    };
    assert_eq!(library.hit_groups.len(), 2);
    assert!(library.hit_groups.contains(&group("triangles", false, None)));
    assert!(library.hit_groups.contains(&group("spheres", true, Some("sphere"))));

    // Local constants live in shader records, not in the command list.
    assert_eq!(info.root_parameter(variable(&module, "Frame")), Some(1));
    assert_eq!(info.root_parameter(variable(&module, "Record")), None);
    assert_eq!(
        crate::dxil::module("raytracing").dxil().unwrap().library().unwrap().functions,
        ["brighten"]
    );
    assert_eq!(crate::dxil::module("rootsig").dxil().unwrap().library(), None);
}

/// Version 1.2 adds a word of flags to each static sampler.
#[test]
fn static_samplers_of_version_1_2() {
    let sampler = |register, flags| [0, 1, 1, 1, 0, 16, 4, 2, 0, 0, register, 0, 5, flags];
    let root = [&[3, 0, 24, 2, 24, 0][..], &sampler(7, 0), &sampler(8, 2)].concat();
    let shader = Shader::default().container();
    let parts = [("DXIL", part(&shader, "DXIL").unwrap().0), ("RTS0", &words(&root))];
    let module = Module::from_bytes(&container(&parts)).unwrap();
    let root = module.dxil().unwrap().root_signature().unwrap();
    let samplers: Vec<_> =
        root.static_samplers.iter().map(|it| (it.slot.binding, it.flags)).collect();
    assert_eq!((root.version, samplers), ((1, 2), vec![(7, Some(0)), (8, Some(2))]));
}
