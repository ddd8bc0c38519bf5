//! The source's names for what a module declares, and made names for what has none.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;

use super::Dialect;
use super::habits::{self, GLOBALS, Reading, Role, Subject};
use crate::model::{
    Format, Member, Module, SpecConstant, Type, TypeId, TypeKind, Usage, Variable, Varying,
};
use crate::spirv::StorageClass;
use crate::vocabulary::{DescriptorKind, Language, SIZE_MARK, Slot, limits, loose_letters};

/// A push-constant block without a name.
pub(crate) const PUSH_CONSTANTS: &str = "push_constants";

/// The names of nameless specialization constants that set the size of a workgroup.
pub(crate) const WORKGROUP_AXES: [&str; 3] =
    ["workgroup_size_x", "workgroup_size_y", "workgroup_size_z"];

/// Where a variable's name comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Naming {
    Made,
    Block,
    Own,
}

/// The names in a module's source, without the compiler's noise. See [`Module::source_names`].
#[derive(Debug)]
pub struct SourceNames<'m> {
    module: &'m Module,
    dialect: Dialect,
    /// For each struct, the first in the alphabet of the members and variables that hold it.
    holders: OnceCell<HashMap<TypeId, String>>,
    /// For each variable, an entry point that uses it.
    users: OnceCell<HashMap<usize, &'m str>>,
    /// How many variables have each slot and name.
    namesakes: OnceCell<HashMap<(Slot, String), usize>>,
}

/// What a block holds once the compiler's wrappers are off.
#[derive(Clone, Copy)]
pub(super) struct Contents<'m> {
    pub ty: Type<'m>,
    /// The member of the last wrapper. It has the stride and the order of a matrix.
    pub member: Option<Member<'m>>,
}

impl Module {
    /// The names in its source.
    pub fn source_names(&self) -> SourceNames<'_> {
        SourceNames::new(self, Dialect::of(self))
    }
}

impl<'m> SourceNames<'m> {
    pub(crate) fn new(module: &'m Module, dialect: Dialect) -> Self {
        let (holders, users, namesakes) = Default::default();
        Self { module, dialect, holders, users, namesakes }
    }

    /// A variable's name. A block that the source gives no instance name goes by its type's.
    pub fn variable(&self, variable: Variable<'m>) -> Option<String> {
        self.own_name(variable).or_else(|| self.block_name(variable))
    }

    /// The name of an input or an output, as in `input.Frame[2]`, else its semantic or its location.
    pub fn varying(&self, varying: &Varying) -> String {
        of_varying(varying, self.dialect)
    }

    /// As [`Self::variable`], or else a name made from the variable's slot or its job.
    pub(crate) fn variable_or_made(&self, variable: Variable<'m>) -> (String, Naming) {
        let own = self.own_name(variable).map(|name| (name, Naming::Own));
        own.or_else(|| Some((self.block_name(variable)?, Naming::Block)))
            .unwrap_or_else(|| (made_name(variable), Naming::Made))
    }

    pub(crate) fn constant(&self, constant: SpecConstant<'m>) -> Option<String> {
        self.read(Subject::Constant, constant.name()).name.map(Cow::into_owned)
    }

