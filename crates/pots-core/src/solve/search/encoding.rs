//! Gives each reachable state a small integer, its *code*, and turns a code back into levels.
//!
//! The levels of N pots are a point in a box, and every move leaves a pot empty or full, so a
//! search never leaves the box's surface. Only the surface is numbered: face by face, and within
//! a face in mixed radix. Two pots thus take 2(A + B + 2) numbers, not (A + 1)(B + 1).
//!
//! Face `2p` is where pot `p` is empty, and face `2p + 1` where it is full. A state on several
//! faces belongs to the first. With no tap or drain the total is fixed, so each face also leaves
//! out one pot, which holds the rest. A pot of capacity 0 has no faces.

use std::array;
use std::hash::Hash;
use std::hint::select_unpredictable;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::model::{Flow, PLACES, Transfer};

/// A set of faces, with a bit for each.
type Faces = u64;

const _: () = assert!(2 * PLACES <= Faces::BITS as usize, "each place needs two bits");

/// An integer wide enough to number the states of some puzzle.
pub(super) trait Code:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + Hash + From<u64> + AsPrimitive<u64>
{
}
impl Code for u64 {}
impl Code for u128 {}

/// The numbering of one puzzle's states.
pub(super) struct Encoding<const N: usize, C> {
    pub capacities: [u64; N],
    /// The first code of each pot's two faces.
    first_codes: [[C; 2]; N],
    /// On each pot's faces, what a unit of water adds to the code in each place: nothing in that
    /// pot itself, in one that is left out, or outside the pots.
    strides: [[C; PLACES]; N],
    /// The faces that exist.
    faces: Faces,
    /// The total water, if it is fixed.
    total: Option<u64>,
    /// Every code is below this.
    pub size: C,
}

/// Computes the codes of the states one move away from one state. Within a face a code is linear
/// in the levels, so each takes one multiplication, however many pots there are.
pub(super) struct NeighbourCodes<const N: usize, C> {
    /// The faces that the state is on.
    faces: Faces,
    /// The code that the state would have if it were moved straight onto each face.
    projections: [[C; 2]; N],
}

/// A transfer, with what it does to the faces that a state is on.
pub(super) struct FaceChange<const N: usize, C> {
    pub transfer: Transfer,
    /// The faces of the pots that it does not touch.
    kept: Faces,
    /// The face that it reaches if it empties its giver, and the one if it fills its taker.
    if_emptied: Faces,
    if_filled: Faces,
    /// On each face, what a unit of moved water adds to the code. A loss wraps around.
    slopes: [[C; 2]; N],
}

impl<const N: usize, C: Code> Encoding<N, C> {
    /// Returns `None` if the codes do not fit in `C`.
    pub fn new(capacities: [u64; N], total: Option<u64>) -> Option<Self> {
        let (mut first_codes, mut strides) = ([[C::zero(); 2]; N], [[C::zero(); PLACES]; N]);
        let mut size = C::zero();
        for face_pot in 0..N {
            let mut area = if capacities[face_pot] == 0 { C::zero() } else { C::one() };
            let others = (0..N).filter(|&pot| pot != face_pot);
            let left_out = total.and(others.clone().max_by_key(|&pot| capacities[pot]));
            for pot in others.filter(|&pot| Some(pot) != left_out) {
                strides[face_pot][pot] = area;
                area = area.checked_mul(&(capacities[pot] + 1).into())?;
            }
            first_codes[face_pot] = [size, size.checked_add(&area)?];
            size = first_codes[face_pot][1].checked_add(&area)?;
        }
        let faces = (0..N).filter(|&pot| capacities[pot] > 0).map(|pot| 0b11 << (2 * pot)).sum();
        Some(Self { capacities, first_codes, strides, faces, total, size })
    }

    #[inline]
    pub fn around(&self, levels: &[u64; N]) -> NeighbourCodes<N, C> {
        let sides = |pot: usize| {
            Faces::from(levels[pot] == 0) | Faces::from(levels[pot] == self.capacities[pot]) << 1
        };
        let offset = |face_pot: usize| {
            let others = (0..N).filter(|&pot| pot != face_pot);
            others
                .fold(C::zero(), |sum, pot| sum + self.strides[face_pot][pot] * levels[pot].into())
        };
        let faces = (0..N).map(|pot| sides(pot) << (2 * pot)).sum::<Faces>() & self.faces;
        let projections = array::from_fn(|pot| {
            let offset = offset(pot);
            self.first_codes[pot].map(|first_code| first_code + offset)
        });
        NeighbourCodes { faces, projections }
    }

