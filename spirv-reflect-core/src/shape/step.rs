//! How far a shader moves when it indexes a device address.

use std::collections::{BTreeSet, HashMap};

use super::arithmetic::{Uses, address_uses, gcd};
use super::{Shape, ShapeId, Shapes};
use crate::model::{Module, TypeId};

/// The distance from one pointee to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The shader never moves the address.
    Unused,
    /// This many bytes.
    Bytes(u32),
    /// The shader moves the address, but its code fits several steps, or none.
    Open {
        /// What divides each known distance that it moves by. Zero if none is known.
        multiple_of: u64,
    },
}

/// No struct is padded to more than a vector of four doubles.
const WIDEST_MEMBER: u64 = 32;

impl Step {
    /// The step in bytes, where it is known.
    pub fn bytes(self) -> Option<u32> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Unused | Self::Open { .. } => None,
        }
    }

    /// The step that serves two shaders, unless they contradict each other.
    pub(crate) fn merged(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Unused, step) | (step, Self::Unused) => Some(step),
            (Self::Bytes(a), Self::Bytes(b)) => (a == b).then_some(self),
            (Self::Bytes(bytes), Self::Open { multiple_of })
            | (Self::Open { multiple_of }, Self::Bytes(bytes)) => {
                multiple_of.is_multiple_of(bytes.into()).then_some(Self::Bytes(bytes))
            }
            (Self::Open { multiple_of: a }, Self::Open { multiple_of: b }) => {
                Some(Self::Open { multiple_of: gcd(a, b) })
            }
        }
    }

    /// Whether a host that was built for this step serves a shader with the step `new`.
    ///
    /// For an open step the host gave its word. A build that moves by the same multiples lands on
    /// the same pointees as the old one could, and a new host would be built with that word too.
    pub(crate) fn serves(self, new: Self) -> bool {
        new == Self::Unused || new == self
    }

    /// The step of an address of `pointee`, from its `ArrayStride` and from what the code does.
    fn find(declared: Self, uses: &Uses, shapes: &Shapes, pointee: ShapeId) -> Self {
        let (extent, mut distances) = (shapes.extent(pointee), uses.distances);
        // In `Spark(base + i * 32)`, a factor that holds no pointee is the unit of an offset.
        if distances.divisor == 0 && !uses.moves_unseen() && uses.from_integers.divisor >= extent {
            distances = uses.from_integers;
        }
        let divisor = distances.divisor;
        // Compilers share one pointer type among all addresses of a scalar or a vector, so the
        // arithmetic on one of them says nothing of the others.
        let shared = declared != Self::Unused && !matches!(shapes[pointee], Shape::Struct(_));
        if shared || extent == 0 || shapes.runtime_stride(pointee).is_some() {
            return declared;
        }
        let open = Self::Open { multiple_of: divisor };
        if divisor == 0 {
            return if declared == Self::Unused && uses.moves_unseen() { open } else { declared };
        }
        let padded_sizes = padded_sizes(uses, divisor, shapes, pointee);
        let step = match (declared.bytes(), distances.least_factor) {
            (Some(stride), factor) if uses.is_indexed || factor.is_none() => Some(stride.into()),
            _ if distances.unmerged_factor.is_some() => distances.unmerged_factor,
            // Once optimised, `p + uint64_t(i) * 2` looks like `p[i]` with twice the step.
            (_, Some(factor)) => padded_sizes.iter().all(|&it| it == factor).then_some(factor),
            // Half of the distance would not hold a pointee.
            (_, None) if divisor < 2 * extent => Some(divisor),
            (_, None) => padded_sizes.first().copied().filter(|_| padded_sizes.len() == 1),
        };
        let step = step.filter(|&step| step >= extent && divisor.is_multiple_of(step));
        step.and_then(|step| step.try_into().ok()).map_or(open, Self::Bytes)
    }
}

/// The steps in one module. Its code is searched only if it has addresses.
#[derive(Default)]
pub(super) struct Steps(Option<HashMap<TypeId, Uses>>);

impl Steps {
    fn uses(&mut self, module: &Module, pointee: TypeId) -> Option<&Uses> {
        self.0.get_or_insert_with(|| address_uses(module)).get(&pointee)
    }

    /// Whether the code makes an address of `pointee` by a cast.
    pub fn is_cast_to(&mut self, module: &Module, pointee: TypeId) -> bool {
        self.uses(module, pointee).is_some_and(|uses| uses.is_cast)
    }

    /// The step of `address`, whose pointee is `ty` lowered to `pointee`.
    pub fn of(
        &mut self,
        module: &Module,
        ty: TypeId,
        shapes: &Shapes,
        address: ShapeId,
        pointee: ShapeId,
    ) -> Step {
        let Shape::Address { step: declared, .. } = shapes[address] else { return Step::Unused };
        self.uses(module, ty).map_or(declared, |uses| Step::find(declared, uses, shapes, pointee))
    }
}

/// GLSL steps by the pointee's size, rounded up to its `buffer_reference_align`. This gives each
/// such step that divides `divisor` and fits the alignments of the loads and stores.
fn padded_sizes(uses: &Uses, divisor: u64, shapes: &Shapes, pointee: ShapeId) -> BTreeSet<u64> {
    let (least, mut most) = (uses.least_alignment, uses.most_alignment.unwrap_or(u64::MAX));
    if shapes.fields(pointee).last().is_some_and(|it| matches!(shapes[it.shape], Shape::Struct(_)))
    {
        // The size then counts padding at the end of that struct, which the module does not give.
        most = most.max(WIDEST_MEMBER);
    }
    let alignments = (0..32).map(|power| 1 << power).filter(|it| (least..=most).contains(it));
    alignments
        .map(|alignment| shapes.size(pointee).next_multiple_of(alignment))
        .filter(|&step| divisor.is_multiple_of(step))
        .collect()
}
