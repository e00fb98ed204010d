//! Solutions up to symmetry, on top of any engine.

use super::work::{List, ListWorker, Work};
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
