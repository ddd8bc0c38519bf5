//! Finds what a module's code adds to its device addresses.
//!
//! glslang has no `ArrayStride` for `sparks[i]`. It turns the address into an integer, adds
//! `i * step` and turns that back, which is also what users write by hand in every language.

use std::collections::HashMap;

use crate::model::{Module, TypeId, TypeKind};
use crate::spirv::{Id, IdMap, Instruction, Op, Operand, StorageClass};

/// The `Aligned` bit of a memory access.
const ALIGNED: u32 = 2;

/// What the code does with the addresses of one pointee.
#[derive(Default)]
pub(super) struct Uses {
    pub distances: Distances,
    /// The multiples of an index that are added to a plain integer before it becomes an address.
    pub from_integers: Distances,
    /// Whether `OpPtrAccessChain` steps by the `ArrayStride`.
    pub is_indexed: bool,
    /// Bounds on the alignment that the source declares.
    pub least_alignment: u64,
    pub most_alignment: Option<u64>,
    /// One is passed to a function as an integer.
    escapes: bool,
    /// One is made from an integer that could not be traced to an address.
    is_made: bool,
    /// One is cast from an integer, or from an address of another type.
    pub is_cast: bool,
}

impl Uses {
    /// Whether an address may move by a distance that the code does not tell.
    pub fn moves_unseen(&self) -> bool {
        self.distances.has_unknown || self.escapes && self.is_made
    }
}

/// What is known of the terms of some sums.
#[derive(Clone, Copy, Default)]
pub(super) struct Distances {
    /// What divides each known term. Zero if there is none.
    pub divisor: u64,
    /// The least `n` in a term `uint64_t(i) * n`. An optimiser merges the factors of a product, but
    /// not across that conversion.
    pub least_factor: Option<u64>,
    /// The least `n` in a term `uint64_t(int64_t(i)) * n`, as glslang writes an unsigned index. An
    /// optimiser must remove those casts to merge factors, so this one is the step itself.
    pub unmerged_factor: Option<u64>,
    has_unknown: bool,
}

impl Distances {
    const UNKNOWN: Self = Self { has_unknown: true, ..Self::NONE };
    const NONE: Self =
        Self { divisor: 0, least_factor: None, unmerged_factor: None, has_unknown: false };

