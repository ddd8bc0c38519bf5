//! Times rivals in turns, so that a noisy machine is equally unfair to all.

use std::time::{Duration, Instant};

const LEAST_ROUNDS: u32 = 15;
const LEAST_TIME: Duration = Duration::from_millis(600);

/// For each rival, the sum of its fastest runs on each item. A rival goes through all the items
/// in turn, so caches and branch predictors see none twice in a row.
pub fn race_over<I, const N: usize>(
    items: &[I],
    mut rivals: [&mut dyn FnMut(&I); N],
) -> [Duration; N] {
    let (start, mut rounds) = (Instant::now(), 0);
    let mut best = [(); N].map(|()| vec![Duration::MAX; items.len()]);
    while rounds < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
        for (work, best) in rivals.iter_mut().zip(&mut best) {
            for (item, best) in items.iter().zip(best) {
                let start = Instant::now();
                work(item);
                *best = start.elapsed().min(*best);
            }
        }
        rounds += 1;
    }
    best.map(|times| times.iter().sum())
}

/// The mean time that `work` takes for one of `items`.
pub fn mean<I, T>(items: &[I], mut work: impl FnMut(&I) -> T) -> Duration {
    let [sum] = race_over(items, [&mut |item| drop(std::hint::black_box(work(item)))]);
    sum / items.len() as u32
}

/// The fastest run of one piece of work.
pub fn time<T>(mut work: impl FnMut() -> T) -> Duration {
    mean(&[()], |()| work())
}
