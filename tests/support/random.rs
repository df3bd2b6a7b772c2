//! Random choices for the crates' property tests, the same for the same seed. `random.mjs` is its twin for Node.

const DEFAULT_SEEDS: &str = "1-3";

pub struct Random {
    seed: u64,
    state: u64,
}

impl Random {
    /// One generator for each seed in `SEEDS`, such as `7` or `1-3,100-200`.
    pub fn for_each_seed() -> impl Iterator<Item = Random> {
        let list = std::env::var("SEEDS").unwrap_or_else(|_| DEFAULT_SEEDS.to_owned());
        let number = |text: &str| text.parse::<u64>().expect("SEEDS should look like 7 or 1-3,100-200");
        let mut seeds = Vec::new();
        for part in list.split(',') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            seeds.extend(number(first)..=number(last));
        }
        assert!(!seeds.is_empty(), "SEEDS names no seed");
        seeds.into_iter().map(|seed| Random { seed, state: seed })
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// Names the seed of a test that fails, wherever the panic came from.
impl Drop for Random {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("This failed with seed {0}. Set SEEDS={0} to repeat it.", self.seed);
        }
    }
}
