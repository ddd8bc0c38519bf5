//! Whether two types are the same apart from their decorations.

use crate::model::{Type, TypeId, TypeKind};

impl Type<'_> {
    /// Whether the types have the same structure, whatever their names, offsets and strides: as a
    /// struct in std140 and the same struct in std430 have. They may be from different modules.
    pub fn is_logically_equal(self, other: Type<'_>) -> bool {
        let first_of_other = self.module.types.len();
        // Types that are taken to be equal share a class, so that no pair is compared twice.
        let mut classes: Vec<usize> = (0..first_of_other + other.module.types.len()).collect();
        let mut pending: Vec<(TypeId, TypeId)> = vec![(self.id, other.id)];
        while let Some((a, b)) = pending.pop() {
            let class = find(&mut classes, a.index());
            let other_class = find(&mut classes, first_of_other + b.index());
            if class == other_class {
                continue;
            }
            classes[class] = other_class;
            if !match_outline(self.module.ty(a), other.module.ty(b), &mut pending) {
                return false;
            }
        }
        true
    }
}

fn find(classes: &mut [usize], mut item: usize) -> usize {
    while classes[item] != item {
        classes[item] = classes[classes[item]];
        item = classes[item];
    }
    item
}

/// Compares the types themselves, and adds what they hold to `pending`.
fn match_outline(a: Type<'_>, b: Type<'_>, pending: &mut Vec<(TypeId, TypeId)>) -> bool {
    use TypeKind::{Array, Other, Pointer, RuntimeArray, Struct};
    let (is_alike, held) = match (a.kind(), b.kind()) {
        (Struct, Struct) => {
            for (a, b) in a.members().zip(b.members()) {
                pending.push((a.record.ty, b.record.ty));
            }
            return a.members().len() == b.members().len();
        }
        (Array { element: a, len, .. }, Array { element: b, len: other, .. }) => {
            (len == other, (a, b))
        }
        (RuntimeArray { element: a, .. }, RuntimeArray { element: b, .. }) => (true, (a, b)),
        (
            Pointer { storage_class, pointee: Some(a), .. },
            Pointer { storage_class: other, pointee: Some(b), .. },
        ) => (storage_class == other, (a, b)),
        // Nothing is known of their operands, so such a type equals only itself.
        (Other(_), Other(_)) => return std::ptr::eq(a.module, b.module) && a.id == b.id,
        (a, b) => return a == b,
    };
    pending.push(held);
    is_alike
}
