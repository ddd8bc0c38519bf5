//! Shapes, linking and hot reload, through the run-time API.

mod bindings;
mod blocks;
mod by_name;
mod constants;
mod corpus;
mod doubts;
mod dxil;
mod groups;
mod matrices;
mod order;
mod properties;
mod rays;
mod reload;
mod scale;
mod shapes;
mod stages;
mod steps;
mod support;
