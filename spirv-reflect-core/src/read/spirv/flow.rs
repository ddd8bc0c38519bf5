//! Follows pointers and handles back to their variables.
//!
//! Most come from one variable, and their uses are recorded at once. The rest (parameters, return
//! values, phis, combined images) are nodes: what is done with a node is done with each of its
//! sources, in the function that passes that source on.

use super::ids::Touched;
use super::{Def, Reader};
use crate::model::Usage;

/// Whatever the variable's declaration allows: the use by an instruction that is not understood.
pub(super) const ANY_USE: Usage = Usage::from_bits_retain(1 << 7);

#[derive(Default)]
pub(super) struct Flow {
    pub functions: Vec<FunctionFlow>,
    /// What each function does, function after function.
    pub events: Vec<Event>,
    /// The first event of the function in hand.
    pub first_event: u32,
    nodes: Vec<FlowNode>,
    edges: Vec<Edge>,
    /// The ids of the parameters of all functions.
    pub parameters: Vec<u32>,
    /// Edges to and from functions, which may not have been seen yet.
    links: Vec<CallEdge>,
}

pub(super) struct FunctionFlow {
    pub events: std::ops::Range<u32>,
    pub parameters: std::ops::Range<u32>,
    /// The node of the handle that it returns.
    pub result: Option<u32>,
    /// The number of the last entry point that reached it, from 1.
    pub visitor: u32,
    /// The function under it on the stack of those to visit.
    pub below: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Nothing,
    Use {
        variable: u32,
        part: Touched,
        usage: Usage,
    },
    /// The word position of an `OpFunctionCall`.
    Call {
        at: u32,
    },
    /// An operand that calls a function if it names one.
    MayCall {
        id: u32,
    },
}

struct FlowNode {
    usage: Usage,
    last_edge: Option<u32>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The id of the source.
    source: u32,
    /// Where the use goes if the source is a variable.
    event: u32,
    previous: Option<u32>,
}

enum CallEdge {
    Argument { callee: u32, position: u32, argument: u32, event: u32 },
    Result { callee: u32, node: u32 },
}

impl Flow {
    pub fn add_node(&mut self) -> u32 {
        self.nodes.push(FlowNode { usage: Usage::empty(), last_edge: None });
        self.nodes.len() as u32 - 1
    }

    /// Makes the value with the id `source` a source of `node`.
    pub fn add_source(&mut self, node: u32, source: u32) {
        let event = self.reserve_event();
        self.add_edge(node, source, event);
    }

    pub fn add_argument(&mut self, callee: u32, position: u32, argument: u32) {
        let event = self.reserve_event();
        self.links.push(CallEdge::Argument { callee, position, argument, event });
    }

    pub fn add_result(&mut self, callee: u32, node: u32) {
        self.links.push(CallEdge::Result { callee, node });
    }

    fn reserve_event(&mut self) -> u32 {
        self.events.push(Event::Nothing);
        self.events.len() as u32 - 1
    }

    fn add_edge(&mut self, node: u32, source: u32, event: u32) {
        let previous = self.nodes[node as usize].last_edge.replace(self.edges.len() as u32);
        self.edges.push(Edge { source, event, previous });
    }
}

impl Reader<'_> {
    /// Records that the function in hand does something with what `def` leads to.
    #[inline(always)]
    pub(super) fn touch(&mut self, def: Def, usage: Usage) {
        match def {
            Def::Variable { index, part, .. } => self.record_use(index, part, usage),
            Def::Node { index, .. } => {
                self.flow.nodes[index as usize].usage |= usage.union(Usage::STATIC);
            }
            _ => {}
        }
    }

    /// Records that it names what `def` leads to, without touching a member.
    #[inline(always)]
    pub(super) fn mention(&mut self, def: Def) {
        match def {
            Def::Variable { index, .. } => self.record_use(index, Touched::NONE, Usage::empty()),
            _ => self.touch(def, Usage::empty()),
        }
    }

    #[inline(always)]
    fn record_use(&mut self, variable: u32, part: Touched, usage: Usage) {
        let last = &mut self.variables[variable as usize].last_event;
        if *last >= self.flow.first_event
            && let Some(Event::Use { part: earlier, usage: so_far, .. }) =
                self.flow.events.get_mut(*last as usize)
            && *earlier == part
        {
            *so_far |= usage;
            return;
        }
        *last = self.flow.events.len() as u32;
        self.flow.events.push(Event::Use { variable, part, usage });
    }

    /// Carries the uses of nodes to the variables. A node is revisited only when it gains a flag.
    pub(super) fn propagate_uses(&mut self) {
        if self.flow.nodes.is_empty() {
            return;
        }
        self.link_functions();
        let Flow { nodes, edges, events, functions, .. } = &mut self.flow;
        let mut pending: Vec<u32> = (0..nodes.len() as u32).collect();
        while let Some(node) = pending.pop() {
            let FlowNode { usage, last_edge: mut next } = nodes[node as usize];
            while let Some(edge) = next.filter(|_| !usage.is_empty()) {
                let Edge { source, event, previous } = edges[edge as usize];
                next = previous;
                let source = match self.ids.get(source) {
                    Def::Variable { index, part, .. } => {
                        events[event as usize] = Event::Use { variable: index, part, usage };
                        None
                    }
                    Def::Node { index, .. } => Some(index),
                    Def::Function { index } => functions[index as usize].result,
                    _ => None,
                };
                if let Some(source) = source
                    && !nodes[source as usize].usage.contains(usage)
                {
                    nodes[source as usize].usage |= usage;
                    pending.push(source);
                }
            }
        }
    }

    fn link_functions(&mut self) {
        for link in std::mem::take(&mut self.flow.links) {
            let (CallEdge::Argument { callee, .. } | CallEdge::Result { callee, .. }) = link;
            let Def::Function { index } = self.ids.get(callee) else { continue };
            match link {
                // An edge to a function stands for its result, and needs no event.
                CallEdge::Result { node, .. } => self.flow.add_edge(node, callee, u32::MAX),
                CallEdge::Argument { position, argument, event, .. } => {
                    let mut parameters = self.flow.functions[index as usize].parameters.clone();
                    if let Some(parameter) = parameters.nth(position as usize)
                        && let Def::Node { index, .. } =
                            self.ids.get(self.flow.parameters[parameter as usize])
                    {
                        self.flow.add_edge(index, argument, event);
                    }
                }
            }
        }
    }
}
