use super::Cell;

/// Puts `cells` in reading order. `step` is called often, and can stop the work.
pub(crate) fn sort<E>(
    cells: &mut [Cell],
    step: &mut impl FnMut() -> Result<(), E>,
) -> Result<(), E> {
    /// These take about 20 ms.
    const SORTED_AT_ONCE: usize = 1 << 20;
    cells.iter().try_for_each(|_| step())?;
    if cells.len() <= SORTED_AT_ONCE {
        cells.sort_unstable();
    } else if !cells.is_sorted() {
        let (earlier, _, later) = cells.select_nth_unstable(cells.len() / 2);
        sort(earlier, step)?;
        sort(later, step)?;
    }
    Ok(())
}
