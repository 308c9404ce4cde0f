//! A state as a compact number, and back.
//!
//! The levels of N pots are a point in a box, and every move leaves a pot empty or full, so a
//! search never leaves the box's surface. Only the surface is numbered: face by face, and within
//! a face in mixed radix. Two pots thus take 2(A + B + 2) numbers, not (A + 1)(B + 1).
//!
//! Face `2p` is where pot `p` is empty, and face `2p + 1` where it is full. A state on several
//! faces belongs to the first. With no tap or drain the total is fixed, so each face also leaves
//! out one pot, which holds the rest.

use std::array;
use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

use crate::model::transfer::{Flow, PLACES, Transfer};

/// An integer wide enough to number the states of some puzzle.
pub(crate) trait Code: PrimInt + Hash + From<u64> + AsPrimitive<u64> {}
impl Code for u64 {}
impl Code for u128 {}

/// The numbering of one puzzle's states.
pub(crate) struct Surface<const N: usize, C> {
    capacities: [u64; N],
    /// The first code of each pot's two faces.
    firsts: [[C; 2]; N],
    /// On each pot's faces, what a unit of water adds to the code in each place: nothing in that
    /// pot itself, in one that is left out, or outside the pots.
    strides: [[C; PLACES]; N],
    /// The total water, if it is fixed.
    total: Option<u64>,
    /// Every code is below this.
    pub size: C,
}

/// One state, ready to number its neighbours. Within a face a code is linear in the levels, so
/// each takes two multiplications, however many pots there are.
pub(crate) struct Vicinity<'a, const N: usize, C> {
    surface: &'a Surface<N, C>,
    /// A bit for each face that the state is on.
    faces: u32,
    /// The state's place within each pot's faces.
    offsets: [C; N],
}

impl<const N: usize, C: Code> Surface<N, C> {
    /// `None` if the codes do not fit in `C`.
    pub fn new(capacities: [u64; N], total: Option<u64>) -> Option<Self> {
        let (mut firsts, mut strides) = ([[C::zero(); 2]; N], [[C::zero(); PLACES]; N]);
        let mut size = C::zero();
        for pinned in 0..N {
            let mut area = C::one();
            let others = (0..N).filter(|&pot| pot != pinned);
            let left_out = total.and(others.clone().max_by_key(|&pot| capacities[pot]));
            for pot in others.filter(|&pot| Some(pot) != left_out) {
                strides[pinned][pot] = area;
                area = area.checked_mul(&(capacities[pot] + 1).into())?;
            }
            firsts[pinned] = [size, size.checked_add(&area)?];
            size = firsts[pinned][1].checked_add(&area)?;
        }
        Some(Self { capacities, firsts, strides, total, size })
    }

    #[inline(always)]
    pub fn around(&self, levels: &[u64; N]) -> Vicinity<'_, N, C> {
        let sides = |pot: usize| {
            u32::from(levels[pot] == 0) | u32::from(levels[pot] == self.capacities[pot]) << 1
        };
        let offset = |pinned: usize| {
            let others = (0..N).filter(|&pot| pot != pinned);
            others.fold(C::zero(), |sum, pot| sum + self.strides[pinned][pot] * levels[pot].into())
        };
        let faces = (0..N).map(|pot| sides(pot) << (2 * pot)).sum();
        Vicinity { surface: self, faces, offsets: array::from_fn(offset) }
    }

    #[inline(always)]
    pub fn decode(&self, code: C) -> [u64; N] {
        let pinned = self.firsts[1..].iter().filter(|firsts| firsts[0] <= code).count();
        let is_full = self.firsts[pinned][1] <= code;
        let mut rest = code - self.firsts[pinned][usize::from(is_full)];
        let is_coded = |pot: usize| self.strides[pinned][pot] != C::zero();
        let levels: [u64; N] = array::from_fn(|pot| {
            if !is_coded(pot) {
                return self.capacities[pot] * u64::from(is_full && pot == pinned);
            }
            let radix = (self.capacities[pot] + 1).into();
            let level = rest % radix;
            rest = rest / radix;
            level.as_()
        });
        let Some(total) = self.total else { return levels };
        let left_over = total - levels.iter().sum::<u64>();
        array::from_fn(|pot| if is_coded(pot) || pot == pinned { levels[pot] } else { left_over })
    }
}

impl<const N: usize, C: Code> Vicinity<'_, N, C> {
    /// The state's own code, if it is on the surface, as a start need not be.
    pub fn code(&self) -> Option<C> {
        (self.faces != 0).then(|| self.place_on(self.faces).1)
    }

    /// The code of the state that a transfer leads to, if its flow is more than nothing.
    #[inline(always)]
    pub fn code_after(&self, Transfer { from, to }: Transfer, flow: Flow) -> C {
        let kept = self.faces & !(0b11 << (2 * from) | 0b11 << (2 * to));
        let gained = u32::from(flow.empties) << (2 * from) | u32::from(flow.fills) << (2 * to + 1);
        let (pinned, code) = self.place_on(kept | gained);
        let (strides, amount) = (&self.surface.strides[pinned], flow.amount.into());
        code - strides[from] * amount + strides[to] * amount
    }

    /// The pot of the first of `faces`, and the state's code as projected onto that face.
    #[inline(always)]
    fn place_on(&self, faces: u32) -> (usize, C) {
        let face = faces.trailing_zeros() as usize;
        let pinned = face / 2;
        (pinned, self.surface.firsts[pinned][face % 2] + self.offsets[pinned])
    }
}
