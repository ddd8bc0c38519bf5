//! The tests of the library, the macro and the command.

mod check;
mod command_line;
mod corpus;
mod dxil;
mod expansion;
mod link;
mod manual;
mod mutations;
mod outside;
mod reader;
mod sources;

use spirv_reflect_tests::allocations::Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
