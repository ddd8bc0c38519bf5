//! Writes the types, constants, expressions, loops and functions that the new code is made of.

use super::PortableFault;
use super::definitions::Definitions;
use super::{HashMap, HashSet};
use crate::model::Module;
use crate::spirv::{Capability, Decoration, Editor, Id, Op, StorageClass};
use crate::vocabulary::{Scalar, ScalarClass, limits};

pub(super) struct Builder<'m> {
    pub editor: Editor,
    pub definitions: &'m Definitions<'m>,
    /// From SPIR-V 1.5 on, a function's variable may have no type that has a layout.
    pub never_local: HashSet<Id>,
    pub has_int64: bool,
    /// The types that may be declared only once, and our pointers, by opcode and operands.
    types: HashMap<Vec<u32>, Id>,
    scalars: Vec<(Scalar, Id)>,
    constants: HashMap<u32, Id>,
}

impl<'m> Builder<'m> {
    pub fn new(module: &Module, definitions: &'m Definitions<'m>) -> Self {
        let mut types = HashMap::with_capacity_and_hasher(module.types().len(), Default::default());
        for this in module.walk_until(module.functions_start) {
            if let op @ (Op::TYPE_VOID
            | Op::TYPE_BOOL
            | Op::TYPE_INT
            | Op::TYPE_FLOAT
            | Op::TYPE_VECTOR
            | Op::TYPE_FUNCTION) = this.op()
                && let [_, id, operands @ ..] = this.words
            {
                types.insert([&[op.0], operands].concat(), Id(*id));
            }
        }
        let editor = Editor::new(module.words(), definitions.bound());
        Self {
            editor,
            definitions,
            never_local: HashSet::default(),
            has_int64: module.capabilities().any(|it| it == Capability::INT64),
            types,
            scalars: Vec::new(),
            constants: HashMap::default(),
        }
    }

    pub fn check_size(&self) -> Result<(), PortableFault> {
        let fits =
            self.editor.size() <= limits::MODULE_BYTES && self.editor.bound() <= limits::ID_BOUND;
        if fits { Ok(()) } else { Err(PortableFault::TooLarge) }
    }

    fn declare(&mut self, op: Op, operands: &[u32]) -> Id {
        let id = self.editor.fresh_id();
        self.editor.add_type(op, id, operands);
        id
    }

    /// `key` is the opcode and then the operands.
    fn unique_type(&mut self, key: &[u32]) -> Id {
        if let Some(&id) = self.types.get(key) {
            return id;
        }
        let id = self.declare(Op(key[0]), &key[1..]);
        self.types.insert(key.to_vec(), id);
        id
    }

    pub fn void(&mut self) -> Id {
        self.unique_type(&[Op::TYPE_VOID.0])
    }

    pub fn scalar(&mut self, scalar: Scalar) -> Id {
        if let Some(&(_, id)) = self.scalars.iter().find(|known| known.0 == scalar) {
            return id;
        }
        let bits = scalar.size() * 8;
        let id = match scalar.class() {
            ScalarClass::Bool => self.unique_type(&[Op::TYPE_BOOL.0]),
            ScalarClass::Float => self.unique_type(&[Op::TYPE_FLOAT.0, bits]),
            ScalarClass::Signed => self.unique_type(&[Op::TYPE_INT.0, bits, 1]),
            ScalarClass::Unsigned => self.unique_type(&[Op::TYPE_INT.0, bits, 0]),
        };
        self.scalars.push((scalar, id));
        id
    }

    pub fn vector(&mut self, scalar: Scalar, len: u32) -> Id {
        let lane = self.scalar(scalar);
        self.unique_type(&[Op::TYPE_VECTOR.0, lane.0, len])
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.unique_type(&[Op::TYPE_POINTER.0, class.0, pointee.0])
    }

    /// Without a length, a runtime array.
    pub fn array(&mut self, element: Id, len: Option<u32>, stride: u32) -> Id {
        let id = match len.map(|len| self.constant(len)) {
            Some(len) => self.declare(Op::TYPE_ARRAY, &[element.0, len.0]),
            None => self.declare(Op::TYPE_RUNTIME_ARRAY, &[element.0]),
        };
        self.editor.add(Op::DECORATE, &[id.0, Decoration::ARRAY_STRIDE.0, stride]);
        id
    }

    /// Each member is an offset and a type.
    pub fn structure(&mut self, members: &[(u32, Id)]) -> Result<Id, PortableFault> {
        if members.len() > limits::STRUCT_MEMBERS as usize {
            return Err(PortableFault::TooLarge);
        }
        let types: Vec<u32> = members.iter().map(|(_, ty)| ty.0).collect();
        let id = self.declare(Op::TYPE_STRUCT, &types);
        for (index, &(offset, _)) in (0..).zip(members) {
            self.editor.add(Op::MEMBER_DECORATE, &[id.0, index, Decoration::OFFSET.0, offset]);
        }
        self.check_size().map(|()| id)
    }

    /// A `u32`.
    pub fn constant(&mut self, value: u32) -> Id {
        let ty = self.scalar(Scalar::U32);
        *self.constants.entry(value).or_insert_with(|| {
            let id = self.editor.fresh_id();
            self.editor.add(Op::CONSTANT, &[ty.0, id.0, value]);
            id
        })
    }

