//! What to link, and how.

use crate::model::Module;
use crate::vocabulary::{BindingFlags, Language, Layout, Slot, Stages, Value};

/// A module, and what messages call it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// A file name, as a rule.
    pub name: &'a str,
    /// The module.
    pub module: &'a Module,
}

/// The shaders of one member of a group.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'a> {
    /// Its modules.
    pub sources: &'a [Source<'a>],
    /// Whether the entry points must form one pipeline. If not, they are independent, unless
    /// [`Setting::EntryPoint`] picks one for each of several graphics stages.
    pub pipeline: bool,
    /// Its own settings.
    pub settings: &'a [Setting<'a>],
}

/// Something that the host says and no shader holds. A slice of these is all that linking and
/// reloading know about the host, and it can be a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting<'a> {
    /// Keep this entry point. Without any such setting, all are kept.
    EntryPoint(&'a str),
    /// Fix a specialization constant.
    Specialize(ConstantKey<'a>, Value),
    /// The source's language. It is an error if a module's matrices follow another's convention.
    Language(Language),
    /// Name the block in this slot. A slot without a class matches any class.
    Rename(Slot, &'a str),
    /// Say this about the binding in this slot, as [`Program::describe`](crate::link::Program::describe)
    /// does. In a shared set it holds for all members.
    Binding(Slot, BindingFact),
    /// Merge this set over all members of the group.
    SharedSet(u32),
    /// Merge the push constants over all members of the group.
    SharedPushConstants,
    /// Show every binding and push constant to these stages too.
    Stages(Stages),
    /// Run under this layout, which must serve every variable.
    Layout(Layout),
}

/// Picks a specialization constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantKey<'a> {
    /// By `SpecId`.
    Id(u32),
    /// By name. If none is spelled so, case and underscores are ignored.
    Name(&'a str),
}

/// A fact that a layout needs and a shader does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingFact {
    /// The buffer is bound with a dynamic offset.
    Dynamic,
    /// The unbounded array holds this many descriptors.
    Count(u32),
    /// The image or sampler does not filter.
    Unfilterable,
    /// The binding has these flags too.
    Flags(BindingFlags),
}