    pub fn change(&self, transfer @ Transfer { from, to }: Transfer) -> FaceChange<N, C> {
        FaceChange {
            transfer,
            kept: !(0b11 << (2 * from) | 0b11 << (2 * to)),
            if_emptied: 1 << (2 * from),
            if_filled: 1 << (2 * to + 1),
            slopes: self.strides.map(|strides| [strides[to].wrapping_sub(&strides[from]); 2]),
        }
    }

    #[inline]
    pub fn decode(&self, code: C) -> [u64; N] {
        let face_pot =
            self.first_codes[1..].iter().filter(|first_codes| first_codes[0] <= code).count();
        let is_full = self.first_codes[face_pot][1] <= code;
        let mut rest = code - self.first_codes[face_pot][usize::from(is_full)];
        let is_coded = |pot: usize| self.strides[face_pot][pot] != C::zero();
        let levels: [u64; N] = array::from_fn(|pot| {
            if !is_coded(pot) {
                return self.capacities[pot] * u64::from(is_full && pot == face_pot);
            }
            let radix = (self.capacities[pot] + 1).into();
            let level = rest % radix;
            rest = rest / radix;
            level.as_()
        });
        let Some(total) = self.total else { return levels };
        let left_over = total - levels.iter().sum::<u64>();
        array::from_fn(|pot| if is_coded(pot) || pot == face_pot { levels[pot] } else { left_over })
    }
}

impl<const N: usize, C: Code> NeighbourCodes<N, C> {
    /// The state's own code. A start with no pot empty or full has none.
    pub fn code(&self) -> Option<C> {
        self.projections.as_flattened().get(self.faces.trailing_zeros() as usize).copied()
    }

    /// The code of the state that a transfer leads to. The transfer must move some water.
    #[inline]
    pub fn code_after(&self, change: &FaceChange<N, C>, flow: Flow) -> C {
        let emptied = select_unpredictable(flow.empties, change.if_emptied, 0);
        let filled = select_unpredictable(flow.fills, change.if_filled, 0);
        let face = (self.faces & change.kept | emptied | filled).trailing_zeros() as usize;
        let gain = change.slopes.as_flattened()[face].wrapping_mul(&flow.amount.into());
        self.projections.as_flattened()[face].wrapping_add(&gain)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::{Move, Water};

    const CAPACITIES: [u64; 3] = [2, 4, 3];

    /// Every state in which some pot is empty or full.
    fn surface() -> impl Iterator<Item = [u64; 3]> {
        let all = (0..3 * 5 * 4).map(|index| [index % 3, index / 3 % 5, index / 15]);
        all.filter(|levels| (0..3).any(|pot| [0, CAPACITIES[pot]].contains(&levels[pot])))
    }

    #[test]
    fn each_state_has_a_code_of_its_own_that_decodes_to_it() {
        for total in [None, Some(4), Some(7)] {
            let encoding = Encoding::<3, u64>::new(CAPACITIES, total).unwrap();
            let mut codes = HashSet::new();
            for levels in
                surface().filter(|levels| total.is_none_or(|sum| sum == levels.iter().sum()))
            {
                let code = encoding.around(&levels).code().unwrap();
                assert!(code < encoding.size && codes.insert(code), "{levels:?}");
                assert_eq!(encoding.decode(code), levels);
            }
        }
    }

    #[test]
    fn a_neighbours_code_is_the_code_of_its_levels() {
        let encoding = Encoding::<3, u64>::new(CAPACITIES, None).unwrap();
        let inside = [1, 2, 1];
        assert_eq!(encoding.around(&inside).code(), None);
        for levels in surface().chain([inside]) {
            let water = Water::new(&CAPACITIES, &levels);
            for transfer in Move::all(3).map(Transfer::from).filter(|&t| water.flow(t).amount > 0) {
                let code = encoding
                    .around(&levels)
                    .code_after(&encoding.change(transfer), water.flow(transfer));
                assert_eq!(Some(code), encoding.around(&water.levels_after(transfer)).code());
            }
        }
    }

    #[test]
    fn codes_that_would_overflow_are_refused() {
        assert_eq!(Encoding::<2, u64>::new([3, 5], None).unwrap().size, 2 * (3 + 5 + 2));
        assert!(Encoding::<3, u64>::new([1 << 31; 3], None).is_none());
        assert!(Encoding::<3, u64>::new([1 << 31; 3], Some(1 << 31)).is_some());
        assert!(Encoding::<3, u128>::new([1 << 31; 3], None).is_some());
    }
}
