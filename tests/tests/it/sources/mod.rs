//! Shaders from source.

#[cfg(unix)]
mod cache;
mod constants;
#[cfg(feature = "wgsl")]
mod device;
#[cfg(feature = "sources")]
mod expansion;
#[cfg(unix)]
mod faults;
mod files;
mod folder;
mod hosts;
mod limits;
mod stages;
#[cfg(feature = "wgsl")]
mod wgsl;