    fn and(self, other: Self) -> Self {
        Self {
            divisor: gcd(self.divisor, other.divisor),
            least_factor: self.least_factor.into_iter().chain(other.least_factor).min(),
            unmerged_factor: self.unmerged_factor.into_iter().chain(other.unmerged_factor).min(),
            has_unknown: self.has_unknown || other.has_unknown,
        }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// An integer, as a sum of terms and perhaps an address.
#[derive(Clone, Copy, Default)]
struct Sum {
    /// The pointee of that address.
    address_of: Option<TypeId>,
    terms: Distances,
    /// Those of the terms that are an index times a constant.
    products: Distances,
    /// Whether it is a narrower integer that was just widened.
    is_widened: bool,
    /// How many casts in a row made it.
    casts: u8,
}

impl Sum {
    const UNKNOWN: Self = Self {
        address_of: None,
        terms: Distances::UNKNOWN,
        products: Distances::NONE,
        is_widened: false,
        casts: 0,
    };

    /// The sum of both, or a value that is either.
    fn and(self, other: Self) -> Self {
        let address_of = self.address_of.or(other.address_of);
        let (terms, products) = (self.terms.and(other.terms), self.products.and(other.products));
        Self { address_of, terms, products, ..Self::default() }
    }

    fn constant(value: u64) -> Self {
        Self { terms: Distances { divisor: value, ..Distances::NONE }, ..Self::default() }
    }

    fn times(self, factor: u64) -> Self {
        let terms = Distances {
            divisor: factor,
            least_factor: (self.is_widened && factor > 0).then_some(factor),
            unmerged_factor: (self.casts >= 2 && factor > 0).then_some(factor),
            has_unknown: false,
        };
        Self { terms, products: terms, ..Self::default() }
    }
}

/// The uses of each pointee's addresses.
pub(super) fn address_uses(module: &Module) -> HashMap<TypeId, Uses> {
    let mut pointer_types = IdMap::new();
    for ty in module.types() {
        if let TypeKind::Pointer { storage_class, pointee: Some(pointee), .. } = ty.kind()
            && storage_class == StorageClass::PHYSICAL_STORAGE_BUFFER
            && let Some(Id(id)) = ty.instruction().and_then(Instruction::result_id)
        {
            pointer_types.insert(id, pointee);
        }
    }
    let mut tracer = Tracer {
        module,
        pointer_types,
        pointers: IdMap::new(),
        members: IdMap::new(),
        constants: IdMap::new(),
        sums: IdMap::new(),
        uses: HashMap::new(),
    };
    // A loop uses values before the code that makes them, so the first pass only learns those.
    for _ in 0..2 {
        tracer.uses.clear();
        module.instructions().for_each(|instruction| tracer.follow(instruction));
    }
    tracer.uses
}

struct Tracer<'m> {
    module: &'m Module,
    /// The pointee of each type of address.
    pointer_types: IdMap<TypeId>,
    /// The pointee of each address.
    pointers: IdMap<TypeId>,
    /// For the address of a pointee's own member: that pointee, and the member's offset.
    members: IdMap<(TypeId, u32)>,
    /// Without their sign.
    constants: IdMap<u64>,
    /// Integers, and the variables that hold them.
    sums: IdMap<Sum>,
    uses: HashMap<TypeId, Uses>,
}

impl Tracer<'_> {
    fn follow(&mut self, instruction: Instruction<'_>) {
        let (op, words) = (instruction.op(), &instruction.words()[1..]);
        if let (Op::STORE, &[pointer, value, ref access @ ..]) = (op, words) {
            self.note_alignment(pointer, access);
            let value = self.sum(value);
            let held = self.sums.get(pointer).copied().unwrap_or(value);
            let is_widened = held.is_widened && value.is_widened;
            self.sums.insert(pointer, Sum { is_widened, ..held.and(value) });
            return;
        }
        let (Some(Id(ty)), Some(Id(id))) = (instruction.result_type(), instruction.result_id())
        else {
            return;
        };
        let (op, operands) = match (op, &words[2..]) {
            (Op::SPEC_CONSTANT_OP, [op, operands @ ..]) => (Op(*op), operands),
            plain => plain,
        };
        if let (Op::LOAD, &[pointer, ref access @ ..]) = (op, operands) {
            self.note_alignment(pointer, access);
        }
        if op == Op::FUNCTION_CALL {
            for pointee in operands.iter().filter_map(|&id| self.sums.get(id)?.address_of) {
                self.uses.entry(pointee).or_default().escapes = true;
            }
        }
        if let Some(&pointee) = self.pointer_types.get(ty) {
            self.pointers.insert(id, pointee);
            self.follow_address(id, pointee, op, operands);
        } else if let Some(sum) = self.integer(id, op, operands).or_else(|| self.mix(instruction)) {
            self.sums.insert(id, sum);
        }
    }