    /// Pushes an instruction whose result has the type `ty`.
    pub fn value(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.editor.fresh_id();
        self.editor.push_value(op, ty, id, operands);
        id
    }

    /// A composite of `parts`.
    pub fn construct(&mut self, ty: Id, parts: &[u32]) -> Result<Id, PortableFault> {
        const OTHER_WORDS: usize = 3;
        if parts.len() + OTHER_WORDS > usize::from(u16::MAX) {
            return Err(PortableFault::TooLarge);
        }
        self.check_size().map(|()| self.value(Op::COMPOSITE_CONSTRUCT, ty, parts))
    }

    /// Pushes an instruction whose result is a scalar.
    pub fn scalar_value(&mut self, op: Op, scalar: Scalar, operands: &[u32]) -> Id {
        let ty = self.scalar(scalar);
        self.value(op, ty, operands)
    }

    /// `left op right` on `u32`.
    pub fn arithmetic(&mut self, left: Id, op: Op, right: u32) -> Id {
        if let (Op::I_ADD, 0) | (Op::I_MUL, 1) = (op, right) {
            return left;
        }
        let right = self.constant(right);
        self.scalar_value(op, Scalar::U32, &[left.0, right.0])
    }

    /// `left op right` on `u32`, as a Boolean.
    pub fn compare(&mut self, left: Id, op: Op, right: u32) -> Id {
        let right = self.constant(right);
        self.scalar_value(op, Scalar::Bool, &[left.0, right.0])
    }

    /// A variable of the function, which must have no other code yet.
    pub fn local(&mut self, ty: Id) -> Id {
        let pointer = self.pointer(StorageClass::FUNCTION, ty);
        self.value(Op::VARIABLE, pointer, &[StorageClass::FUNCTION.0])
    }

    /// Points at an element, of the type `ty`, of an array that is a [`local`](Self::local).
    pub fn local_element(&mut self, array: Id, index: Id, ty: Id) -> Id {
        let pointer = self.pointer(StorageClass::FUNCTION, ty);
        self.value(Op::ACCESS_CHAIN, pointer, &[array.0, index.0])
    }

    /// A loop whose `body` is given each index below `len`, and must not branch.
    pub fn for_each(
        &mut self,
        len: u32,
        body: impl FnOnce(&mut Self, Id) -> Result<(), PortableFault>,
    ) -> Result<(), PortableFault> {
        let [entry, header, inside, latch, exit, next] = [(); 6].map(|()| self.editor.fresh_id().0);
        let (zero, one, uint) = (self.constant(0), self.constant(1), self.scalar(Scalar::U32));
        self.go_to(entry);
        self.go_to(header);
        let index = self.value(Op::PHI, uint, &[zero.0, entry, next, latch]);
        let goes_on = self.compare(index, Op::U_LESS_THAN, len);
        self.editor.push(Op::LOOP_MERGE, &[exit, latch, 0]);
        self.editor.push(Op::BRANCH_CONDITIONAL, &[goes_on.0, inside, exit]);
        self.editor.push(Op::LABEL, &[inside]);
        body(self, index)?;
        self.go_to(latch);
        self.editor.push_value(Op::I_ADD, uint, Id(next), &[index.0, one.0]);
        self.editor.push(Op::BRANCH, &[header]);
        self.editor.push(Op::LABEL, &[exit]);
        Ok(())
    }

    fn go_to(&mut self, label: u32) {
        self.editor.push(Op::BRANCH, &[label]);
        self.editor.push(Op::LABEL, &[label]);
    }

    /// Adds a function to the module. `body` is given its parameters, and gives its result if it
    /// has one.
    pub fn function(
        &mut self,
        result: Id,
        parameters: &[Id],
        body: impl FnOnce(&mut Self, &[Id]) -> Result<Option<Id>, PortableFault>,
    ) -> Result<Id, PortableFault> {
        let mut signature = vec![Op::TYPE_FUNCTION.0, result.0];
        signature.extend(parameters.iter().map(|ty| ty.0));
        let signature = self.unique_type(&signature);
        let start = self.editor.mark();
        let function = self.value(Op::FUNCTION, result, &[0, signature.0]);
        let parameters: Vec<Id> =
            parameters.iter().map(|&ty| self.value(Op::FUNCTION_PARAMETER, ty, &[])).collect();
        let label = self.editor.fresh_id();
        self.editor.push(Op::LABEL, &[label.0]);
        match body(self, &parameters)? {
            Some(value) => self.editor.push(Op::RETURN_VALUE, &[value.0]),
            None => self.editor.push(Op::RETURN, &[]),
        }
        self.editor.push(Op::FUNCTION_END, &[]);
        self.editor.move_function_to_end(start);
        self.check_size().map(|()| function)
    }

    pub fn call(&mut self, function: Id, result: Id, arguments: &[Id]) -> Id {
        let operands: Vec<u32> = [&function].into_iter().chain(arguments).map(|id| id.0).collect();
        self.value(Op::FUNCTION_CALL, result, &operands)
    }
}
