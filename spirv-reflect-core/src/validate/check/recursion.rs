//! No entry point reaches a cycle of calls.

use std::collections::HashSet;

use super::{Checker, Rule};
use crate::spirv::Op;

impl Checker<'_> {
    /// A depth-first walk with a stack of its own, which reads each function once.
    pub(super) fn recursion(&self) {
        let (mut entered, mut finished) = (HashSet::new(), HashSet::new());
        // Each function in progress, and the place of its next instruction.
        let mut stack: Vec<(u32, u32)> = Vec::new();
        let body = |id| {
            self.definitions.get(id).filter(|it| it.op() == Op::FUNCTION).map(|it| (id, it.end()))
        };
        for entry in &self.module.entry_points {
            let function = self.module.words[entry.origin as usize + 2];
            if entered.insert(function)
                && let Some(body) = body(function)
            {
                stack.push(body);
            }
            while let Some((function, at)) = stack.pop() {
                let next = self
                    .module
                    .origin(at)
                    .filter(|it| !matches!(it.op(), Op::FUNCTION | Op::FUNCTION_END));
                let Some(instruction) = next else {
                    finished.insert(function);
                    continue;
                };
                stack.push((function, instruction.end()));
                let (Op::FUNCTION_CALL, &[_, _, _, callee, ..]) =
                    (instruction.op(), instruction.words)
                else {
                    continue;
                };
                let Some(body) = body(callee) else { continue };
                if entered.insert(callee) {
                    stack.push(body);
                } else if !finished.contains(&callee) && !self.is_full() {
                    let (caller, callee) = (self.name(function), self.name(callee));
                    let message = format!("{caller} calls {callee}, which is already being called");
                    self.report(Rule::Recursion, instruction, message);
                }
            }
        }
    }
}
