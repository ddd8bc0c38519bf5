//! Shaders from source.

#[cfg(unix)]
mod cache;
mod constants;
#[cfg(unix)]
mod faults;
mod files;
mod folder;
mod stages;
#[cfg(feature = "wgsl")]
mod wgsl;