    /// Whether the variable is one of those that Slang declares for a `ByteAddressBuffer`: one for
    /// each type that is loaded from it.
    pub(crate) fn is_byte_view(&self, variable: Variable<'m>) -> bool {
        let key = |it: Variable<'m>| {
            let binding = it.binding().filter(|it| it.kind() == DescriptorKind::StorageBuffer)?;
            Some((binding.slot(), self.own_name(it)?))
        };
        let count = || {
            let mut counts = HashMap::new();
            for key in self.module.variables().filter_map(key) {
                *counts.entry(key).or_insert(0) += 1;
            }
            counts
        };
        self.dialect.language == Some(Language::Slang)
            && key(variable).is_some_and(|key| self.namesakes.get_or_init(count)[&key] > 1)
    }

    fn read(&self, subject: Subject, name: Option<&'m str>) -> Reading<'m> {
        habits::read(subject, name, self.dialect)
    }

    fn own_name(&self, variable: Variable<'m>) -> Option<String> {
        let Reading { name, role } = self.read(Subject::Variable, variable.name());
        if self.are_parameters_of_one_among_several(role)
            && let Some(entry) = self.users.get_or_init(|| self.users()).get(&variable.index())
        {
            return Some(format!("{entry}_params"));
        }
        name.map(Cow::into_owned)
    }

    /// Slang calls the parameters of every entry point the same.
    fn are_parameters_of_one_among_several(&self, role: Option<Role>) -> bool {
        role == Some(Role::Parameters) && self.module.entry_points().len() > 1
    }

    fn users(&self) -> HashMap<usize, &'m str> {
        let mut users = HashMap::new();
        for entry in self.module.entry_points() {
            let used = entry.variables().filter(|(_, usage)| usage.contains(Usage::STATIC));
            users.extend(used.map(|(variable, _)| (variable.index(), entry.name())));
        }
        users
    }

    fn block_name(&self, variable: Variable<'m>) -> Option<String> {
        let block = Some(variable.ty().innermost()).filter(|ty| ty.kind() == TypeKind::Struct)?;
        self.declared(block).map(Cow::into_owned)
    }

    pub(super) fn role(&self, ty: Type<'m>) -> Option<Role> {
        self.read(Subject::Struct, ty.name()).role
    }

    /// The name in a struct's declaration.
    pub(crate) fn declared(&self, ty: Type<'m>) -> Option<Cow<'m, str>> {
        match self.read(Subject::Struct, ty.name()) {
            Reading { role: Some(Role::Counter), .. } => Some("Counter".into()),
            Reading { role, name } => {
                name.filter(|_| !self.are_parameters_of_one_among_several(role))
            }
        }
    }

    /// A struct's name. One that has none takes its member's or its variable's.
    pub(super) fn of_struct(&self, ty: Type<'m>) -> Option<String> {
        let holder = || self.holders.get_or_init(|| self.holders()).get(&ty.id()).cloned();
        self.declared(ty).map(Cow::into_owned).or_else(holder)
    }

    fn holders(&self) -> HashMap<TypeId, String> {
        let members = self.module.types().flat_map(Type::members).filter_map(|member| {
            Some((member.ty(), self.read(Subject::Member, member.name()).name?.into_owned()))
        });
        let variables = self.module.variables().filter_map(|variable| {
            let contents = self.contents(variable.ty().innermost(), Some(variable));
            Some((contents.ty, self.own_name(variable)?))
        });
        let mut holders: HashMap<TypeId, String> = HashMap::new();
        for (ty, name) in members.chain(variables) {
            let first = holders.entry(ty.innermost().id()).or_insert_with(|| name.clone());
            if name < *first {
                *first = name;
            }
        }
        holders
    }

    /// The source's name for a member of `owner`.
    pub(super) fn member(&self, owner: Type<'m>, member: Member<'m>) -> Option<Cow<'m, str>> {
        if owner.members().len() == 1 && self.role(owner) == Some(Role::Counter) {
            return Some("counter".into());
        }
        // DXC makes a base class the first member, and in SPIR-V gives that no name.
        let base_class = || {
            let is_base = member.index() == 0
                && member.ty().kind() == TypeKind::Struct
                && owner.members().nth(1)?.name().is_some();
            self.declared(member.ty()).filter(|_| is_base)
        };
        self.read(Subject::Member, member.name()).name.or_else(base_class)
    }

    /// Takes the compiler's wrappers off the type of a buffer.
    pub(super) fn contents(&self, block: Type<'m>, variable: Option<Variable<'m>>) -> Contents<'m> {
        let mut contents = Contents { ty: block, member: None };
        let inside = |member: Member<'m>| Contents { ty: member.ty(), member: Some(member) };
        if let Some(member) = only_member(block)
            && self.is_wrapper(block, member, variable)
        {
            contents = inside(member);
        }
        // A `cbuffer` around nothing but a struct is that struct, as in DXIL, where it looks the
        // same as a `ConstantBuffer<T>`.
        if let Some(member) = only_member(contents.ty)
            && member.ty().kind() == TypeKind::Struct
            && !matches!(self.role(member.ty()), Some(Role::Wrapper | Role::Matrix(_)))
            && self.is_cbuffer(contents, variable)
            && self.declared(contents.ty).is_none_or(|name| name != GLOBALS)
        {
            contents = inside(member);
        }
        contents
    }

    fn is_wrapper(&self, block: Type<'m>, member: Member<'m>, variable: Option<Variable>) -> bool {
        let is_nameless = || member.name().is_none() && self.declared(block).is_none();
        let module_has_names = || {
            variable.is_some_and(|it| it.name().is_some())
                || member.ty().innermost().name().is_some()
        };
        match (self.dialect.language, block.name(), member.name()) {
            // Slang's HLSL has a `cbuffer` around each `ConstantBuffer`.
            (Some(Language::Slang), ..) if self.module.format() == Format::Dxil => true,
            // Tint's.
            (Some(Language::Wgsl), Some(name), Some("inner")) => name.contains("_block"),
            // Slang's has a known member. naga's, rust-gpu's and clang's have no names at all.
            _ => {
                self.read(Subject::Member, member.name()).role == Some(Role::Contents)
                    && self.role(block) != Some(Role::Counter)
                    || is_nameless() && module_has_names() && self.role(block).is_none()
            }
        }
    }

    fn is_cbuffer(&self, contents: Contents<'m>, variable: Option<Variable>) -> bool {
        // glslang gives a variable to a `ConstantBuffer<T>`, and none to a `cbuffer`.
        let is_glslangs =
            || contents.ty.name().is_some() && variable.is_some_and(|it| it.name().is_none());
        self.role(contents.ty) == Some(Role::Cbuffer)
            || self.dialect.language == Some(Language::Hlsl)
                && contents.member.is_none()
                && (self.module.format() == Format::Dxil || is_glslangs())
    }
}

