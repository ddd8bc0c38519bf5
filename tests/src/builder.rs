//! Writes SPIR-V word by word, for modules that are too large or too odd to keep as fixtures.

use spirv_reflect::spirv::{
    Capability, Decoration, ExecutionMode, ExecutionModel, MAGIC, Op, StorageClass,
};

/// A SPIR-V 1.3 module in the making. Instructions go to their sections in any order.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    last_id: u32,
    /// Capabilities, memory model, entry points, modes, names, decorations, declarations and code.
    sections: [Vec<u32>; 8],
    /// The type `void`.
    pub void: u32,
    /// The type of a function without parameters or a result.
    pub procedure: u32,
    /// The type `uint`.
    pub uint: u32,
}

/// The words of a literal string.
pub fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect()
}

impl Builder {
    /// A shader module with the three types above, and no entry point yet.
    pub fn new() -> Self {
        let mut module = Self::default();
        module.global(Op::CAPABILITY, &[Capability::SHADER.0]);
        module.global(Op::MEMORY_MODEL, &[0, 1]);
        module.void = module.ty(Op::TYPE_VOID, &[]);
        module.procedure = module.ty(Op::TYPE_FUNCTION, &[module.void]);
        module.uint = module.ty(Op::TYPE_INT, &[32, 0]);
        module
    }

    /// A fresh id.
    pub fn id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn push(&mut self, section: usize, op: Op, operands: &[u32]) {
        let len = u16::try_from(operands.len() + 1).expect("an instruction of legal length");
        self.sections[section].push(u32::from(len) << 16 | op.0);
        self.sections[section].extend(operands);
    }

    /// Adds an instruction outside the functions.
    pub fn global(&mut self, op: Op, operands: &[u32]) {
        let section = match op {
            Op::CAPABILITY | Op::EXTENSION | Op::EXT_INST_IMPORT => 0,
            Op::MEMORY_MODEL => 1,
            Op::ENTRY_POINT => 2,
            Op::EXECUTION_MODE | Op::EXECUTION_MODE_ID => 3,
            Op::NAME | Op::MEMBER_NAME => 4,
            Op(71..=75) | Op::DECORATE_ID | Op::DECORATE_STRING => 5,
            _ => 6,
        };
        self.push(section, op, operands);
    }

    /// Adds an instruction to the code.
    pub fn code(&mut self, op: Op, operands: &[u32]) {
        self.push(7, op, operands);
    }

    /// Adds an instruction with a result to the code.
    pub fn compute(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let id = self.id();
        self.code(op, &[&[ty, id], operands].concat());
        id
    }

    /// Declares a type.
    pub fn ty(&mut self, op: Op, operands: &[u32]) -> u32 {
        let id = self.id();
        self.global(op, &[&[id], operands].concat());
        id
    }

    /// Declares a constant.
    pub fn constant(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let id = self.id();
        self.global(op, &[&[ty, id], operands].concat());
        id
    }

    /// Declares a `uint` constant.
    pub fn number(&mut self, value: u32) -> u32 {
        self.constant(Op::CONSTANT, self.uint, &[value])
    }

    /// Names an id.
    pub fn name(&mut self, id: u32, name: &str) {
        self.global(Op::NAME, &[vec![id], string(name)].concat());
    }

    /// Decorates an id.
    pub fn decorate(&mut self, id: u32, decoration: Decoration, operands: &[u32]) {
        self.global(Op::DECORATE, &[&[id, decoration.0], operands].concat());
    }

    /// Declares an array whose length is the constant `length`.
    pub fn array(&mut self, element: u32, length: u32, stride: u32) -> u32 {
        let array = self.ty(Op::TYPE_ARRAY, &[element, length]);
        self.decorate(array, Decoration::ARRAY_STRIDE, &[stride]);
        array
    }

    /// Declares a struct, given the type and the offset of each member.
    pub fn structure(&mut self, members: &[(u32, u32)]) -> u32 {
        let id = self.ty(Op::TYPE_STRUCT, &Vec::from_iter(members.iter().map(|member| member.0)));
        for (index, &(_, offset)) in members.iter().enumerate() {
            self.global(Op::MEMBER_DECORATE, &[id, index as u32, Decoration::OFFSET.0, offset]);
        }
        id
    }

    /// Declares a struct that is a block.
    pub fn block(&mut self, members: &[(u32, u32)]) -> u32 {
        let block = self.structure(members);
        self.decorate(block, Decoration::BLOCK, &[]);
        block
    }

    /// Declares a variable that holds `ty`.
    pub fn variable(&mut self, class: StorageClass, ty: u32) -> u32 {
        let pointer = self.ty(Op::TYPE_POINTER, &[class.0, ty]);
        self.constant(Op::VARIABLE, pointer, &[class.0])
    }

    /// Declares a storage buffer in set 0.
    pub fn buffer(&mut self, block: u32, binding: u32) -> u32 {
        let variable = self.variable(StorageClass::STORAGE_BUFFER, block);
        self.decorate(variable, Decoration::DESCRIPTOR_SET, &[0]);
        self.decorate(variable, Decoration::BINDING, &[binding]);
        variable
    }

    /// Adds a function of one block, without parameters or a result.
    pub fn function(&mut self, body: impl FnOnce(&mut Self)) -> u32 {
        let function = self.compute(Op::FUNCTION, self.void, &[0, self.procedure]);
        let label = self.id();
        self.code(Op::LABEL, &[label]);
        body(self);
        self.code(Op::RETURN, &[]);
        self.code(Op::FUNCTION_END, &[]);
        function
    }

    /// Makes a function an entry point.
    pub fn entry_point(
        &mut self,
        model: ExecutionModel,
        function: u32,
        name: &str,
        interface: &[u32],
    ) {
        self.global(
            Op::ENTRY_POINT,
            &[&[model.0, function], &string(name)[..], interface].concat(),
        );
        if model == ExecutionModel::GL_COMPUTE {
            self.global(Op::EXECUTION_MODE, &[function, ExecutionMode::LOCAL_SIZE.0, 1, 1, 1]);
        }
    }

    /// The finished module, with one more function as the compute shader `main`.
    pub fn finish_with_main(mut self, body: impl FnOnce(&mut Self)) -> Vec<u32> {
        let main = self.function(body);
        self.entry_point(ExecutionModel::GL_COMPUTE, main, "main", &[]);
        self.finish()
    }

    /// The finished module.
    pub fn finish(self) -> Vec<u32> {
        [vec![MAGIC, 0x0001_0300, 0, self.last_id + 1, 0], self.sections.concat()].concat()
    }
}
