//! Solves `step * n ≡ amount (mod modulus)` for `n`.

use crate::model::MAX_AMOUNT;

/// The largest modulus: the capacities of two pots.
const MAX_MODULUS: u64 = 2 * MAX_AMOUNT;

const _: () = assert!(MAX_MODULUS <= i64::MAX as u64, "Euclid's coefficients must fit in an `i64`");

/// A step and a modulus, prepared so that each amount takes only one multiplication.
#[derive(Clone, Copy)]
pub(super) struct Congruence {
    /// The greatest common divisor of the step and the modulus. Only its multiples can be reached.
    factor: u64,
    /// The number of steps that lead back to 0.
    period: u64,
    /// A number of steps that add up to `factor`. It is at most `period`.
    inverse: u64,
}

impl Congruence {
    /// Needs `0 < step < modulus <= MAX_MODULUS`.
    #[inline]
    pub fn new(step: u64, modulus: u64) -> Self {
        // Euclid's algorithm, with a number of steps that add up to each remainder. It ends on the
        // remainder 0, whose number of steps is the period, so that needs no further division.
        let (mut remainders, mut steps) = ([modulus, step], [0_i64, 1]);
        while remainders[1] != 0 {
            let quotient = remainders[0] / remainders[1];
            remainders = [remainders[1], remainders[0] % remainders[1]];
            steps = [steps[1], steps[0] - quotient as i64 * steps[1]];
        }
        let period = steps[1].unsigned_abs();
        let inverse = if steps[0] < 0 { period - steps[0].unsigned_abs() } else { steps[0] as u64 };
        Self { factor: remainders[0], period, inverse }
    }

    /// The same modulus, with the step `modulus - step`.
    #[inline]
    pub fn negated(self) -> Self {
        Self { inverse: self.period - self.inverse, ..self }
    }

    /// The fewest steps that add up to `amount`, if any number of them does.
    #[inline]
    pub fn solve(self, amount: u64) -> Option<u64> {
        amount.is_multiple_of(self.factor).then(|| {
            let factors = amount / self.factor;
            // Dividing a `u128` is slow, and the product is usually small.
            let wide = || u128::from(factors) * u128::from(self.inverse) % u128::from(self.period);
            factors
                .checked_mul(self.inverse)
                .map_or_else(|| wide() as u64, |steps| steps % self.period)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_congruences_match_counting() {
        for modulus in 2..30 {
            for (step, amount) in (1..modulus).flat_map(|step| (0..60).map(move |n| (step, n))) {
                let count = |step| (0..modulus).find(|n| n * step % modulus == amount % modulus);
                let congruence = Congruence::new(step, modulus);
                assert_eq!(congruence.solve(amount), count(step));
                assert_eq!(congruence.negated().solve(amount), count(modulus - step));
            }
        }
    }

    #[test]
    fn the_largest_numbers_do_not_overflow() {
        // Two steps add up to 1, so 2n steps add up to n.
        let congruence = Congruence::new(MAX_AMOUNT, MAX_MODULUS - 1);
        assert_eq!(congruence.solve(MAX_AMOUNT - 1), Some(MAX_MODULUS - 2));
        assert_eq!(congruence.negated().solve(MAX_AMOUNT - 1), Some(1));
    }
}