fn only_member(ty: Type) -> Option<Member> {
    let mut members = ty.members();
    members.next().filter(|member| members.len() == 0 && member.offset() == Some(0))
}

/// See [`SourceNames::varying`].
pub(crate) fn of_varying(varying: &Varying, dialect: Dialect) -> String {
    let variable = habits::read(Subject::Variable, varying.variable.name(), dialect).name;
    let name = variable.unwrap_or_default() + varying.path.as_str();
    match (name.trim_start_matches('.'), &varying.semantic) {
        (name, _) if name.contains(char::is_alphabetic) => name.to_owned(),
        (_, Some(semantic)) => semantic.clone(),
        (_, None) => format!("location_{}", varying.location.unwrap_or(0)),
    }
}

/// The size at the end of a struct's name.
pub(super) fn declared_size(ty: Type) -> Option<u32> {
    let size = ty.name()?.rsplit_once(SIZE_MARK)?.1.parse().ok()?;
    (u64::from(size) <= limits::HOST_STRUCT_BYTES).then_some(size)
}

/// The name of a nameless variable.
pub(super) fn made_name(variable: Variable) -> String {
    match (variable.binding(), variable.storage_class()) {
        (Some(binding), _) => binding.slot().to_name(),
        (None, StorageClass::PUSH_CONSTANT) => match root_parameter(variable) {
            Some(index) => format!("{PUSH_CONSTANTS}{index}"),
            None => PUSH_CONSTANTS.to_owned(),
        },
        (None, StorageClass::SHADER_RECORD_BUFFER_KHR) => "shader_record".to_owned(),
        (None, _) => "unnamed".to_owned(),
    }
}

#[cfg_attr(not(feature = "dxil"), expect(unused_variables))]
fn root_parameter(variable: Variable) -> Option<u32> {
    #[cfg(feature = "dxil")]
    if let Some(info) = variable.module.dxil() {
        return Some(info.resource(variable)?.root_constants?.parameter);
    }
    None
}

/// The name of a nameless block in a descriptor heap.
pub(super) const HEAP_BLOCK: &str = "heap_block";

/// The name of a nameless member, which has nothing but its position.
pub(crate) fn of_member(index: usize) -> String {
    format!("member_{index}")
}

/// The name of a nameless struct in a nameless member of `owner`.
pub(super) fn of_inner_struct(owner: &str, index: usize) -> String {
    format!("{owner}_member{index}")
}

/// The name of a nameless specialization constant that sets no workgroup size.
pub(crate) fn of_constant(id: u32) -> String {
    format!("constant_{id}")
}

impl Slot {
    /// The slot as a name, as in `set1_binding2`: for what is nameless, or shares its name.
    pub fn to_name(self) -> String {
        match self.class {
            Some(class) => format!("space{}_{}{}", self.set, class.letter(), self.binding),
            None => format!("set{}_binding{}", self.set, self.binding),
        }
    }
}

/// Whether `name` is `prefix` and a number, as the names made here are.
pub(crate) fn is_numbered(name: &str, prefix: &str) -> bool {
    habits::without_number(name, prefix) == Some("")
}

/// Whether a member's name says nothing but its position.
pub(crate) fn is_positional(member: &str) -> bool {
    is_numbered(member, "member_")
}

/// Whether two names differ only in case and underscores.
pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    loose_letters(a).eq(loose_letters(b))
}

impl Variable<'_> {
    /// Its name in the source. For many variables, use [`Module::source_names`].
    pub fn source_name(self) -> Option<String> {
        self.module.source_names().variable(self)
    }
}
