//! Checks, device requirements, and files that are not shaders.

mod corpus;
mod files;
mod layouts;
mod requirements;
mod rules;
