//! Prints types.

use spirv_reflect_core::Scalar;
use spirv_reflect_core::shape::MatrixOrder;

use crate::host::{HostStruct, HostType, Storage, primitive};

pub fn scalar(scalar: Scalar) -> String {
    primitive(scalar).unwrap_or_else(|| format!("__::{scalar:?}"))
}

/// The Rust type. `path` leads to the module that holds `structs`.
pub fn rust(ty: &HostType, structs: &[HostStruct], path: &str) -> String {
    match ty {
        HostType::Unit => "()".to_owned(),
        HostType::Scalar(kind) => scalar(*kind),
        HostType::Vector { math: Some(math), .. } | HostType::Matrix { math: Some(math), .. } => {
            math.clone()
        }
        HostType::Vector { scalar: kind, len, .. } => format!("[{}; {len}]", scalar(*kind)),
        &HostType::Matrix { scalar: kind, vectors, len, stride, order, storage, .. } => {
            let stored = array(&format!("[{}; {len}]", scalar(kind)), vectors, stride, storage);
            if order == MatrixOrder::Rows { format!("__::RowMajor<{stored}>") } else { stored }
        }
        HostType::Array { element, len, stride, storage } => {
            array(&rust(element, structs, path), *len, *stride, *storage)
        }
        HostType::Address(pointee) => {
            format!("__::DeviceAddress<{}>", rust(pointee, structs, path))
        }
        HostType::Packed(format) => match format.storage() {
            (kind, 1, _) => scalar(kind),
            (kind, len, _) => format!("[{}; {len}]", scalar(kind)),
        },
        HostType::Struct(id) => format!("{path}{}", structs[id.0].name),
    }
}

fn array(element: &str, len: u32, stride: u32, storage: Option<Storage>) -> String {
    match storage {
        None => format!("[{element}; {len}]"),
        Some(Storage { unit: 4, size }) if stride == 16 && size == u64::from(len) * 16 => {
            format!("__::Strided<{element}, {len}>")
        }
        Some(Storage { unit, size }) => {
            let word =
                if unit == 16 { "__::Aligned16".to_owned() } else { format!("u{}", unit * 8) };
            format!("__::Strided<{element}, {len}, {stride}, [{word}; {}]>", size / unit)
        }
    }
}

/// The type in the notation of the facade's `Fields`.
pub fn described(ty: &HostType) -> String {
    let vector = |kind: Scalar, len: u32| {
        format!("{len}/{}*{}", kind.size(), described(&HostType::Scalar(kind)))
    };
    match ty {
        HostType::Unit => vector(Scalar::U8, 0),
        HostType::Scalar(kind) => scalar(*kind).trim_start_matches("__::").to_owned(),
        HostType::Vector { scalar, len, .. } => vector(*scalar, *len),
        HostType::Matrix { scalar, vectors, len, stride, .. } => {
            format!("{vectors}/{stride}*{}", vector(*scalar, *len))
        }
        HostType::Array { element, len, stride, .. } => {
            format!("{len}/{stride}*{}", described(element))
        }
        HostType::Address(_) => "&".to_owned(),
        HostType::Packed(format) => match format.storage() {
            (kind, 1, _) => described(&HostType::Scalar(kind)),
            (kind, len, _) => vector(kind, len),
        },
        HostType::Struct(id) => format!("#{}", id.0),
    }
}

/// The math crate's type inside `ty`, and the size that it must have.
pub fn math(ty: &HostType) -> Option<(&str, u32)> {
    match ty.innermost() {
        HostType::Vector { scalar, len, math } => Some((math.as_deref()?, len * scalar.size())),
        HostType::Matrix { vectors, stride, math, .. } => {
            Some((math.as_deref()?, vectors * stride))
        }
        HostType::Address(pointee) => math(pointee),
        _ => None,
    }
}
