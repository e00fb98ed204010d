//! Solutions up to symmetry, on top of any engine.

use super::work::{Count, CountWorker, List, ListWorker, Work};
use crate::problem::group::Group;

/// Lists the first solution of each class.
pub(crate) struct Representatives<'a> {
    pub all: Box<dyn List + 'a>,
    pub group: Group,
}

impl Work for Representatives<'_> {
    fn units(&self) -> u64 {
        self.all.units()
    }

    fn most_workers(&self, memory: u64) -> u64 {
        self.all.most_workers(memory)
    }
}

impl List for Representatives<'_> {
    fn worker(&self) -> ListWorker<'_> {
        let mut list = self.all.worker();
        Box::new(move |unit, watch, visit| {
            // With a large group, this test and not the engine sets the pace.
            let mut pulse = watch.pulse((1 << 14) / self.group.motions().len() as u32);
            list(unit, watch, &mut |solution| {
                pulse.step()?;
                if self.group.is_representative(solution) { visit(solution) } else { Ok(()) }
            })
        })
    }
}

/// Counts the classes by Burnside's lemma: their number is the mean, over the symmetries, of the
/// number of solutions that each keeps. The identity keeps all, and the others very few.
pub(crate) struct Burnside<'a> {
    /// One count for each symmetry, the identity first.
    pub kept: Vec<Box<dyn Count + 'a>>,
}

impl Burnside<'_> {
    /// The count that a unit belongs to, and its number there.
    fn locate(&self, mut unit: u64) -> (usize, u64) {
        let mut part = 0;
        while unit >= self.kept[part].units() {
            unit -= self.kept[part].units();
            part += 1;
        }
        (part, unit)
    }
}

impl Work for Burnside<'_> {
    fn units(&self) -> u64 {
        self.kept.iter().map(|count| count.units()).sum()
    }

    fn most_workers(&self, memory: u64) -> u64 {
        self.kept.iter().map(|count| count.most_workers(memory)).fold(u64::MAX, u64::min)
    }
}

impl Count for Burnside<'_> {
    fn weight(&self, unit: u64) -> f64 {
        let (part, unit) = self.locate(unit);
        self.kept[part].weight(unit)
    }

    fn divisor(&self) -> u128 {
        self.kept.len() as u128
    }

    fn worker(&self) -> CountWorker<'_> {
        let mut current: Option<(usize, CountWorker)> = None;
        Box::new(move |unit, watch| {
            let (part, unit) = self.locate(unit);
            current.take_if(|(worked, _)| *worked != part);
            current.get_or_insert_with(|| (part, self.kept[part].worker())).1(unit, watch)
        })
    }
}
