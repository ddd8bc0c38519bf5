//! What naga makes of a module, for the back ends that cannot run here.

use naga::back::{hlsl, msl, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Handle, Type, TypeInner};

pub struct Translated {
    module: naga::Module,
    info: ModuleInfo,
}

impl Translated {
    /// Reads and validates as wgpu does, on a device with every feature.
    pub fn new(code: &[u32]) -> Result<Self, String> {
        let options = naga::front::spv::Options {
            adjust_coordinate_space: false,
            strict_capabilities: true,
            block_ctx_dump_prefix: None,
        };
        let parse = || naga::front::spv::Frontend::new(code.iter().copied(), &options).parse();
        let module = std::panic::catch_unwind(parse).map_err(|_| "naga panics")?;
        let module = module.map_err(|error| format!("{error:?}"))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        Ok(Self { info: info.map_err(|error| format!("{:?}", error.as_inner()))?, module })
    }

    pub fn wgsl(&self) -> String {
        wgsl::write_string(&self.module, &self.info, wgsl::WriterFlags::empty()).unwrap()
    }

    pub fn msl(&self) -> String {
        let options = msl::Options { lang_version: (3, 0), ..Default::default() };
        msl::write_string(&self.module, &self.info, &options, &Default::default()).unwrap().0
    }

    pub fn hlsl(&self) -> String {
        let (mut text, options, pipeline) = (String::new(), Default::default(), Default::default());
        let mut writer = hlsl::Writer::new(&mut text, &options, &pipeline);
        writer.write(&self.module, &self.info, None).unwrap();
        text
    }

    /// The offsets and strides in blocks that are not those of WGSL without attributes.
    pub fn foreign_layouts(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (_, variable) in self.module.global_variables.iter() {
            if let AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate =
                variable.space
            {
                self.measure(variable.ty, &mut found);
            }
        }
        found
    }

    /// `SizeOf` and `AlignOf`, by the table in the WGSL specification's "Alignment and Size".
    fn measure(&self, ty: Handle<Type>, foreign: &mut Vec<String>) -> (u32, u32) {
        let vector = |len: naga::VectorSize, scalar: naga::Scalar| {
            let size = len as u32 * u32::from(scalar.width);
            (size, size.next_power_of_two())
        };
        match self.module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => {
                (scalar.width.into(), scalar.width.into())
            }
            TypeInner::Vector { size, scalar } => vector(size, scalar),
            TypeInner::Matrix { columns, rows, scalar } => {
                let (_, align) = vector(rows, scalar);
                (columns as u32 * align, align)
            }
            TypeInner::Array { base, size, stride } => {
                let (element, align) = self.measure(base, foreign);
                if stride != element.next_multiple_of(align) {
                    foreign.push(format!("stride {stride} for elements of {element} bytes"));
                }
                let len = if let naga::ArraySize::Constant(len) = size { len.get() } else { 1 };
                (len * stride, align)
            }
            TypeInner::Struct { ref members, .. } => {
                let (mut end, mut whole_align) = (0u32, 1);
                for member in members {
                    let (size, align) = self.measure(member.ty, foreign);
                    if member.offset != end.next_multiple_of(align) {
                        foreign.push(format!("offset {} after byte {end}", member.offset));
                    }
                    (end, whole_align) = (member.offset + size, whole_align.max(align));
                }
                (end.next_multiple_of(whole_align), whole_align)
            }
            ref other => panic!("{other:?} in a block"),
        }
    }
}
