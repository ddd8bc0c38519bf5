//! No entry point reaches a cycle of calls.

use std::collections::HashSet;

use super::{Checker, Rule};
use crate::spirv::{Op, Walk};

impl Checker<'_> {
    /// A depth-first walk with a stack of its own, which reads each function once.
    pub(super) fn recursion(&self) {
        let (mut entered, mut finished) = (HashSet::new(), HashSet::new());
        // Each function in progress, and the code from its next instruction on.
        let mut stack: Vec<(u32, Walk<'_>)> = Vec::new();
        let words = &self.module.words;
        let body = |id| {
            let function = self.definitions.get(id).filter(|it| it.op() == Op::FUNCTION)?;
            Some((id, Walk::new(words, function.end(), words.len() as u32)))
        };
        for entry in &self.module.entry_points {
            let function = words[entry.origin as usize + 2];
            if entered.insert(function)
                && let Some(body) = body(function)
            {
                stack.push(body);
            }
            while let Some((function, mut code)) = stack.pop() {
                let next = code.find(|it| {
                    matches!(it.op(), Op::FUNCTION_CALL | Op::FUNCTION | Op::FUNCTION_END)
                });
                let Some(instruction) = next.filter(|it| it.op() == Op::FUNCTION_CALL) else {
                    finished.insert(function);
                    continue;
                };
                stack.push((function, code));
                let &[_, _, _, callee, ..] = instruction.words else { continue };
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
