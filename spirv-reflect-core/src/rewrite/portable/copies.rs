//! Spells out `OpCopyLogical`, which naga lacks. From SPIR-V 1.4 on, compilers use it to move a
//! value between a block's type and the same type without a layout.

use super::HashMap;
use super::PortableFault;
use super::builder::Builder;
use super::definitions::type_id;
use crate::model::{Module, Type, TypeKind};
use crate::spirv::{Id, Op};

/// A longer array is copied by a loop.
const UNROLLED_LEN: u32 = 16;

const INVALID: PortableFault = PortableFault::Instruction(Op::COPY_LOGICAL);

pub(super) struct Copies<'m> {
    types: HashMap<Id, Type<'m>>,
    /// The function that converts from one type to another.
    converters: HashMap<(Id, Id), Id>,
}

impl<'m> Copies<'m> {
    pub fn new(module: &'m Module) -> Self {
        let types = module.types().filter_map(|ty| Some((type_id(ty).ok()?, ty))).collect();
        Self { types, converters: HashMap::default() }
    }

    /// The module's own `value`, as the type `to`.
    pub fn copy(
        &mut self,
        builder: &mut Builder<'_>,
        value: Id,
        to: Id,
    ) -> Result<Id, PortableFault> {
        let from = builder.definitions.type_of(value).ok_or(INVALID)?;
        match (self.types.get(&from), self.types.get(&to)) {
            (Some(&from), Some(&to)) => self.convert(builder, value, from, to),
            _ => Err(INVALID),
        }
    }

    fn convert(
        &mut self,
        builder: &mut Builder<'_>,
        value: Id,
        from: Type<'m>,
        to: Type<'m>,
    ) -> Result<Id, PortableFault> {
        let ids = (type_id(from)?, type_id(to)?);
        if ids.0 == ids.1 {
            return Ok(value);
        }
        if !self.converters.contains_key(&ids) {
            let converter = builder.function(ids.1, &[ids.0], |builder, given| {
                self.convert_parts(builder, given[0], from, to).map(Some)
            })?;
            self.converters.insert(ids, converter);
        }
        Ok(builder.call(self.converters[&ids], ids.1, &[value]))
    }

    fn convert_parts(
        &mut self,
        builder: &mut Builder<'_>,
        value: Id,
        from: Type<'m>,
        to: Type<'m>,
    ) -> Result<Id, PortableFault> {
        let pairs: Vec<_> = match (from.kind(), to.kind()) {
            (TypeKind::Struct, TypeKind::Struct) => {
                from.members().zip(to.members()).map(|(from, to)| (from.ty(), to.ty())).collect()
            }
            (TypeKind::Array { element: source, len, .. }, TypeKind::Array { element, .. }) => {
                let elements = (from.module.ty(source), to.module.ty(element));
                let arrays = [type_id(from)?, type_id(to)?];
                if len > UNROLLED_LEN && !arrays.iter().any(|ty| builder.never_local.contains(ty)) {
                    return self.convert_in_loop(builder, value, arrays, elements, len);
                }
                vec![elements; u16::try_from(len).map_err(|_| PortableFault::TooLarge)?.into()]
            }
            _ => return Err(INVALID),
        };
        let mut parts = Vec::with_capacity(pairs.len());
        for (index, (from, to)) in (0..).zip(pairs) {
            let part = builder.value(Op::COMPOSITE_EXTRACT, type_id(from)?, &[value.0, index]);
            parts.push(self.convert(builder, part, from, to)?.0);
        }
        builder.construct(type_id(to)?, &parts)
    }

    fn convert_in_loop(
        &mut self,
        builder: &mut Builder<'_>,
        value: Id,
        arrays: [Id; 2],
        (from, to): (Type<'m>, Type<'m>),
        len: u32,
    ) -> Result<Id, PortableFault> {
        let [source, target] = arrays.map(|ty| builder.local(ty));
        builder.editor.push(Op::STORE, &[source.0, value.0]);
        builder.for_each(len, |builder, index| {
            let pointer = builder.local_element(source, index, type_id(from)?);
            let element = builder.value(Op::LOAD, type_id(from)?, &[pointer.0]);
            let element = self.convert(builder, element, from, to)?;
            let pointer = builder.local_element(target, index, type_id(to)?);
            builder.editor.push(Op::STORE, &[pointer.0, element.0]);
            Ok(())
        })?;
        Ok(builder.value(Op::LOAD, arrays[1], &[target.0]))
    }
}
