//! Functions, basic blocks and the call graph, for tools. Nothing here is computed unasked.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::model::{EntryPoint, Module, Type, TypeId};
use crate::spirv::instruction::split_string;
use crate::spirv::{Id, Instruction, Op, Operand};

/// The functions of a module and the calls between them. See [`Module::call_graph`].
#[derive(Clone, Debug)]
pub struct CallGraph<'m> {
    module: &'m Module,
    functions: Vec<Function<'m>>,
    /// The position of each function, by id.
    positions: HashMap<u32, u32>,
}

/// A function.
#[derive(Clone, Debug)]
pub struct Function<'m> {
    /// Its id.
    pub id: Id,
    /// The name that the compiler gave it.
    pub name: Option<Cow<'m, str>>,
    /// The type that it returns, if the model has it.
    pub returns: Option<Type<'m>>,
    /// Its parameters.
    pub parameters: Vec<Parameter<'m>>,
    /// Its basic blocks, the entry block first. None if it is imported.
    pub blocks: Vec<BasicBlock<'m>>,
    /// The functions that it calls, each once.
    pub callees: Vec<Id>,
    /// The functions that call it, each once.
    pub callers: Vec<Id>,
}

/// A parameter of a [`Function`].
#[derive(Clone, Debug)]
pub struct Parameter<'m> {
    /// Its id.
    pub id: Id,
    /// The name that the compiler gave it.
    pub name: Option<Cow<'m, str>>,
    /// Its type, if the model has it.
    pub ty: Option<Type<'m>>,
}

/// A run of instructions with one entry and one exit.
#[derive(Clone, Debug)]
pub struct BasicBlock<'m> {
    /// The id of its label.
    pub label: Id,
    /// The instructions after the label.
    pub instructions: Vec<Instruction<'m>>,
    /// The labels that it may branch to, as its last instruction lists them.
    pub successors: Vec<Id>,
}

impl Module {
    /// Walks the SPIR-V code for its functions. Empty for DXIL.
    pub fn call_graph(&self) -> CallGraph<'_> {
        let mut functions = read_functions(self);
        let mut positions = HashMap::new();
        for (position, function) in functions.iter().enumerate() {
            positions.insert(function.id.0, position as u32);
        }
        for caller in 0..functions.len() {
            let id = functions[caller].id;
            for callee in std::mem::take(&mut functions[caller].callees) {
                if let Some(&position) = positions.get(&callee.0)
                    && functions[position as usize].callers.last() != Some(&id)
                {
                    functions[position as usize].callers.push(id);
                    functions[caller].callees.push(callee);
                }
            }
        }
        CallGraph { module: self, functions, positions }
    }
}

impl<'m> CallGraph<'m> {
    /// The functions, in the module's order.
    pub fn functions(&self) -> &[Function<'m>] {
        &self.functions
    }

    /// The function with this id.
    pub fn function(&self, id: Id) -> Option<&Function<'m>> {
        self.position(id).map(|position| &self.functions[position])
    }

    /// The function in which an entry point starts.
    pub fn root(&self, entry: EntryPoint<'_>) -> Option<&Function<'m>> {
        self.function(Id(entry.instruction()?.words[2]))
    }

    /// The entry points whose call trees hold the function with this id.
    pub fn entry_points_reaching(&self, id: Id) -> Vec<EntryPoint<'m>> {
        self.entry_points_reaching_any(vec![id])
    }

    pub(crate) fn entry_points_reaching_any(&self, mut pending: Vec<Id>) -> Vec<EntryPoint<'m>> {
        let mut reaches = vec![false; self.functions.len()];
        while let Some(id) = pending.pop() {
            if let Some(position) = self.position(id)
                && !std::mem::replace(&mut reaches[position], true)
            {
                pending.extend_from_slice(&self.functions[position].callers);
            }
        }
        let mut entry_points = Vec::new();
        for entry in self.module.entry_points() {
            if self
                .root(entry)
                .and_then(|root| self.position(root.id))
                .is_some_and(|at| reaches[at])
            {
                entry_points.push(entry);
            }
        }
        entry_points
    }

    fn position(&self, id: Id) -> Option<usize> {
        self.positions.get(&id.0).map(|&position| position as usize)
    }
}

/// The callees are left as one for each call.
fn read_functions(module: &Module) -> Vec<Function<'_>> {
    let (mut types, mut names) = (HashMap::new(), HashMap::new());
    for ty in module.types() {
        if let Some(declaration) = ty.instruction() {
            types.insert(declaration.words[1], ty.id().0);
        }
    }
    let ty = |id| types.get(&id).map(|&index| module.ty(TypeId(index)));
    // Taking each name once keeps the work linear, even if an id is defined again and again.
    let take_name = |names: &mut HashMap<u32, u32>, id| {
        let name = module.origin(names.remove(&id)?)?;
        Some(split_string(&name.words[2..]).0)
    };
    let mut functions = Vec::new();
    let mut open: Option<Function<'_>> = None;
    for this in module.instructions() {
        match (this.op(), this.words, &mut open) {
            (Op::NAME, &[_, id, ..], _) => _ = names.insert(id, this.at),
            (Op::FUNCTION, &[_, returns, id, ..], _) => {
                functions.extend(open.replace(Function {
                    id: Id(id),
                    name: take_name(&mut names, id),
                    returns: ty(returns),
                    parameters: Vec::new(),
                    blocks: Vec::new(),
                    callees: Vec::new(),
                    callers: Vec::new(),
                }));
            }
            (Op::FUNCTION_END, ..) => functions.extend(open.take()),
            (Op::FUNCTION_PARAMETER, &[_, of, id, ..], Some(function)) => {
                let name = take_name(&mut names, id);
                function.parameters.push(Parameter { id: Id(id), name, ty: ty(of) });
            }
            (Op::LABEL, &[_, id, ..], Some(function)) => {
                let (instructions, successors) = (Vec::new(), Vec::new());
                function.blocks.push(BasicBlock { label: Id(id), instructions, successors });
            }
            (_, _, Some(function)) => function.add(this),
            _ => {}
        }
    }
    functions
}

impl<'m> Function<'m> {
    fn add(&mut self, this: Instruction<'m>) {
        let Some(block) = self.blocks.last_mut() else { return };
        block.instructions.push(this);
        let (targets, skipped) = match this.op() {
            Op::BRANCH => (&mut block.successors, 0),
            Op::BRANCH_CONDITIONAL | Op::SWITCH => (&mut block.successors, 1),
            // Operands that are no functions are dropped later.
            Op::FUNCTION_CALL
            | Op::COOPERATIVE_MATRIX_PER_ELEMENT_OP_NV
            | Op::COOPERATIVE_MATRIX_REDUCE_NV
            | Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV => (&mut self.callees, 0),
            _ => return,
        };
        for operand in this.operands().skip(skipped) {
            if let Operand::Id(id) = operand {
                targets.push(id);
            }
        }
    }
}
