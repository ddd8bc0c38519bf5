//! The call graph. The instructions themselves are a disassembler's job.

use serde::Serialize;
use spirv_reflect::model::{BasicBlock, Function};
use spirv_reflect::spirv::Id;

use super::stream::{List, object};

pub fn function(function: &Function<'_>) -> impl Serialize {
    object! {
        id: function.id.0,
        name: &function.name,
        returns: function.returns.map(|ty| ty.id().index()),
        parameters: List(function.parameters.iter().map(|parameter| object! {
            name: &parameter.name,
            r#type: parameter.ty.map(|ty| ty.id().index()),
        })),
        calls: ids(&function.callees),
        blocks: List(function.blocks.iter().map(block)),
    }
}

fn block(block: &BasicBlock<'_>) -> impl Serialize {
    object! { label: block.label.0, successors: ids(&block.successors) }
}

fn ids(ids: &[Id]) -> impl Serialize {
    List(ids.iter().map(|id| id.0))
}
