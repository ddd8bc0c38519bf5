//! Variables, and the descriptors among them.

use serde::Serialize;
use spirv_reflect::model::Feedback;
use spirv_reflect::vocabulary::Access;
use spirv_reflect::{Binding, Count, Module, Slot, Variable};

use super::dxil;
use super::stream::{Text, object};
use super::types::{image, qualifiers};

pub fn variable(module: &Module, variable: Variable<'_>) -> impl Serialize {
    let feedback = Some(variable.feedback()).filter(|it| *it != Feedback::default());
    object! {
        name: variable.name(),
        r#type: variable.ty().id().index(),
        storage_class: Text(variable.storage_class()),
        qualifiers: qualifiers(variable.qualifiers()),
        location: variable.location(),
        component: variable.component(),
        blend_index: variable.blend_index(),
        built_in: variable.built_in().map(Text),
        semantic: variable.semantic(),
        user_type: variable.user_type(),
        feedback: feedback.map(|Feedback { buffer, stride, offset, stream }| {
            object! { buffer: buffer, stride: stride, offset: offset, stream: stream }
        }),
        dxil: module.dxil().map(|info| dxil::variable(info, variable)),
    }
}

pub fn binding(binding: Binding<'_>) -> impl Serialize {
    object! {
        name: binding.variable().name(),
        variable: binding.variable().index(),
        slot: slot(binding.slot()),
        kind: Text(binding.kind()),
        count: count(binding.count()),
        count_specialized: binding.is_count_specialized(),
        access: match binding.access() {
            Access::ReadOnly => "read only",
            Access::WriteOnly => "write only",
            Access::ReadWrite => "read write",
            Access::QueryOnly => "query only",
        },
        r#type: binding.element().id().index(),
        image: binding.image().map(image),
        input_attachment_index: binding.input_attachment_index(),
        counter: binding.counter().map(|counter| counter.variable().index()),
    }
}

pub fn slot(slot: Slot) -> impl Serialize {
    object! { set: slot.set, binding: slot.binding, class: slot.class.map(|class| class.letter()) }
}

pub fn count(count: Count) -> Option<u32> {
    match count {
        Count::Fixed(count) => Some(count),
        Count::Unbounded => None,
    }
}
