//! Pipeline layouts, as generated constants and as the result of linking.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::vocabulary::{
    Access, BindingFlags, Contents, Count, DescriptorKind, DescriptorKinds, ImageInfo,
    RegisterClass, Slot, Stages,
};

/// The descriptor sets and push-constant ranges of a pipeline.
///
/// A generated `LAYOUT` borrows static slices; an [`OwnedLayout`] holds vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout<Sets = &'static [&'static [LayoutBinding]], Ranges = &'static [PushConstantRange]>
{
    /// The bindings of each set, sorted, indexed by set number. Unused sets are empty.
    pub sets: Sets,
    /// The push-constant ranges. A stage is in at most one.
    pub push_constant_ranges: Ranges,
}

/// A [`Layout`] made at run time.
pub type OwnedLayout = Layout<Vec<Vec<LayoutBinding>>, Vec<PushConstantRange>>;

/// A generated or an owned [`Layout`], for code that serves both.
pub trait AnyLayout {
    /// The bindings of each set, by set number.
    fn sets(&self) -> impl ExactSizeIterator<Item = &[LayoutBinding]>;

    /// The push-constant ranges.
    fn push_constant_ranges(&self) -> &[PushConstantRange];
}

impl<Sets, Set, Ranges> AnyLayout for Layout<Sets, Ranges>
where
    Sets: Deref<Target = [Set]>,
    Set: Deref<Target = [LayoutBinding]> + 'static,
    Ranges: Deref<Target = [PushConstantRange]>,
{
    fn sets(&self) -> impl ExactSizeIterator<Item = &[LayoutBinding]> {
        self.sets.iter().map(Deref::deref)
    }

    fn push_constant_ranges(&self) -> &[PushConstantRange] {
        &self.push_constant_ranges
    }
}

/// A descriptor: what a variable declares, and an entry of a descriptor set layout.
///
/// Equality and hashing leave out `name`, `length_is_read` and `contents`, so layouts that are alike share an
/// entry in a cache.
#[derive(Clone, Copy, Debug)]
pub struct LayoutBinding {
    /// The name of the generated constant, for messages. Empty in a layout made at run time.
    pub name: &'static str,
    /// The descriptor set, or Direct3D's register space.
    pub set: u32,
    /// The binding number, or Direct3D's register.
    pub binding: u32,
    /// Direct3D's class of register.
    pub class: Option<RegisterClass>,
    /// The kind of descriptor.
    pub kind: DescriptorKind,
    /// How many descriptors.
    pub count: Count,
    /// Whether the shader declares an array, even of one.
    pub array: bool,
    /// The stages that may access it.
    pub stages: Stages,
    /// What the declarations allow.
    pub access: Access,
    /// The type of an image or a texel buffer.
    pub image: Option<ImageInfo>,
    /// Whether an image or a sampler takes part in depth comparisons.
    pub comparison: bool,
    /// Whether an image or a sampler may filter. True unless the host says otherwise.
    pub filterable: bool,
    /// Whether a float texture is used, but never with a sampler, so that any format serves.
    pub only_fetched: bool,
    /// Whether a storage image takes part in atomic operations.
    pub atomic: bool,
    /// Whether a shader asks for the length of a buffer's runtime array.
    pub length_is_read: bool,
    /// For a buffer, the least size that WebGPU accepts: the block rounded up to its alignment,
    /// with one element of a runtime array. Otherwise 0.
    pub min_size: u64,
    /// The type list of a mutable descriptor.
    pub mutable_kinds: DescriptorKinds,
    /// How the host fills it. No shader implies any.
    pub flags: BindingFlags,
    /// What a generated constant holds, for shaders that run under its layout to agree with.
    pub contents: Contents,
}

impl LayoutBinding {
    /// One read-only descriptor of no known kind, for no stage: the base for a struct literal.
    pub const DEFAULT: Self = Self {
        name: "",
        set: 0,
        binding: 0,
        class: None,
        kind: DescriptorKind::Unknown,
        count: Count::Fixed(1),
        array: false,
        stages: Stages::empty(),
        access: Access::ReadOnly,
        image: None,
        comparison: false,
        filterable: true,
        only_fetched: false,
        atomic: false,
        length_is_read: false,
        min_size: 0,
        mutable_kinds: DescriptorKinds::NONE,
        flags: BindingFlags::empty(),
        contents: Contents::ANY,
    };

    /// One descriptor that all stages see, for a layout that is written by hand.
    pub const fn new(set: u32, binding: u32, kind: DescriptorKind) -> Self {
        Self { set, binding, kind, stages: Stages::all(), ..Self::DEFAULT }
    }

    /// The same, as an array of `count`.
    #[must_use]
    pub const fn with_count(self, count: u32) -> Self {
        Self { count: Count::Fixed(count), array: true, ..self }
    }

    /// The same, for these stages only.
    #[must_use]
    pub const fn with_stages(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }

    /// The same, with these flags too.
    #[must_use]
    pub const fn with_flags(self, flags: BindingFlags) -> Self {
        Self { flags: self.flags.union(flags), ..self }
    }

    /// [`DEFAULT`](Self::DEFAULT), with this slot and kind.
    pub const fn at(Slot { set, binding, class }: Slot, kind: DescriptorKind) -> Self {
        Self { set, binding, class, kind, ..Self::DEFAULT }
    }

    /// The fields that some API's set layout depends on.
    fn facts(&self) -> impl Eq + Hash + use<> {
        let Self {
            name: _,
            set,
            binding,
            class,
            kind,
            count,
            array,
            stages,
            access,
            image,
            comparison,
            filterable,
            only_fetched,
            atomic,
            length_is_read: _,
            min_size,
            mutable_kinds,
            flags,
            contents: _,
        } = *self;
        let in_layout = (set, binding, class, kind, count, stages, mutable_kinds, flags);
        (in_layout, array, access, image, comparison, filterable, only_fetched, atomic, min_size)
    }

    pub(crate) fn is_mutable(&self) -> bool {
        self.mutable_kinds != DescriptorKinds::NONE
    }

    /// Where it is bound.
    pub const fn slot(&self) -> Slot {
        Slot { set: self.set, binding: self.binding, class: self.class }
    }
}

impl PartialEq for LayoutBinding {
    fn eq(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }
}

impl Eq for LayoutBinding {}

impl Hash for LayoutBinding {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.facts().hash(state);
    }
}

/// A range of push constants, as in `VkPushConstantRange`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PushConstantRange {
    /// The stages that may read it.
    pub stages: Stages,
    /// The first byte, a multiple of 4.
    pub offset: u32,
    /// The size in bytes, a multiple of 4.
    pub size: u32,
}

impl PushConstantRange {
    /// The 128 bytes that every Vulkan device has, for all stages: one range for a whole engine.
    pub const GUARANTEED: Self = Self { stages: Stages::all(), offset: 0, size: 128 };

    /// The byte after its last.
    pub const fn end(self) -> u32 {
        self.offset.saturating_add(self.size)
    }
}

/// Where a specialization constant's value lies in the data, as in `VkSpecializationMapEntry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapEntry {
    /// The constant's `SpecId`.
    pub id: u32,
    /// The offset of its value.
    pub offset: u32,
    /// The size of its value.
    pub size: u32,
}
