//! The DXIL reader.
