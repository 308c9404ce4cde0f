//! A state as a compact number, and back.
//!
//! The levels of N pots are a point in a box, and every move leaves a pot empty or full, so a
//! search never leaves the box's surface. Only the surface is numbered: face by face, and within
//! a face in mixed radix. Two pots thus take 2(A + B + 2) numbers, not (A + 1)(B + 1).

use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

/// An integer wide enough to number the states of some puzzle.
pub(crate) trait Code: PrimInt + Hash + From<u64> + AsPrimitive<u64> {}
impl Code for u64 {}
impl Code for u128 {}

/// The numbering of one puzzle's states.
pub(crate) struct Surface<const N: usize, C> {
    capacities: [u64; N],
    faces: [Faces<N, C>; N],
    /// Every code is below this.
    pub size: C,
}

/// The two faces on which one pot is empty or full.
#[derive(Clone, Copy)]
struct Faces<const N: usize, C> {
    /// The first code of the empty face and of the full one.
    first: [C; 2],
    /// What a unit of water in each pot adds to the code; 0 for this face's own pot.
    strides: [C; N],
}

impl<const N: usize, C: Code> Surface<N, C> {
    /// `None` if the codes do not fit in `C`.
    pub fn new(capacities: [u64; N]) -> Option<Self> {
        let mut faces = [Faces { first: [C::zero(); 2], strides: [C::zero(); N] }; N];
        let mut size = C::zero();
        for (pinned, faces) in faces.iter_mut().enumerate() {
            let mut area = C::one();
            for pot in (0..N).filter(|&pot| pot != pinned) {
                faces.strides[pot] = area;
                area = area.checked_mul(&(capacities[pot] + 1).into())?;
            }
            faces.first = [size, size.checked_add(&area)?];
            size = faces.first[1].checked_add(&area)?;
        }
        Some(Self { capacities, faces, size })
    }

    /// Whether some pot is empty or full.
    pub fn contains(&self, levels: &[u64; N]) -> bool {
        self.pinned_pots(levels) != 0
    }

    /// The code of a state on the surface. Where faces meet, the lowest pot's face has it.
    #[inline(always)]
    pub fn encode(&self, levels: &[u64; N]) -> C {
        let pinned = self.pinned_pots(levels).trailing_zeros() as usize;
        let faces = &self.faces[pinned];
        let first = faces.first[usize::from(levels[pinned] != 0)];
        (0..N).fold(first, |code, pot| code + faces.strides[pot] * levels[pot].into())
    }

    #[inline(always)]
    pub fn decode(&self, code: C) -> [u64; N] {
        let pinned = self.faces[1..].iter().filter(|faces| faces.first[0] <= code).count();
        let faces = &self.faces[pinned];
        let is_full = faces.first[1] <= code;
        let mut rest = code - faces.first[usize::from(is_full)];
        let mut levels = [0; N];
        for pot in (0..N).rev().filter(|&pot| pot != pinned) {
            levels[pot] = (rest / faces.strides[pot]).as_();
            rest = rest % faces.strides[pot];
        }
        levels[pinned] = self.capacities[pinned] * u64::from(is_full);
        levels
    }

    /// A bit for each pot that is empty or full.
    #[inline(always)]
    fn pinned_pots(&self, levels: &[u64; N]) -> u32 {
        let is_pinned = |pot: usize| levels[pot].wrapping_sub(1) >= self.capacities[pot] - 1;
        (0..N).map(|pot| u32::from(is_pinned(pot)) << pot).sum()
    }
}
