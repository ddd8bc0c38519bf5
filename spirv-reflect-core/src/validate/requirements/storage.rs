//! 8- and 16-bit values in an interface. With `Int8`, `Int16` or `Float16`, a module need not
//! declare the storage capabilities, but the device needs their features all the same.

use super::needs::OwnedRequirements;
use crate::model::{Module, Type, TypeKind};
use crate::spirv::StorageClass;
use crate::vocabulary::DescriptorKind;

/// The features for 8-bit and for 16-bit values.
fn features(class: StorageClass) -> [Option<&'static str>; 2] {
    match class {
        StorageClass::STORAGE_BUFFER
        | StorageClass::PHYSICAL_STORAGE_BUFFER
        | StorageClass::SHADER_RECORD_BUFFER_KHR => {
            [Some("storageBuffer8BitAccess"), Some("storageBuffer16BitAccess")]
        }
        StorageClass::UNIFORM => {
            [Some("uniformAndStorageBuffer8BitAccess"), Some("uniformAndStorageBuffer16BitAccess")]
        }
        StorageClass::PUSH_CONSTANT => {
            [Some("storagePushConstant8"), Some("storagePushConstant16")]
        }
        StorageClass::INPUT | StorageClass::OUTPUT => [None, Some("storageInputOutput16")],
        _ => [None; 2],
    }
}

impl OwnedRequirements {
    pub(super) fn add_narrow_storage(&mut self, module: &Module) {
        // Untyped pointers may access narrow values in whole words, which needs no feature.
        if self.features.contains(&"shaderUntypedPointers") {
            return;
        }
        let is_narrow = |ty: Type| matches!(ty.kind(), TypeKind::Scalar(it) if it.size() < 4);
        if !module.types().any(is_narrow) {
            return;
        }
        // For each type, the sizes of its scalars ORed together.
        let mut sizes: Vec<u32> = Vec::with_capacity(module.types.len());
        for record in &module.types {
            let mut own = 0;
            match record.kind {
                TypeKind::Scalar(scalar)
                | TypeKind::Vector { scalar, .. }
                | TypeKind::Matrix { scalar, .. } => {
                    own = scalar.size();
                }
                TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
                    own = sizes[element.index()];
                }
                TypeKind::Struct => {
                    for member in &module.members[record.members.range()] {
                        own |= sizes[member.ty.index()];
                    }
                }
                _ => {}
            }
            sizes.push(own);
        }

        for variable in &module.variables {
            let class = match variable.descriptor {
                Some(it) if it.kind == DescriptorKind::StorageBuffer => {
                    StorageClass::STORAGE_BUFFER
                }
                _ => variable.storage_class,
            };
            self.add_sizes(class, sizes[variable.ty.index()]);
        }
        for record in &module.types {
            if let TypeKind::Pointer {
                storage_class: class @ StorageClass::PHYSICAL_STORAGE_BUFFER,
                pointee: Some(pointee),
                ..
            } = record.kind
            {
                self.add_sizes(class, sizes[pointee.index()]);
            }
        }
    }

    fn add_sizes(&mut self, class: StorageClass, sizes: u32) {
        let [bytes, halves] = features(class);
        if let (1.., Some(feature)) = (sizes & 1, bytes) {
            self.add_member(feature);
        }
        if let (1.., Some(feature)) = (sizes & 2, halves) {
            self.add_member(feature);
        }
    }
}
