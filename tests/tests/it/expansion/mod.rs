//! The macro's output, used as a program would use it. Expected offsets are the fixtures' own.

mod comments;
mod conversions;
mod engines;
mod fields;
mod forms;
mod layout;
mod matrices;
mod names;
mod options;
mod own_types;
mod pipelines;
mod sdl3;
mod sets;
mod snapshots;
mod stored;
mod uploads;
mod usage;

/// The `f32` at `offset`.
fn float_at(bytes: &[u8], offset: usize) -> f32 {
    bytemuck::pod_read_unaligned(&bytes[offset..offset + 4])
}
