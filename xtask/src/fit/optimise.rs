//! Finds the weights under which the right alternatives are likeliest, given what we expected beforehand.

use std::f64::consts::LN_2;

/// Ten points double the odds.
const POINT: f64 = LN_2 / 10.0;
const ROUNDS: usize = 70;

/// One of a page's alternatives.
pub struct Alternative {
    /// The index and value of each feature that is not zero.
    features: Vec<(usize, f64)>,
    is_right: bool,
}

impl Alternative {
    pub fn new(features: &[u8], is_right: bool) -> Self {
        let present = features.iter().enumerate().filter(|(_, value)| **value > 0);
        Self { features: present.map(|(index, value)| (index, f64::from(*value))).collect(), is_right }
    }

    fn points(&self, weights: &[f64]) -> f64 {
        let mut points = 0.0;
        for &(index, value) in &self.features {
            points += weights[index] * value;
        }
        points
    }
}

/// A choice among alternatives, of which at least one is right.
pub struct Example {
    pub alternatives: Vec<Alternative>,
    /// How much it counts.
    pub share: f64,
}

impl Example {
    /// Adds the slope of the log likelihood of the right alternatives.
    fn add_slope(&self, weights: &[f64], slope: &mut [f64]) {
        let odds: Vec<f64> =
            self.alternatives.iter().map(|one| (POINT * one.points(weights)).exp()).collect();
        let all: f64 = odds.iter().sum();
        let right: f64 =
            odds.iter().zip(&self.alternatives).filter(|(_, one)| one.is_right).map(|(odds, _)| odds).sum();
        for (odds, alternative) in odds.iter().zip(&self.alternatives) {
            let surprise = if alternative.is_right { odds / right } else { 0.0 } - odds / all;
            if surprise.abs() > 1e-6 {
                for &(index, value) in &alternative.features {
                    slope[index] += self.share * POINT * surprise * value;
                }
            }
        }
    }
}

/// The likeliest weights, when each is expected within about `spread` points of its prior and keeps its sign.
///
/// Each weight takes steps that grow while its slope keeps its direction and shrink when it turns (Rprop).
pub fn fit<'a>(examples: impl Iterator<Item = &'a Example> + Clone, priors: &[i32], spread: f64) -> Vec<i32> {
    let priors: Vec<f64> = priors.iter().copied().map(f64::from).collect();
    let mut weights = priors.clone();
    let (mut steps, mut last) = (vec![0.5_f64; priors.len()], vec![0.0; priors.len()]);
    for _ in 0..ROUNDS {
        let mut slope: Vec<f64> =
            priors.iter().zip(&weights).map(|(prior, weight)| (prior - weight) / spread.powi(2)).collect();
        examples.clone().for_each(|example| example.add_slope(&weights, &mut slope));
        for (index, slope) in slope.into_iter().enumerate() {
            let has_turned = slope * last[index] < 0.0;
            steps[index] = (steps[index] * if has_turned { 0.5 } else { 1.2 }).min(3.0);
            last[index] = if has_turned { 0.0 } else { slope };
            if last[index] != 0.0 {
                let moved = weights[index] + steps[index] * slope.signum();
                weights[index] = if moved * priors[index] < 0.0 { 0.0 } else { moved };
            }
        }
    }
    weights.into_iter().map(|weight| weight.round() as i32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feature_that_is_right_four_times_in_five_earns_twenty_points() {
        let example = |is_right, share| Example {
            alternatives: vec![Alternative::new(&[1, 0], is_right), Alternative::new(&[0, 0], !is_right)],
            share,
        };
        let examples = [example(true, 400.0), example(false, 100.0)];
        assert_eq!(fit(examples.iter(), &[0, -7], 50.0), [20, -7]);
        assert_eq!(fit(examples.iter(), &[-1, 0], 50.0), [0, 0]);
    }
}
