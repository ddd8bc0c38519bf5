//! Shapes, linking and hot reload, through the run-time API.

mod corpus;
mod support;
