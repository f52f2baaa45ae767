//! Times several workloads in turn, so that whatever else the machine does falls on all alike.

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use workloads::Workload;

/// How long a race goes on.
#[derive(Clone, Copy)]
pub enum Effort {
    Full,
    /// Enough to compare checksums, and too little to time.
    Brief,
}

pub type Runner = (&'static str, Box<dyn Workload>);

/// A runner's samples, in seconds of its thread's CPU time for one batch.
pub struct Lane {
    pub name: &'static str,
    samples: Vec<f64>,
}

impl Lane {
    pub fn seconds(&self) -> f64 {
        median(self.samples.clone())
    }

    /// This lane's time over another's: the median of the rounds, in each of which both did the same work.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.samples.iter().zip(&other.samples).map(|(own, other)| own / other).collect())
    }
}

/// Times the runners, and fails unless they all come to the same checksum.
pub fn race(title: &str, effort: Effort, mut runners: Vec<Runner>) -> Result<Vec<Lane>> {
    let lanes = time(effort, &mut runners);
    let checksums: Vec<_> =
        runners.iter_mut().map(|(name, workload)| (*name, workload.checksum().0)).collect();
    ensure!(
        checksums.iter().all(|(_, sum)| *sum == checksums[0].1),
        "{title}: the checksums differ: {checksums:?}"
    );
    Ok(lanes)
}

pub fn time(effort: Effort, runners: &mut [Runner]) -> Vec<Lane> {
    // The warm-up lets LuaJIT compile its traces, and every engine grow its buffers.
    let (warm_up, rounds, batches) = match effort {
        Effort::Full => (200, 41, 3),
        Effort::Brief => (0, 6, 4),
    };
    let mut lanes: Vec<_> =
        runners.iter().map(|&(name, _)| Lane { name, samples: Vec::new() }).collect();
    for (_, workload) in &mut *runners {
        (0..warm_up).for_each(|_| workload.run());
    }
    for _ in 0..rounds {
        for ((_, workload), lane) in runners.iter_mut().zip(&mut lanes) {
            // The first batch only wins the caches back from the previous runner.
            workload.run();
            let start = ThreadTime::now();
            (0..batches).for_each(|_| workload.run());
            lane.samples.push(start.elapsed().as_secs_f64() / f64::from(batches));
        }
    }
    lanes
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[cfg(test)]
mod tests {
    use workloads::Checksum;

    use super::*;

    struct Counter(i64, Checksum);

    impl Workload for Counter {
        fn run(&mut self) {
            self.1.add(self.0);
        }

        fn checksum(&mut self) -> Checksum {
            self.1
        }
    }

    #[test]
    fn runners_must_agree() {
        let runner =
            |name, step| -> Runner { (name, Box::new(Counter(step, Checksum::default()))) };
        assert!(race("sums", Effort::Brief, vec![runner("a", 1), runner("b", 1)]).is_ok());
        let error =
            race("sums", Effort::Brief, vec![runner("a", 1), runner("b", 2)]).err().unwrap();
        assert!(error.to_string().starts_with("sums: the checksums differ"));
    }
}
