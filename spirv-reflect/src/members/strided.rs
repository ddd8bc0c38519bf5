use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::{array, fmt, iter, slice};

use bytemuck::{Pod, Zeroable};

/// `N` elements that lie `STRIDE` bytes apart: an array or a matrix with padding inside.
///
/// ```
/// use spirv_reflect::Strided;
///
/// let mut weights: Strided<f32, 3> = [0.2, 0.3, 0.5].into();
/// weights[1] = 0.25;
/// assert_eq!(weights.to_array(), [0.2, 0.25, 0.5]);
/// assert_eq!(size_of_val(&weights), 48);
/// ```
///
/// `Storage` is plain integers that give the whole its size and alignment, and the elements are
/// views into it. So no choice of parameters can leave implicit padding, and the storage can stop
/// right after the last element where the next member sits in that element's padding.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Strided<T, const N: usize, const STRIDE: usize = 16, Storage = [[u32; 4]; N]>(
    Storage,
    PhantomData<T>,
);

// SAFETY: it is transparent over `S`, which may be all zeros.
unsafe impl<T, const N: usize, const STRIDE: usize, S: Zeroable> Zeroable
    for Strided<T, N, STRIDE, S>
{
}
// SAFETY: it is transparent over `S`, which is `Pod`. Any bytes are valid elements, as `T` is `Pod`.
unsafe impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> Pod for Strided<T, N, STRIDE, S> {}

type Iter<'a, T> = iter::Map<iter::Take<slice::Chunks<'a, u8>>, fn(&[u8]) -> &T>;
type IterMut<'a, T> = iter::Map<iter::Take<slice::ChunksMut<'a, u8>>, fn(&mut [u8]) -> &mut T>;

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> Strided<T, N, STRIDE, S> {
    const FITS: () = assert!(
        N > 0
            && size_of::<T>() <= STRIDE
            && (N - 1) * STRIDE + size_of::<T>() <= size_of::<S>()
            && STRIDE.is_multiple_of(align_of::<T>())
            && align_of::<T>() <= align_of::<S>(),
        "the elements of this Strided do not fit its stride or its storage",
    );

    /// All zeros.
    pub const ZERO: Self = bytemuck::zeroed();

    /// Spreads out `elements`. Unlike `From`, this works in constants.
    pub const fn new(elements: [T; N]) -> Self {
        let () = Self::FITS;
        let mut all = Self::ZERO;
        let mut index = 0;
        while index < N {
            // SAFETY: by `FITS`, element `index` lies within `all` and is aligned. `T` is `Pod`,
            // so every byte written is initialized, and `S` is `Pod`, so any such bytes are valid.
            unsafe { (&raw mut all).byte_add(index * STRIDE).cast::<T>().write(elements[index]) };
            index += 1;
        }
        all
    }

    /// The number of elements.
    #[expect(clippy::len_without_is_empty, reason = "a shader's array is never empty")]
    pub const fn len(&self) -> usize {
        N
    }

    /// The element at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < N).then(|| &self[index])
    }

    /// The elements in order.
    pub fn iter(&self) -> Iter<'_, T> {
        let () = Self::FITS;
        bytemuck::bytes_of(&self.0).chunks(STRIDE).take(N).map(first)
    }

    /// The elements in order, to change.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let () = Self::FITS;
        bytemuck::bytes_of_mut(&mut self.0).chunks_mut(STRIDE).take(N).map(first_mut)
    }

    /// Copies the elements into a plain array.
    pub fn to_array(&self) -> [T; N] {
        array::from_fn(|index| self[index])
    }

    #[track_caller]
    fn offset_of(index: usize) -> usize {
        let () = Self::FITS;
        assert!(index < N, "index out of bounds: the len is {N} but the index is {index}");
        index * STRIDE
    }
}

fn first<T: Pod>(bytes: &[u8]) -> &T {
    bytemuck::from_bytes(&bytes[..size_of::<T>()])
}

fn first_mut<T: Pod>(bytes: &mut [u8]) -> &mut T {
    bytemuck::from_bytes_mut(&mut bytes[..size_of::<T>()])
}

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> Index<usize>
    for Strided<T, N, STRIDE, S>
{
    type Output = T;

    fn index(&self, index: usize) -> &T {
        first(&bytemuck::bytes_of(&self.0)[Self::offset_of(index)..])
    }
}

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> IndexMut<usize>
    for Strided<T, N, STRIDE, S>
{
    fn index_mut(&mut self, index: usize) -> &mut T {
        first_mut(&mut bytemuck::bytes_of_mut(&mut self.0)[Self::offset_of(index)..])
    }
}

impl<'a, T: Pod, const N: usize, const STRIDE: usize, S: Pod> IntoIterator
    for &'a Strided<T, N, STRIDE, S>
{
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T: Pod, const N: usize, const STRIDE: usize, S: Pod> IntoIterator
    for &'a mut Strided<T, N, STRIDE, S>
{
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> From<[T; N]>
    for Strided<T, N, STRIDE, S>
{
    fn from(elements: [T; N]) -> Self {
        Self::new(elements)
    }
}

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> From<Strided<T, N, STRIDE, S>>
    for [T; N]
{
    fn from(elements: Strided<T, N, STRIDE, S>) -> Self {
        elements.to_array()
    }
}

impl<T: Pod, const N: usize, const STRIDE: usize, S: Pod> Default for Strided<T, N, STRIDE, S> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<T: Pod + PartialEq, const N: usize, const STRIDE: usize, S: Pod> PartialEq
    for Strided<T, N, STRIDE, S>
{
    fn eq(&self, other: &Self) -> bool {
        (0..N).all(|index| self[index] == other[index])
    }
}

impl<T: Pod + Eq, const N: usize, const STRIDE: usize, S: Pod> Eq for Strided<T, N, STRIDE, S> {}

impl<T: Pod + PartialOrd, const N: usize, const STRIDE: usize, S: Pod> PartialOrd
    for Strided<T, N, STRIDE, S>
{
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other)
    }
}

impl<T: Pod + Ord, const N: usize, const STRIDE: usize, S: Pod> Ord for Strided<T, N, STRIDE, S> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

impl<T: Pod + Hash, const N: usize, const STRIDE: usize, S: Pod> Hash for Strided<T, N, STRIDE, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|element| element.hash(state));
    }
}

impl<T: Pod + fmt::Debug, const N: usize, const STRIDE: usize, S: Pod> fmt::Debug
    for Strided<T, N, STRIDE, S>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// The storage unit of a [`Strided`] whose elements are aligned to 16 bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Aligned16([u8; 16]);

// SAFETY: its only field is an array of bytes, and all zeros is such an array.
unsafe impl Zeroable for Aligned16 {}
// SAFETY: its only field is `Pod`, and that field's 16 bytes fill its 16-byte alignment.
unsafe impl Pod for Aligned16 {}