    /// An instruction whose result is the address `id`.
    fn follow_address(&mut self, id: u32, pointee: TypeId, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::CONVERT_U_TO_PTR | Op::BITCAST, &[source]) => {
                let sum = self.sum(source);
                let uses = self.uses.entry(pointee).or_default();
                if sum.address_of == Some(pointee) {
                    uses.distances = uses.distances.and(sum.terms);
                } else {
                    uses.from_integers = uses.from_integers.and(sum.products);
                    uses.is_cast = true;
                }
                uses.is_made |= sum.address_of.is_none();
            }
            (Op::PTR_ACCESS_CHAIN | Op::IN_BOUNDS_PTR_ACCESS_CHAIN, [base, ..]) => {
                if let Some(&indexed) = self.pointers.get(*base) {
                    self.uses.entry(indexed).or_default().is_indexed = true;
                }
            }
            (Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN, [base, index]) => {
                if let Some(member) = self.member(*base, *index) {
                    self.members.insert(id, member);
                }
            }
            _ => {}
        }
    }

    fn member(&self, base: u32, index: u32) -> Option<(TypeId, u32)> {
        let (owner, index) = (*self.pointers.get(base)?, *self.constants.get(index)?);
        let member = self.module.ty(owner).member(index.try_into().ok()?)?;
        // glslang promises 8 for a member that is an address, whatever its block declares.
        let is_address = matches!(member.ty().kind(), TypeKind::Pointer { .. });
        Some((owner, member.offset().filter(|_| !is_address)?))
    }

    /// glslang promises the declared alignment for an access, or what the offset leaves of it.
    fn note_alignment(&mut self, pointer: u32, access: &[u32]) {
        if let (Some(&(owner, offset)), &[mask, alignment, ..]) =
            (self.members.get(pointer), access)
            && mask & ALIGNED != 0
        {
            let uses = self.uses.entry(owner).or_default();
            uses.least_alignment = uses.least_alignment.max(alignment.into());
            if alignment.trailing_zeros() < offset.trailing_zeros() {
                uses.most_alignment = uses.most_alignment.max(Some(alignment.into()));
            }
        }
    }

    fn sum(&self, id: u32) -> Sum {
        self.sums.get(id).copied().unwrap_or(Sum::UNKNOWN)
    }

    /// The result of an instruction that address arithmetic is made of.
    fn integer(&mut self, id: u32, op: Op, operands: &[u32]) -> Option<Sum> {
        let constant = |id: u32| self.constants.get(id).copied();
        let product = |index: u32, factor: u64| self.sum(index).times(factor);
        Some(match (op, operands) {
            (Op::CONSTANT, &[low, ref high @ ..]) => {
                let value = match *high {
                    [high] => i64::from(high.cast_signed()) << 32 | i64::from(low),
                    _ => low.cast_signed().into(),
                };
                self.constants.insert(id, value.unsigned_abs());
                Sum::constant(value.unsigned_abs())
            }
            (Op::CONVERT_PTR_TO_U | Op::BITCAST, &[source]) if self.pointers.contains(source) => {
                Sum { address_of: self.pointers.get(source).copied(), ..Sum::default() }
            }
            (Op::BITCAST, &[source]) => {
                let sum = self.sum(source);
                Sum { casts: sum.casts.saturating_add(1), ..sum }
            }
            (Op::COPY_OBJECT | Op::S_NEGATE | Op::LOAD, &[source, ..]) => *self.sums.get(source)?,
            (Op::U_CONVERT | Op::S_CONVERT, &[source]) => {
                Sum { is_widened: true, casts: 0, ..self.sum(source) }
            }
            (Op::I_ADD | Op::I_SUB, &[a, b]) | (Op::SELECT, &[_, a, b]) => {
                self.sum(a).and(self.sum(b))
            }
            (Op::PHI, _) => operands.iter().step_by(2).map(|&id| self.sum(id)).reduce(Sum::and)?,
            (Op::I_MUL, &[a, b]) => match (constant(a), constant(b)) {
                (_, Some(factor)) => product(a, factor),
                (Some(factor), None) => product(b, factor),
                (None, None) => return None,
            },
            (Op::SHIFT_LEFT_LOGICAL, &[index, bits]) => {
                product(index, 1_u64.checked_shl(constant(bits)?.try_into().ok()?)?)
            }
            _ => return None,
        })
    }

    /// Whatever else is made from an address, such as its halves, may have moved by any distance.
    fn mix(&self, instruction: Instruction<'_>) -> Option<Sum> {
        let address_of = instruction.operands().find_map(|operand| match operand {
            Operand::Id(Id(id)) => self.sums.get(id)?.address_of,
            _ => None,
        });
        address_of.is_some().then_some(Sum { address_of, ..Sum::UNKNOWN })
    }
}
